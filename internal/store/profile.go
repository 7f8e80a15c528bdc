package store

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

// IfStale runs update in a transaction if anything that profiles depend on has changed. Callers
// take turns, so that one who has just written finds its change applied when this returns.
func (s *Store) IfStale(ctx context.Context, update func(tx *Store) error) error {
	if stale, err := one[bool](ctx, s, `SELECT EXISTS (TABLE stale_marks)`); err != nil || !stale {
		return err
	}
	return s.InTx(ctx, func(tx *Store) error {
		if err := tx.exec(ctx, `SELECT pg_advisory_xact_lock(hashtextextended('profiles', 0))`); err != nil {
			return err
		}
		if marks, err := tx.count(ctx, `DELETE FROM stale_marks`); err != nil || marks == 0 {
			return err
		}
		return update(tx)
	})
}

// ownerWords spells a name so that it can be sought as whole words.
func ownerWords(name string) string {
	if name == "" {
		return ""
	}
	return "-" + text.Slug(name) + "-"
}

// ReplaceProfiles stores every profile that says something. Those that are unchanged cost no write.
func (s *Store) ReplaceProfiles(ctx context.Context, profiles []press.Profile) error {
	type row struct {
		press.Profile
		OwnerWords string `json:"owner_words"`
	}
	rows := make([]row, len(profiles))
	for i, profile := range profiles {
		var words []string
		for _, stake := range profile.Ownership {
			words = append(words, ownerWords(stake.Owner))
		}
		rows[i] = row{profile, strings.Join(words, " ")}
	}
	return s.execJSON(ctx, `
		WITH given AS (SELECT * FROM jsonb_populate_recordset(NULL::profiles, $1)),
		dropped AS (DELETE FROM profiles p WHERE NOT EXISTS (SELECT FROM given WHERE outlet_id = p.outlet_id))
		INSERT INTO profiles (TABLE given EXCEPT TABLE profiles)
		ON CONFLICT (outlet_id) DO UPDATE SET (registration, ownership, final_owners, owner_words) =
			(excluded.registration, excluded.ownership, excluded.final_owners, excluded.owner_words)`, rows)
}

// execJSON runs a statement whose first parameter is a value in JSON.
func (s *Store) execJSON(ctx context.Context, query string, value any, more ...any) error {
	encoded, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return s.exec(ctx, query, append([]any{encoded}, more...)...)
}

// ReplaceRegistrations stores the CPPAP's whole list.
func (s *Store) ReplaceRegistrations(ctx context.Context, entries []press.Registration) error {
	sites := make([]string, len(entries))
	for i, entry := range entries {
		sites[i] = press.SiteOf("//" + entry.Address)
	}
	return s.execJSON(ctx, `
		WITH dropped AS (DELETE FROM registrations),
		confirmed AS (UPDATE facts SET checked_at = $3 WHERE source = 'cppap' AND ended_at IS NULL)
		INSERT INTO registrations SELECT * FROM ROWS FROM (unnest($2::text[]), jsonb_array_elements($1))`, list(entries), sites, s.now())
}

// Registrations returns the CPPAP's entries for the sites that outlets are on, by site.
func (s *Store) Registrations(ctx context.Context) (map[string][]press.Registration, error) {
	rows, err := all[struct {
		Site    string
		Entries []press.Registration
	}](ctx, s, `SELECT site, json_agg(entry ORDER BY entry) AS entries FROM registrations WHERE site IN (SELECT site FROM outlets) GROUP BY site`)
	bySite := make(map[string][]press.Registration, len(rows))
	for _, row := range rows {
		bySite[row.Site] = row.Entries
	}
	return bySite, err
}

// ReplaceOwnershipData stores the open data on ownership.
func (s *Store) ReplaceOwnershipData(ctx context.Context, data press.OwnershipData) error {
	return s.execJSON(ctx, `INSERT INTO ownership_data (data) VALUES ($1) ON CONFLICT (single) DO UPDATE SET data = $1`, data)
}

// OwnershipData returns the open data on ownership, which is empty until it has been read.
func (s *Store) OwnershipData(ctx context.Context) (press.OwnershipData, error) {
	row, err := orNone(one[struct{ Data press.OwnershipData }](ctx, s, `SELECT data FROM ownership_data`))
	return row.Data, err
}

// EnterStake stores an editor's word on one link of an outlet's chain.
func (s *Store) EnterStake(ctx context.Context, entry press.EnteredStake) error {
	return s.execJSON(ctx, `
		INSERT INTO entered_stakes VALUES ($2, $3, $4, nullif($1::jsonb, 'null'))
		ON CONFLICT (outlet_id, owner, owned) DO UPDATE SET stake = excluded.stake`, entry.Stake, entry.OutletID, entry.Owner, entry.Owned)
}

// ForgetStake drops an editor's word on a link, and reports whether there was one.
func (s *Store) ForgetStake(ctx context.Context, entry press.EnteredStake) (bool, error) {
	n, err := s.count(ctx, `DELETE FROM entered_stakes WHERE outlet_id = $1 AND lower(fold(owner)) = lower(fold($2)) AND lower(fold(owned)) = lower(fold($3))`,
		entry.OutletID, entry.Owner, entry.Owned)
	return n > 0, err
}

// EnteredStakes returns editors' links for one outlet or, if outletID is 0, for all.
func (s *Store) EnteredStakes(ctx context.Context, outletID int64) ([]press.EnteredStake, error) {
	return all[press.EnteredStake](ctx, s, `SELECT * FROM entered_stakes WHERE $1 IN (0::bigint, outlet_id) ORDER BY outlet_id, owner, owned`, outletID)
}
