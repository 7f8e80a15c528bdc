package web

import (
	"encoding/xml"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/rig"
	"github.com/kiosque/kiosque/internal/web/page/pagetest"
)

// addPaper adds an outlet whose feed has some articles, all in one folder and of one instant.
func addPaper(r *rig.Rig, slug, folder string, articles int, published time.Time) *fakepress.Site {
	site := r.Site()
	var items []fakepress.Item
	for n := range articles {
		items = append(items, fakepress.Item{
			Title: fmt.Sprint("Marée ", slug, " ", n), Link: site.URL(fmt.Sprint("/", folder, "/", n)),
			Description: "Haute.", Image: site.URL("/i.jpg"), Published: published,
		})
	}
	site.Handle("/rss.xml", fakepress.Feed(slug, items...))
	r.Add(slug, site.URL("/"), site.URL("/rss.xml"))
	return site
}

// attributeOf returns an attribute of the first element of a kind that has key=value, or "".
func attributeOf(document pagetest.Document, tag, key, value, attribute string) string {
	for _, element := range document.All(tag) {
		if element.Attribute(key) == value {
			return element.Attribute(attribute)
		}
	}
	return ""
}

func TestSearchFiltersCountsAndLeadsBack(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	addPaper(r, "phare", "sport", 60, time.Date(2025, time.March, 3, 23, 30, 0, 0, press.Paris))
	addPaper(r, "vigie", "culture", 2, time.Date(2025, time.March, 4, 0, 30, 0, 0, press.Paris))
	r.Run()
	pages := pagesOf(r)
	for query, want := range map[string]string{
		"": "62 articles", "media=vigie": "2 articles", "section=sport": "60 articles",
		"to=2025-03-03": "60 articles", "from=2025-03-04&to=2025-03-04": "2 articles", "owner=personne": "",
	} {
		got, _, _ := strings.Cut(pagetest.Get(t, pages, "/search?"+query).ByID("count").Text(), " (")
		if got != want {
			t.Errorf("%q counts %q, want %q", query, got, want)
		}
	}
	for _, query := range []string{"section=potins", "from=hier", "to=0000-01-01"} {
		if code := answer(t, pages, "/search?"+query).Code; code != http.StatusBadRequest {
			t.Errorf("%q answers %d", query, code)
		}
	}

	shown := pagetest.Get(t, pages, "/search?q=haute&section=sport")
	wantLinks(t, shown.ByID("filters"), "/search?q=haute")
	for range 2 {
		next := pagetest.Get(t, pages, "/search"+attributeOf(shown, "a", "rel", "next", "href"))
		back := pagetest.Get(t, pages, attributeOf(next, "a", "rel", "prev", "href"))
		if !slices.Equal(links(back.ByID("articles")), links(shown.ByID("articles"))) {
			t.Errorf("the way back shows: %s", back.ByID("articles").Text())
		}
		shown = next
	}
}

func TestAMergedOutletsSlugLeadsToTheOther(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	addPaper(r, "phare", "sport", 1, r.Now())
	addPaper(r, "vigie", "sport", 1, r.Now())
	r.Must(r.Editor.Merge(t.Context(), "vigie", "phare", "Un seul journal"))
	for from, to := range map[string]string{"/media/vigie?lang=en": "/media/phare?lang=en", "/search?media=vigie&q=a": "/search?media=phare&q=a"} {
		if got := answer(t, pagesOf(r), from).Header().Get("Location"); got != to {
			t.Errorf("%s leads to %q, want %s", from, got, to)
		}
	}
}

func TestPagesPassAReservationOn(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	addPaper(r, "vigie", "culture", 1, r.Now())
	addPaper(r, "phare", "sport", 1, r.Now()).
		Handle("/.well-known/tdmrep.json", fakepress.JSON(`[{"location": "/", "tdm-reservation": 1}]`))
	r.Run()
	pages := pagesOf(r)
	for target, want := range map[string]string{
		"/": "1", "/search": "1", "/media/phare": "1", "/media/vigie": "", "/search?media=vigie": "", "/sources": "",
	} {
		header := answer(t, pages, target).Header().Get(press.ReservationHeader)
		tag := attributeOf(pagetest.Get(t, pages, target), "meta", "name", "tdm-reservation", "content")
		if header != want || tag != want {
			t.Errorf("%s has the header %q and the tag %q, want %q", target, header, tag, want)
		}
	}
}

func TestTheSiteIsTheOperators(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	addPaper(r, "phare", "sport", 1, r.Now())
	pages := pagesOf(r, func(c *Config) { c.SiteName, c.Conduct.PublicURL = "Revue & Cie", "https://revue.test/" })
	card := pagetest.Get(t, pages, "/media/phare?lang=en&utm_source=x")
	wantText(t, card.All("title")[0], "Revue & Cie")
	wantText(t, card.All("header")[0], "Revue & Cie")
	const address = "https://revue.test/media/phare"
	if got := attributeOf(card, "link", "rel", "canonical", "href"); got != address {
		t.Errorf("the canonical address is %q", got)
	}
	if got := attributeOf(card, "meta", "property", "og:description", "content"); !strings.Contains(got, "its owners") {
		t.Errorf("og:description is %q", got)
	}
	if robots := answer(t, pages, "/robots.txt").Body.String(); !strings.Contains(robots, "Sitemap: https://revue.test/sitemap.xml\n") {
		t.Errorf("robots.txt is %q", robots)
	}
	var listed urlSet
	r.Must(xml.Unmarshal(answer(t, pages, sitemapPath).Body.Bytes(), &listed))
	if !slices.Contains(listed.URLs, sitemapURL{address}) {
		t.Errorf("the sitemap lists %v", listed.URLs)
	}
}

func TestFailingFeedsAreShown(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	addPaper(r, "vigie", "sport", 1, r.Now())
	site := addPaper(r, "phare", "sport", 1, r.Now())
	r.Run()
	site.Handle("/rss.xml", fakepress.Status(http.StatusNotFound))
	r.Refresh("phare", press.PartFeeds)
	pages := pagesOf(r)
	wantText(t, pagetest.Get(t, pages, "/sources").ByID("feeds"), "1 sur 2 en échec")
	wantText(t, pagetest.Get(t, pages, "/media/phare").ByID("failing-feeds"), "n’arrivons pas à lire le flux", "Dernière lecture réussie")
	wantNoText(t, pagetest.Get(t, pages, "/media/vigie"), "en échec", "n’arrivons")
}

func TestAShareIsRoundedButNeverToNoneHalfOrAll(t *testing.T) {
	for share, want := range map[float64]float64{19.575: 19.6, 50: 50, 50.014: 50.01, 99.999: 99.999, 0.04: 0.04, 100: 100} {
		if got := roundShare(share); got != want {
			t.Errorf("%v is shown as %v, want %v", share, got, want)
		}
	}
}
