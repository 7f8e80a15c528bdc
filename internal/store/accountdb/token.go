package accountdb

import (
	"context"
	"crypto/sha256"
	"time"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// Token is an editor's key to the API, without its secret.
type Token struct {
	ID        int64      `json:"id"`
	Editor    string     `json:"editor"`
	CreatedAt press.Time `json:"created_at"`
	RevokedAt press.Time `json:"revoked_at"`
}

type tokenRow struct {
	bun.BaseModel `bun:"table:tokens,alias:t"`

	EditorID  int64
	Hash      []byte
	CreatedAt time.Time
}

// secretHash needs no salt or stretching: the secrets that it is used on are random, and long.
func secretHash(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}

// CreateToken stores a token's hash for an editor.
func CreateToken(ctx context.Context, db pg.Writer, editorID int64, token string) error {
	_, err := db.NewInsert().Model(&tokenRow{EditorID: editorID, Hash: secretHash(token), CreatedAt: db.Now()}).Exec(ctx)
	return err
}

// TokenHolder returns the name of the editor whose valid token this is, or press.ErrNotFound.
func TokenHolder(ctx context.Context, db pg.Reader, token string) (string, error) {
	return pg.One[string](ctx, db, `
		SELECT name FROM tokens JOIN editors e ON e.id = editor_id WHERE hash = @hash AND revoked_at IS NULL`,
		pg.Args{"hash": secretHash(token)})
}

// RevokeTokens revokes one token, by its text or id, or all those of the editor with that name.
// It returns each one's holder.
func RevokeTokens(ctx context.Context, db pg.Writer, which string) ([]string, error) {
	return pg.All[string](ctx, db, `
		UPDATE tokens t SET revoked_at = @now FROM editors e
		WHERE e.id = editor_id AND revoked_at IS NULL AND (hash = @hash OR t.id::text = @which OR lower(name) = lower(@which))
		RETURNING name`,
		pg.Args{"which": which, "hash": secretHash(which), "now": db.Now()})
}

// Tokens lists the tokens, without their secrets.
func Tokens(ctx context.Context, db pg.Reader) ([]Token, error) {
	tokens := []Token{}
	err := db.NewSelect().Model((*tokenRow)(nil)).
		ColumnExpr("t.id, name AS editor, t.created_at, revoked_at").
		Join("JOIN editors e ON e.id = editor_id").
		Order("t.id").
		Scan(ctx, &tokens)
	return tokens, err
}
