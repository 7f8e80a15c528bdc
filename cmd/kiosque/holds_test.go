package main

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/dbtest"
)

// platform is a shell over blogs.test, whose database can be made older.
type platform struct {
	*shell
	database string
}

func newPlatform(t *testing.T) platform {
	t.Helper()
	database := dbtest.URL(t)
	return platform{bareShell(t).with("KIOSQUE_DATABASE_URL=" + database), database}
}

// blog adds an outlet on its own subdomain, with two articles that each need a preview.
func (p platform) blog(name string) *fakepress.Site {
	site := p.proxy.Site(name + ".blogs.test")
	var items []fakepress.Item
	for i, path := range []string{"/un", "/deux"} {
		site.Handle(path, fakepress.Page(fakepress.Article{Title: path, Description: "Chapeau de " + name + path}))
		items = append(items, fakepress.Item{Title: path, Link: site.URL(path), Published: time.Now().Add(-time.Duration(i+1) * time.Hour)})
	}
	site.Handle("/feed", fakepress.Feed(name, items...))
	p.run("import", p.file("blog.csv", fmt.Sprintf("slug,name,site_url,feed_url\n%s,%s,%s,%s\n", name, name, site.URL("/"), site.URL("/feed"))))
	return site
}

// runAfter does the work that would be due after d, by moving the stored times back.
func (p platform) runAfter(d time.Duration) {
	p.t.Helper()
	ctx := p.t.Context()
	conn, err := pgx.Connect(ctx, p.database)
	if err != nil {
		p.t.Fatal(err)
	}
	defer func() { _ = conn.Close(ctx) }()
	for _, statement := range []string{
		`UPDATE holds SET until = until - $1::interval`,
		`UPDATE tasks SET due_at = due_at - $1::interval, done_at = done_at - $1::interval`,
		`UPDATE policy_files SET checked_at = checked_at - $1::interval`,
		`UPDATE articles SET first_seen_at = first_seen_at - $1::interval`,
	} {
		if _, err := conn.Exec(ctx, statement, d); err != nil {
			p.t.Fatal(err)
		}
	}
	p.run("run")
}

func TestOneBadAnswerCostsADay(t *testing.T) {
	t.Parallel()
	p := newPlatform(t)
	alice, bob, carol := p.blog("alice"), p.blog("bob"), p.blog("carol")
	alice.Handle("/feed", fakepress.Status(http.StatusForbidden, "Cf-Mitigated", "challenge"))
	bob.Handle("/un", fakepress.Status(http.StatusPaymentRequired))
	carol.Handle("/feed", fakepress.Status(http.StatusGone))
	for _, step := range []struct {
		after time.Duration
		want  string // Alice's polls, Bob's visits, Carol's polls
	}{
		{0, "1 1 1"}, {23 * time.Hour, "1 1 1"}, {2 * time.Hour, "2 2 2"},
		{6 * press.Day, "2 2 2"}, {25 * time.Hour, "3 2 3"},
		{29 * press.Day, "3 2 3"}, {25 * time.Hour, "4 2 3"},
	} {
		p.runAfter(step.after)
		if got := fmt.Sprint(alice.Count("/feed"), bob.Count("/un")+bob.Count("/deux"), carol.Count("/feed")); got != step.want {
			t.Errorf("%s later, the counts are %s, want %s", step.after, got, step.want)
		}
	}
	wantText(t, p.run("show", "alice"), "refused (X1, pages) until")
	wantText(t, p.run("articles", "bob", "--json"), "Chapeau de bob/deux")
	wantText(t, p.run("show", "carol"), "gone;", "HTTP 410 Gone, 3 times")
}

func TestARetryAfterIsBoundedShownAndLifted(t *testing.T) {
	t.Parallel()
	p := newPlatform(t)
	alice := p.blog("alice")
	alice.Handle("/feed", fakepress.Status(http.StatusTooManyRequests, "Retry-After", strconv.FormatInt(time.Now().Unix(), 10)))
	p.run("run")
	wantText(t, p.run("show", "alice"), "active (P4, site) until")
	p.runAfter(7*press.Day + time.Minute)
	alice.Handle("/feed", fakepress.WithHeader(fakepress.Text("\x1b\x07\x00"), "Content-Encoding", "br"))
	p.run("lift", "alice.blogs.test", "--reason", "the header held a date")
	p.run("run")
	if polls := alice.Count("/feed"); polls != 3 {
		t.Errorf("the feed was polled %d times, want 3", polls)
	}
	wantText(t, p.run("show", "alice"), "Content-Encoding is br")
}

func TestATenantSpeaksForItself(t *testing.T) {
	t.Parallel()
	p := newPlatform(t)
	alice := p.blog("alice")
	p.blog("bob")
	p.run("run")
	wantText(t, p.run("articles", "alice", "--json"), "Chapeau de alice/un")
	alice.Handle("/.well-known/tdmrep.json", fakepress.JSON(`[{"location":"/","tdm-reservation":1}]`))
	p.runAfter(press.Day + time.Minute)
	wantText(t, p.run("articles", "bob", "--json"), "Chapeau de bob/un")
	if articles := p.run("articles", "alice", "--json"); strings.Contains(articles, "Chapeau de alice") {
		t.Errorf("Alice's descriptions outlived her reservation:\n%s", articles)
	}

	carol, dan := p.blog("carol"), p.blog("dan")
	carol.Handle("/robots.txt", fakepress.Text("User-agent: *\nCrawl-delay: 3600"))
	p.start("worker")
	eventually(t, "Dan's articles are read", func() bool { return dan.Count("/deux") == 1 })
	if paths := carol.Paths(); len(paths) != 1 {
		t.Errorf("Carol was asked for %v within her hour", paths)
	}
}
