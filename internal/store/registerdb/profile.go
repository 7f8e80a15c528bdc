package registerdb

import (
	"context"
	"strings"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// IfStale runs update in a transaction if anything that profiles depend on has changed. Callers
// take turns, so that one who has just written finds its change applied when this returns.
func IfStale(ctx context.Context, db pg.Writer, update func(tx *pg.Tx) error) error {
	if stale, err := pg.One[bool](ctx, db, `SELECT EXISTS (TABLE stale_marks)`, nil); err != nil || !stale {
		return err
	}
	return db.InTx(ctx, func(tx *pg.Tx) error {
		if err := tx.Lock(ctx, pg.LockProfiles); err != nil {
			return err
		}
		if marks, err := pg.Count(ctx, tx, `DELETE FROM stale_marks`, nil); err != nil || marks == 0 {
			return err
		}
		return update(tx)
	})
}

// ReplaceProfiles stores every profile that says something. Those that are unchanged cost no write.
func ReplaceProfiles(ctx context.Context, tx *pg.Tx, profiles []registers.Profile) error {
	type row struct {
		registers.Profile
		OwnerWords string `json:"owner_words"`
	}
	rows := make([]row, len(profiles))
	for i, profile := range profiles {
		var words []string
		for _, stake := range profile.Ownership {
			words = append(words, store.OwnerWords(stake.Owner))
		}
		rows[i] = row{profile, strings.Join(words, " ")}
	}
	return pg.Exec(ctx, tx, `
		WITH given AS (SELECT * FROM jsonb_populate_recordset(NULL::profiles, @profiles::jsonb)),
		dropped AS (DELETE FROM profiles p WHERE NOT EXISTS (SELECT FROM given WHERE outlet_id = p.outlet_id))
		INSERT INTO profiles (TABLE given EXCEPT TABLE profiles)
		ON CONFLICT (outlet_id) DO UPDATE SET (registration, ownership, final_owners, main_owner, ownership_notes, owner_words) =
			(excluded.registration, excluded.ownership, excluded.final_owners, excluded.main_owner, excluded.ownership_notes, excluded.owner_words)`,
		pg.Args{"profiles": rows})
}

// ownershipRow is the only row of its table.
type ownershipRow struct {
	bun.BaseModel `bun:"table:ownership_data"`
	Data          registers.OwnershipData `bun:"type:jsonb"`
}

// ReplaceOwnershipData stores the open data on ownership.
func ReplaceOwnershipData(ctx context.Context, db pg.Writer, data registers.OwnershipData) error {
	_, err := db.NewInsert().Model(&ownershipRow{Data: data}).On("CONFLICT (single) DO UPDATE").Exec(ctx)
	return err
}

// OwnershipData returns the open data on ownership, which is empty until it has been read.
func OwnershipData(ctx context.Context, db pg.Reader) (registers.OwnershipData, error) {
	var row ownershipRow
	err := db.NewSelect().Model(&row).Scan(ctx)
	return pg.OrNone(row.Data, err)
}
