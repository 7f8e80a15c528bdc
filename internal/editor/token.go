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
	return token, e.write(ctx, func(e change) error {
		account, err := accountdb.EnsureAccount(ctx, e.tx, name)
		if err != nil {
			return err
		}
		if err := accountdb.CreateToken(ctx, e.store, account.ID, token); err != nil {
			return err
		}
		return e.record(ctx, "create token", "editor "+name, "", "")
	})
}

// RevokeTokens revokes a token, given by its text or its id, or all of an editor's. It returns how many.
func (e Editor) RevokeTokens(ctx context.Context, which string) (n int, err error) {
	err = e.write(ctx, func(e change) error {
		holders, err := accountdb.RevokeTokens(ctx, e.store, strings.TrimSpace(which))
		if n = len(holders); err == nil && n == 0 {
			return press.NotFoundf("that is no valid token, nor the id or the holder of one")
		}
		for i := 0; err == nil && i < n; i++ {
			err = e.record(ctx, "revoke token", "editor "+holders[i], "", "")
		}
		return err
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
