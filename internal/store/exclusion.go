package store

import (
	"context"
	"fmt"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// Exclude stops every request to a place from the moment that it commits.
func Exclude(ctx context.Context, db pg.Writer, exclusion press.Exclusion) error {
	// A place that is excluded already keeps the letter case that it was first given in.
	return pg.Exec(ctx, db, `
		INSERT INTO exclusions (domain, rule, reason, created_at)
		VALUES (
			coalesce((SELECT domain FROM exclusions WHERE lower(domain) = lower(@place) AND rule = @rule), @place),
			@rule, @reason, @now)
		ON CONFLICT (domain, rule) DO UPDATE SET reason = coalesce(nullif(@reason, ''), exclusions.reason)`,
		pg.Args{"place": exclusion.Domain, "rule": exclusion.Rule, "reason": exclusion.Reason, "now": db.Now()})
}

// MarkWithdrawn records that a place's exclusion grants its publisher's request.
func MarkWithdrawn(ctx context.Context, db pg.Writer, place press.Place) error {
	_, err := db.NewUpdate().Table("exclusions").Set("withdrawn = true").
		Where("lower(domain) = lower(?)", place).Where("rule = ?", press.RuleExclusion).Exec(ctx)
	return err
}

// Exclusions returns the places that are excluded or suspended.
func Exclusions(ctx context.Context, db pg.Reader) ([]press.Exclusion, error) {
	exclusions := []press.Exclusion{}
	err := db.NewSelect().Table("exclusions").Column("domain", "rule", "reason", "withdrawn", "purged").Order("domain", "rule").Scan(ctx, &exclusions)
	return exclusions, err
}

// Unexclude undoes an exclusion, and reports whether there was one.
func Unexclude(ctx context.Context, tx *pg.Tx, place press.Place, rule press.Rule) (bool, error) {
	var purged []bool
	err := tx.NewDelete().Table("exclusions").
		Where("lower(domain) = lower(?)", place).Where("rule = ?", rule).
		Returning("purged").Scan(ctx, &purged)
	if err != nil || len(purged) == 0 {
		return false, err
	}
	if rule == press.RuleExclusion {
		if err := forgetValidators(ctx, tx, place, purged[0]); err != nil {
			return false, err
		}
	}
	return true, reconsiderPlace(ctx, tx, place, rule)
}

// forgetValidators has feeds read in full again if an exclusion may have kept some of their items
// out, since a 304 would keep those items out until the feed changed. Such a feed has no record
// of known items. It is one of the place's own or, after a purge, any that links there.
func forgetValidators(ctx context.Context, db pg.Writer, place press.Place, purged bool) error {
	return pg.Exec(ctx, db, `
		UPDATE feeds SET (etag, last_modified, walk) = ('', '', NULL)
		WHERE settled IS NULL AND last_success_at IS NOT NULL AND (@purged OR id IN (`+feedsOfPlace+`))`,
		pg.Args{"place": place, "purged": purged})
}

// reconsiderPlace makes due the work that a rule held back for a place, on whatever host.
func reconsiderPlace(ctx context.Context, db pg.Writer, place press.Place, rule press.Rule) error {
	err := pg.Exec(ctx, db, `
		UPDATE tasks SET due_at = @now, period_ns = 0
		WHERE held_by = @rule AND due_at > @now AND feed_id IN (`+feedsOfPlace+`)`,
		pg.Args{"place": place, "rule": rule, "now": db.Now()})
	if err != nil {
		return err
	}
	return Reconsider(ctx, db, place.Host(), rule)
}

// NotBarred is the condition for no exclusion or suspension to cover any of the places in an SQL
// array, which is an argument or a column.
func NotBarred(places string) string {
	return `NOT EXISTS (SELECT FROM exclusions WHERE ` + coversAny(`(SELECT `+places+`::text[])`) + `)`
}

// feedNotExcluded is the condition for the feed with an id, given in SQL, to be under no exclusion,
// by its own address, its outlet's home or a former one.
func feedNotExcluded(feedID string) string {
	return `NOT EXISTS (
		SELECT FROM exclusions, (
			SELECT ARRAY[o.place, place_of(f.url)] || ARRAY(SELECT home FROM former_feeds WHERE identity = f.identity) AS places
			FROM feeds f JOIN outlets o ON o.id = f.outlet_id WHERE f.id = ` + feedID + ` LIMIT 1
		) AS feed
		WHERE rule = 'X2' AND ` + coversAny("places") + `)`
}

// linkNotPurged is the condition for item i not to link to a place that was purged and is still excluded.
// Its first test is made once, and usually spares every item the second.
const linkNotPurged = `(NOT EXISTS (SELECT FROM exclusions WHERE purged) OR NOT EXISTS (
	SELECT FROM exclusions
	WHERE purged AND bare_host = ANY(domains_of(ARRAY[host_of(i.link)])) AND covers(domain, place_of(i.link))))`

// The conditions for a purge of @place, whose outlets are @outlets, to delete an article and a fact.
const (
	purgedArticle = `(outlet_id = ANY(@outlets) OR feed_id IN (` + feedsOfPlace + `) OR ` + articleOfPlace + `)`
	purgedFact    = `origin = 'page' AND (outlet_id = ANY(@outlets) OR covers(@place, place_of(source_url)))`
)

// PurgeLosses returns what [Purge] would delete now, outlet by outlet, those whose home is at the place first.
func PurgeLosses(ctx context.Context, db pg.Reader, place press.Place) ([]press.Loss, error) {
	args := pg.Args{"place": place}
	outlets, err := pg.All[int64](ctx, db, outletsOfPlace, args)
	if err != nil {
		return nil, err
	}
	args["host"], args["outlets"] = place.Host(), outlets
	return pg.All[press.Loss](ctx, db, `
		SELECT slug AS media, name, covers(@place, place) AS whole, coalesce(a.n, 0) AS articles, coalesce(f.n, 0) AS facts
		FROM outlets o
		LEFT JOIN (SELECT outlet_id, count(*) AS n FROM articles WHERE `+purgedArticle+` GROUP BY 1) a ON a.outlet_id = o.id
		LEFT JOIN (SELECT outlet_id, count(*) AS n FROM facts WHERE ended_at IS NULL AND `+purgedFact+` GROUP BY 1) f ON f.outlet_id = o.id
		WHERE covers(@place, place) OR a.n > 0 OR f.n > 0
		ORDER BY whole DESC, slug`, args)
}

// Purge deletes what was taken from a place, and returns how many articles that was. The outlets
// themselves stay, to show the exclusion; so do the request log and the record of visits.
func Purge(ctx context.Context, tx *pg.Tx, place press.Place) (int, error) {
	outlets, err := pg.All[int64](ctx, tx, outletsOfPlace+` ORDER BY id FOR NO KEY UPDATE`, pg.Args{"place": place})
	if err != nil {
		return 0, fmt.Errorf("purge %s: %w", place, err)
	}
	articles, err := deleteWithTombstones(ctx, tx, purgedArticle, pg.Args{"place": place, "host": place.Host(), "outlets": outlets})
	if err != nil {
		return 0, fmt.Errorf("purge %s: %w", place, err)
	}
	err = pg.Exec(ctx, tx, `
		WITH copies_deleted AS (
			DELETE FROM raw_pages WHERE covers(@place, place_of(url)) OR covers(@place, place_of('://' || identity))
		), notices_deleted AS (
			DELETE FROM notices WHERE outlet_id = ANY(@outlets)
		), readings_deleted AS (
			DELETE FROM doubtful_readings WHERE outlet_id = ANY(@outlets) OR covers(@place, place_of(source_url))
		), verdicts_deleted AS (
			DELETE FROM reading_verdicts WHERE outlet_id = ANY(@outlets)
		), surveys_deleted AS (
			DELETE FROM surveys WHERE covers(@place, place_of('://' || identity))
		), feed_choices_reset AS (
			UPDATE feed_choices SET found = DEFAULT WHERE outlet_id = ANY(@outlets)
		), pages_reset AS (
			-- A page still marked as read, with its facts gone, would show on the card as a page that says nothing.
			UPDATE pages SET (state, rule, detail, checked_at) = ('not_checked', 'X2', '', NULL)
			WHERE outlet_id = ANY(@outlets) OR covers(@place, place_of(url))
		), marked AS (
			UPDATE exclusions SET purged = true WHERE lower(domain) = lower(@place) AND rule = 'X2'
		)
		DELETE FROM facts WHERE `+purgedFact,
		pg.Args{"place": place, "outlets": outlets})
	if err != nil {
		return 0, fmt.Errorf("purge %s: %w", place, err)
	}
	return articles, nil
}
