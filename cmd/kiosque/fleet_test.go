package main

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
)

// noTimeout keeps a slow machine from turning an answer into a timeout.
const noTimeout = "KIOSQUE_TIMEOUT=10m"

// daily is a site whose feed lists bare articles, so that each one needs its visit.
type daily struct {
	*fakepress.Site
	slug  string
	items []fakepress.Item
}

func newDaily(s *shell, slug string) *daily {
	return &daily{Site: s.proxy.Site("www." + slug + ".test"), slug: slug}
}

func newDailies(s *shell, name string, count int) []*daily {
	dailies := make([]*daily, count)
	for i := range dailies {
		dailies[i] = newDaily(s, fmt.Sprint(name, i))
	}
	return dailies
}

// importDailies adds outlets with one command, which sends no request.
func importDailies(s *shell, dailies ...*daily) {
	s.t.Helper()
	rows := []string{"name,site,feed"}
	for _, d := range dailies {
		rows = append(rows, d.slug+","+d.URL("/")+","+d.URL("/feed"))
	}
	s.run("import", s.file("dailies.csv", strings.Join(rows, "\n")))
}

// list adds an article to the feed.
func (d *daily) list(path string, page http.Handler) {
	d.Handle(path, page)
	d.items = append(d.items, fakepress.Item{Title: "Titre de " + path, Link: d.URL(path)})
	d.Handle("/feed", fakepress.Feed(d.slug, d.items...))
}

func (d *daily) page(path string) http.Handler {
	return fakepress.Page(fakepress.Article{Description: "Résumé de " + path, Image: d.URL(path + ".jpg")})
}

// publish lists articles whose pages take a moment, which gives an overlap the room to show.
func (d *daily) publish(count int) {
	for range count {
		path := fmt.Sprint("/article/", len(d.items))
		page := d.page(path)
		d.list(path, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			time.Sleep(20 * time.Millisecond)
			page.ServeHTTP(w, r)
		}))
	}
}

// settled waits until the articles that the feed lists are stored and none awaits its visit.
func (d *daily) settled(s *shell) (articles []press.Article) {
	s.t.Helper()
	eventually(s.t, d.slug+" has all its articles and previews", func() bool {
		articles = runJSON[[]press.Article](s, "articles", d.slug)
		pending := slices.ContainsFunc(articles, func(a press.Article) bool { return a.PreviewState == press.PreviewPending })
		return len(articles) >= len(d.items) && !pending
	})
	return articles
}

// wantEachOnce checks that no article was lost or doubled.
func (d *daily) wantEachOnce(t *testing.T, articles []press.Article) {
	t.Helper()
	var got, want []string
	for _, article := range articles {
		got = append(got, string(article.Link))
	}
	for _, item := range d.items {
		want = append(want, item.Link)
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		t.Errorf("%s has the articles %v, want %v", d.slug, got, want)
	}
}

// wantConduct checks rules P1 and R2 against what the site saw.
func (d *daily) wantConduct(t *testing.T, spacing time.Duration) {
	t.Helper()
	requests, visited := d.Requests(), map[string]bool{}
	for i, request := range requests {
		if visited[request.Path] && strings.HasPrefix(request.Path, "/article/") {
			t.Errorf("%s: %s was visited twice", d.slug, request.Path)
		}
		visited[request.Path] = true
		if i == 0 {
			continue
		}
		if before := requests[i-1]; before.End.IsZero() {
			t.Errorf("%s: %s began while %s was under way", d.slug, request.Path, before.Path)
		} else if gap := request.Start.Sub(before.End); gap < spacing {
			t.Errorf("%s: %s began %s after the end of %s, want at least %s", d.slug, request.Path, gap, before.Path, spacing)
		}
	}
}

// held answers only once it is released, or the test ends.
type held struct {
	t        *testing.T
	answer   http.Handler
	arrival  sync.Once
	arrived  chan struct{}
	released chan struct{}
}

func holdBack(t *testing.T, answer http.Handler) *held {
	return &held{t: t, answer: answer, arrived: make(chan struct{}), released: make(chan struct{})}
}

func (h *held) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.arrival.Do(func() { close(h.arrived) })
	select {
	case <-h.released:
	case <-h.t.Context().Done():
	case <-r.Context().Done():
	}
	h.answer.ServeHTTP(w, r)
}

func (h *held) awaitRequest() {
	h.t.Helper()
	select {
	case <-h.arrived:
	case <-time.After(3 * time.Minute):
		h.t.Fatal("gave up waiting for the request to hold")
	}
}

func (h *held) release() { close(h.released) }

func (p *process) awaitLog(text string) {
	p.t.Helper()
	eventually(p.t, "the log says "+text, func() bool { return strings.Contains(p.stderr.String(), text) })
}

func TestThreeWorkersAndManualRefreshesKeepThePaceAndVisitOnce(t *testing.T) {
	t.Parallel()
	const spacing = 50 * time.Millisecond
	s := newShell(t).with(noTimeout, "KIOSQUE_SPACING="+spacing.String(), "KIOSQUE_FEED_INTERVAL=2s")
	dailies := newDailies(s, "quotidien", 4)
	// Redirects lead each site's pass onto the next site, which another process may be working.
	crossLink := func(round int) {
		for i, d := range dailies {
			next := dailies[(i+1)%len(dailies)]
			next.publish(3)
			for n, item := range next.items[len(next.items)-3:] {
				d.list(fmt.Sprintf("/article/reprise-%d-%d", round, n), fakepress.Redirect(http.StatusFound, item.Link))
			}
		}
	}
	crossLink(0)
	importDailies(s, dailies...)
	var workers []*process
	for range 3 {
		workers = append(workers, s.with("KIOSQUE_CONCURRENCY=1", "KIOSQUE_LOG_LEVEL=debug").start("worker"))
	}
	for _, worker := range workers {
		worker.awaitLog(`"media":"quotidien`)
	}
	for round := 1; round <= 2; round++ {
		crossLink(round)
		for _, refresh := range []*process{s.start("refresh", "--all"), s.start("refresh", dailies[0].slug, dailies[1].slug)} {
			if status := refresh.wait(); status != 0 {
				t.Fatalf("refresh: exit %d\n%s", status, refresh.stderr.String())
			}
		}
	}

	for _, d := range dailies {
		d.wantEachOnce(t, d.settled(s))
	}
	for _, d := range dailies {
		d.wantConduct(t, spacing)
		for _, item := range d.items {
			if d.Count(strings.TrimPrefix(item.Link, d.URL(""))) == 0 {
				t.Errorf("%s was never visited", item.Link)
			}
		}
	}
}

func TestAHundredSitesThatHangDoNotHoldUpTheOthers(t *testing.T) {
	t.Parallel()
	s := newShell(t).with(noTimeout)
	hanging := newDailies(s, "muet", 100)
	var holds []*held
	for _, d := range hanging {
		hold := holdBack(t, http.NotFoundHandler())
		d.Handle("/robots.txt", hold)
		holds = append(holds, hold)
	}
	importDailies(s, hanging...)
	s.start("worker")
	for _, hold := range holds {
		hold.awaitRequest()
	}

	healthy := newDaily(s, "vif")
	healthy.publish(3)
	importDailies(s, healthy)
	healthy.wantEachOnce(t, healthy.settled(s))
	for _, d := range hanging {
		if requests := d.Requests(); len(requests) != 1 || !requests[0].End.IsZero() {
			t.Errorf("%s was no longer hanging when the healthy site was done: %v", d.slug, d.Paths())
		}
	}
}

func TestAnExclusionInMidPassStopsTheVeryNextRequest(t *testing.T) {
	t.Parallel()
	for next, answer := range map[string]http.Handler{
		"another article": fakepress.Page(fakepress.Article{Description: "Lundi."}),
		"a redirect":      fakepress.Redirect(http.StatusFound, "/article/suite"),
	} {
		t.Run(next, func(t *testing.T) {
			t.Parallel()
			s := newShell(t).with(noTimeout)
			d, hold := newDaily(s, "gazette"), holdBack(t, answer)
			for n := range 3 {
				d.list(fmt.Sprint("/article/", n), hold)
			}
			importDailies(s, d)
			run := s.start("run")
			hold.awaitRequest()
			s.run("exclude", "gazette.test")
			sent := len(d.Requests())
			hold.release()

			if status := run.wait(); status != 0 {
				t.Fatalf("exit %d\n%s", status, run.stderr.String())
			}
			wantText(t, run.stdout.String(), "rule X2")
			if after := d.Paths()[sent:]; len(after) > 0 {
				t.Errorf("%v was sent after the exclusion", after)
			}
		})
	}
}
