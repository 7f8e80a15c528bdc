package registerdb

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// Identities returns what ties each outlet to the records of official sources.
func Identities(ctx context.Context, db pg.Reader) ([]registers.OutletIdentity, error) {
	return pg.All[registers.OutletIdentity](ctx, db, `
		SELECT id, slug, name, named, site_url, to_jsonb(aliases) AS aliases,
			(SELECT json_agg(f ORDER BY id) FROM facts f
			 WHERE outlet_id = o.id AND ended_at IS NULL AND NOT private AND key = ANY(@keys)) AS observations,
			(SELECT json_agg(l) FROM (SELECT source, subject, failure, checked_at FROM lookups WHERE outlet_id = o.id) AS l) AS lookups,
			(SELECT registration FROM profiles WHERE outlet_id = o.id) AS registration,
			(SELECT json_agg(key) FROM shared_names WHERE outlet_id = o.id) AS shared_names
		FROM outlets o ORDER BY id`, pg.Args{"keys": registers.IdentityKeys})
}

// SaveLookup records that a source was asked about an outlet. With no company, the one last
// stored for the same subject stays. It reports false if the outlet is gone.
func SaveLookup(ctx context.Context, db pg.Writer, outletID int64, lookup press.Lookup, company *press.Company) (bool, error) {
	n, err := pg.Count(ctx, db, `
		INSERT INTO lookups SELECT id, @source, @subject, @failure, @company::jsonb, @now
		FROM outlets WHERE id = @outlet FOR KEY SHARE
		ON CONFLICT (outlet_id, source) DO UPDATE SET subject = @subject, failure = @failure, checked_at = @now,
			company = coalesce(excluded.company, CASE lookups.subject WHEN @subject THEN lookups.company END)`, pg.Args{
		"outlet": outletID, "source": lookup.Source, "subject": lookup.Subject,
		"failure": lookup.Failure, "company": company, "now": db.Now(),
	})
	return n == 1, err
}

// DropLookup forgets what a register said of a company that is no longer the outlet's publisher.
func DropLookup(ctx context.Context, db pg.Writer, outletID int64, source press.SourceName) error {
	return pg.Exec(ctx, db, `
		WITH dropped AS (DELETE FROM lookups WHERE outlet_id = @outlet AND source = @source)
		UPDATE facts SET ended_at = @now WHERE outlet_id = @outlet AND source = @source AND ended_at IS NULL`,
		pg.Args{"outlet": outletID, "source": source, "now": db.Now()})
}

// Companies returns what registers say of an outlet's publisher, private records included.
func Companies(ctx context.Context, db pg.Reader, outletID int64) ([]press.Company, error) {
	row, err := pg.One[struct{ Companies []press.Company }](ctx, db,
		`SELECT json_agg(company ORDER BY source) AS companies FROM lookups WHERE outlet_id = @outlet AND company IS NOT NULL`,
		pg.Args{"outlet": outletID})
	return row.Companies, err
}
