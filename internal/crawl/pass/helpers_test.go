package pass_test

import (
	"io"
	"net/http"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/rig"
)

const (
	slug       = "gazette"
	feedPath   = "/rss.xml"
	tdmrepPath = "/.well-known/tdmrep.json"
	feedImage  = "http://images.example/feed.jpg"
	feedText   = "Le résumé du flux."

	// pollGap is long enough for any feed to fall due once.
	pollGap = 5*time.Hour + time.Minute
	// patience only bounds a test that is failing: nothing is judged by it.
	patience = 3 * time.Minute
)

// paper is an outlet with one feed, on a site and in a database of its own.
type paper struct {
	*rig.Rig
	site *fakepress.Site
}

func newPaper(t *testing.T, options ...rig.Option) paper {
	t.Helper()
	r := rig.New(t, options...)
	p := paper{Rig: r, site: r.Site()}
	r.Add(slug, p.site.URL("/"), p.site.URL(feedPath))
	return p
}

func stopsImages(config *gate.Config) { config.Conduct.StopsImages = true }

func timeout(d time.Duration) rig.Option {
	return func(config *gate.Config) { config.Conduct.Timeout = d }
}

func interval(d time.Duration) rig.Option {
	return func(config *gate.Config) { config.Conduct.FeedInterval = d }
}

func pagePath(name string) string  { return "/articles/" + name }
func pageImage(name string) string { return "http://images.example/" + name + ".jpg" }
func pageText(name string) string  { return "Le chapeau de " + name + "." }

// page is an article's page, with an image and a description that no other has.
func page(name string, meta map[string]string) http.Handler {
	return fakepress.Page(fakepress.Article{Title: name, Image: pageImage(name), Description: pageText(name), Meta: meta})
}

// openHead is the start of such a page, up to where its head would end.
func openHead(name string) string {
	return `<!doctype html><html><head><meta property="og:image" content="` + pageImage(name) +
		`"><meta property="og:description" content="` + pageText(name) + `">`
}

// bare returns an item with neither image nor description, and puts its page on the site.
func (p paper) bare(name string) fakepress.Item {
	p.site.Handle(pagePath(name), page(name, nil))
	return fakepress.Item{GUID: "id-" + name, Title: name, Link: p.site.URL(pagePath(name))}
}

func (p paper) illustrated(name string) fakepress.Item {
	item := p.bare(name)
	item.Image = feedImage
	return item
}

func (p paper) described(name string) fakepress.Item {
	item := p.bare(name)
	item.Description = feedText
	return item
}

func (p paper) complete(name string) fakepress.Item {
	item := p.described(name)
	item.Image = feedImage
	return item
}

// served returns a bare item whose page is answered by h.
func (p paper) served(name string, h http.Handler) fakepress.Item {
	item := p.bare(name)
	p.site.Handle(pagePath(name), h)
	return item
}

func (p paper) publish(items ...fakepress.Item) {
	p.site.Handle(feedPath, fakepress.Feed("La Gazette", items...))
}

// poll lets the feed fall due, and does all the work that there is.
func (p paper) poll() {
	p.T.Helper()
	p.Advance(pollGap)
	p.Run()
}

// read publishes items, and polls.
func (p paper) read(items ...fakepress.Item) {
	p.T.Helper()
	p.publish(items...)
	p.poll()
}

func (p paper) feed() press.FeedHealth {
	p.T.Helper()
	return p.Card(slug).Feeds[0]
}

func (p paper) visits(name string) int { return p.site.Count(pagePath(name)) }

// lastPoll returns the headers of the latest request for the feed.
func (p paper) lastPoll() (header http.Header) {
	for _, request := range p.site.Requests() {
		if request.Path == feedPath {
			header = request.Header
		}
	}
	return header
}

// shown is what readers see of an article's preview.
type shown struct {
	Image, Description string
	State              press.PreviewState
	Rule               press.Rule
}

// fromPage is a preview that took all that page(name) offers.
func fromPage(name string) shown {
	return shown{Image: pageImage(name), Description: pageText(name), State: press.PreviewDone}
}

func (p paper) wantShown(title string, want shown) {
	p.T.Helper()
	a := p.Article(slug, title)
	if got := (shown{string(a.Image), string(a.Description), a.PreviewState, press.Rule(a.PreviewRule)}); got != want {
		p.T.Errorf("%s shows %+v (%s), want %+v", title, got, a.PreviewDetail, want)
	}
}

func await[T any](t *testing.T, what string, signal <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-signal:
	case <-time.After(patience):
		t.Fatalf("still waiting for %s", what)
	}
	return value
}

// streamed sends the start of an answer, and leaves the rest to then.
func streamed(start string, then http.HandlerFunc) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, start)
		_ = http.NewResponseController(w).Flush()
		then(w, r)
	})
}

func stall(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

func hangUp(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

// during runs a step between a request's arrival and its answer by h.
func during(step func(), h http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		step()
		h.ServeHTTP(w, r)
	})
}

func rss(items string) http.Handler {
	return fakepress.Content("application/rss+xml", `<rss version="2.0"><channel><title>La Gazette</title>`+items+`</channel></rss>`)
}
