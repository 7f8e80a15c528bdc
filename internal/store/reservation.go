package store

import (
	"context"
	"fmt"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// documentVias are the means of reservation whose source names one document. A new reading of it
// stands for the earlier ones, whichever host they were noted under.
const documentVias = `('file', 'legal_notice')`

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

func reserve(ctx context.Context, tx *pg.Tx, sighting crawl.Sighting) error {
	if err := tx.Lock(ctx, pg.ReservationsOf(sighting.Site)); err != nil {
		return err
	}
	known, err := pg.One[bool](ctx, tx, `
		WITH saved AS (
			INSERT INTO reservations AS r (site, via, source, host, tenant, policy_url, seen_at)
			VALUES (@site, @via, @source, @host, tenant_of(@site, @host), @policy_url, @now)
			ON CONFLICT (site, via, source, host) DO UPDATE
			SET policy_url = @policy_url, seen_at = @now, absent_since = NULL, tenant = coalesce(nullif(excluded.tenant, ''), r.tenant)
			RETURNING tenant
		), replaced AS (
			DELETE FROM reservations WHERE (site, via, source) = (@site, @via, @source) AND host <> @host AND via IN `+documentVias+`
		)
		SELECT EXISTS (SELECT FROM reservations r, saved WHERE site = @site AND r.tenant IN ('', saved.tenant))`,
		pg.Args{
			"site": sighting.Site, "via": sighting.Via, "source": sighting.Source,
			"host": sighting.Host, "policy_url": sighting.PolicyURL, "now": tx.Now(),
		})
	if err != nil || known {
		return err
	}
	return eraseReserved(ctx, tx, sighting.Site)
}

// eraseReserved erases what previews took from a reserved site, or from every one if site is "".
func eraseReserved(ctx context.Context, db pg.Writer, site string) error {
	return pg.Exec(ctx, db, `
		WITH reserved AS (SELECT site, tenant FROM reservations WHERE @site IN ('', site))
		UPDATE articles a SET updated_at = @now, preview_rule = @rule, preview_detail = @detail,
			preview_state = CASE WHEN image_from = 'preview' AND NOT @stops_images THEN preview_state ELSE 'withheld' END,
			`+imagePart.dropPreview("@stops_images")+`,
			`+descriptionPart.dropPreview("true")+`
		WHERE 'preview' IN (image_from, description_from) AND (@stops_images OR description_from = 'preview')
			AND `+ReservesArticle,
		pg.Args{
			"site": site, "stops_images": db.Conduct().StopsImages, "now": db.Now(),
			"rule": press.RuleReserved, "detail": press.PreviewReason(press.RuleReserved),
		})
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
		ON (r.site, r.via, r.source) = (@site, @via, @source) AND (r.host IN ('', @host) OR r.via IN `+documentVias+`)
		WHEN MATCHED AND coalesce(absent_since, @now) <= @term_start THEN DELETE
		WHEN MATCHED AND absent_since IS NULL THEN UPDATE SET absent_since = @now`,
		pg.Args{
			"site": sighting.Site, "via": sighting.Via, "source": sighting.Source,
			"now": now, "term_start": now.Add(-term), "host": sighting.Host,
		})
}
