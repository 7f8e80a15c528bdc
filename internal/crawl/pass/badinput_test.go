package pass_test

import (
	"compress/gzip"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/expect"
	"github.com/kiosque/kiosque/internal/testkit/rig"
)

func pour(w io.Writer) {
	for filler := []byte(strings.Repeat(" ", 64<<10)); ; {
		if _, err := w.Write(filler); err != nil {
			return
		}
	}
}

// stallLimit ends a request that stalls, and leaves the others of the same run time to spare.
const stallLimit = 5 * time.Second

func endless(w http.ResponseWriter, _ *http.Request) { pour(w) }

func bomb(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/html")
	w.Header().Set("Content-Encoding", "gzip")
	compressed, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
	pour(compressed)
}

func TestABadFeedFailsAloneAndLosesNothing(t *testing.T) {
	t.Parallel()
	const start = `<rss version="2.0"><channel><item><title>tronqué</title></item>`
	for name, c := range map[string]struct {
		answer  http.Handler
		cause   string
		timeout time.Duration
	}{
		"HTML page":          {fakepress.HTML("<!doctype html><html><body>Bonjour</body></html>"), "HTML", patience},
		"redirect loop":      {fakepress.Redirect(http.StatusFound, feedPath), "redirect loop", patience},
		"endless body":       {streamed(start, endless), "20 MiB", patience},
		"compression bomb":   {http.HandlerFunc(bomb), "20 MiB", patience},
		"slow body":          {streamed(start, stall), "timeout", stallLimit},
		"dropped connection": {streamed(start, hangUp), "connection closed", patience},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newPaper(t)
			p.read(p.bare("pont"))
			p.Add(slug, p.site.URL("/"), p.site.URL("/une.xml"))
			p.site.Handle("/une.xml", fakepress.Feed("Une", p.complete("port")))
			p.site.Handle(feedPath, c.answer)
			p.Advance(pollGap)
			p.Twin(timeout(c.timeout)).Run()

			expect.Equal(t, "state", p.feed().State, press.FeedFailing)
			expect.Mentions(t, "detail", p.feed().Detail, c.cause)
			expect.Equal(t, "the other feed", p.Card(slug).Feeds[1].State, press.FeedOK)
			expect.Equal(t, "articles", len(p.Articles(slug)), 2)
			p.wantShown("pont", fromPage("pont"))
		})
	}
}

func TestABadItemIsNamedAndSparesTheOthers(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.read(p.bare("pont"))
	p.site.Handle(feedPath, rss("<item><guid>a</guid><title>n\x00ul</title></item>"+
		`<item><guid>b</guid><title>script</title><link>javascript:alert(1)</link></item>`+
		`<item><guid>c</guid><title>`+strings.Repeat("long ", 20<<10)+`</title></item>`+
		`<item><guid>d</guid><title>sain</title></item>`))
	p.poll()

	expect.Equal(t, "state", p.feed().State, press.FeedOK)
	for _, cause := range []string{"NUL", "javascript:", "longer than 500"} {
		expect.Mentions(t, "warnings", press.Text(strings.Join(p.feed().Warnings, "\n")), cause)
	}
	for _, a := range p.Articles(slug) {
		if utf8.RuneCountInString(a.Title) > 500 || strings.HasPrefix(string(a.Link), "javascript") {
			t.Errorf("stored %.40q, linking to %q", a.Title, a.Link)
		}
	}
	p.Article(slug, "nul")
	p.Article(slug, "sain")
	p.wantShown("pont", fromPage("pont"))
}

func TestABadPageFailsAloneAndIsNotVisitedAgain(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		answer  http.Handler
		cause   string
		options []rig.Option
	}{
		"missing":          {answer: http.NotFoundHandler(), cause: "404"},
		"server error":     {answer: fakepress.Status(http.StatusInternalServerError), cause: "500"},
		"not a page":       {answer: fakepress.Content("application/pdf", "%PDF"), cause: "application/pdf"},
		"redirect loop":    {answer: fakepress.Redirect(http.StatusFound, pagePath("pont")), cause: "redirect loop"},
		"compression bomb": {answer: http.HandlerFunc(bomb), cause: "2 MiB"},
		"slow head":        {streamed("<html><head>", stall), "timeout", []rig.Option{timeout(stallLimit)}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newPaper(t, c.options...)
			p.read(p.served("pont", c.answer), p.bare("port"))
			p.poll()

			p.wantShown("pont", shown{State: press.PreviewFailed})
			expect.Mentions(t, "detail", p.Article(slug, "pont").PreviewDetail, c.cause)
			expect.Equal(t, "visits", p.visits("pont"), 1)
			p.wantShown("port", fromPage("port"))
		})
	}
}
