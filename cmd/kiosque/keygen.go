package main

import (
	"errors"
	"io"
	"slices"

	"github.com/kiosque/kiosque/internal/crawl/botauth"
	"github.com/kiosque/kiosque/internal/press"
)

// keygenCommand rotates in three steps, because verifiers cache the directory: a key must be
// published before it signs, and stay published while any process still signs with it.
type keygenCommand struct {
	File    string `arg:"" help:"The PEM file to write."`
	Rotate  bool   `xor:"step" help:"Rotation, step 1: add a key to the file. It is published, and does not sign yet."`
	Promote bool   `xor:"step" help:"Rotation, step 2: sign with the added key. The old one stays published."`
	Retire  bool   `xor:"step" help:"Rotation, step 3: delete the key that does not sign."`
}

func (c keygenCommand) Run(a *app) error {
	keys, next, err := c.keys()
	if err != nil {
		return err
	}
	text, err := keys.PEM()
	if err != nil {
		return err
	}
	save := createFile
	if c.Rotate || c.Promote || c.Retire {
		save = replaceFile
	}
	err = save(c.File, func(w io.Writer) error {
		_, err := w.Write(text)
		return err
	})
	if errors.Is(err, errTaken) {
		return press.Conflictf("%s already exists, and was left as it is: to change keys, use --rotate", c.File)
	}
	if err != nil {
		return err
	}
	if len(keys) > 1 {
		return a.out.confirm("Wrote %s. Key %s signs; key %s is only published. %s", c.File, keys[0].Thumbprint(), keys[1].Thumbprint(), next)
	}
	return a.out.confirm("Wrote %s. Key %s signs. %s", c.File, keys[0].Thumbprint(), next)
}

// keys returns what the file is to hold, and what the operator does next.
func (c keygenCommand) keys() (keys botauth.Keys, next string, err error) {
	if !c.Rotate && !c.Promote && !c.Retire {
		key, err := botauth.NewKey()
		return botauth.Keys{key}, "Set KIOSQUE_SIGNING_KEY to this file.", err
	}
	switch keys, err = botauth.ReadKeys(c.File); {
	case err != nil:
		return nil, "", err
	case c.Rotate && len(keys) > 1:
		return nil, "", press.Conflictf("%s already holds a second key: finish that rotation with --promote, then --retire", c.File)
	case c.Rotate:
		key, err := botauth.NewKey()
		return append(keys, key), "Restart serve, wait a day for verifiers to learn the new key, then use --promote.", err
	case len(keys) == 1:
		return nil, "", press.Conflictf("%s holds one key: a rotation starts with --rotate", c.File)
	case c.Promote:
		slices.Reverse(keys)
		return keys, "Restart serve and every worker, then use --retire.", nil
	default:
		return keys[:1], "Restart serve to stop publishing the other key.", nil
	}
}
