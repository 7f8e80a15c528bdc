package store

import (
	"context"
	"crypto/sha256"

	"github.com/kiosque/kiosque/internal/press"
)

// secretHash needs no salt or stretching: the secrets that it is used on are random, and long.
func secretHash(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}

// CreateToken stores a token's hash for an editor.
func (s *Store) CreateToken(ctx context.Context, editorID int64, token string) error {
	return s.exec(ctx, `INSERT INTO tokens (editor_id, hash, created_at) VALUES ($1, $2, $3)`, editorID, secretHash(token), s.now())
}

// TokenHolder returns the name of the editor whose valid token this is, or press.ErrNotFound.
func (s *Store) TokenHolder(ctx context.Context, token string) (string, error) {
	return one[string](ctx, s, `SELECT name FROM tokens JOIN editors e ON e.id = editor_id WHERE hash = $1 AND revoked_at IS NULL`,
		secretHash(token))
}

// RevokeTokens revokes one token, by its text or id, or all those of the editor with that name.
// It returns each one's holder.
func (s *Store) RevokeTokens(ctx context.Context, which string) ([]string, error) {
	return all[string](ctx, s, `
		UPDATE tokens t SET revoked_at = $3 FROM editors e
		WHERE e.id = editor_id AND revoked_at IS NULL AND (hash = $2 OR t.id::text = $1 OR lower(name) = lower($1))
		RETURNING name`, which, secretHash(which), s.now())
}

// Tokens lists the tokens, without their secrets.
func (s *Store) Tokens(ctx context.Context) ([]press.Token, error) {
	return all[press.Token](ctx, s, `
		SELECT t.id, name AS editor, t.created_at, revoked_at FROM tokens t JOIN editors e ON e.id = editor_id ORDER BY t.id`)
}
