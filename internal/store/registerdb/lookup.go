package registerdb

import (
	"context"
	"encoding/json"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// Identities returns what ties each outlet to the records of official sources.
func Identities(ctx context.Context, db pg.Reader) ([]registers.OutletIdentity, error) {
	return pg.All[registers.OutletIdentity](ctx, db, `
		SELECT id, slug, name, named, site_url, to_jsonb(aliases) AS aliases,
			(SELECT json_agg(f ORDER BY id) FROM facts f
			 WHERE outlet_id = o.id AND ended_at IS NULL AND NOT private AND key IN ('siren', 'publisher_name', 'shareholders')) AS observations,
			(SELECT json_agg(l) FROM (SELECT source, subject, failure, checked_at FROM lookups WHERE outlet_id = o.id) AS l) AS lookups,
			(SELECT registration FROM profiles WHERE outlet_id = o.id) AS registration,
			(SELECT json_agg(key) FROM shared_names WHERE outlet_id = o.id) AS shared_names
		FROM outlets o ORDER BY id`)
}

// SaveLookup records that a source was asked about an outlet. With no company, the one last
// stored for the same subject stays. It reports false if the outlet is gone.
func SaveLookup(ctx context.Context, db pg.Writer, outletID int64, lookup press.Lookup, company *press.Company) (bool, error) {
	record, err := json.Marshal(company)
	if err != nil {
		return false, err
	}
	n, err := pg.Count(ctx, db, `
		INSERT INTO lookups SELECT id, $2, $3, $4, nullif($5::jsonb, 'null'), $6 FROM outlets WHERE id = $1 FOR KEY SHARE
		ON CONFLICT (outlet_id, source) DO UPDATE SET subject = $3, failure = $4, checked_at = $6,
			company = coalesce(excluded.company, CASE lookups.subject WHEN $3 THEN lookups.company END)`,
		outletID, lookup.Source, lookup.Subject, lookup.Failure, record, db.Now())
	return n == 1, err
}

// DropLookup forgets what a register said of a company that is no longer the outlet's publisher.
func DropLookup(ctx context.Context, db pg.Writer, outletID int64, source press.SourceName) error {
	return pg.Exec(ctx, db, `
		WITH dropped AS (DELETE FROM lookups WHERE outlet_id = $1 AND source = $2)
		UPDATE facts SET ended_at = $3 WHERE outlet_id = $1 AND source = $2 AND ended_at IS NULL`, outletID, source, db.Now())
}

// Companies returns what registers say of an outlet's publisher, private records included.
func Companies(ctx context.Context, db pg.Reader, outletID int64) ([]press.Company, error) {
	row, err := pg.One[struct{ Companies []press.Company }](ctx, db,
		`SELECT json_agg(company ORDER BY source) AS companies FROM lookups WHERE outlet_id = $1 AND company IS NOT NULL`, outletID)
	return row.Companies, err
}
