package main

import (
	"context"
	"strconv"

	"github.com/kiosque/kiosque/internal/store/accountdb"
)

type tokenCommand struct {
	Create tokenCreateCommand `cmd:"" help:"Print a new token for an editor, who is made if need be."`
	Revoke tokenRevokeCommand `cmd:"" help:"Revoke a token, or all of an editor's."`
	List   tokenListCommand   `cmd:"" help:"List the tokens, without their secrets."`
}

type tokenCreateCommand struct {
	Name string `arg:"" help:"The editor's name, which signs what the token does."`
}

func (c tokenCreateCommand) Run(ctx context.Context, a *app) error {
	if err := a.open(ctx); err != nil {
		return err
	}
	token, err := a.editor.CreateToken(ctx, c.Name)
	if err != nil {
		return err
	}
	return show(a.out, token, func(s *sheet) { s.line("%s", token) })
}

type tokenRevokeCommand struct {
	Which string `arg:"" name:"token|id|name" help:"The token, its id, or an editor's name."`
}

func (c tokenRevokeCommand) Run(ctx context.Context, a *app) error {
	if err := a.open(ctx); err != nil {
		return err
	}
	n, err := a.editor.RevokeTokens(ctx, c.Which)
	if err != nil {
		return err
	}
	return a.out.confirm("Revoked %s.", plural(n, "token"))
}

type tokenListCommand struct{}

func (tokenListCommand) Run(ctx context.Context, a *app) error {
	if err := a.open(ctx); err != nil {
		return err
	}
	tokens, err := accountdb.Tokens(ctx, a.store)
	if err != nil {
		return err
	}
	return show(a.out, tokens, func(s *sheet) {
		s.row("ID", "EDITOR", "CREATED", "REVOKED")
		for _, token := range tokens {
			s.row(strconv.FormatInt(token.ID, 10), token.Editor, minute(token.CreatedAt), minute(token.RevokedAt))
		}
	})
}
