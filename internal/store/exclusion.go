package store

import (
	"context"
	"fmt"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// Exclude stops every request to a place from the moment that it commits.
func Exclude(ctx context.Context, db pg.Writer, exclusion press.Exclusion) error {
	return pg.Exec(ctx, db, `
		INSERT INTO exclusions (domain, rule, reason, created_at)
		VALUES (coalesce((SELECT domain FROM exclusions WHERE lower(domain) = lower($1) AND rule = $2), $1), $2, $3, $4)
		ON CONFLICT (domain, rule) DO UPDATE SET reason = coalesce(nullif($3, ''), exclusions.reason)`,
		exclusion.Domain, exclusion.Rule, exclusion.Reason, db.Now())
}

// Unexclude undoes an exclusion, and reports whether there was one.
func Unexclude(ctx context.Context, db pg.Writer, place press.Place, rule press.Rule) (bool, error) {
	purged, err := pg.All[bool](ctx, db, `DELETE FROM exclusions WHERE lower(domain) = lower($1) AND rule = $2 RETURNING purged`, place, rule)
	if err != nil || len(purged) == 0 {
		return false, err
	}
	if rule == press.RuleExclusion {
		if err := rereadUnsettled(ctx, db, place, purged[0]); err != nil {
			return false, err
		}
	}
	return true, reconsiderPlace(ctx, db, place, rule)
}

// rereadUnsettled drops the validators of the feeds that an exclusion may have kept items out of,
// which left them with nothing settled: a 304 would keep those items out until the feed changed.
// They are the place's own feeds or, after a purge, any that links there.
func rereadUnsettled(ctx context.Context, db pg.Writer, place press.Place, purged bool) error {
	return pg.Exec(ctx, db, `
		UPDATE feeds SET (etag, last_modified, walk) = ('', '', NULL)
		WHERE settled IS NULL AND last_success_at IS NOT NULL AND ($2 OR id IN (`+feedsOfPlace+`))`, place, purged)
}

// reconsiderPlace makes due the work that a rule held back for a place, on whatever host.
func reconsiderPlace(ctx context.Context, db pg.Writer, place press.Place, rule press.Rule) error {
	err := pg.Exec(ctx, db, `
		UPDATE tasks SET due_at = $3, period_ns = 0 WHERE held_by = $2 AND due_at > $3 AND feed_id IN (`+feedsOfPlace+`)`, place, rule, db.Now())
	if err != nil {
		return err
	}
	return Reconsider(ctx, db, place.Host(), rule)
}

// NotBarred is the condition for no exclusion or suspension to cover any of the places in a parameter.
func NotBarred(places string) string {
	return `NOT EXISTS (SELECT FROM exclusions WHERE covers_any(domain, ` + places + `))`
}

// feedNotExcluded is the condition for the feed whose id is in a parameter to be under no exclusion,
// by its own address, its outlet's home or a former one.
func feedNotExcluded(feedID string) string {
	return `NOT EXISTS (
		SELECT FROM exclusions e, feeds f JOIN outlets o ON o.id = f.outlet_id
		WHERE e.rule = 'X2' AND f.id = ` + feedID + ` AND (covers(domain, o.place) OR covers(domain, place_of(f.url))
			OR EXISTS (SELECT FROM former_feeds WHERE identity = f.identity AND covers(domain, home))))`
}

// linkNotPurged is the condition for item i not to link to a place that was purged and is still excluded.
const linkNotPurged = `NOT EXISTS (
	SELECT FROM exclusions WHERE purged AND strpos(lower(i.link), split_part(domain, '/', 1)) > 0 AND covers(domain, place_of(i.link)))`

// Purge deletes what was taken from a place, and returns how many articles that was. The outlets
// themselves stay, to show the exclusion; so do the request log and the record of visits.
func Purge(ctx context.Context, tx *pg.Tx, place press.Place) (int, error) {
	outlets, err := pg.All[int64](ctx, tx, outletsOfPlace+` ORDER BY id FOR NO KEY UPDATE`, place)
	if err != nil {
		return 0, err
	}
	n, err := deleteWithTombstones(ctx, tx, `outlet_id = ANY($2) OR feed_id IN (`+feedsOfPlace+`)
		OR (strpos(lower(link), $3) > 0 AND covers($1, place_of(link)))`, place, outlets, place.Host())
	if err == nil {
		err = pg.Exec(ctx, tx, `
			WITH copies AS (
				DELETE FROM raw_pages WHERE covers($1, place_of(url)) OR covers($1, place_of('://' || identity))
			), noticed AS (
				DELETE FROM notices WHERE outlet_id = ANY($2)
			), unread AS (
				-- Or the card would say that a notice was read, and states nothing.
				UPDATE pages SET (state, rule, detail, checked_at) = ('not_checked', 'X2', '', NULL)
				WHERE outlet_id = ANY($2) OR covers($1, place_of(url))
			), marked AS (
				UPDATE exclusions SET purged = true WHERE lower(domain) = lower($1) AND rule = 'X2'
			)
			DELETE FROM facts WHERE origin = 'page' AND (outlet_id = ANY($2) OR covers($1, place_of(source_url)))`, place, outlets)
	}
	if err != nil {
		return 0, fmt.Errorf("purge %s: %w", place, err)
	}
	return n, nil
}

// Exclusions returns the places that are excluded or suspended.
func Exclusions(ctx context.Context, db pg.Reader) ([]press.Exclusion, error) {
	return pg.All[press.Exclusion](ctx, db, `SELECT domain, rule, reason FROM exclusions ORDER BY domain, rule`)
}
