package store

import (
	"context"
	"database/sql"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/dedupe"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// itemColumns holds items column by column, the way unnest takes them.
type itemColumns struct {
	ids, guidKeys, linkKeys, digests                  []int64
	own, ownPage                                      []bool
	published                                         []sql.NullTime
	guids, links, sites, titles, images, descriptions []string
}

const unnestItems = `unnest((SELECT $1::bigint[]), $2::bigint[], $3::bigint[], $4::bigint[], $5::boolean[], $6::timestamptz[],
		$7::text[], $8::text[], $9::text[], $10::text[], $11::text[], $12::text[], $13::boolean[])
	AS i (id, guid_key, link_key, digest, own, published_at, guid, link, site, title, image, description, own_page)`

func (c *itemColumns) add(item dedupe.Verdict, id int64, own bool) {
	c.ids, c.own, c.ownPage = append(c.ids, id), append(c.own, own), append(c.ownPage, item.OwnPage)
	c.guidKeys, c.linkKeys, c.digests = append(c.guidKeys, item.Keys.GUID), append(c.linkKeys, item.Keys.Link), append(c.digests, item.Digest)
	c.published = append(c.published, pg.NullTime(item.Published))
	c.guids, c.links, c.sites = append(c.guids, item.GUID), append(c.links, item.Link), append(c.sites, press.SiteOf(item.Link))
	c.titles, c.images, c.descriptions = append(c.titles, item.Title), append(c.images, item.Image), append(c.descriptions, item.Description)
}

func (c *itemColumns) args(more ...any) []any {
	return append([]any{
		c.ids, c.guidKeys, c.linkKeys, c.digests, c.own, c.published, c.guids, c.links, c.sites, c.titles, c.images, c.descriptions,
		c.ownPage,
	}, more...)
}

// insertItems adds articles, with a preview task for each that has a gap and a page of its own (R2).
// It adds none if the outlet was excluded, and perhaps purged, while its feed was being read, and
// none that links to a purged domain.
func insertItems(ctx context.Context, db pg.Writer, task crawl.Task, items itemColumns) (int, error) {
	if len(items.ids) == 0 {
		return 0, nil
	}
	return pg.One[int](ctx, db, `
		WITH added AS (
			INSERT INTO articles (outlet_id, feed_id, guid_key, link_key, digest, published_at, first_seen_at, listed_at, updated_at,
				guid, link, site, title, image, image_from, description, description_from, preview_state)
			SELECT $14, $15, nullif(guid_key, 0), nullif(link_key, 0), digest, published_at, $16, least(published_at, $16), $16,
				guid, link, site, title,
				image, CASE image WHEN '' THEN '' ELSE 'feed' END,
				description, CASE description WHEN '' THEN '' ELSE 'feed' END,
				CASE WHEN own_page AND '' IN (image, description) THEN 'pending' ELSE 'not_needed' END
			FROM `+unnestItems+`
			WHERE `+feedNotExcluded("$15")+` AND `+linkNotPurged+`
			RETURNING id, site, preview_state
		), queued AS (
			INSERT INTO tasks (outlet_id, kind, article_id, site, due_at)
			SELECT $14, 'preview', id, site, $16 FROM added WHERE preview_state = 'pending'
		)
		SELECT count(*) FROM added`,
		items.args(task.Outlet.ID, task.Feed.ID, db.Now())...)
}

// rekeyItems stores the new keys of articles that are otherwise as they were.
func rekeyItems(ctx context.Context, db pg.Writer, task crawl.Task, items itemColumns) error {
	if len(items.ids) == 0 {
		return nil
	}
	return pg.Exec(ctx, db, `
		UPDATE articles a SET (feed_id, guid, guid_key, link_key) = ($14, i.guid, nullif(i.guid_key, 0), nullif(i.link_key, 0))
		FROM `+unnestItems+` WHERE a.id = i.id`, items.args(task.Feed.ID)...)
}

// updateItems edits articles in place. What a feed gives replaces a preview, and never calls for a new one.
func updateItems(ctx context.Context, db pg.Writer, task crawl.Task, items itemColumns) (int, error) {
	if len(items.ids) == 0 {
		return 0, nil
	}
	edited, err := pg.Count(ctx, db, `
		UPDATE articles a SET updated_at = $14,
			feed_id = CASE WHEN own THEN $15 ELSE feed_id END,
			listed_at = CASE WHEN own THEN least(i.published_at, first_seen_at) ELSE listed_at END,
			(guid_key, link_key, digest, published_at, guid, link, site, title) = (
				SELECT nullif(i.guid_key, 0), nullif(i.link_key, 0), i.digest, i.published_at, i.guid, i.link, i.site, i.title WHERE own
				UNION ALL SELECT a.guid_key, a.link_key, a.digest, a.published_at, a.guid, a.link, a.site, a.title WHERE NOT own),
			(image, image_from, image_lent) = (`+mergeField("image")+`),
			(description, description_from, description_lent) = (`+mergeField("description")+`)
		FROM `+unnestItems+` WHERE a.id = i.id AND `+linkNotPurged,
		items.args(db.Now(), task.Feed.ID)...)
	if err != nil {
		return 0, err
	}
	return edited, pg.Exec(ctx, db, `
		WITH complete AS (
			UPDATE articles SET preview_state = 'not_needed'
			WHERE id = ANY($1) AND preview_state = 'pending' AND (link_key IS NULL OR '' NOT IN (image, description))
			RETURNING id
		)
		DELETE FROM tasks WHERE article_id IN (TABLE complete)`, items.ids)
}

// mergeField selects a column's new value, its origin and whether another feed lent it: the item's, unless
// that would blank a preview or a loan, or overrule the feed that brought the article.
func mergeField(column string) string {
	item, stored, from, lent := "i."+column, "a."+column, "a."+column+"_from", "a."+column+"_lent"
	return `SELECT CASE WHEN take THEN ` + item + ` ELSE ` + stored + ` END,
		CASE WHEN NOT take THEN ` + from + ` WHEN ` + item + ` = '' THEN '' ELSE 'feed' END,
		CASE WHEN take THEN NOT own ELSE ` + lent + ` END
		FROM (SELECT CASE ` + from + ` WHEN 'feed' THEN own AND (` + item + ` <> '' OR NOT ` + lent + `) ELSE ` + item + ` <> '' END AS take) AS choice`
}
