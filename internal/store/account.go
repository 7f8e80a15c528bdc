package store

import (
	"context"
	"time"

	"github.com/kiosque/kiosque/internal/press"
)

// Account returns the editor with a name, in any letter case.
func (s *Store) Account(ctx context.Context, name string) (press.Account, error) {
	account, err := one[press.Account](ctx, s, `SELECT id, name, password_hash FROM editors WHERE lower(name) = lower($1)`, name)
	return account, named(err, "no editor is named %q", name)
}

// EnsureAccount returns the editor with a name, who is made if need be, locked until the transaction ends.
func (s *Store) EnsureAccount(ctx context.Context, name string) (press.Account, error) {
	return one[press.Account](ctx, s, `
		INSERT INTO editors (name, created_at) VALUES ($1, $2)
		ON CONFLICT (lower(name)) DO UPDATE SET name = editors.name RETURNING id, name, password_hash`, name, s.now())
}

// DeleteAccount removes an editor with their sessions, link and tokens.
func (s *Store) DeleteAccount(ctx context.Context, id int64) error {
	return s.exec(ctx, `DELETE FROM editors WHERE id = $1`, id)
}

// AnyoneCanSignIn reports whether some editor has a password.
func (s *Store) AnyoneCanSignIn(ctx context.Context) (bool, error) {
	return one[bool](ctx, s, `SELECT EXISTS (SELECT FROM editors WHERE password_hash <> '')`)
}

// SetPassword replaces an editor's password or, with "", cancels it. It ends their sessions, their
// count of attempts and their link, and the link that would create a first editor.
func (s *Store) SetPassword(ctx context.Context, account press.Account, hash string) error {
	if err := s.exec(ctx, `UPDATE editors SET password_hash = $2 WHERE id = $1`, account.ID, hash); err != nil {
		return err
	}
	// A second statement sees a session that was opened while the first waited for its lock.
	return s.exec(ctx, `
		WITH ended AS (DELETE FROM sessions WHERE editor_id = $1),
		forgiven AS (DELETE FROM sign_in_attempts WHERE name_hash = name_hash($2))
		DELETE FROM invitations WHERE editor_id = $1 OR editor_id IS NULL`, account.ID, account.Name)
}

// SaveInvitation stores a secret link, in place of the editor's earlier one.
func (s *Store) SaveInvitation(ctx context.Context, secret string, invitation press.Invitation, term time.Duration) error {
	return s.exec(ctx, `
		INSERT INTO invitations VALUES ($1, nullif($2::bigint, 0), $3, $4)
		ON CONFLICT (coalesce(editor_id, 0)) DO UPDATE SET (hash, signs_in, expires_at) = ($1, $3, $4)`,
		secretHash(secret), invitation.ID, invitation.SignsIn, s.now().Add(term))
}

// Invitation returns what a link opens. Within a transaction, two uses of one link take turns.
func (s *Store) Invitation(ctx context.Context, secret string) (press.Invitation, error) {
	invitation, err := one[press.Invitation](ctx, s, `
		SELECT e.id, name, password_hash, signs_in FROM invitations i LEFT JOIN editors e ON e.id = editor_id
		WHERE hash = $1 AND expires_at > $2 FOR UPDATE OF i`, secretHash(secret), s.now())
	return invitation, named(err, "this link has been used, replaced or has expired")
}
