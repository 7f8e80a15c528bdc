package store

import (
	"context"
	"fmt"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/dedupe"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// archivedRow is a stored article or, with no ID, the key of a deleted one.
type archivedRow struct {
	ID, FeedID                          int64
	GUIDKey, LinkKey, Digest            int64
	GUID, Link, Title                   string
	Image, Description                  string // only if a feed gave them
	PublishedAt, FirstSeenAt, UpdatedAt time.Time
}

const archivedColumns = `id, (SELECT id FROM feeds WHERE id = a.feed_id AND state <> 'gone') AS feed_id,
	guid_key, link_key, digest, guid, link, title,
	CASE image_from WHEN 'feed' THEN image END AS image, CASE description_from WHEN 'feed' THEN description END AS description,
	published_at, first_seen_at, updated_at`

func (r archivedRow) article() dedupe.Article {
	return dedupe.Article{
		ID: r.ID, FeedID: r.FeedID, Digest: r.Digest, FirstSeenAt: r.FirstSeenAt, ChangedAt: r.UpdatedAt,
		Keys: crawl.ItemKeys{GUID: r.GUIDKey, Link: r.LinkKey},
		Item: crawl.Item{GUID: r.GUID, Link: r.Link, Title: r.Title, Published: r.PublishedAt, Image: r.Image, Description: r.Description},
	}
}

// recognize tells what each item of a document is to an outlet.
func recognize(ctx context.Context, db pg.Reader, outletID int64, document dedupe.Document) ([]dedupe.Verdict, error) {
	stored, err := findArchive(ctx, db, outletID, document.Clues())
	if err != nil {
		return nil, fmt.Errorf("look up stored articles: %w", err)
	}
	return document.Resolve(stored, db.Now()), nil
}

func findArchive(ctx context.Context, db pg.Reader, outletID int64, clues dedupe.Clues) (dedupe.Archive, error) {
	archive := dedupe.Archive{Deleted: map[int64]time.Time{}}
	if len(clues.GUIDKeys) == 0 {
		return archive, nil
	}
	const ofOutlet = `SELECT id FROM articles WHERE outlet_id = @outlet`
	rows, err := pg.All[archivedRow](ctx, db, `
		SELECT `+archivedColumns+` FROM (
			`+ofOutlet+` AND guid_key = ANY((SELECT @guid_keys::bigint[])::bigint[])
			UNION `+ofOutlet+` AND link_key = ANY((SELECT @link_keys::bigint[])::bigint[])
			UNION `+ofOutlet+` AND hashtextextended(title, 0) = ANY(ARRAY(SELECT hashtextextended(unnest(@titles::text[]), 0)))
			UNION `+ofOutlet+` AND listed_at = ANY((SELECT @dates::timestamptz[])::timestamptz[])
		) AS found (article_id)
			-- OFFSET 0 has each article read by its key, even if the table was small when this was planned.
			CROSS JOIN LATERAL (SELECT * FROM articles WHERE id = found.article_id OFFSET 0) AS a
		-- This spares an outlet's first reading hundreds of searches.
		WHERE (`+ofOutlet+` ORDER BY listed_at LIMIT 1) IS NOT NULL
		UNION ALL
		SELECT 0, 0, key, 0, 0, '', '', '', '', '', NULL, NULL, buried_at
		FROM tombstones WHERE outlet_id = @outlet AND key = ANY((SELECT @guid_keys || @link_keys)::bigint[])`,
		pg.Args{
			"outlet": outletID, "guid_keys": clues.GUIDKeys, "link_keys": clues.LinkKeys,
			"titles": clues.Titles, "dates": clues.Dates,
		})
	for _, row := range rows {
		if row.ID == 0 {
			archive.Deleted[row.GUIDKey] = row.UpdatedAt
		} else {
			archive.Articles = append(archive.Articles, row.article())
		}
	}
	return archive, err
}

// dropArticlesHeldBy deletes the articles that one outlet's feed brought, or all of its articles
// if feedID is 0, which another outlet has too.
func dropArticlesHeldBy(ctx context.Context, db pg.Writer, holder, from press.Outlet, feedID int64) error {
	const batch, anotherFeed = 500, -1
	for after := int64(0); ; {
		var rows []archivedRow
		q := db.NewSelect().TableExpr("articles AS a").ColumnExpr(archivedColumns).
			Where("outlet_id = ? AND id > ?", from.ID, after).Order("id").Limit(batch)
		if feedID != 0 {
			q.Where("a.feed_id = ?", feedID)
		}
		err := q.Scan(ctx, &rows)
		if err != nil || len(rows) == 0 {
			return err
		}
		items := make([]crawl.Item, len(rows))
		for i, row := range rows {
			items[i] = row.article().Item
		}
		after = rows[len(rows)-1].ID
		verdicts, err := recognize(ctx, db, holder.ID, dedupe.NewDocument(anotherFeed, items, nil))
		if err != nil {
			return err
		}
		var doubles []int64
		for i, verdict := range verdicts {
			if verdict.Outcome == dedupe.Stored {
				doubles = append(doubles, rows[i].ID)
			}
		}
		if err := pg.Exec(ctx, db, `DELETE FROM articles WHERE id = ANY(@ids)`, pg.Args{"ids": doubles}); err != nil {
			return err
		}
	}
}
