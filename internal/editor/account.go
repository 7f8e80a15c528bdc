package editor

import (
	"context"
	"crypto/rand"

	"github.com/kiosque/kiosque/internal/editor/password"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/accountdb"
	"github.com/kiosque/kiosque/internal/text"
)

// InvitationTerm is how long a secret link works.
const InvitationTerm = 3 * press.Day

// AddEditor returns the secret of a one-time link at which a new editor chooses a password.
func (e Editor) AddEditor(ctx context.Context, name string) (string, error) {
	return e.addEditor(ctx, name, false)
}

// InviteGuest returns the secret of a link that signs a new editor in with no password, for the demo.
func (e Editor) InviteGuest(ctx context.Context, name string) (string, error) {
	return e.addEditor(ctx, name, true)
}

func (e Editor) addEditor(ctx context.Context, name string, signsIn bool) (secret string, err error) {
	if name, err = editorName(name); err != nil {
		return "", err
	}
	err = e.inTx(ctx, func(e txEditor) error {
		account, err := accountdb.EnsureAccount(ctx, e.tx, name)
		if err != nil {
			return err
		}
		if account.PasswordHash != "" {
			return press.Conflictf("%s is an editor already, whose password can be reset", account.Name)
		}
		if secret, err = e.invite(ctx, accountdb.Invitation{Account: account, SignsIn: signsIn}); err != nil {
			return err
		}
		return e.record("add editor", "editor "+account.Name, "", "")
	})
	return secret, err
}

// InviteFirstEditor returns the secret of a one-time link that creates an editor, or "" if someone can sign in already.
func (e Editor) InviteFirstEditor(ctx context.Context) (string, error) {
	if exists, err := accountdb.AnyoneCanSignIn(ctx, e.db); err != nil || exists {
		return "", err
	}
	return e.invite(ctx, accountdb.Invitation{})
}

// ResetEditor cancels an editor's password and sessions, and returns the secret of a link to choose another.
func (e Editor) ResetEditor(ctx context.Context, name string) (secret string, err error) {
	err = e.changeAccount(ctx, name, "reset editor", func(e txEditor, account accountdb.Account) error {
		if err := accountdb.SetPassword(ctx, e.tx, account, ""); err != nil {
			return err
		}
		secret, err = e.invite(ctx, accountdb.Invitation{Account: account})
		return err
	})
	return secret, err
}

// RemoveEditor deletes an account with its sessions and tokens. The record of its changes stays.
func (e Editor) RemoveEditor(ctx context.Context, name string) error {
	return e.changeAccount(ctx, name, "remove editor", func(e txEditor, account accountdb.Account) error {
		return accountdb.DeleteAccount(ctx, e.tx, account.ID)
	})
}

// ChoosePassword sets the author's own password, and ends their sessions.
func (e Editor) ChoosePassword(ctx context.Context, chosen string) (changed accountdb.Account, err error) {
	hash, err := password.Hash(chosen)
	if err != nil {
		return changed, err
	}
	err = e.changeAccount(ctx, e.author, "choose password", func(e txEditor, account accountdb.Account) error {
		changed = account
		changed.PasswordHash = hash
		return accountdb.SetPassword(ctx, e.tx, account, hash)
	})
	return changed, err
}

func (e Editor) invite(ctx context.Context, invitation accountdb.Invitation) (string, error) {
	secret := rand.Text()
	return secret, accountdb.SaveInvitation(ctx, e.db, secret, invitation, InvitationTerm)
}

func (e Editor) changeAccount(ctx context.Context, name, action string, apply func(txEditor, accountdb.Account) error) error {
	return e.inTx(ctx, func(e txEditor) error {
		account, err := accountdb.AccountNamed(ctx, e.tx, text.Clean(name))
		if err != nil {
			return err
		}
		if err := apply(e, account); err != nil {
			return err
		}
		return e.record(action, "editor "+account.Name, "", "")
	})
}
