package accountdb

import (
	"context"
	"time"

	"github.com/kiosque/kiosque/internal/store/pg"
)

// AccountNamed returns the editor with a name, in any letter case.
func AccountNamed(ctx context.Context, db pg.Reader, name string) (Account, error) {
	account, err := pg.One[Account](ctx, db, `SELECT id, name, password_hash FROM editors WHERE lower(name) = lower($1)`, name)
	return account, pg.NotFoundf(err, "no editor is named %q", name)
}

// EnsureAccount returns the editor with a name, who is made if need be, locked until the transaction ends.
func EnsureAccount(ctx context.Context, tx *pg.Tx, name string) (Account, error) {
	return pg.One[Account](ctx, tx, `
		INSERT INTO editors (name, created_at) VALUES ($1, $2)
		ON CONFLICT (lower(name)) DO UPDATE SET name = editors.name RETURNING id, name, password_hash`, name, tx.Now())
}

// DeleteAccount removes an editor with their sessions, link and tokens.
func DeleteAccount(ctx context.Context, db pg.Writer, id int64) error {
	return pg.Exec(ctx, db, `DELETE FROM editors WHERE id = $1`, id)
}

// AnyoneCanSignIn reports whether some editor has a password.
func AnyoneCanSignIn(ctx context.Context, db pg.Reader) (bool, error) {
	return pg.One[bool](ctx, db, `SELECT EXISTS (SELECT FROM editors WHERE password_hash <> '')`)
}

// SetPassword replaces an editor's password or, with "", cancels it. It ends their sessions, their
// count of attempts and their link, and the link that would create a first editor.
func SetPassword(ctx context.Context, tx *pg.Tx, account Account, hash string) error {
	if err := pg.Exec(ctx, tx, `UPDATE editors SET password_hash = $2 WHERE id = $1`, account.ID, hash); err != nil {
		return err
	}
	// A second statement sees a session that was opened while the first waited for its lock.
	return pg.Exec(ctx, tx, `
		WITH ended AS (DELETE FROM sessions WHERE editor_id = $1),
		forgiven AS (DELETE FROM sign_in_attempts WHERE name_hash = name_hash($2))
		DELETE FROM invitations WHERE editor_id = $1 OR editor_id IS NULL`, account.ID, account.Name)
}

// SaveInvitation stores a secret link, in place of the editor's earlier one.
func SaveInvitation(ctx context.Context, db pg.Writer, secret string, invitation Invitation, term time.Duration) error {
	return pg.Exec(ctx, db, `
		INSERT INTO invitations VALUES ($1, nullif($2::bigint, 0), $3, $4)
		ON CONFLICT (coalesce(editor_id, 0)) DO UPDATE SET (hash, signs_in, expires_at) = ($1, $3, $4)`,
		secretHash(secret), invitation.ID, invitation.SignsIn, db.Now().Add(term))
}

// FindInvitation returns what a link opens.
func FindInvitation(ctx context.Context, db pg.Reader, secret string) (Invitation, error) {
	invitation, err := pg.One[Invitation](ctx, db, `
		SELECT e.id, name, password_hash, signs_in FROM invitations i LEFT JOIN editors e ON e.id = editor_id
		WHERE hash = $1 AND expires_at > $2`, secretHash(secret), db.Now())
	return invitation, pg.NotFoundf(err, "this link has been used, replaced or has expired")
}

// LockInvitation is FindInvitation for whoever spends the link. Two uses of one link take turns.
func LockInvitation(ctx context.Context, tx *pg.Tx, secret string) (Invitation, error) {
	if err := pg.Exec(ctx, tx, `SELECT FROM invitations WHERE hash = $1 FOR UPDATE`, secretHash(secret)); err != nil {
		return Invitation{}, err
	}
	return FindInvitation(ctx, tx, secret)
}

// Account is an editor who can sign in, or will once a password is chosen.
type Account struct {
	ID           int64
	Name         string
	PasswordHash string
}

// Invitation is what a secret link opens.
type Invitation struct {
	// Account is zero for the link that creates the first editor.
	Account
	// SignsIn says that the link opens a session, where others ask for a new password.
	SignsIn bool
}
