package store

import (
	"context"
	"time"

	"github.com/kiosque/kiosque/internal/press"
)

// CountSignIn counts an attempt under a name, before it is checked, so that attempts made at once
// all count. It returns how many there have been since the first of the window.
func (s *Store) CountSignIn(ctx context.Context, name string, window time.Duration) (int, error) {
	if err := s.exec(ctx, `DELETE FROM sign_in_attempts WHERE ends_at <= $1`, s.now()); err != nil {
		return 0, err
	}
	return one[int](ctx, s, `
		INSERT INTO sign_in_attempts AS a VALUES (name_hash($1), 1, $2)
		ON CONFLICT (name_hash) DO UPDATE SET attempts = a.attempts + 1 RETURNING attempts`, name, s.now().Add(window))
}

// OpenSession stores a session's hash and forgets the editor's attempts. It does nothing if the
// password has changed since the account was read.
func (s *Store) OpenSession(ctx context.Context, account press.Account, secret string, term time.Duration) error {
	return s.exec(ctx, `
		WITH expired AS (DELETE FROM sessions WHERE expires_at <= $5),
		forgiven AS (DELETE FROM sign_in_attempts WHERE name_hash = name_hash($6))
		INSERT INTO sessions SELECT $1, id, $4 FROM editors WHERE id = $2 AND password_hash = $3 FOR SHARE`,
		secretHash(secret), account.ID, account.PasswordHash, s.now().Add(term), s.now(), account.Name)
}

// SessionHolder returns the name of the editor whose session this is, or press.ErrNotFound.
func (s *Store) SessionHolder(ctx context.Context, secret string) (string, error) {
	return one[string](ctx, s, `SELECT name FROM sessions JOIN editors e ON e.id = editor_id WHERE hash = $1 AND expires_at > $2`,
		secretHash(secret), s.now())
}

// CloseSession ends a session.
func (s *Store) CloseSession(ctx context.Context, secret string) error {
	return s.exec(ctx, `DELETE FROM sessions WHERE hash = $1`, secretHash(secret))
}
