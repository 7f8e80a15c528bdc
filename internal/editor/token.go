package editor

import (
	"context"
	"crypto/rand"
	"strings"
	"unicode"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/accountdb"
)

// tokenPrefix lets people and secret scanners recognise a token.
const tokenPrefix = "kq_"

// CreateToken returns a new API token for an editor, who is made if need be. Only its hash is kept.
func (e Editor) CreateToken(ctx context.Context, name string) (string, error) {
	name, err := editorName(name)
	if err != nil {
		return "", err
	}
	token := tokenPrefix + rand.Text()
	return token, e.inTx(ctx, func(e txEditor) error {
		account, err := accountdb.EnsureAccount(ctx, e.tx, name)
		if err != nil {
			return err
		}
		if err := accountdb.CreateToken(ctx, e.tx, account.ID, token); err != nil {
			return err
		}
		return e.record("create token", "editor "+name, "", "")
	})
}

// RevokeTokens revokes a token, given by its text or its id, or all of an editor's. It returns how many.
func (e Editor) RevokeTokens(ctx context.Context, which string) (n int, err error) {
	err = e.inTx(ctx, func(e txEditor) error {
		holders, err := accountdb.RevokeTokens(ctx, e.tx, strings.TrimSpace(which))
		if err != nil {
			return err
		}
		n = len(holders)
		if n == 0 {
			return press.NotFoundf("that is no valid token, nor the id or the holder of one")
		}
		for _, holder := range holders {
			if err := e.record("revoke token", "editor "+holder, "", ""); err != nil {
				return err
			}
		}
		return nil
	})
	return n, err
}

func editorName(input string) (string, error) {
	name, err := required("the editor's name", input, 100)
	if err == nil && (!strings.ContainsFunc(name, unicode.IsLetter) || strings.EqualFold(name, press.BotAuthor)) {
		err = press.Invalidf("%q cannot be an editor's name", name)
	}
	return name, err
}
