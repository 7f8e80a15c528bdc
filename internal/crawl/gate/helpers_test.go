package gate_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/kiosque/kiosque/feeds"
	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/rig"
)

const (
	robotsPath = "/robots.txt"
	tdmPath    = "/.well-known/tdmrep.json"
	feedPath   = "/feed"
	// allowed stands for no rule at all, where a test expects one.
	allowed press.Rule = ""
)

// world is a rig whose every request goes to a proxy of invented sites.
type world struct {
	*rig.Rig
	proxy   *fakepress.Proxy
	options []rig.Option
	sites   atomic.Int64
}

func newWorld(t *testing.T, options ...rig.Option) *world {
	t.Helper()
	proxy, err := fakepress.ListenProxy()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(proxy.Close)
	options = append([]rig.Option{rig.Via(proxy)}, options...)
	return &world{Rig: rig.New(t, options...), proxy: proxy, options: options}
}

func strict(config *gate.Config)  { config.Conduct.Strict = true }
func guarded(config *gate.Config) { config.AllowPrivate = false }

func spacing(d time.Duration) rig.Option { return func(c *gate.Config) { c.Conduct.Spacing = d } }
func timeout(d time.Duration) rig.Option { return func(c *gate.Config) { c.Conduct.Timeout = d } }
func pagesPerDay(n int) rig.Option       { return func(c *gate.Config) { c.Conduct.PagesPerDay = n } }

// twin is another process with the same settings.
func (w *world) twin() *rig.Rig { return w.Twin(w.options...) }

// newSite returns a site that shares nothing with the others, so that a table's cases can share a world.
func (w *world) newSite() *fakepress.Site {
	return w.proxy.Site(fmt.Sprintf("www.journal%d.example", w.sites.Add(1)))
}

// outlet adds an outlet whose feed lists n articles that each need a preview.
func (w *world) outlet(slug string, n int) *fakepress.Site {
	site := w.proxy.Site("www." + slug + ".example")
	site.Handle(feedPath, bareFeed(site, n))
	w.Add(slug, site.URL("/"), site.URL(feedPath))
	return site
}

// runAfter moves the clock, and does the work that is then due.
func (w *world) runAfter(d time.Duration) {
	w.Advance(d)
	w.Run()
}

func (w *world) exclude(domain string, purge bool) int {
	w.T.Helper()
	excluded, err := w.Editor.Exclude(w.T.Context(), domain, purge, "the publisher asked")
	w.Must(err)
	return excluded.Purged
}

func articlePath(i int) string { return fmt.Sprintf("/article/%d", i) }

// bareFeed puts n articles on a site, the first being the newest, and returns their feed.
func bareFeed(site *fakepress.Site, n int) http.Handler {
	var items []fakepress.Item
	for i := n; i > 0; i-- {
		title := fmt.Sprintf("Titre %d", i)
		site.Handle(articlePath(i), fakepress.Page(fakepress.Article{
			Title: title, Description: fmt.Sprintf("Chapeau du sujet %d.", i), Image: site.URL(fmt.Sprintf("/%d.jpg", i)),
		}))
		items = append(items, fakepress.Item{
			Title: title, Link: site.URL(articlePath(i)), Published: time.Now().Add(-time.Duration(i) * time.Hour),
		})
	}
	return fakepress.Feed("Le Journal", items...)
}

func answer(status int, body string, headerPairs ...string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fakepress.Status(status, headerPairs...).ServeHTTP(w, r)
		_, _ = io.WriteString(w, body)
	})
}

var hangUp = http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })

// read takes one whole document through a client.
func read(t *testing.T, client feeds.Client, address string) error {
	req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	resp, err := client.Do(req)
	if err != nil {
		return err
	}
	_, err = io.Copy(io.Discard, resp.Body)
	return errors.Join(err, resp.Body.Close())
}

// fetch reads a document in a pass of its own, for the outlet at the root of its origin.
func fetch(t *testing.T, g *gate.Gate, kind press.Kind, address string) error {
	purpose := gate.Purpose{Kind: kind, Home: press.RootOf(address), Gaps: crawl.Gaps{Image: true, Description: true}}
	return read(t, g.NewPass(press.SiteOf(address), 0).Client(purpose), address)
}

// fetchInTurn is fetch among others on the same site, however long they take.
func fetchInTurn(t *testing.T, g *gate.Gate, kind press.Kind, address string) error {
	return read(t, g.NewPass(press.SiteOf(address), 0).SourceClient(gate.Purpose{Kind: kind, Home: press.RootOf(address)}), address)
}

// wantFetch checks which rule stops a path and, from the site's side, that it came only if none did.
func wantFetch(t *testing.T, g *gate.Gate, kind press.Kind, site *fakepress.Site, path string, rule press.Rule) {
	t.Helper()
	want := site.Count(path)
	if rule == allowed {
		want++
	}
	wantRule(t, fetch(t, g, kind, site.URL(path)), rule)
	wantCount(t, site, path, want)
}

func wantRule(t *testing.T, err error, rule press.Rule) {
	t.Helper()
	if stop, ok := errors.AsType[*gate.Stop](err); ok && stop.Rule == rule || err == nil && rule == allowed {
		return
	}
	t.Errorf("got error %v, want rule %q", err, rule)
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got error %v, want one that says %q", err, words)
	}
}

func wantCount(t *testing.T, site *fakepress.Site, path string, want int) {
	t.Helper()
	if got := site.Count(path); got != want {
		t.Errorf("%s was requested %d times, want %d; all requests: %v", site.URL(path), got, want, site.Paths())
	}
}

func wantPaths(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("the site was asked for %v, want %v", got, want)
	}
}

// wantSilence checks that the sites are sent nothing while act runs.
func wantSilence(t *testing.T, act func(), sites ...*fakepress.Site) {
	t.Helper()
	before := len(requestsTo(sites...))
	act()
	for _, request := range requestsTo(sites...)[before:] {
		t.Errorf("%s%s was requested, want silence", request.Host, request.Path)
	}
}

// wantSpacing checks the time from the end of each request to the start of the next.
func wantSpacing(t *testing.T, least time.Duration, sites ...*fakepress.Site) {
	t.Helper()
	requests := requestsTo(sites...)
	if len(requests) < 2 {
		t.Fatalf("%d requests show no spacing", len(requests))
	}
	for i, next := range requests[1:] {
		if gap := next.Start.Sub(requests[i].End); gap < least {
			t.Errorf("%s came %s after %s, want at least %s", next.Path, gap, requests[i].Path, least)
		}
	}
}

func requestsTo(sites ...*fakepress.Site) []fakepress.Request {
	var requests []fakepress.Request
	for _, site := range sites {
		requests = append(requests, site.Requests()...)
	}
	slices.SortFunc(requests, func(a, b fakepress.Request) int { return a.Start.Compare(b.Start) })
	return requests
}

// pagesOf returns the paths requested that count as pages, whoever's they are.
func pagesOf(site *fakepress.Site) []string {
	return slices.DeleteFunc(site.Paths(), func(path string) bool {
		return path == robotsPath || path == tdmPath || strings.HasPrefix(path, feedPath)
	})
}

func articlesOf(site *fakepress.Site) []string {
	return slices.DeleteFunc(site.Paths(), func(path string) bool { return !strings.HasPrefix(path, "/article/") })
}
