package store

import (
	"context"
	"fmt"
	"maps"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// These statements record a feed's success and finish its task, unless an editor has given it another
// address meanwhile. The feed's row is locked before the task's, as an editor's change locks them.
const (
	setFeedPolled = `
		UPDATE feeds SET state = 'ok', rule = '', detail = '', last_attempt_at = @now, last_success_at = @now,
			etag = @etag, last_modified = @last_modified, catch_up = NULL,
			moved_to = @moved_to, moved_count = @moved_count, vouched_host = @vouched_host`
	ofPolledFeed     = ` WHERE id = @feed AND url = @url RETURNING id`
	finishPolledTask = finishTask + ` AND EXISTS (TABLE polled)`

	finishUnchangedPoll = `WITH polled AS (` + setFeedPolled + ofPolledFeed + `), ` + finishPolledTask

	finishUnchangedPollAndPass = `
		WITH polled AS (` + setFeedPolled + ofPolledFeed + `), released AS (` + releaseClaim + `), ` + finishPolledTask

	finishFullPoll = `
		WITH polled AS (` + setFeedPolled + `,
			last_full_at = @now, warnings = @warnings, settled = @known_items,
			title = CASE title WHEN '' THEN @title ELSE title END,
			newest_item_at = greatest(newest_item_at, @newest_item_at::timestamptz),
			last_article_at = CASE WHEN @new_articles::integer > 0 THEN @now ELSE last_article_at END,
			gap_at = CASE WHEN @new_articles > 0 AND @gap AND last_article_at IS NOT NULL THEN @now ELSE gap_at END
		` + ofPolledFeed + `), ` + finishPolledTask
)

// pollArgs returns the arguments that those statements share, with the rest.
func pollArgs(db pg.Reader, task crawl.Task, feed crawl.Feed, result crawl.Result, rest pg.Args) pg.Args {
	args := finishArgs(db, task, result, pg.Args{
		"feed": feed.ID, "url": task.Feed.URL, "etag": feed.ETag, "last_modified": feed.LastModified,
		"moved_to": feed.MovedTo, "moved_count": feed.MovedCount, "vouched_host": feed.VouchedHost, "new_address": feed.MovedTo,
	})
	if feed.URL != task.Feed.URL {
		args["new_address"] = feed.URL
	}
	maps.Copy(args, rest)
	return args
}

func finishPoll(ctx context.Context, db pg.Writer, task crawl.Task, poll crawl.Poll, stored storedItems, result crawl.Result) error {
	result.NewArticles = stored.added
	if poll.NotModified {
		return pg.Exec(ctx, db, finishUnchangedPoll, pollArgs(db, task, poll.Feed, result, nil))
	}
	return pg.Exec(ctx, db, finishFullPoll, pollArgs(db, task, poll.Feed, result, pg.Args{
		"warnings": pg.NotNull(poll.Warnings), "title": poll.Title, "known_items": stored.known,
		"newest_item_at": pg.NullTime(poll.NewestItemAt), "gap": !stored.overlap || stored.overflowed,
	}))
}

// EndPassUnchanged is [SavePoll] for a feed that has neither changed nor moved, and [ReleaseClaim]
// with no rest and no failure. That is how most passes end, so the two share a statement and a commit.
func EndPassUnchanged(ctx context.Context, db pg.Writer, claim crawl.Claim, task crawl.Task, feed crawl.Feed, result crawl.Result) error {
	claim.Failures = 0
	if err := pg.Exec(ctx, pg.Frequent(db), finishUnchangedPollAndPass, pollArgs(db, task, feed, result, releaseArgs(claim, 0))); err != nil {
		return fmt.Errorf("save the poll of %s: %w", task.URL, err)
	}
	return nil
}
