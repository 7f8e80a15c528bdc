package newsdb

import (
	"context"
	"fmt"
	"time"

	"github.com/kiosque/kiosque/internal/news/grouping"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// unreadChanges selects the entries of the changes stream that grouping has not read. Transactions
// commit in any order, so it comes back for those that were open last time. Unlike a mirror, it
// therefore need not wait for the oldest one to end.
const unreadChanges = `
	SELECT position, article_id, regrouped FROM changes
	WHERE position BETWEEN coalesce((SELECT next_position FROM grouping_cursor), 0) AND (SELECT max(position) FROM changes)
	UNION ALL
	SELECT position, article_id, regrouped FROM changes WHERE position = ANY((SELECT open_positions FROM grouping_cursor)::bigint[])`

// QueueChanges queues for grouping the articles that came, changed or went since the last call, and
// those whose descriptions may have become open or closed to mining. It reports whether any is
// waiting. It needs no lock: two calls at once can only queue an article twice.
func QueueChanges(ctx context.Context, db pg.Writer) (bool, error) {
	// An engine keeps an edited article for a whole window more, and must hear of it until then.
	since := db.Now().Add(-2 * grouping.Window)
	waiting, err := pg.One[bool](ctx, db, `
		WITH unread AS MATERIALIZED (`+unreadChanges+`
		), advanced AS (
			INSERT INTO grouping_cursor (next_position, open_positions)
			SELECT next, ARRAY(SELECT change_position(xid) FROM pg_snapshot_xip(pg_current_snapshot()) AS xid WHERE change_position(xid) < next)
			FROM (SELECT greatest(max(position) + 1, (SELECT next_position FROM grouping_cursor)) AS next FROM unread HAVING count(*) > 0) AS read
			ON CONFLICT (single) DO UPDATE SET (next_position, open_positions) = (excluded.next_position, excluded.open_positions)
		), sites AS (
			DELETE FROM grouping_sites RETURNING site
		), affected AS (
			SELECT id FROM outlets WHERE site IN (TABLE sites)
			UNION SELECT outlet_id FROM feeds WHERE site IN (TABLE sites)
			UNION SELECT outlet_id FROM (SELECT DISTINCT site FROM sites) AS changed,
				LATERAL (SELECT DISTINCT outlet_id FROM articles WHERE site = changed.site) AS linking
		), queued AS (
			INSERT INTO grouping_queue
			SELECT article_id, coalesce(a.listed_at, '-infinity') FROM unread
			LEFT JOIN LATERAL (SELECT listed_at FROM articles WHERE id = article_id OFFSET 0) AS a ON true
			WHERE article_id IS NOT NULL AND NOT regrouped AND (a.listed_at IS NULL OR a.listed_at >= (SELECT @since::timestamptz))
			UNION
			SELECT a.* FROM affected,
				LATERAL (SELECT id, listed_at FROM articles WHERE outlet_id = affected.id AND listed_at >= (SELECT @since::timestamptz) OFFSET 0) AS a
			WHERE EXISTS (TABLE sites)
			RETURNING article_id
		)
		SELECT EXISTS (TABLE queued) OR EXISTS (TABLE grouping_queue)`, pg.Args{"since": since})
	if err != nil {
		return false, fmt.Errorf("queue articles for grouping: %w", err)
	}
	return waiting, nil
}

// minableOutlets lists the outlets of the table "chosen" that are known to reserve nothing.
const minableOutlets = `minable AS MATERIALIZED (
	SELECT id FROM (SELECT DISTINCT outlet_id FROM chosen) AS writing,
		LATERAL (SELECT id FROM outlets o WHERE id = writing.outlet_id AND ` + store.OutletTDM + ` = 'none' OFFSET 0) AS o)`

// isMinable is the condition for more than the title of article a to be read.
const isMinable = `a.outlet_id IN (TABLE minable) AND NOT ` + store.OriginIsReserved

// groupedColumns selects a grouping.Article from the table a. Grouping is text mining, so an article has
// its link and its feed's description only if its outlet is known to reserve nothing, as for a preview (T2, T3).
const groupedColumns = `a.id, a.outlet_id AS outlet, a.title, a.listed_at AS at,
	CASE WHEN ` + isMinable + ` THEN a.link ELSE '' END AS link,
	CASE WHEN a.description_from = 'feed' AND ` + isMinable + ` THEN a.description ELSE '' END AS description`

// Batch is the next work of grouping.
type Batch struct {
	Arrived   []grouping.Article // new or edited, oldest first
	Withdrawn []int64            // deleted, hidden, or older than the window
	More      bool               // the queue may hold others
}

// TakeBatch takes the oldest articles out of the queue.
func TakeBatch(ctx context.Context, tx *pg.Tx) (Batch, error) {
	type row struct {
		grouping.Article
		ArticleID int64
		Entries   int
	}
	rows, err := pg.All[row](ctx, tx, `
		WITH taken AS (
			DELETE FROM grouping_queue
			WHERE ctid = ANY(ARRAY(SELECT ctid FROM grouping_queue ORDER BY listed_at, article_id LIMIT (SELECT @limit::int)))
			RETURNING article_id
		), chosen AS MATERIALIZED (
			SELECT article_id, entries, a.* FROM (SELECT article_id, count(*) AS entries FROM taken GROUP BY article_id) AS once
			LEFT JOIN LATERAL (
				SELECT id, outlet_id, feed_id, site, title, link, listed_at, description, description_from FROM articles a
				WHERE id = once.article_id AND listed_at >= (SELECT @since::timestamptz) AND `+store.IsShown+` OFFSET 0
			) AS a ON true
		), `+minableOutlets+`
		SELECT article_id, entries, `+groupedColumns+` FROM chosen a ORDER BY a.listed_at, article_id`,
		pg.Args{"limit": grouping.MaxBatch, "since": windowStart(tx)})
	if err != nil {
		return Batch{}, fmt.Errorf("read the articles to group: %w", err)
	}
	var batch Batch
	entries := 0
	for _, r := range rows {
		entries += r.Entries
		if r.ID == 0 {
			batch.Withdrawn = append(batch.Withdrawn, r.ArticleID)
		} else {
			batch.Arrived = append(batch.Arrived, r.Article)
		}
	}
	batch.More = entries == grouping.MaxBatch
	return batch, nil
}

func windowStart(db pg.Reader) time.Time { return db.Now().Add(-grouping.Window) }
