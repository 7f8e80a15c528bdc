package editor

import (
	"cmp"
	"context"
	"crypto/rand"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/accountdb"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// SessionTerm is how long an editor stays signed in.
const SessionTerm = 7 * press.Day

// Team is all the editors. The API and the desk hold one beside a pg.Reader, so that they can
// write nothing but sessions, and changes that are signed by an Editor.
type Team struct{ db *pg.DB }

// NewTeam returns the editors of a database.
func NewTeam(db *pg.DB) Team { return Team{db} }

// As returns the editor whose changes are signed by author.
func (t Team) As(author string) Editor { return New(t.db, author) }

// OpenSession signs an editor in, and returns the session's secret.
func (t Team) OpenSession(ctx context.Context, account accountdb.Account) (string, error) {
	secret := rand.Text()
	return secret, accountdb.OpenSession(ctx, t.db, account, secret, SessionTerm)
}

// CloseSession signs an editor out.
func (t Team) CloseSession(ctx context.Context, secret string) error {
	return accountdb.CloseSession(ctx, t.db, secret)
}

// AcceptInvitation spends a one-time link on a password. The name counts only if the link creates the first editor.
func (t Team) AcceptInvitation(ctx context.Context, secret, name, chosen string) (account accountdb.Account, err error) {
	err = t.As("").inTx(ctx, func(e txEditor) error {
		invitation, err := accountdb.LockInvitation(ctx, e.tx, secret)
		if err != nil {
			return err
		}
		if e.author, err = editorName(cmp.Or(invitation.Name, name)); err != nil {
			return err
		}
		if _, err := accountdb.EnsureAccount(ctx, e.tx, e.author); err != nil {
			return err
		}
		account, err = e.ChoosePassword(ctx, chosen)
		return err
	})
	return account, err
}
