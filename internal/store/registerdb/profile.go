package registerdb

import (
	"context"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/text"
)

// IfStale runs update in a transaction if anything that profiles depend on has changed. Callers
// take turns, so that one who has just written finds its change applied when this returns.
func IfStale(ctx context.Context, db pg.Writer, update func(tx *pg.Tx) error) error {
	if stale, err := pg.One[bool](ctx, db, `SELECT EXISTS (TABLE stale_marks)`); err != nil || !stale {
		return err
	}
	return db.InTx(ctx, func(tx *pg.Tx) error {
		if err := tx.Lock(ctx, pg.LockProfiles); err != nil {
			return err
		}
		if marks, err := pg.Count(ctx, tx, `DELETE FROM stale_marks`); err != nil || marks == 0 {
			return err
		}
		return update(tx)
	})
}

// OwnerWords spells a name so that it can be sought as whole words.
func OwnerWords(name string) string {
	if name == "" {
		return ""
	}
	return "-" + text.Slug(name) + "-"
}

// ReplaceProfiles stores every profile that says something. Those that are unchanged cost no write.
func ReplaceProfiles(ctx context.Context, db pg.Writer, profiles []registers.Profile) error {
	type row struct {
		registers.Profile
		OwnerWords string `json:"owner_words"`
	}
	rows := make([]row, len(profiles))
	for i, profile := range profiles {
		var words []string
		for _, stake := range profile.Ownership {
			words = append(words, OwnerWords(stake.Owner))
		}
		rows[i] = row{profile, strings.Join(words, " ")}
	}
	return pg.ExecJSON(ctx, db, `
		WITH given AS (SELECT * FROM jsonb_populate_recordset(NULL::profiles, $1)),
		dropped AS (DELETE FROM profiles p WHERE NOT EXISTS (SELECT FROM given WHERE outlet_id = p.outlet_id))
		INSERT INTO profiles (TABLE given EXCEPT TABLE profiles)
		ON CONFLICT (outlet_id) DO UPDATE SET (registration, ownership, final_owners, owner_words) =
			(excluded.registration, excluded.ownership, excluded.final_owners, excluded.owner_words)`, rows)
}

// ReplaceRegistrations stores the CPPAP's whole list.
func ReplaceRegistrations(ctx context.Context, db pg.Writer, entries []press.Registration) error {
	sites := make([]string, len(entries))
	for i, entry := range entries {
		sites[i] = press.SiteOf("//" + entry.Address)
	}
	return pg.ExecJSON(ctx, db, `
		WITH dropped AS (DELETE FROM registrations),
		confirmed AS (UPDATE facts SET checked_at = $3 WHERE source = 'cppap' AND ended_at IS NULL)
		INSERT INTO registrations SELECT * FROM ROWS FROM (unnest($2::text[]), jsonb_array_elements($1))`, pg.NotNull(entries), sites, db.Now())
}

// Registrations returns the CPPAP's entries for the sites that outlets are on, by site.
func Registrations(ctx context.Context, db pg.Reader) (map[string][]press.Registration, error) {
	rows, err := pg.All[struct {
		Site    string
		Entries []press.Registration
	}](ctx, db, `SELECT site, json_agg(entry ORDER BY entry) AS entries FROM registrations WHERE site IN (SELECT site FROM outlets) GROUP BY site`)
	bySite := make(map[string][]press.Registration, len(rows))
	for _, row := range rows {
		bySite[row.Site] = row.Entries
	}
	return bySite, err
}

// ReplaceOwnershipData stores the open data on ownership.
func ReplaceOwnershipData(ctx context.Context, db pg.Writer, data registers.OwnershipData) error {
	return pg.ExecJSON(ctx, db, `INSERT INTO ownership_data (data) VALUES ($1) ON CONFLICT (single) DO UPDATE SET data = $1`, data)
}

// OwnershipData returns the open data on ownership, which is empty until it has been read.
func OwnershipData(ctx context.Context, db pg.Reader) (registers.OwnershipData, error) {
	row, err := pg.OrNone(pg.One[struct{ Data registers.OwnershipData }](ctx, db, `SELECT data FROM ownership_data`))
	return row.Data, err
}

// EnterStake stores an editor's word on one link of an outlet's chain.
func EnterStake(ctx context.Context, db pg.Writer, entry press.EnteredStake) error {
	return pg.ExecJSON(ctx, db, `
		INSERT INTO entered_stakes VALUES ($2, $3, $4, nullif($1::jsonb, 'null'))
		ON CONFLICT (outlet_id, owner, owned) DO UPDATE SET stake = excluded.stake`, entry.Stake, entry.OutletID, entry.Owner, entry.Owned)
}

// ForgetStake drops an editor's word on a link, and reports whether there was one.
func ForgetStake(ctx context.Context, db pg.Writer, entry press.EnteredStake) (bool, error) {
	n, err := pg.Count(ctx, db, `DELETE FROM entered_stakes WHERE outlet_id = $1 AND lower(fold(owner)) = lower(fold($2)) AND lower(fold(owned)) = lower(fold($3))`,
		entry.OutletID, entry.Owner, entry.Owned)
	return n > 0, err
}

// EnteredStakes returns editors' links for one outlet or, if outletID is 0, for all.
func EnteredStakes(ctx context.Context, db pg.Reader, outletID int64) ([]press.EnteredStake, error) {
	return pg.All[press.EnteredStake](ctx, db, `SELECT * FROM entered_stakes WHERE $1 IN (0::bigint, outlet_id) ORDER BY outlet_id, owner, owned`, outletID)
}
