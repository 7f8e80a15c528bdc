package accountdb

import (
	"context"
	"crypto/sha256"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// secretHash needs no salt or stretching: the secrets that it is used on are random, and long.
func secretHash(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}

// CreateToken stores a token's hash for an editor.
func CreateToken(ctx context.Context, db pg.Writer, editorID int64, token string) error {
	return pg.Exec(ctx, db, `INSERT INTO tokens (editor_id, hash, created_at) VALUES ($1, $2, $3)`, editorID, secretHash(token), db.Now())
}

// TokenHolder returns the name of the editor whose valid token this is, or press.ErrNotFound.
func TokenHolder(ctx context.Context, db pg.Reader, token string) (string, error) {
	return pg.One[string](ctx, db, `SELECT name FROM tokens JOIN editors e ON e.id = editor_id WHERE hash = $1 AND revoked_at IS NULL`,
		secretHash(token))
}

// RevokeTokens revokes one token, by its text or id, or all those of the editor with that name.
// It returns each one's holder.
func RevokeTokens(ctx context.Context, db pg.Writer, which string) ([]string, error) {
	return pg.All[string](ctx, db, `
		UPDATE tokens t SET revoked_at = $3 FROM editors e
		WHERE e.id = editor_id AND revoked_at IS NULL AND (hash = $2 OR t.id::text = $1 OR lower(name) = lower($1))
		RETURNING name`, which, secretHash(which), db.Now())
}

// Tokens lists the tokens, without their secrets.
func Tokens(ctx context.Context, db pg.Reader) ([]Token, error) {
	return pg.All[Token](ctx, db, `
		SELECT t.id, name AS editor, t.created_at, revoked_at FROM tokens t JOIN editors e ON e.id = editor_id ORDER BY t.id`)
}

// Token is an editor's key to the API, without its secret.
type Token struct {
	ID        int64      `json:"id"`
	Editor    string     `json:"editor"`
	CreatedAt press.Time `json:"created_at"`
	RevokedAt press.Time `json:"revoked_at"`
}
