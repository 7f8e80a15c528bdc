package store

import (
	"context"
	"database/sql"

	"github.com/kiosque/kiosque/internal/press"
)

type storedItems struct {
	added   int
	overlap bool // some item was known already
	settled press.Settled
}

// settle lets the next poll skip an item, unless what it is depends on the rest of its document.
func (s *storedItems) settle(item keyedItem) {
	if item.Fingerprint != 0 && !item.doubtful {
		s.settled[item.Fingerprint] = press.ItemKeys{GUID: item.guidKey, Link: item.linkKey}
	}
}

// knownArticle is a stored article that an item may be, or a tombstone if it has no ID.
type knownArticle struct {
	ID, FeedID               int64
	GUIDKey, LinkKey, Digest key
	HasImage, HasDescription bool // from a feed
}

// storeItems adds a document's new items and updates the changed ones. The outlet must be locked.
func (s *Store) storeItems(ctx context.Context, task press.Task, items []press.Item) (storedItems, error) {
	keyed := identify(items, task.Settled)
	known, err := s.knownArticles(ctx, task.Outlet.ID, keyed)
	if err != nil {
		return storedItems{}, err
	}
	stored := storedItems{settled: make(press.Settled, len(keyed))}
	var fresh, changed itemColumns
	matched := map[int64]bool{}
	for _, item := range keyed {
		if item.Skipped {
			stored.overlap = true
			stored.settle(item)
			continue
		}
		article, ok := match(known, item, task.Feed.ID)
		stored.overlap = stored.overlap || ok
		own := article.FeedID == task.Feed.ID
		fillsGap := (item.Image != "" && !article.HasImage) || (item.Description != "" && !article.HasDescription)
		sameKeys := article.GUIDKey == item.guidKey && article.LinkKey == item.linkKey
		if !ok || (own && sameKeys && !matched[article.ID]) {
			stored.settle(item)
		}
		switch {
		case !ok:
			fresh.add(item, 0, true)
		case article.ID == 0 || matched[article.ID]:
		// Only the feed that brought an article edits it: two feeds would undo each other at every poll.
		case own && article.Digest != item.digest, !own && fillsGap:
			changed.add(item, article.ID, own)
		}
		matched[article.ID] = true
	}
	if stored.added, err = s.insertItems(ctx, task, fresh); err != nil {
		return stored, err
	}
	if stored.added < len(fresh.ids) {
		stored.settled = nil // an exclusion kept some out, and may be lifted
	}
	return stored, s.updateItems(ctx, changed)
}

func listedLinks(items []keyedItem) map[key]bool {
	listed := make(map[key]bool, len(items))
	for _, item := range items {
		listed[item.linkKey] = item.linkKey != 0
	}
	return listed
}

// match finds an item's article by link, or else by GUID.
func match(known map[key]knownArticle, item keyedItem, feedID int64) (knownArticle, bool) {
	if article, ok := known[item.linkKey]; ok {
		return article, true
	}
	article, ok := known[item.guidKey]
	return article, ok && (article.FeedID == feedID || article.ID == 0 || item.linkKey == 0 || travels(item.GUID))
}

func (s *Store) knownArticles(ctx context.Context, outletID int64, items []keyedItem) (map[key]knownArticle, error) {
	var guids, links []key
	for _, item := range items {
		if !item.Skipped {
			guids, links = append(guids, item.guidKey), append(links, item.linkKey)
		}
	}
	if len(guids) == 0 {
		return nil, nil
	}
	const columns = `id, feed_id, guid_key, link_key, digest, image_from = 'feed' AS has_image, description_from = 'feed' AS has_description`
	rows, err := all[knownArticle](ctx, s, `
		SELECT `+columns+` FROM articles WHERE outlet_id = $1 AND guid_key = ANY((SELECT $2::bigint[])::bigint[])
		UNION ALL
		SELECT `+columns+` FROM articles WHERE outlet_id = $1 AND link_key = ANY((SELECT $3::bigint[])::bigint[])
		UNION ALL
		SELECT 0, 0, key, NULL, 0, false, false FROM tombstones WHERE outlet_id = $1 AND key = ANY((SELECT $2 || $3)::bigint[])`,
		outletID, guids, links)
	known, listed := make(map[key]knownArticle, len(rows)), listedLinks(items)
	for _, row := range rows {
		known[row.LinkKey] = row
		// An article whose link is still in the document goes by that: its GUID may have been given to another.
		if !listed[row.LinkKey] {
			known[row.GUIDKey] = row
		}
	}
	delete(known, 0)
	return known, err
}

// itemColumns holds items column by column, the way unnest takes them.
type itemColumns struct {
	ids, guidKeys, linkKeys, digests                  []int64
	own                                               []bool
	published                                         []sql.NullTime
	guids, links, sites, titles, images, descriptions []string
}

const unnestItems = `unnest((SELECT $1::bigint[]), $2::bigint[], $3::bigint[], $4::bigint[], $5::boolean[], $6::timestamptz[],
		$7::text[], $8::text[], $9::text[], $10::text[], $11::text[], $12::text[])
	AS i (id, guid_key, link_key, digest, own, published_at, guid, link, site, title, image, description)`

func (c *itemColumns) add(item keyedItem, id int64, own bool) {
	c.ids, c.own = append(c.ids, id), append(c.own, own)
	c.guidKeys, c.linkKeys, c.digests = append(c.guidKeys, item.guidKey), append(c.linkKeys, item.linkKey), append(c.digests, item.digest)
	c.published = append(c.published, nullTime(item.Published))
	c.guids, c.links, c.sites = append(c.guids, item.GUID), append(c.links, item.Link), append(c.sites, press.SiteOf(item.Link))
	c.titles, c.images, c.descriptions = append(c.titles, item.Title), append(c.images, item.Image), append(c.descriptions, item.Description)
}

func (c *itemColumns) args(more ...any) []any {
	return append([]any{
		c.ids, c.guidKeys, c.linkKeys, c.digests, c.own, c.published, c.guids, c.links, c.sites, c.titles, c.images, c.descriptions,
	}, more...)
}

// insertItems adds articles, with a preview task for each that has a gap and a page of its own (R2).
// It adds none if the outlet was excluded, and perhaps purged, while its feed was being read, and
// none that links to a purged domain.
func (s *Store) insertItems(ctx context.Context, task press.Task, items itemColumns) (int, error) {
	if len(items.ids) == 0 {
		return 0, nil
	}
	domains := append(press.Domains(press.HostOf(task.URL)), press.Domains(press.HostOf(task.Outlet.SiteURL))...)
	return one[int](ctx, s, `
		WITH added AS (
			INSERT INTO articles (outlet_id, feed_id, guid_key, link_key, digest, published_at, first_seen_at, listed_at, updated_at,
				guid, link, site, title, image, image_from, description, description_from, preview_state)
			SELECT $13, $14, nullif(guid_key, 0), nullif(link_key, 0), digest, published_at, $15, least(published_at, $15), $15,
				guid, link, site, title,
				image, CASE image WHEN '' THEN '' ELSE 'feed' END,
				description, CASE description WHEN '' THEN '' ELSE 'feed' END,
				CASE WHEN link_key <> 0 AND '' IN (image, description) THEN 'pending' ELSE 'not_needed' END
			FROM `+unnestItems+`
			WHERE NOT EXISTS (SELECT FROM exclusions WHERE domain = ANY($16) AND rule = 'X2')
				AND NOT EXISTS (SELECT FROM exclusions WHERE purged AND strpos(lower(link), domain) > 0 AND covers(domain, host_of(link)))
			RETURNING id, site, preview_state
		), queued AS (
			INSERT INTO tasks (outlet_id, kind, article_id, site, due_at)
			SELECT $13, 'preview', id, site, $15 FROM added WHERE preview_state = 'pending'
		)
		SELECT count(*) FROM added`,
		items.args(task.Outlet.ID, task.Feed.ID, s.now(), domains)...)
}

// updateItems edits articles in place. What a feed gives replaces a preview, and never calls for a new one.
func (s *Store) updateItems(ctx context.Context, items itemColumns) error {
	if len(items.ids) == 0 {
		return nil
	}
	err := s.exec(ctx, `
		UPDATE articles a SET updated_at = $13,
			(guid_key, link_key, digest, published_at, guid, link, site, title) = (
				SELECT nullif(i.guid_key, 0), nullif(i.link_key, 0), i.digest, i.published_at, i.guid, i.link, i.site, i.title WHERE own
				UNION ALL SELECT a.guid_key, a.link_key, a.digest, a.published_at, a.guid, a.link, a.site, a.title WHERE NOT own),
			(image, image_from) = (`+mergeField("image")+`),
			(description, description_from) = (`+mergeField("description")+`)
		FROM `+unnestItems+` WHERE a.id = i.id`,
		items.args(s.now())...)
	if err != nil {
		return err
	}
	return s.exec(ctx, `
		WITH complete AS (
			UPDATE articles SET preview_state = 'not_needed'
			WHERE id = ANY($1) AND preview_state = 'pending' AND (link_key IS NULL OR '' NOT IN (image, description))
			RETURNING id
		)
		DELETE FROM tasks WHERE article_id IN (TABLE complete)`, items.ids)
}

// mergeField selects a column's new value and origin: the item's, unless it would blank a
// preview or overrule the feed that brought the article.
func mergeField(column string) string {
	item, stored, from := "i."+column, "a."+column, "a."+column+"_from"
	return `SELECT CASE WHEN take THEN ` + item + ` ELSE ` + stored + ` END,
		CASE WHEN NOT take THEN ` + from + ` WHEN ` + item + ` = '' THEN '' ELSE 'feed' END
		FROM (SELECT CASE ` + from + ` WHEN 'feed' THEN own ELSE ` + item + ` <> '' END AS take) AS choice`
}
