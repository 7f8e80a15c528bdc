package accountdb

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/store/pg"
)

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

type editorRow struct {
	bun.BaseModel `bun:"table:editors"`

	ID           int64 `bun:",pk,autoincrement"`
	Name         string
	PasswordHash string
	CreatedAt    time.Time
}

type invitationRow struct {
	bun.BaseModel `bun:"table:invitations,alias:i"`

	Hash      []byte `bun:",pk"`
	EditorID  int64  `bun:",nullzero"` // none if the link creates the first editor
	SignsIn   bool
	ExpiresAt time.Time
}

// AccountNamed returns the editor with a name, in any letter case.
func AccountNamed(ctx context.Context, db pg.Reader, name string) (Account, error) {
	var account Account
	err := db.NewSelect().Model((*editorRow)(nil)).
		Column("id", "name", "password_hash").
		Where("lower(name) = lower(?)", name).
		Scan(ctx, &account)
	return account, pg.NotFoundf(err, "no editor is named %q", name)
}

// EnsureAccount returns the editor with a name, who is made if need be, locked until the transaction ends.
func EnsureAccount(ctx context.Context, tx *pg.Tx, name string) (Account, error) {
	var account Account
	err := tx.NewInsert().Model(&editorRow{Name: name, CreatedAt: tx.Now()}).
		On("CONFLICT (lower(name)) DO UPDATE").
		Set("name = ?TableAlias.name"). // changes nothing, but locks the row and returns it
		Returning("id, name, password_hash").
		Scan(ctx, &account)
	return account, err
}

// DeleteAccount removes an editor with their sessions, link and tokens.
func DeleteAccount(ctx context.Context, db pg.Writer, id int64) error {
	_, err := db.NewDelete().Model(&editorRow{ID: id}).WherePK().Exec(ctx)
	return err
}

// AnyoneCanSignIn reports whether some editor has a password.
func AnyoneCanSignIn(ctx context.Context, db pg.Reader) (bool, error) {
	return db.NewSelect().Model((*editorRow)(nil)).Where("password_hash <> ''").Exists(ctx)
}

// SetPassword replaces an editor's password or, with "", cancels it. It ends their sessions, their
// count of attempts and their link, and the link that would create a first editor.
func SetPassword(ctx context.Context, tx *pg.Tx, account Account, hash string) error {
	row := editorRow{ID: account.ID, PasswordHash: hash}
	if _, err := tx.NewUpdate().Model(&row).Column("password_hash").WherePK().Exec(ctx); err != nil {
		return err
	}
	// A second statement sees a session that was opened while the first waited for its lock.
	return pg.Exec(ctx, tx, `
		WITH ended AS (DELETE FROM sessions WHERE editor_id = @editor),
		forgiven AS (DELETE FROM sign_in_attempts WHERE name_hash = name_hash(@name))
		DELETE FROM invitations WHERE editor_id = @editor OR editor_id IS NULL`,
		pg.Args{"editor": account.ID, "name": account.Name})
}

// SaveInvitation stores a secret link, in place of the editor's earlier one.
func SaveInvitation(ctx context.Context, db pg.Writer, secret string, invitation Invitation, term time.Duration) error {
	row := invitationRow{Hash: secretHash(secret), EditorID: invitation.ID, SignsIn: invitation.SignsIn, ExpiresAt: db.Now().Add(term)}
	_, err := db.NewInsert().Model(&row).
		On("CONFLICT (coalesce(editor_id, 0)) DO UPDATE").
		Set("(hash, signs_in, expires_at) = (excluded.hash, excluded.signs_in, excluded.expires_at)").
		Exec(ctx)
	return err
}

// FindInvitation returns what a link opens.
func FindInvitation(ctx context.Context, db pg.Reader, secret string) (Invitation, error) {
	var invitation Invitation
	err := db.NewSelect().Model((*invitationRow)(nil)).
		ColumnExpr("e.id, name, password_hash, signs_in").
		Join("LEFT JOIN editors e ON e.id = editor_id").
		Where("hash = ?", secretHash(secret)).
		Where("expires_at > ?", db.Now()).
		Scan(ctx, &invitation)
	return invitation, pg.NotFoundf(err, "this link has been used, replaced or has expired")
}

// LockInvitation is FindInvitation for whoever spends the link. Two uses of one link take turns.
func LockInvitation(ctx context.Context, tx *pg.Tx, secret string) (Invitation, error) {
	if _, err := tx.NewSelect().Model(&invitationRow{Hash: secretHash(secret)}).WherePK().For("UPDATE").Exec(ctx); err != nil {
		return Invitation{}, err
	}
	return FindInvitation(ctx, tx, secret)
}
