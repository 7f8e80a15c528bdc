package main

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/db"
	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// completeItem needs no preview.
func completeItem(title, link string) fakepress.Item {
	return fakepress.Item{GUID: link, Title: title, Link: link, Description: "Un résumé de " + title + ".", Image: link + ".jpg"}
}

// follow adds an outlet, whose slug is its name.
func (s *shell) follow(name, home, feed string) {
	s.t.Helper()
	s.run("import", s.file("outlets.csv", "outlet,site,feed\n"+name+","+home+","+feed+"\n"))
}

// blog adds an outlet with one article, whose home and feed are under a path of a site.
func (s *shell) blog(name string, site *fakepress.Site, path string) {
	s.t.Helper()
	site.Handle(path+"/feed", fakepress.Feed(name, completeItem("Billet de "+name, site.URL(path+"/billet"))))
	s.follow(name, site.URL(path+"/"), site.URL(path+"/feed"))
}

// poll reads an outlet's feeds now, if the rules allow.
func (s *shell) poll(slug string) {
	s.t.Helper()
	s.start("refresh", slug, "--only", "feeds").wait() // a poll that is withheld is no fault here
}

// merge does what an editor would at the desk, since no command merges outlets.
func (s *shell) merge(from, into string) {
	s.t.Helper()
	const setting = "KIOSQUE_DATABASE_URL="
	i := slices.IndexFunc(s.env, func(variable string) bool { return strings.HasPrefix(variable, setting) })
	database, err := db.Open(s.t.Context(), db.Config{URL: strings.TrimPrefix(s.env[i], setting)})
	if err != nil {
		s.t.Fatal(err)
	}
	defer func() { _ = database.Close() }()
	if err := editor.New(pg.New(database.Bun(), press.DefaultConduct(), time.Now), "desk").Merge(s.t.Context(), from, into, ""); err != nil {
		s.t.Fatal(err)
	}
}

func (s *shell) wantOutlet(slug string, status press.Status, articles int64) {
	s.t.Helper()
	if card := runJSON[press.Card](s, "show", slug); card.Status != status || card.ArticleCount != articles {
		s.t.Errorf("%s is %s with %d articles, want %s with %d", slug, card.Status, card.ArticleCount, status, articles)
	}
}

func wantPolls(t *testing.T, site *fakepress.Site, path string, want int) {
	t.Helper()
	if got := site.Count(path); got != want {
		t.Errorf("%s was requested %d times, want %d", site.URL(path), got, want)
	}
}

func TestX2_APurgeOfOnePathLeavesItsNeighboursAndIsNeverUndone(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	site := s.proxy.Site("www.blogs.test")
	s.blog("dan", site, "/@dan")
	s.blog("daniel", site, "/@daniel")
	s.run("run")

	wantText(t, s.run("exclude", "blogs.test/@zoe"), "none of the outlets")
	wantText(t, s.run("exclude", "http://www.blogs.test/@dan", "--purge"), "Excluded blogs.test/@dan", "1 outlet: dan.", "Purged 1 article")
	s.poll("dan")
	s.poll("daniel")
	wantPolls(t, site, "/@dan/feed", 1)
	wantPolls(t, site, "/@daniel/feed", 2)
	s.wantOutlet("dan", press.StatusExcluded, 0)
	s.wantOutlet("daniel", press.StatusActive, 1)
	if report := s.run("log", "blogs.test/@dan"); strings.Contains(report, "@daniel") || !strings.Contains(report, "Withheld: rule X2") {
		t.Errorf("the report to Dan:\n%s", report)
	}

	wantText(t, s.run("unexclude", "blogs.test/@dan/"), "1 outlet: dan.")
	feed := fakepress.Feed("dan", completeItem("Billet de dan", site.URL("/@dan/billet")), completeItem("Le retour", site.URL("/@dan/retour")))
	site.Handle("/@dan/atom", feed)
	for _, home := range []string{"/@dan", "/@dan/accueil"} { // known again by its home, then by its feed
		s.run("remove", "dan")
		s.follow("dan", site.URL(home), site.URL("/@dan/atom"))
		s.run("run")
		s.wantOutlet("dan", press.StatusActive, 1)
	}
}

func TestX2_ItemsThatAPurgeKeptOutComeInWithoutTheFeedChanging(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	review := s.proxy.Site("revue.test")
	feed := fakepress.Feed("revue", completeItem("Chez nous", review.URL("/un")), completeItem("Chez Dan", "http://blogs.test/@dan/deux"),
		completeItem("Chez Ève", "http://blogs.test/@eve/trois"))
	review.Handle("/feed", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("If-None-Match") != "" {
			w.WriteHeader(http.StatusNotModified)
			return
		}
		fakepress.WithHeader(feed, "ETag", `"1"`).ServeHTTP(w, r)
	}))
	s.run("exclude", "blogs.test/@dan", "--purge")
	s.follow("revue", review.URL("/"), review.URL("/feed"))
	s.run("run")
	s.poll("revue")
	s.wantOutlet("revue", press.StatusActive, 2)

	s.run("unexclude", "blogs.test/@dan")
	s.poll("revue")
	s.wantOutlet("revue", press.StatusActive, 3)
}

func TestX4_AWithdrawalForOneChannelReachesThatChannelAlone(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	site := s.proxy.Site("www.videos.test")
	site.Handle("/feeds/videos.xml", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		channel := r.URL.Query().Get("channel_id")
		fakepress.Feed(channel, completeItem("Vidéo de "+channel, site.URL("/watch?v="+channel))).ServeHTTP(w, r)
	}))
	for _, name := range []string{"dan", "eve", "zoe"} {
		s.follow(name, site.URL("/channel/UC"+name), site.URL("/feeds/videos.xml?channel_id=UC"+name))
	}
	s.run("run")
	s.merge("zoe", "eve")

	wantText(t, s.run("request", "record", site.URL("/channel/UCdan"), "--kind", "withdrawal"), "videos.test/channel/UCdan is suspended", "1 outlet: dan.")
	s.poll("dan")
	s.poll("eve")
	wantPolls(t, site, "/feeds/videos.xml", 3+2)
	s.wantOutlet("dan", press.StatusSuspended, 1)

	s.run("request", "answer", "1", "--answer", "C'est fait.", "--purge")
	s.wantOutlet("dan", press.StatusExcluded, 0)
	s.wantOutlet("eve", press.StatusActive, 2)

	wantText(t, s.run("exclude", site.URL("/channel/UCzoe"), "--purge"), "eve (in part)", "Purged 1 article")
	s.poll("eve")
	wantPolls(t, site, "/feeds/videos.xml", 3+2+1)
}

func TestX3_ALimitationFollowsItsPublisherAndSlowsNobodyElse(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	alice, bob, host := s.proxy.Site("alice.letters.test"), s.proxy.Site("bob.letters.test"), s.proxy.Site("feeds.host.test")
	for name, site := range map[string]*fakepress.Site{"alice": alice, "bob": bob} {
		s.blog(name, site, "")
		host.Handle("/"+name, fakepress.Feed(name))
		s.follow(name, site.URL("/"), host.URL("/"+name))
	}
	wantText(t, s.run("limit", "alice.letters.test", "--daily-cap", "2"), "alice.letters.test: at most 2", "1 outlet: alice.")
	s.run("run")
	s.poll("alice")
	s.poll("bob")
	if got := len(alice.Requests()) + host.Count("/alice"); got > 2 {
		t.Errorf("Alice got %v, and her feed elsewhere %d polls", alice.Paths(), host.Count("/alice"))
	}
	wantPolls(t, bob, "/feed", 2)
	wantPolls(t, host, "/bob", 2)

	const spacing = 300 * time.Millisecond
	s.run("limit", "alice.letters.test", "--clear", "--min-spacing", spacing.String())
	since := time.Now()
	s.run("run")
	s.poll("alice")
	hers := slices.DeleteFunc(host.Requests(), func(r fakepress.Request) bool { return r.Path != "/alice" })
	if len(hers) == 0 {
		t.Fatal("her feed elsewhere was never read")
	}
	hers = slices.DeleteFunc(append(hers, alice.Requests()...), func(r fakepress.Request) bool { return r.Start.Before(since) })
	slices.SortFunc(hers, func(a, b fakepress.Request) int { return a.Start.Compare(b.Start) })
	for i := 1; i < len(hers); i++ {
		if gap := hers[i].Start.Sub(hers[i-1].Start); gap < spacing {
			t.Errorf("%s came %s after %s", hers[i].Path, gap, hers[i-1].Path)
		}
	}

	// Her feeds wait a day for their turn, on both hosts, while his are read.
	s.run("limit", "alice.letters.test", "--min-spacing", "24h")
	before := len(alice.Requests()) + host.Count("/alice")
	s.start("refresh", "alice", "bob", "--only", "feeds")
	eventually(t, "Bob's feeds are read", func() bool { return bob.Count("/feed") == 3 && host.Count("/bob") == 3 })
	if got := len(alice.Requests()) + host.Count("/alice"); got != before {
		t.Errorf("Alice got %d more requests", got-before)
	}
}

func TestB3_ABanByNameOutlivesAMerge(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	old, kept, host := s.proxy.Site("ancienne.test"), s.proxy.Site("nouvelle.test"), s.proxy.Site("feeds.host.test")
	old.Handle("/robots.txt", fakepress.Text("User-agent: KiosqueBot\nDisallow: /\n"))
	host.Handle("/ancienne", fakepress.Feed("ancienne"))
	s.follow("ancienne", old.URL("/"), host.URL("/ancienne"))
	s.blog("nouvelle", kept, "")
	s.run("run")
	s.merge("ancienne", "nouvelle")
	s.poll("nouvelle")
	wantPolls(t, host, "/ancienne", 0)
	wantPolls(t, kept, "/feed", 2)
	wantText(t, s.run("log", "feeds.host.test"), "http://ancienne.test/robots.txt, line 2")
}
