package registerdb

import (
	"context"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/store/pg"
)

type stakeRow struct {
	bun.BaseModel `bun:"table:entered_stakes"`
	press.EnteredStake
}

// EnterStake stores an editor's word on one link.
func EnterStake(ctx context.Context, db pg.Writer, entry press.EnteredStake) error {
	_, err := db.NewInsert().Model(&stakeRow{EnteredStake: entry}).Exec(ctx)
	return err
}

// ForgetStakes drops some of the entries that EnteredStakes returned.
func ForgetStakes(ctx context.Context, db pg.Writer, entries []press.EnteredStake) error {
	return pg.Exec(ctx, db, `DELETE FROM entered_stakes WHERE id = ANY(@ids)`,
		pg.Args{"ids": pg.Column(entries, func(entry press.EnteredStake) int64 { return entry.ID })})
}

// EnteredStakes returns all of editors' links. Of two entries on one link, the later dated comes first.
func EnteredStakes(ctx context.Context, db pg.Reader) ([]press.EnteredStake, error) {
	entries := []press.EnteredStake{}
	err := db.NewSelect().Model((*stakeRow)(nil)).OrderExpr("lower(owner), stake ->> 'as_of' DESC, id").Scan(ctx, &entries)
	return entries, err
}

type noteRow struct {
	bun.BaseModel `bun:"table:ownership_notes"`
	press.OwnershipNote
}

// AddOwnershipNote stores a note, in place of any with the same text on the same outlet or owner.
func AddOwnershipNote(ctx context.Context, db pg.Writer, note press.OwnershipNote) error {
	return pg.Exec(ctx, db, `
		WITH repeated AS (DELETE FROM ownership_notes WHERE coalesce(outlet_id, 0) = @outlet::bigint AND about_slug = @slug AND text = @text)
		INSERT INTO ownership_notes (outlet_id, about, about_slug, text, source_url, as_of)
		VALUES (nullif(@outlet::bigint, 0), @about, @slug, @text, @source, @as_of)`, pg.Args{
		"outlet": note.OutletID, "about": note.About, "slug": note.AboutSlug, "text": note.Text, "source": note.SourceURL, "as_of": note.AsOf.Time,
	})
}

// RemoveOwnershipNote deletes a note.
func RemoveOwnershipNote(ctx context.Context, db pg.Writer, id int64) error {
	return pg.Exec(ctx, db, `DELETE FROM ownership_notes WHERE id = @id`, pg.Args{"id": id})
}

// OwnershipNotes returns all the notes, in the order in which they were written.
func OwnershipNotes(ctx context.Context, db pg.Reader) ([]press.OwnershipNote, error) {
	notes := []press.OwnershipNote{}
	err := db.NewSelect().Model((*noteRow)(nil)).Order("id").Scan(ctx, &notes)
	return notes, err
}

// ReplaceHoldings stores each owner's part in each outlet. Those that are unchanged cost no write.
func ReplaceHoldings(ctx context.Context, tx *pg.Tx, profiles []registers.Profile) error {
	type row struct {
		Slug     string           `json:"slug"`
		OutletID int64            `json:"outlet_id"`
		Part     press.FinalOwner `json:"part"`
	}
	rows := []row{}
	for _, profile := range profiles {
		for _, part := range profile.Owners {
			rows = append(rows, row{part.Slug, profile.OutletID, part})
		}
	}
	return pg.Exec(ctx, tx, `
		WITH given AS (SELECT * FROM jsonb_populate_recordset(NULL::holdings, @holdings::jsonb)),
		dropped AS (DELETE FROM holdings h WHERE NOT EXISTS (SELECT FROM given WHERE (slug, outlet_id) = (h.slug, h.outlet_id)))
		INSERT INTO holdings (TABLE given EXCEPT TABLE holdings)
		ON CONFLICT (slug, outlet_id) DO UPDATE SET part = excluded.part`, pg.Args{"holdings": rows})
}
