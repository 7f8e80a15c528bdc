package web

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/newsdb"
	"github.com/kiosque/kiosque/internal/testkit/rig"
	"github.com/kiosque/kiosque/internal/web/page/pagetest"
)

const bridge = "Le pont de Valmore rouvrira lundi après dix-huit mois de travaux"

func storyPath(r *rig.Rig, slug, title string) string {
	id := r.Article(slug, title).StoryID
	if id == nil {
		r.T.Fatalf("%q is in no story", title)
	}
	return fmt.Sprint("/stories/", *id)
}

func TestStories(t *testing.T) {
	t.Parallel()
	r := newsstand(t)
	pages, path := pagesOf(r), storyPath(r, "courrier-du-levant", bridge)
	story, err := newsdb.Story(t.Context(), r.Store, *r.Article("courrier-du-levant", bridge).StoryID)
	r.Must(err)

	t.Run("the front page leads to each, and credits its headline", func(t *testing.T) {
		teasers := pagetest.Get(t, pages, "/?lang=en").ByID("stories").All("article")
		i := slices.IndexFunc(teasers, func(teaser pagetest.Document) bool { return slices.Contains(links(teaser), path) })
		if i < 0 {
			t.Fatalf("none of %d stories leads to %s", len(teasers), path)
		}
		wantText(t, teasers[i], story.Title, fmt.Sprint(story.OutletCount, " outlets"))
		wantLinks(t, teasers[i], string(story.Lead.Link), "/media/"+story.Lead.Media)
		if got, want := len(teasers[i].All("li")), min(3, story.OutletCount-1); got != want {
			t.Errorf("%d other headlines, want %d", got, want)
		}
	})
	t.Run("a headline leads to a page that bears it", func(t *testing.T) {
		for _, list := range []string{"/", "/stories"} {
			for _, heading := range pagetest.Get(t, pages, list).ByID("stories").All("h2") {
				wantText(t, pagetest.Get(t, pages, links(heading)[0]).All("h1")[0], heading.Text())
			}
		}
		for _, article := range story.Articles {
			led := pagetest.Get(t, pages, fmt.Sprint(path, "?lead=", article.ID))
			wantText(t, led.All("h1")[0], strings.Join(strings.Fields(article.Title), " "))
			wantLinks(t, led.All("header")[1], string(article.Link))
			if canonical := attributeOf(led, "link", "rel", "canonical", "href"); !strings.HasSuffix(canonical, path) {
				t.Errorf("the canonical address is %s", canonical)
			}
		}
		stranger := r.Article("courrier-du-levant", "Les Verreries d’Orsanne reprises par leurs salariés")
		wantText(t, pagetest.Get(t, pages, fmt.Sprint(path, "?lead=", stranger.ID)).All("h1")[0], story.Title)
	})
	t.Run("a story sets the headlines side by side", func(t *testing.T) {
		rows := pagetest.Get(t, pages, path+"?lang=en").ByID("articles")
		if len(rows.All("article")) != story.OutletCount {
			t.Fatalf("%d rows for %d outlets", len(rows.All("article")), story.OutletCount)
		}
		for _, article := range story.Articles {
			wantText(t, rows, strings.Join(strings.Fields(article.Title), " "), article.MediaName)
			wantLinks(t, rows, string(article.Link))
		}
		wantText(t, rows, "Controlled by Groupe Tramontel")
	})
	t.Run("a merged story redirects", func(t *testing.T) {
		other := r.Article("courrier-du-levant", "Les Verreries d’Orsanne reprises par leurs salariés").StoryID
		r.Must(r.Editor.MergeStories(t.Context(), story.ID, *other, ""))
		got := answer(t, pages, path+"?lead=1").Header()
		if got.Get("Location") != fmt.Sprint("/stories/", *other, "?lead=1") || got.Get("Cache-Control") != "no-cache" {
			t.Errorf("%s answers with %v", path, got)
		}
	})
	t.Run("yesterday's stories leave the front page", func(t *testing.T) {
		r.Advance(press.Day)
		front := pagetest.Get(t, pages, "/?lang=en")
		wantText(t, front.ByID("stories"), "no event")
		if got := len(front.ByID("latest").All("li")); got != frontArticles {
			t.Errorf("%d latest articles", got)
		}
	})
}

func TestSearch(t *testing.T) {
	t.Parallel()
	r := newsstand(t)
	pages := pagesOf(r)
	found := pagetest.Get(t, pages, "/search?q=PONTS+valmore")
	wantText(t, found.ByID("articles"), bridge, "Le Courrier du Levant")
	wantNoText(t, found.ByID("articles"), "Verreries")
	wantLinks(t, found, storyPath(r, "courrier-du-levant", bridge))
	wantLinks(t, pagetest.Get(t, pages, "/search?q=trois+vallees").ByID("outlets"), "/media/echo-des-trois-vallees")
	wantText(t, pagetest.Get(t, pages, "/search?q=ornithorynque"), "Aucun article ne correspond à « ornithorynque »")
	if got := pagetest.Get(t, pages, "/search?q=pont&media=courrier-du-levant").All("article"); len(got) != 1 {
		t.Errorf("%d articles within one outlet", len(got))
	}

	wantText(t, pagetest.Get(t, pages, "/media?q=levant").ByID("outlets"), "Levant Presse", "Groupe Tramontel (72 %)")
	owned := links(pagetest.Get(t, pages, "/media?owner=tramontel").ByID("outlets"))
	const group = "/owners/groupe-tramontel"
	if want := []string{"/media/courrier-du-levant", group, "/media/echo-des-trois-vallees", group}; !slices.Equal(owned, want) {
		t.Errorf("Tramontel owns %q, want %q", owned, want)
	}
}

func TestListsArePagedWithoutLossOrRepeat(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	site, instant := r.Site(), r.Now().Add(-time.Hour) // one date for all, the hard case for a cursor
	var items []fakepress.Item
	for n := range 2*articlesPerPage + 1 {
		items = append(items, fakepress.Item{Title: fmt.Sprint("Marée ", n), Link: site.URL(fmt.Sprint("/", n)), Description: "Haute.", Image: site.URL("/i.jpg"), Published: instant})
	}
	site.Handle("/rss.xml", fakepress.Feed("Le Phare", append(items, fakepress.Item{Title: "Autre chose"})...))
	r.Add("phare", site.URL("/"), site.URL("/rss.xml"))
	r.Run()
	for n := range outletsPerPage {
		r.Add(fmt.Sprint("titre-", n), site.URL(fmt.Sprintf("/titre-%d/", n)))
	}
	pages := pagesOf(r)
	for _, list := range []struct {
		path, query, id, tag string
		want                 int
	}{
		{"/search", "?q=maree", "articles", "h2", len(items)},
		{"/media", "", "outlets", "a", outletsPerPage + 1},
	} {
		var seen []string
		for query, more := list.query, true; more; {
			document := pagetest.Get(t, pages, list.path+query)
			for _, entry := range document.ByID(list.id).All(list.tag) {
				seen = append(seen, entry.Text())
			}
			more = false
			for _, link := range document.All("a") {
				if link.Attribute("rel") == "next" {
					query, more = link.Attribute("href"), true
				}
			}
		}
		if distinct := slices.Compact(slices.Sorted(slices.Values(seen))); len(seen) != list.want || len(distinct) != list.want {
			t.Errorf("%s: %d entries, %d distinct, want %d", list.path, len(seen), len(distinct), list.want)
		}
	}
}

func TestEmptyPagesAndBadAddresses(t *testing.T) {
	t.Parallel()
	pages := pagesOf(rig.New(t))
	for target, want := range map[string]string{"/": "No article has come in", "/media": "No outlet has been added", "/search": "No articles"} {
		wantText(t, pagetest.Get(t, pages, target+"?lang=en"), want)
	}
	for status, targets := range map[int][]string{
		http.StatusNotFound: {"/nowhere", "/media/nobody", "/stories/1", "/stories/one", "/stories/99999999999999999999", "/search?media=nobody"},
		http.StatusBadRequest: {
			"/media/%00", "/media?owner=%ff", "/media?after=%00", "/search?q=%00", "/search?q=" + strings.Repeat("a", maxParameter+1),
			"/stories?day=hier", "/subjects?day=2040-02-30", "/search?after=soon", "/search?after=9000000000000000000.1",
		},
		http.StatusOK: {"/search?q=%27%22%3F%5C+%26%7C!(", "/media?q=%25_%5C&owner=%3F"},
	} {
		for _, target := range targets {
			if got := answer(t, pages, target).Code; got != status {
				t.Errorf("%.40s: status %d, want %d", target, got, status)
			}
		}
	}
}

func TestOutputIsCountedByDayInParis(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	at := func(day, hour, minute int) time.Time {
		return time.Date(2040, time.March, day, hour, minute, 0, 0, press.Paris)
	}
	r.Advance(time.Until(at(24, 12, 0)))
	site := r.Site()
	r.Add("phare", site.URL("/"), site.URL("/rss.xml"))
	var items []fakepress.Item
	for n, published := range []time.Time{at(24, 23, 59), at(25, 0, 0), at(25, 23, 30), at(26, 0, 30)} { // the 25th has 23 hours
		items = append(items, fakepress.Item{GUID: fmt.Sprint(n), Title: fmt.Sprint("Marée ", n), Published: published})
	}
	site.Handle("/rss.xml", fakepress.Feed("Le Phare", items...))
	r.Advance(at(26, 9, 0).Sub(r.Now()))
	r.Run()

	got, err := newsdb.Output(t.Context(), r.Store, r.Card("phare").ID, 4)
	r.Must(err)
	day := func(day, articles int, partial bool) newsdb.DayOutput {
		return newsdb.DayOutput{Day: press.Time{Time: at(day, 0, 0).UTC()}, Articles: articles, Partial: partial}
	}
	if want := []newsdb.DayOutput{day(23, 0, true), day(24, 1, true), day(25, 2, false), day(26, 1, false)}; !slices.Equal(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
	chart := pagetest.Get(t, pagesOf(r), "/media/phare?lang=en").ByID("chart")
	wantText(t, chart, "25 March 2040: 2 articles", "Peak: 2 articles", "4 articles seen in 30 days", "incomplete")
	if bars := chart.All("rect"); bars[len(bars)-1].Attribute("height") != "50.0" {
		t.Errorf("today's bar is not half the peak's: %v", bars[len(bars)-1].Attr)
	}
}
