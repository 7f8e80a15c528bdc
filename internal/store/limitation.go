package store

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// SetLimitation replaces a place's limitation. One that asks nothing removes it.
func SetLimitation(ctx context.Context, tx *pg.Tx, place press.Place, limitation press.Limitation) error {
	if err := saveLimitation(ctx, tx, place, limitation); err != nil {
		return err
	}
	// Work that was waiting out the former spacing is judged again.
	err := pg.Exec(ctx, tx, `
		UPDATE tasks SET waits_until = NULL WHERE waits_until > now()
			AND (site = @site OR outlet_id IN (`+outletsOfPlace+`) OR feed_id IN (`+feedsOfPlace+`))`,
		pg.Args{"place": place, "site": place.Site()})
	if err != nil {
		return err
	}
	return reconsiderPlace(ctx, tx, place, press.RuleLimitation)
}

func saveLimitation(ctx context.Context, db pg.Writer, place press.Place, limitation press.Limitation) error {
	if limitation.IsZero() {
		_, err := db.NewDelete().Table("limitations").Where("lower(domain) = lower(?)", place).Exec(ctx)
		return err
	}
	// A new limitation counts the requests that its publisher has had already.
	return pg.Exec(ctx, db, `
		INSERT INTO limitations (domain, terms, sent_at, idle_at)
		SELECT coalesce((SELECT domain FROM limitations WHERE lower(domain) = lower(@place)), @place),
			@terms::jsonb,
			coalesce(array_agg(at ORDER BY at), '{}'),
			least(clock_timestamp(), coalesce(max(at + duration_ms * interval '1 millisecond'), 'epoch'))
		FROM requests WHERE sent AND at > `+dayAgo+` AND `+requestOfPlace+`
		ON CONFLICT (domain) DO UPDATE SET terms = excluded.terms`,
		pg.Args{"place": place, "terms": limitation, "now": db.Now()})
}

const (
	// dayAgo is the start of the 24 hours that a daily cap counts, which end at @now.
	dayAgo = `@now::timestamptz - interval '24 hours'`

	// placedTerms is a row of limitations as a press.PlacedLimitation.
	placedTerms = `terms || jsonb_build_object('domain', domain)`

	// limitReachedAt is, for a row of limitations, the time of the oldest request that fills its
	// daily cap, or NULL if there is room.
	limitReachedAt = `nullif(
		greatest(sent_at[cardinality(sent_at) + 1 - (terms->>'daily_cap')::integer], ` + dayAgo + `),
		` + dayAgo + `)`
)

// selectLimits is the part of selectSiteState that lists, as crawl.Limit, the limitations on the attempt's places.
var selectLimits = `
	SELECT jsonb_agg(` + placedTerms + ` || jsonb_build_object(
		'reached_at', ` + limitReachedAt + `,
		'idle_ns', (extract(epoch FROM clock_timestamp() - idle_at) * 1e9)::bigint) ORDER BY domain)
	FROM limitations WHERE ` + coversAny("places")

// lockLimits is the part of admitRequest that tells which of the attempt's limitations allow a
// request now. It locks them, since passes on two sites may serve one publisher.
var lockLimits = `
	SELECT domain, ` + limitReachedAt + ` IS NULL
		AND idle_at + coalesce((terms->>'spacing_s')::float8, 0) * interval '1 second' <= clock_timestamp() AS ready
	FROM limitations, attempt WHERE ` + coversAny("places") + `
	ORDER BY domain FOR UPDATE OF limitations`

// leaseLimits is the part of admitRequest that counts the request against the limitations that
// lockLimits found, and keeps other requests off them for @hold at most.
const leaseLimits = `
	UPDATE limitations SET request = logged.id, idle_at = clock_timestamp() + @hold::interval,
		sent_at = ARRAY(SELECT at FROM unnest(sent_at || @now::timestamptz) AS at WHERE at > ` + dayAgo + ` ORDER BY at)
	FROM logged WHERE domain = ANY(ARRAY(SELECT domain FROM limits))`

// releaseLimits is the part of releaseRequest that undoes leaseLimits. It locks in the order that lockLimits does.
const releaseLimits = `
	UPDATE limitations SET request = NULL, idle_at = clock_timestamp()
	WHERE domain = ANY(ARRAY(SELECT domain FROM limitations WHERE request = @request ORDER BY domain FOR UPDATE))
	RETURNING domain`
