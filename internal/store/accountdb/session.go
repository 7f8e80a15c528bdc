package accountdb

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/store/pg"
)

type sessionRow struct {
	bun.BaseModel `bun:"table:sessions"`

	Hash []byte `bun:",pk"`
}

// Attempts is how many times a caller has tried to sign in, within windows that are still open.
type Attempts struct{ UnderName, UnderAny int }

// CountSignIn counts a caller's attempt under a name, before it is checked, so that attempts made at once all count.
func CountSignIn(ctx context.Context, db pg.Writer, caller, name string, window time.Duration) (Attempts, error) {
	// A window that ends too late was opened before the clock was set back.
	err := pg.Exec(ctx, db, `DELETE FROM sign_in_attempts WHERE ends_at <= @now OR ends_at > @too_late`,
		pg.Args{"now": db.Now(), "too_late": db.Now().Add(2 * window)})
	if err != nil {
		return Attempts{}, err
	}
	return pg.One[Attempts](ctx, db, `
		INSERT INTO sign_in_attempts AS a (caller_hash, name_hash, attempts, ends_at)
		VALUES (name_hash(@caller), name_hash(@name), 1, @ends_at)
		ON CONFLICT (caller_hash, name_hash) DO UPDATE SET attempts = a.attempts + 1
		RETURNING attempts AS under_name,
			1 + (SELECT coalesce(sum(attempts), 0) FROM sign_in_attempts WHERE caller_hash = name_hash(@caller)) AS under_any`,
		pg.Args{"caller": caller, "name": name, "ends_at": db.Now().Add(window)})
}

// ForgetSignIns ends the count of a caller's attempts under a name.
func ForgetSignIns(ctx context.Context, db pg.Writer, caller, name string) error {
	return pg.Exec(ctx, db, `DELETE FROM sign_in_attempts WHERE caller_hash = name_hash(@caller) AND name_hash = name_hash(@name)`,
		pg.Args{"caller": caller, "name": name})
}

// OpenSession stores a session's hash. It opens none if the password has changed since the account was read.
func OpenSession(ctx context.Context, db pg.Writer, account Account, secret string, term time.Duration) error {
	return pg.Exec(ctx, db, `
		WITH expired AS (DELETE FROM sessions WHERE expires_at <= @now)
		INSERT INTO sessions (hash, editor_id, expires_at)
		SELECT @hash, id, @expires_at FROM editors WHERE id = @editor AND password_hash = @password_hash FOR SHARE`,
		pg.Args{
			"editor": account.ID, "password_hash": account.PasswordHash,
			"hash": secretHash(secret), "now": db.Now(), "expires_at": db.Now().Add(term),
		})
}

// SessionHolder returns the name of the editor whose session this is, or press.ErrNotFound.
func SessionHolder(ctx context.Context, db pg.Reader, secret string) (string, error) {
	return pg.One[string](ctx, db, `
		SELECT name FROM sessions JOIN editors e ON e.id = editor_id WHERE hash = @hash AND expires_at > @now`,
		pg.Args{"hash": secretHash(secret), "now": db.Now()})
}

// CloseSession ends a session.
func CloseSession(ctx context.Context, db pg.Writer, secret string) error {
	_, err := db.NewDelete().Model(&sessionRow{Hash: secretHash(secret)}).WherePK().Exec(ctx)
	return err
}
