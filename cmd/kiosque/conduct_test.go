package main

import (
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/kiosque/kiosque/db"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/dbtest"
)

// shellAndDatabase returns a shell, and a connection to the database at url that it uses.
func shellAndDatabase(t *testing.T, url string) (*shell, *db.DB) {
	t.Helper()
	database, err := db.Open(t.Context(), db.Config{URL: url})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = database.Close() })
	return bareShell(t).with("KIOSQUE_DATABASE_URL=" + url), database
}

func countRows(t *testing.T, database *db.DB, from string) (n int) {
	t.Helper()
	if err := database.Pool().QueryRow(t.Context(), "SELECT count(*) FROM "+from).Scan(&n); err != nil {
		t.Fatal(err)
	}
	return n
}

// addWithOldArticle adds an outlet whose feed holds one article, 100 days old.
func addWithOldArticle(s *shell, slug string) *fakepress.Site {
	site := s.proxy.Site(slug + ".test")
	site.Handle("/rss", fakepress.Feed(slug, fakepress.Item{
		Title: "La crue", Link: site.URL("/crue"), Description: "L'eau monte.", Image: site.URL("/crue.jpg"), Published: time.Now().Add(-100 * press.Day),
	}))
	s.run("add", site.URL("/"), "--feed", site.URL("/rss"), "--slug", slug)
	return site
}

func nextPoll(s *shell, slug string) time.Time {
	return runJSON[press.Card](s, "show", slug).Feeds[0].NextAt.Time
}

func TestOneOffCommandsFollowTheWorkers(t *testing.T) {
	t.Parallel()
	s, database := shellAndDatabase(t, dbtest.URL(t))
	echo := addWithOldArticle(s, "echo")
	addWithOldArticle(s, "phare")
	worker := s.start("worker", "--feed-interval", "2d", "--bot-name", "Vigie")
	eventually(t, "the worker has polled both feeds, and leads", func() bool {
		return countRows(t, database, "articles") == 2 && countRows(t, database, "river_leader") == 1
	})
	scheduled := nextPoll(s, "phare")
	wantUntouched := func(after string) {
		t.Helper()
		if next, articles := nextPoll(s, "phare"), countRows(t, database, "articles"); !next.Equal(scheduled) || articles != 2 {
			t.Errorf("after %s: %d articles, and the poll of %s is at %s", after, articles, scheduled, next)
		}
	}
	other := s.with("KIOSQUE_FEED_INTERVAL=1h", "KIOSQUE_ARTICLE_RETENTION=7d")
	other.run("run")
	wantUntouched("a run beside the worker")
	worker.stop(syscall.SIGTERM)

	other.run("refresh", "echo", "--only", "feeds")
	wantUntouched("a refresh")
	if wait := time.Until(nextPoll(s, "echo")); wait < 47*time.Hour {
		t.Errorf("the refreshed feed is due in %s, not on the workers' interval", wait)
	}
	for _, request := range echo.Requests() {
		if agent := request.Header.Get("User-Agent"); !strings.HasPrefix(agent, "Vigie/") {
			t.Errorf("a request came from %s", agent)
		}
	}
	s.run("run")
	wantUntouched("a run with no settings")

	other.run("run")
	if wait, articles := time.Until(nextPoll(s, "phare")), countRows(t, database, "articles"); wait > time.Hour || articles != 0 {
		t.Errorf("a run that stands in for the workers left %d articles, and a poll in %s", articles, wait)
	}
}

func TestBotPageStatesWhatTheLastWorkerApplies(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	page := s.start("serve", "--facts-interval", "45d").url() + "/bot?lang=en"
	s.run("run", "--facts-interval", "50d")
	wantText(t, strings.Join(strings.Fields(get(t, page)), " "), "45 days")
	s.start("worker", "--facts-interval", "777d")
	eventually(t, "/bot states the new worker's interval", func() bool { return strings.Contains(strings.Join(strings.Fields(get(t, page)), " "), "777 days") })
}

func TestAFailingChoreStopsNoOther(t *testing.T) {
	t.Parallel()
	s, database := shellAndDatabase(t, dbtest.URL(t))
	addWithOldArticle(s, "echo")
	s.run("run")
	execSQL(t, database.URL(), `
		CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'the disk is full'; END $$;
		CREATE TRIGGER refuse BEFORE DELETE ON raw_pages EXECUTE FUNCTION refuse();
		CREATE TRIGGER refuse BEFORE DELETE ON requests EXECUTE FUNCTION refuse()`)

	run := s.start("run", "--article-retention", "30d")
	if status := run.wait(); status != exitFailure {
		t.Errorf("exit %d", status)
	}
	wantText(t, run.stderr.String(), "drop copies of pages", "trim the request log", "the disk is full", "2 housekeeping chores failed")
	if n := countRows(t, database, "articles"); n != 0 {
		t.Errorf("the last chore left %d old articles", n)
	}

	metrics := s.start("serve").url() + "/metrics"
	eventually(t, "the failures are counted", func() bool {
		return strings.Contains(get(t, metrics), "kiosque_housekeeping_failures_total 2\n")
	})
}
