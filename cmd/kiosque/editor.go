package main

import (
	"context"
	"net"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/web/desk"
)

type editorCommand struct {
	Add    editorAddCommand    `cmd:"" help:"Print a one-time link at which a new editor chooses a password."`
	Reset  editorResetCommand  `cmd:"" help:"Cancel an editor's password and sessions, and print a link to choose another."`
	Remove editorRemoveCommand `cmd:"" help:"Delete an editor's account, sessions and tokens. The record of their changes stays."`
}

type editorAddCommand struct {
	Name string `arg:"" help:"The name to sign in with, which signs the editor's changes."`
}

func (c editorAddCommand) Run(ctx context.Context, a *app) error {
	return a.invite(ctx, editor.Editor.AddEditor, c.Name)
}

type editorResetCommand struct {
	Name string `arg:"" help:"The editor's name."`
}

func (c editorResetCommand) Run(ctx context.Context, a *app) error {
	return a.invite(ctx, editor.Editor.ResetEditor, c.Name)
}

type editorRemoveCommand struct {
	Name string `arg:"" help:"The editor's name."`
}

func (c editorRemoveCommand) Run(ctx context.Context, a *app) error {
	return a.change(ctx, func() error { return a.editor.RemoveEditor(ctx, c.Name) }, "Removed the editor "+c.Name+".")
}

func (a *app) invite(ctx context.Context, issue func(editor.Editor, context.Context, string) (string, error), name string) error {
	if err := a.open(ctx); err != nil {
		return err
	}
	secret, err := issue(a.editor, ctx, name)
	if err != nil {
		return err
	}
	return a.showLink(name+" chooses a password", a.deskLink(a.settings.Listen, secret))
}

// inviteFirstEditor prints a link as long as nobody can sign in.
func (a *app) inviteFirstEditor(ctx context.Context, address net.Addr) error {
	secret, err := a.editor.InviteFirstEditor(ctx)
	if err != nil || secret == "" {
		return err
	}
	return a.showLink("Create the first editor", a.deskLink(address.String(), secret))
}

func (a *app) showLink(purpose, link string) error {
	result := struct {
		Link string `json:"link"`
	}{link}
	return show(a.out, result, func(s *sheet) {
		s.line("%s at this link, which works once, within %s:", purpose, plural(int(editor.InvitationTerm/press.Day), "day"))
		s.line("%s", link)
	})
}

// deskLink returns a secret's link, at the public address or else at the one listened on.
func (a *app) deskLink(listen, secret string) string {
	if a.settings.PublicURL != "" {
		return a.settings.conduct().PublicAddress(desk.InvitationPath(secret))
	}
	if host, port, err := net.SplitHostPort(listen); err == nil && (host == "" || net.ParseIP(host).IsUnspecified()) {
		listen = net.JoinHostPort("localhost", port)
	}
	return "http://" + listen + desk.InvitationPath(secret)
}
