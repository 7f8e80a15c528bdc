package store

import (
	"context"
	"fmt"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// namedPlaces are the means of reservation whose source names one document. A new reading of it
// stands for the earlier ones, whichever host they were noted under.
const namedPlaces = `('file', 'legal_notice')`

// ReservesArticle is the condition for a reservation of the table "reserved" to cover article a,
// by its link or by its outlet.
const ReservesArticle = `(
	a.site IN (SELECT site FROM reserved WHERE tenant = '')
	OR (a.site IN (SELECT site FROM reserved) AND host_of(a.link) IN (SELECT tenant FROM reserved))
	OR a.outlet_id IN (SELECT id FROM outlets JOIN reserved USING (site) WHERE tenant IN ('', host)))`

// RecordSighting records a reservation and erases what it covers (T2), or notes that its source
// was read without it, which lifts it at once or after a term (T4).
func RecordSighting(ctx context.Context, db pg.Writer, sighting crawl.Sighting) error {
	var err error
	if sighting.Reserved {
		err = db.InTx(ctx, func(tx *pg.Tx) error { return reserve(ctx, tx, sighting) })
	} else {
		err = noteAbsence(ctx, db, sighting)
	}
	if err != nil {
		return fmt.Errorf("record the reservation of %s: %w", sighting.Site, err)
	}
	return nil
}

// lockReservations orders erasures and the storing of previews, until the transaction ends.
func lockReservations(ctx context.Context, tx *pg.Tx, sites ...string) error {
	return pg.Exec(ctx, tx, `
		SELECT pg_advisory_xact_lock(hashtextextended('reservation ' || site, 0))
		FROM (SELECT DISTINCT unnest($1::text[]) AS site ORDER BY 1) AS sorted`, sites)
}

func reserve(ctx context.Context, tx *pg.Tx, sighting crawl.Sighting) error {
	if err := lockReservations(ctx, tx, sighting.Site); err != nil {
		return err
	}
	known, err := pg.One[bool](ctx, tx, `
		WITH saved AS (
			INSERT INTO reservations AS r (site, via, source, host, tenant, policy_url, seen_at)
			VALUES ($1, $2, $3, $4, tenant_of($1, $4), $5, $6)
			ON CONFLICT (site, via, source, host) DO UPDATE
			SET policy_url = $5, seen_at = $6, absent_since = NULL, tenant = coalesce(nullif(excluded.tenant, ''), r.tenant)
			RETURNING tenant
		), replaced AS (
			DELETE FROM reservations WHERE (site, via, source) = ($1, $2, $3) AND host <> $4 AND via IN `+namedPlaces+`
		)
		SELECT EXISTS (SELECT FROM reservations r, saved WHERE site = $1 AND r.tenant IN ('', saved.tenant))`,
		sighting.Site, sighting.Via, sighting.Source, sighting.Host, sighting.PolicyURL, tx.Now())
	if err != nil || known {
		return err
	}
	return eraseReserved(ctx, tx, sighting.Site)
}

// eraseReserved erases what previews took from a reserved site, or from every one if site is "".
func eraseReserved(ctx context.Context, db pg.Writer, site string) error {
	return pg.Exec(ctx, db, `
		WITH reserved AS (SELECT site, tenant FROM reservations WHERE $1 IN ('', site))
		UPDATE articles a SET updated_at = $3, preview_rule = $4, preview_detail = $5,
			preview_state = CASE WHEN image_from = 'preview' AND NOT $2 THEN preview_state ELSE 'withheld' END,
			description = CASE description_from WHEN 'preview' THEN '' ELSE description END,
			description_from = replace(description_from, 'preview', ''),
			image = CASE WHEN $2 AND image_from = 'preview' THEN '' ELSE image END,
			image_from = CASE WHEN $2 AND image_from = 'preview' THEN '' ELSE image_from END
		WHERE 'preview' IN (image_from, description_from) AND ($2 OR description_from = 'preview')
			AND `+ReservesArticle,
		site, db.Conduct().StopsImages, db.Now(), press.RuleReserved, press.PreviewReason(press.RuleReserved))
}

// noteAbsence lets a host's silence count against its own header or tag, and not against another's.
func noteAbsence(ctx context.Context, db pg.Writer, sighting crawl.Sighting) error {
	var term time.Duration
	if sighting.Via == crawl.ViaHeader || sighting.Via == crawl.ViaMeta {
		term = press.ReservationTerm
	}
	now := db.Now()
	return pg.Exec(ctx, db, `
		MERGE INTO reservations r USING (SELECT) AS reading
		ON (r.site, r.via, r.source) = ($1, $2, $3) AND (r.host IN ('', $6) OR r.via IN `+namedPlaces+`)
		WHEN MATCHED AND coalesce(absent_since, $4) <= $5 THEN DELETE
		WHEN MATCHED AND absent_since IS NULL THEN UPDATE SET absent_since = $4`,
		sighting.Site, sighting.Via, sighting.Source, now, now.Add(-term), sighting.Host)
}
