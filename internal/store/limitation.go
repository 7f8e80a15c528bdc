package store

import (
	"context"
	"encoding/json"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// SetLimitation replaces a place's limitation. One that asks nothing removes it.
func SetLimitation(ctx context.Context, db pg.Writer, place press.Place, limitation press.Limitation) error {
	if err := saveLimitation(ctx, db, place, limitation); err != nil {
		return err
	}
	// Work that was waiting out the former spacing is judged again.
	err := pg.Exec(ctx, db, `
		UPDATE tasks SET waits_until = NULL WHERE waits_until > now()
			AND (site = $2 OR outlet_id IN (`+outletsOfPlace+`) OR feed_id IN (`+feedsOfPlace+`))`, place, place.Site())
	if err != nil {
		return err
	}
	return reconsiderPlace(ctx, db, place, press.RuleLimitation)
}

func saveLimitation(ctx context.Context, db pg.Writer, place press.Place, limitation press.Limitation) error {
	if limitation.IsZero() {
		return pg.Exec(ctx, db, `DELETE FROM limitations WHERE lower(domain) = lower($1)`, place)
	}
	terms, err := json.Marshal(limitation)
	if err != nil {
		return err
	}
	// A new limitation counts the requests that its publisher has had already.
	return pg.Exec(ctx, db, `
		INSERT INTO limitations (domain, terms, sent_at, idle_at)
		SELECT coalesce((SELECT domain FROM limitations WHERE lower(domain) = lower($1)), $1), $2, coalesce(array_agg(at ORDER BY at), '{}'),
			least(clock_timestamp(), coalesce(max(at + duration_ms * interval '1 millisecond'), 'epoch'))
		FROM requests WHERE sent AND at > $3 AND `+requestOfPlace+`
		ON CONFLICT (domain) DO UPDATE SET terms = $2`, place, terms, db.Now().Add(-press.Day))
}

// placedTerms is a row of limitations as a press.PlacedLimitation.
const placedTerms = `terms || jsonb_build_object('domain', domain)`

// limitReachedAt is, for a row of limitations at the time in a parameter, the time of the oldest
// request that fills its daily cap, or NULL if there is room.
func limitReachedAt(now string) string {
	return `nullif(greatest(sent_at[cardinality(sent_at) + 1 - (terms->>'daily_cap')::integer], ` + dayBefore(now) + `), ` + dayBefore(now) + `)`
}

func dayBefore(now string) string { return now + `::timestamptz - interval '24 hours'` }

// limitsOn is the crawl.SiteState's Limits, in a statement that selects from attemptPlaces.
func limitsOn(now string) string {
	return `(SELECT jsonb_agg(` + placedTerms + ` || jsonb_build_object('ReachedAt', ` + limitReachedAt(now) + `,
			'Idle', (extract(epoch FROM clock_timestamp() - idle_at) * 1e9)::bigint) ORDER BY domain)
		FROM limitations WHERE covers_any(domain, places))`
}

// lockLimits follows a WITH that has attemptPlaces as attempt. It locks the limitations that bear
// on the attempt, since passes on two sites may serve one publisher, and tells which allow a request now.
func lockLimits(now string) string {
	return `limits AS (
		SELECT domain, ` + limitReachedAt(now) + ` IS NULL
			AND idle_at + coalesce((terms->>'spacing_s')::float8, 0) * interval '1 second' <= clock_timestamp() AS ready
		FROM limitations, attempt WHERE covers_any(domain, places) ORDER BY domain FOR UPDATE OF limitations
	)`
}

// leaseLimits follows lockLimits. It counts the request in logged against them, and holds them for an interval at most.
func leaseLimits(now, hold string) string {
	return `counted AS (
		UPDATE limitations SET request = logged.id, idle_at = clock_timestamp() + ` + hold + `::interval,
			sent_at = ARRAY(SELECT at FROM unnest(sent_at || ` + now + `::timestamptz) AS at WHERE at > ` + dayBefore(now) + ` ORDER BY at)
		FROM logged WHERE domain IN (SELECT domain FROM limits)
	)`
}

// releaseLimits follows a WITH. It ends the leases of the request whose id is in a parameter.
// It locks in the order that lockLimits does.
func releaseLimits(request string) string {
	return `freed AS (
		UPDATE limitations SET request = NULL, idle_at = clock_timestamp()
		WHERE domain IN (SELECT domain FROM limitations WHERE request = ` + request + ` ORDER BY domain FOR UPDATE) RETURNING domain
	)`
}
