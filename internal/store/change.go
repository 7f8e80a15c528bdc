package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// ErrExpired says that changes after a cursor are no longer kept.
var ErrExpired = errors.New("the cursor has expired")

// ChangeCursor is a place in the changes stream. The zero value is the oldest change kept.
type ChangeCursor struct{ Position, ID int64 }

// streamHorizon is the position below which every transaction has ended, so no change can still appear.
const streamHorizon = `(SELECT change_position(pg_snapshot_xmin(pg_current_snapshot())))`

// trimChanges drops the start of the stream, up to its first change that is still within the retention.
func trimChanges(ctx context.Context, db pg.Writer, now time.Time) error {
	return pg.Exec(ctx, db, `
		WITH dropped AS (
			DELETE FROM changes
			WHERE position < least((SELECT position FROM changes WHERE at >= @since ORDER BY position LIMIT 1), `+streamHorizon+`)
			RETURNING position, id
		)
		UPDATE change_stream SET (expired_position, expired_id) = (position, id)
		FROM (SELECT * FROM dropped ORDER BY position DESC, id DESC LIMIT 1) AS last`,
		pg.Args{"since": now.Add(-press.ChangeRetention)})
}

// ResumeChanges keeps the stream in order after the data was restored on another server. It must
// run before any write.
func ResumeChanges(ctx context.Context, db pg.Writer) error {
	return pg.Exec(ctx, db, `
		UPDATE change_stream SET shift = last + 1
		FROM (SELECT greatest(max(position), (SELECT expired_position FROM change_stream)) AS last FROM changes) AS stream
		WHERE last >= change_position(pg_snapshot_xmax(pg_current_snapshot()))`, nil)
}

// EndOfChanges returns a cursor that misses no change still to be served.
func EndOfChanges(ctx context.Context, db pg.Reader) (ChangeCursor, error) {
	return pg.One[ChangeCursor](ctx, db, `
		SELECT position, id FROM (
			(SELECT position, id FROM changes WHERE position < `+streamHorizon+` ORDER BY position DESC, id DESC LIMIT 1)
			UNION ALL SELECT greatest(expired_position, 1), expired_id FROM change_stream
		) AS candidates ORDER BY position DESC, id DESC LIMIT 1`, nil)
}

// ChangePage is a stretch of the stream.
type ChangePage struct {
	Changes []press.Change
	Next    ChangeCursor
	More    bool
}

// Changes returns up to limit changes after a cursor, or ErrExpired.
func Changes(ctx context.Context, db pg.Reader, after ChangeCursor, limit int) (ChangePage, error) {
	type row struct {
		press.Change
		ChangeCursor
	}
	rows, err := pg.All[row](ctx, db, `
		SELECT position, id, at, action, article_id, slug AS media, CASE WHEN slug IS NULL THEN 'article' ELSE 'media' END AS type
		FROM changes WHERE (position, id) > (@position, @id) AND position < `+streamHorizon+` ORDER BY position, id LIMIT @limit`,
		pg.Args{"position": after.Position, "id": after.ID, "limit": limit + 1})
	if err != nil {
		return ChangePage{}, fmt.Errorf("read changes: %w", err)
	}
	// Checked after the reading, so that a trim in between cannot go unnoticed.
	page := ChangePage{Changes: []press.Change{}, More: len(rows) > limit}
	if page.Next, err = checkCursor(ctx, db, after); err != nil {
		return page, err
	}
	for _, r := range rows[:min(len(rows), limit)] {
		page.Changes, page.Next = append(page.Changes, r.Change), r.ChangeCursor
	}
	page.Changes, err = attachArticles(ctx, db, page.Changes)
	return page, err
}

// checkCursor returns the place that a cursor stands for, or ErrExpired.
func checkCursor(ctx context.Context, db pg.Reader, cursor ChangeCursor) (ChangeCursor, error) {
	start, err := pg.One[ChangeCursor](ctx, db, `SELECT greatest(expired_position, 1) AS position, expired_id AS id FROM change_stream`, nil)
	switch {
	case err != nil || cursor == ChangeCursor{}:
		return start, err
	case cursor.Position < start.Position || (cursor.Position == start.Position && cursor.ID < start.ID):
		return cursor, ErrExpired
	default:
		return cursor, nil
	}
}

// attachArticles gives changes their articles as they are now, so that nothing erased since is
// served again. A change whose article is gone is left out: its withdrawal follows.
func attachArticles(ctx context.Context, db pg.Reader, changes []press.Change) ([]press.Change, error) {
	var ids []int64
	for _, change := range changes {
		if change.ArticleID != nil {
			ids = append(ids, *change.ArticleID)
		}
	}
	if len(ids) == 0 {
		return changes, nil
	}
	articles, err := Articles(ctx, db, ArticleQuery{IDs: ids})
	byID := make(map[int64]*press.Article, len(articles))
	for i := range articles {
		byID[articles[i].ID] = &articles[i]
	}
	kept := changes[:0]
	for _, change := range changes {
		if change.ArticleID != nil && change.Action != "withdrawn" {
			if change.Article = byID[*change.ArticleID]; change.Article == nil {
				continue
			}
			change.Media = press.Text(change.Article.Media)
		}
		kept = append(kept, change)
	}
	return kept, err
}
