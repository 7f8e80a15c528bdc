package pass_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/testkit/expect"
)

func TestR1_KeepsAShortPlainDescriptionAndDownloadsNoImage(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	item := p.complete("pont")
	item.Image, item.Published = p.site.URL("/pont.jpg"), p.Now().Add(-time.Hour).Truncate(time.Second)
	item.Description = strings.Repeat("Le pont rouvre. ", 100)
	p.read(item)

	a := p.Article(slug, "pont")
	expect.Equal(t, "link", string(a.Link), item.Link)
	expect.Equal(t, "image", string(a.Image), item.Image)
	expect.Equal(t, "date", a.PublishedAt.Unix(), item.Published.Unix())
	if n := utf8.RuneCountInString(string(a.Description)); n < 400 || n > 500 {
		t.Errorf("the description has %d characters", n)
	}
	expect.Equal(t, "image downloads", p.site.Count("/pont.jpg"), 0)
}

func TestR1_PollsConditionallyWithTheValidatorsAsReceived(t *testing.T) {
	t.Parallel()
	const date = "Mon, 02 Mar 2026 08:00:00 GMT"
	p := newPaper(t)
	document := rss(`<item><title>pont</title><guid>pont</guid></item>`)
	tagged := func(etag string) http.Handler {
		return fakepress.WithHeader(fakepress.WithHeader(document, "ETag", etag), "Last-Modified", date)
	}
	for _, step := range []struct {
		name       string
		etag, date string // expected in the request
		answer     http.Handler
	}{
		{"first poll", "", "", tagged(`W/"1"`)},
		{"after a 200", `W/"1"`, date, tagged(`unquoted`)},
		{"after a new ETag under the same date", `unquoted`, date, fakepress.Status(http.StatusNotModified)},
		{"after a bare 304", `unquoted`, date, document},
		{"after a 200 with no validator", "", "", document},
	} {
		p.site.Handle(feedPath, step.answer)
		p.poll()
		expect.Equal(t, step.name+": If-None-Match", p.lastPoll().Get("If-None-Match"), step.etag)
		expect.Equal(t, step.name+": If-Modified-Since", p.lastPoll().Get("If-Modified-Since"), step.date)
		expect.Equal(t, step.name+": state", p.feed().State, press.FeedOK)
		expect.Equal(t, step.name+": articles", len(p.Articles(slug)), 1)
	}
	if i := slices.IndexFunc(p.site.Paths(), func(path string) bool { return strings.Contains(path, "?") }); i >= 0 {
		t.Errorf("a parameter was added: %s", p.site.Paths()[i])
	}
}

func TestR1_StaysConditionalAfterALongSilence(t *testing.T) {
	t.Parallel()
	p := newPaper(t, interval(2*press.Day))
	p.read(p.complete("pont"))
	p.Advance(3 * press.Day)
	p.Run()
	expect.Equal(t, "polls", p.site.Count(feedPath), 2)
	expect.Equal(t, "conditional", p.lastPoll().Get("If-None-Match") != "", true)
}

func TestADayOf304sEndsInOneUnconditionalPoll(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	stuck := func(titles string) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if w.Header().Set("ETag", `"stuck"`); r.Header.Get("If-None-Match") != "" {
				w.WriteHeader(http.StatusNotModified)
				return
			}
			rss(titles).ServeHTTP(w, r)
		})
	}
	p.site.Handle(feedPath, stuck(`<item><title>pont</title></item>`))
	p.Run()
	p.site.Handle(feedPath, stuck(`<item><title>port</title></item>`))
	var conditional []bool
	for range 7 {
		p.poll()
		conditional = append(conditional, p.lastPoll().Get("If-None-Match") != "")
	}
	if want := []bool{true, true, true, true, true, false, true}; !slices.Equal(conditional, want) {
		t.Errorf("conditional polls: got %v, want %v", conditional, want)
	}
	expect.Equal(t, "articles", len(p.Articles(slug)), 2)
}

func TestR5_OnlyARecordedRefreshReadsSoonerAndItObeysTheRules(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.read(p.complete("pont"))
	p.publish(p.complete("pont"), p.complete("port"))
	p.Run()
	expect.Equal(t, "polls before the refresh", p.site.Count(feedPath), 1)

	outlet, err := store.Outlet(t.Context(), p.Store, slug)
	p.Must(err)
	for range 3 {
		_, err = p.Editor.Refresh(t.Context(), []press.Outlet{outlet}, press.PartFeeds, "soirée électorale")
		p.Must(err)
	}
	refresh := p.Refresh(slug, press.PartFeeds)
	p.Run()
	expect.Equal(t, "polls after four clicks", p.site.Count(feedPath), 2)
	edits, err := store.Edits(t.Context(), p.Store, slug, 0, 2)
	p.Must(err)
	expect.Equal(t, "author", edits[1].Author, "desk")
	expect.Equal(t, "reason", edits[1].Reason, "soirée électorale")
	expect.Equal(t, "new articles", refresh.Steps[0].NewArticles, 1)

	p.site.Handle(feedPath, fakepress.Status(http.StatusTooManyRequests))
	p.Refresh(slug, press.PartFeeds)
	expect.Equal(t, "a refresh during a pause", p.Refresh(slug, press.PartFeeds).Steps[0].Summary, "not sent: rule P4")
	expect.Equal(t, "polls", p.site.Count(feedPath), 3)
}

func TestAFeedMovesOnlyAfterRepeatedPermanentRedirectsToAFeed(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		code   int
		target http.Handler
		want   string
	}{
		"permanent":        {http.StatusMovedPermanently, rss(""), "/new.xml"},
		"temporary":        {http.StatusFound, rss(""), feedPath},
		"maintenance page": {http.StatusMovedPermanently, fakepress.HTML("<html><body>Travaux"), feedPath},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newPaper(t)
			p.site.Handle(feedPath, fakepress.Redirect(c.code, "/new.xml"))
			p.site.Handle("/new.xml", c.target)
			p.poll()
			p.poll()
			expect.Equal(t, "address after two polls", p.feed().URL, p.site.URL(feedPath))
			p.poll()
			expect.Equal(t, "address after three", p.feed().URL, p.site.URL(c.want))
			p.poll()
			expect.Equal(t, "old address left alone", p.site.Count(feedPath) == 3, c.want != feedPath)
		})
	}
}

func TestAFailingFeedIsNeverGivenUp(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.read(p.complete("pont"))
	healthy := p.feed()
	p.site.Handle(feedPath, fakepress.Status(http.StatusBadGateway))
	for range 6 {
		p.poll()
	}
	failing := p.feed()
	expect.Equal(t, "polls", p.site.Count(feedPath), 7)
	expect.Equal(t, "state", failing.State, press.FeedFailing)
	expect.Mentions(t, "detail", failing.Detail, "502")
	expect.Equal(t, "last success", failing.LastSuccessAt.Unix(), healthy.LastSuccessAt.Unix())
	expect.Equal(t, "last article", failing.LastArticleAt.Unix(), healthy.LastSuccessAt.Unix())
	expect.Equal(t, "last attempt moved", failing.LastAttemptAt.After(healthy.LastAttemptAt.Time), true)

	p.read(p.complete("pont"))
	expect.Equal(t, "state once repaired", p.feed().State, press.FeedOK)
	expect.Equal(t, "detail once repaired", p.feed().Detail, "")
}

func TestARefusedOrGoneFeedIsLeftAlone(t *testing.T) {
	t.Parallel()
	for cause, c := range map[string]struct {
		code  int
		state press.FeedState
	}{
		"403": {http.StatusForbidden, press.FeedRefused},
		"410": {http.StatusGone, press.FeedFailing},
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			p := newPaper(t)
			p.read(p.complete("pont"))
			p.site.Handle(feedPath, fakepress.Status(c.code))
			p.poll()
			p.Advance(23 * time.Hour)
			p.Run()
			expect.Equal(t, "polls", p.site.Count(feedPath), 2)
			expect.Equal(t, "state", p.feed().State, c.state)
			expect.Mentions(t, "detail", p.feed().Detail, cause)
			expect.Equal(t, "articles", len(p.Articles(slug)), 1)
		})
	}
}

func TestTwoPollsThatShareNoItemFlagAGap(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.read(p.complete("un"), p.complete("deux"))
	p.read(p.complete("deux"), p.complete("trois"))
	expect.Equal(t, "no gap while polls overlap", p.feed().GapAt.IsZero(), true)
	p.read(p.complete("huit"), p.complete("neuf"))
	expect.Equal(t, "gap", p.feed().GapAt.Unix(), p.feed().LastSuccessAt.Unix())
}

func TestR1_AFeedThatRedirectsToItsSiblingIsRetired(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.front()
	p.site.Handle(feedPath, fakepress.Redirect(http.StatusMovedPermanently, p.site.URL(frontPath)))
	for range 5 {
		p.poll()
	}
	expect.Equal(t, "polls of the old address", p.site.Count(feedPath), 3)
	expect.Equal(t, "its state", p.feed().State, press.FeedGone)
	expect.Mentions(t, "its detail", p.feed().Detail, frontPath)
}

func TestAFailureBreaksARunOfRedirects(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.site.Handle("/new.xml", rss(""))
	moved := fakepress.Redirect(http.StatusMovedPermanently, p.site.URL("/new.xml"))
	for _, answer := range []http.Handler{moved, moved, http.NotFoundHandler(), moved} {
		p.site.Handle(feedPath, answer)
		p.poll()
	}
	expect.Equal(t, "address", p.feed().URL, p.site.URL(feedPath))
}

func TestA304ToAnUnconditionalRequestIsAFailure(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.site.Handle(feedPath, fakepress.Status(http.StatusNotModified))
	p.poll()
	expect.Equal(t, "state", p.feed().State, press.FeedFailing)
	expect.Mentions(t, "detail", p.feed().Detail, "304")
}
