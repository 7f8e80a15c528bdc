package accountdb

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/store/pg"
)

type attemptsRow struct {
	bun.BaseModel `bun:"table:sign_in_attempts,alias:a"`

	NameHash []byte `bun:",pk"`
	Attempts int
	EndsAt   time.Time
}

type sessionRow struct {
	bun.BaseModel `bun:"table:sessions"`

	Hash []byte `bun:",pk"`
}

// CountSignIn counts an attempt under a name, before it is checked, so that attempts made at once
// all count. It returns how many there have been since the first of the window.
func CountSignIn(ctx context.Context, db pg.Writer, name string, window time.Duration) (int, error) {
	if _, err := db.NewDelete().Model((*attemptsRow)(nil)).Where("ends_at <= ?", db.Now()).Exec(ctx); err != nil {
		return 0, err
	}
	row := attemptsRow{Attempts: 1, EndsAt: db.Now().Add(window)}
	_, err := db.NewInsert().Model(&row).
		Value("name_hash", "name_hash(?)", name).
		On("CONFLICT (name_hash) DO UPDATE").
		Set("attempts = a.attempts + 1").
		Returning("attempts").
		Exec(ctx)
	return row.Attempts, err
}

// OpenSession stores a session's hash and forgets the editor's attempts. It opens none if the
// password has changed since the account was read.
func OpenSession(ctx context.Context, db pg.Writer, account Account, secret string, term time.Duration) error {
	return pg.Exec(ctx, db, `
		WITH expired AS (DELETE FROM sessions WHERE expires_at <= @now),
		forgiven AS (DELETE FROM sign_in_attempts WHERE name_hash = name_hash(@name))
		INSERT INTO sessions (hash, editor_id, expires_at)
		SELECT @hash, id, @expires_at FROM editors WHERE id = @editor AND password_hash = @password_hash FOR SHARE`,
		pg.Args{
			"editor": account.ID, "name": account.Name, "password_hash": account.PasswordHash,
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
