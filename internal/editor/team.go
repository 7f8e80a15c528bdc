package editor

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/kiosque/kiosque/internal/editor/password"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/accountdb"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/text"
)

const (
	// SessionTerm is how long an editor stays signed in.
	SessionTerm = 7 * press.Day
	// MaxAttempts is how many times a name may be tried within AttemptWindow.
	MaxAttempts = 10
	// AttemptWindow starts at the first attempt under a name.
	AttemptWindow = 15 * time.Minute
)

// The reasons for which signing in is refused.
var (
	ErrCredentials = press.Invalidf("the name or the password is wrong")
	ErrThrottled   = press.Invalidf("too many attempts under this name: wait %d minutes", int(AttemptWindow.Minutes()))
)

// Team is all the editors. The API and the desk hold one beside a pg.Reader, so that they can
// write nothing but sessions, and changes that are signed by an Editor.
type Team struct{ db *pg.DB }

// NewTeam returns the editors of a database.
func NewTeam(db *pg.DB) Team { return Team{db} }

// As returns the editor whose changes are signed by author.
func (t Team) As(author string) Editor { return New(t.db, author) }

// Authenticate counts an attempt to sign in, and checks its password. A name that nobody has gets
// the same error as a wrong password. With ErrCredentials, the account has only its name, for the log.
func (t Team) Authenticate(ctx context.Context, name, given string) (accountdb.Account, error) {
	name = text.Clean(name)
	attempts, err := accountdb.CountSignIn(ctx, t.db, name, AttemptWindow)
	if err != nil {
		return accountdb.Account{}, err
	}
	if attempts > MaxAttempts {
		return accountdb.Account{}, ErrThrottled
	}
	account, err := accountdb.AccountNamed(ctx, t.db, name)
	if err != nil && !errors.Is(err, press.ErrNotFound) {
		return accountdb.Account{}, err
	}
	if !password.Matches(account.PasswordHash, given) {
		return accountdb.Account{Name: account.Name}, ErrCredentials
	}
	return account, nil
}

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
