package store_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/testkit/rig"
)

func vitalsOf(r *rig.Rig) press.QueueStats {
	r.T.Helper()
	stats, err := store.QueueStats(r.T.Context(), r.Store)
	r.Must(err)
	return stats
}

// followFeed adds an outlet whose feed, at /rss, has one complete item.
func followFeed(r *rig.Rig, slug string) *fakepress.Site {
	site := r.Site()
	site.Handle("/rss", fakepress.Feed(slug, fakepress.Item{Title: slug, Link: site.URL("/a"), Image: site.URL("/a.jpg"), Description: "Un résumé."}))
	r.Add(slug, site.URL("/"), site.URL("/rss"))
	return site
}

func TestEveryFeedThatBringsNothingCountsAsFailing(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	followFeed(r, "saine")
	followFeed(r, "retiree").Handle("/rss", fakepress.Status(http.StatusGone))
	followFeed(r, "refusee").Handle("/rss", fakepress.Status(http.StatusForbidden))
	followFeed(r, "robots").Handle("/robots.txt", fakepress.Status(http.StatusInternalServerError))
	followFeed(r, "perdue")
	_, err := r.DB.Pool().Exec(t.Context(), `ALTER TABLE articles ADD CHECK (title <> 'perdue')`)
	r.Must(err)
	r.Run()
	if got := vitalsOf(r); got.FailingFeeds != 4 || got.FollowedFeeds != 5 {
		t.Errorf("%+v, want 4 failing feeds of 5", got)
	}
}

func TestAClockThatJumpsLosesNoLogAndStopsNoWork(t *testing.T) {
	t.Parallel()
	const year = 365 * press.Day
	r := rig.New(t)
	site := followFeed(r, "gazette")
	polls := func() int {
		return len(slices.DeleteFunc(site.Paths(), func(path string) bool { return path != "/rss" }))
	}
	firstLines := func() (n int) {
		r.Must(r.DB.Pool().QueryRow(t.Context(), `SELECT count(*) FROM requests WHERE id = 1`).Scan(&n))
		return n
	}
	r.Run()
	r.SetClock(year)
	r.Run()
	if r.Must(store.Tidy(t.Context(), r.Store)); firstLines() != 1 || vitalsOf(r).ClockSkew < year-time.Hour {
		t.Errorf("after a jump forward: %d first lines in the log, %+v", firstLines(), vitalsOf(r))
	}

	r.SetClock(-year)
	if r.Run(); polls() != 2 || vitalsOf(r).ClockBehind < year-time.Hour {
		t.Errorf("just after the clock is set back: %d polls, %+v", polls(), vitalsOf(r))
	}
	r.Advance(3 * r.Store.Conduct().FeedInterval)
	if r.Run(); polls() != 3 || vitalsOf(r).ClockBehind > 0 {
		t.Errorf("when the next poll is due: %d polls, %+v", polls(), vitalsOf(r))
	}

	r.SetClock(year)
	r.Must(store.Tidy(t.Context(), r.Store))
	r.Advance(8 * press.Day)
	if r.Must(store.Tidy(t.Context(), r.Store)); firstLines() != 0 {
		t.Error("a leap that has stood for a week is still doubted")
	}
}

func TestAnOpenTransactionShowsAsTheStreamsLag(t *testing.T) {
	t.Parallel()
	r, ctx := rig.New(t), t.Context()
	open, err := r.DB.Pool().Begin(ctx)
	r.Must(err)
	defer func() { _ = open.Rollback(ctx) }()
	_, err = open.Exec(ctx, `SELECT pg_current_xact_id()`)
	r.Must(err)
	r.Add("gazette", "http://www.gazette.test/")
	_, err = r.DB.Pool().Exec(ctx, `UPDATE changes SET at = at - interval '1 hour'`)
	if r.Must(err); vitalsOf(r).ChangesLag < time.Hour {
		t.Errorf("%+v, want a lag of an hour", vitalsOf(r))
	}
}
