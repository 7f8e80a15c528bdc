package accountdb

import (
	"context"
	"time"

	"github.com/kiosque/kiosque/internal/store/pg"
)

// CountSignIn counts an attempt under a name, before it is checked, so that attempts made at once
// all count. It returns how many there have been since the first of the window.
func CountSignIn(ctx context.Context, db pg.Writer, name string, window time.Duration) (int, error) {
	if err := pg.Exec(ctx, db, `DELETE FROM sign_in_attempts WHERE ends_at <= $1`, db.Now()); err != nil {
		return 0, err
	}
	return pg.One[int](ctx, db, `
		INSERT INTO sign_in_attempts AS a VALUES (name_hash($1), 1, $2)
		ON CONFLICT (name_hash) DO UPDATE SET attempts = a.attempts + 1 RETURNING attempts`, name, db.Now().Add(window))
}

// OpenSession stores a session's hash and forgets the editor's attempts. It does nothing if the
// password has changed since the account was read.
func OpenSession(ctx context.Context, db pg.Writer, account Account, secret string, term time.Duration) error {
	return pg.Exec(ctx, db, `
		WITH expired AS (DELETE FROM sessions WHERE expires_at <= $5),
		forgiven AS (DELETE FROM sign_in_attempts WHERE name_hash = name_hash($6))
		INSERT INTO sessions SELECT $1, id, $4 FROM editors WHERE id = $2 AND password_hash = $3 FOR SHARE`,
		secretHash(secret), account.ID, account.PasswordHash, db.Now().Add(term), db.Now(), account.Name)
}

// SessionHolder returns the name of the editor whose session this is, or press.ErrNotFound.
func SessionHolder(ctx context.Context, db pg.Reader, secret string) (string, error) {
	return pg.One[string](ctx, db, `SELECT name FROM sessions JOIN editors e ON e.id = editor_id WHERE hash = $1 AND expires_at > $2`,
		secretHash(secret), db.Now())
}

// CloseSession ends a session.
func CloseSession(ctx context.Context, db pg.Writer, secret string) error {
	return pg.Exec(ctx, db, `DELETE FROM sessions WHERE hash = $1`, secretHash(secret))
}
