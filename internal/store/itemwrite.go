package store

import (
	"context"
	"maps"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/dedupe"
	"github.com/kiosque/kiosque/internal/news/search"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// itemRow is an item to be written.
type itemRow struct {
	dedupe.Verdict
	articleID int64 // 0 for a new article
	own       bool  // it comes from the feed that brought the article
	section   press.Section
	genre     press.Genre
}

// words indexes a new article. What an edited one says is known only once it is written.
func (r itemRow) words() pgtype.TSVector {
	if r.articleID != 0 {
		return pgtype.TSVector{}
	}
	return search.Index(r.Title, r.Description)
}

// unnestItems is the table i of the rows that itemArgs passes.
const unnestItems = `unnest(
		(SELECT @ids::bigint[]), @own::boolean[], @own_page::boolean[],
		@guid_keys::bigint[], @link_keys::bigint[], @digests::bigint[], @dates::timestamptz[],
		@guids::text[], @links::text[], @sites::text[], @titles::text[], @images::text[], @descriptions::text[],
		@sections::text[], @genres::text[], @words::tsvector[]
	) AS i (id, own, own_page, guid_key, link_key, digest, published_at, guid, link, site, title, image, description,
		section, genre, words)`

// itemArgs passes rows column by column, which costs far less than a statement or a JSON object for each.
func itemArgs(rows []itemRow, more pg.Args) pg.Args {
	args := pg.Args{
		"ids":          pg.Column(rows, func(r itemRow) int64 { return r.articleID }),
		"own":          pg.Column(rows, func(r itemRow) bool { return r.own }),
		"own_page":     pg.Column(rows, func(r itemRow) bool { return r.OwnPage }),
		"guid_keys":    pg.Column(rows, func(r itemRow) int64 { return r.Keys.GUID }),
		"link_keys":    pg.Column(rows, func(r itemRow) int64 { return r.Keys.Link }),
		"digests":      pg.Column(rows, func(r itemRow) int64 { return r.Digest }),
		"dates":        pg.Column(rows, func(r itemRow) pgtype.Timestamptz { return pg.Timestamp(r.Published) }),
		"guids":        pg.Column(rows, func(r itemRow) string { return r.GUID }),
		"links":        pg.Column(rows, func(r itemRow) string { return r.Link }),
		"sites":        pg.Column(rows, func(r itemRow) string { return press.SiteOf(r.Link) }),
		"titles":       pg.Column(rows, func(r itemRow) string { return r.Title }),
		"images":       pg.Column(rows, func(r itemRow) string { return r.Image }),
		"descriptions": pg.Column(rows, func(r itemRow) string { return r.Description }),
		"sections":     pg.Column(rows, func(r itemRow) string { return string(r.section) }),
		"genres":       pg.Column(rows, func(r itemRow) string { return string(r.genre) }),
		"words":        pg.Column(rows, itemRow.words),
	}
	maps.Copy(args, more)
	return args
}

// insertItems adds articles, with a preview task for each that has a gap and a page of its own (R2).
// It adds none if the outlet was excluded, and perhaps purged, while its feed was being read, and
// none that links to a purged address.
func insertItems(ctx context.Context, tx *pg.Tx, task crawl.Task, rows []itemRow) (int, error) {
	if len(rows) == 0 {
		return 0, nil
	}
	return pg.One[int](ctx, tx, `
		WITH added AS (
			INSERT INTO articles (outlet_id, feed_id, guid_key, link_key, digest, published_at, first_seen_at, listed_at, updated_at,
				guid, link, site, title, image, image_from, description, description_from, preview_state, section, genre, words)
			SELECT @outlet, @feed, nullif(guid_key, 0), nullif(link_key, 0), digest, published_at, @now, least(published_at, @now), @now,
				guid, link, site, title,
				image, CASE image WHEN '' THEN '' ELSE 'feed' END,
				description, CASE description WHEN '' THEN '' ELSE 'feed' END,
				CASE WHEN own_page AND '' IN (image, description) THEN 'pending' ELSE 'not_needed' END,
				section, genre, words
			FROM `+unnestItems+`
			WHERE `+feedNotExcluded("@feed")+` AND `+linkNotPurged+`
			RETURNING id, site, preview_state
		), queued AS (
			INSERT INTO tasks (outlet_id, kind, article_id, site, due_at)
			SELECT @outlet, 'preview', id, site, @now FROM added WHERE preview_state = 'pending'
		)
		SELECT count(*) FROM added`,
		itemArgs(rows, pg.Args{"outlet": task.Outlet.ID, "feed": task.Feed.ID, "now": tx.Now()}))
}

// rekeyItems stores the new keys of articles that are otherwise as they were.
func rekeyItems(ctx context.Context, tx *pg.Tx, task crawl.Task, rows []itemRow) error {
	if len(rows) == 0 {
		return nil
	}
	return pg.Exec(ctx, tx, `
		UPDATE articles a SET (feed_id, guid, guid_key, link_key) = (@feed, i.guid, nullif(i.guid_key, 0), nullif(i.link_key, 0))
		FROM `+unnestItems+` WHERE a.id = i.id`,
		itemArgs(rows, pg.Args{"feed": task.Feed.ID}))
}

const rankOfItem = "CASE WHEN own THEN " + rankOwnFeed + " ELSE " + rankOtherFeed + " END"

// updateItems edits articles in place. An edit may end the need for a preview, but never calls for a new one.
func updateItems(ctx context.Context, tx *pg.Tx, task crawl.Task, rows []itemRow) (int, error) {
	if len(rows) == 0 {
		return 0, nil
	}
	args := itemArgs(rows, pg.Args{"feed": task.Feed.ID, "now": tx.Now()})
	edited, err := pg.Count(ctx, tx, `
		UPDATE articles a SET updated_at = @now,
			feed_id = CASE WHEN own THEN @feed ELSE feed_id END,
			listed_at = CASE WHEN own THEN least(i.published_at, first_seen_at) ELSE listed_at END,
			(guid_key, link_key, digest, published_at, guid, link, site, title) = (
				SELECT nullif(i.guid_key, 0), nullif(i.link_key, 0), i.digest, i.published_at, i.guid, i.link, i.site, i.title WHERE own
				UNION ALL SELECT a.guid_key, a.link_key, a.digest, a.published_at, a.guid, a.link, a.site, a.title WHERE NOT own),
			section = CASE WHEN own THEN i.section ELSE a.section END,
			genre = CASE WHEN own THEN i.genre ELSE a.genre END,
			`+imagePart.offer("i.image", rankOfItem)+`,
			`+descriptionPart.offer("i.description", rankOfItem)+`
		FROM `+unnestItems+` WHERE a.id = i.id AND `+linkNotPurged, args)
	if err != nil {
		return 0, err
	}
	ids := pg.Column(rows, func(r itemRow) int64 { return r.articleID })
	if err := reindex(ctx, tx, ids); err != nil {
		return 0, err
	}
	return edited, pg.Exec(ctx, tx, `
		WITH complete AS (
			UPDATE articles SET preview_state = 'not_needed'
			WHERE id = ANY(@ids) AND preview_state = 'pending' AND (link_key IS NULL OR '' NOT IN (image, description))
			RETURNING id
		)
		DELETE FROM tasks WHERE article_id IN (TABLE complete)`, pg.Args{"ids": ids})
}
