package web

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/testkit/rig"
	"github.com/kiosque/kiosque/internal/text"
	"github.com/kiosque/kiosque/internal/web/page/pagetest"
)

func wantStory(t *testing.T, list pagetest.Document, path string) {
	t.Helper()
	if !slices.ContainsFunc(links(list), func(link string) bool { return strings.HasPrefix(link, path+"?lead=") }) {
		t.Errorf("no headline leads to %s among %q", path, links(list))
	}
}

func TestStoriesAndSubjectsPageBackByDayInParis(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	at := func(day, hour int) time.Time { return time.Date(2040, time.May, day, hour, 30, 0, 0, press.Paris) }
	r.Advance(time.Until(at(22, 9)))
	for _, slug := range []string{"phare", "vigie"} {
		site := r.Site()
		site.Handle("/rss.xml", fakepress.Feed(slug,
			fakepress.Item{GUID: "1", Title: "Crue de l’Aurette : l’eau monte", Published: at(19, 23)},
			fakepress.Item{GUID: "2", Title: "Crue de l’Aurette : les digues cèdent", Published: at(22, 0)},
		))
		r.Add(slug, site.URL("/"), site.URL("/rss.xml"))
	}
	r.Run()
	for _, statement := range []string{
		`TRUNCATE story_articles, subject_articles, article_copies`,
		`INSERT INTO subject_articles (article_id, subject_id) SELECT id, 900 FROM articles`,
		`INSERT INTO story_articles (article_id, story_id) SELECT id, CASE WHEN title LIKE '%monte' THEN 901 ELSE 902 END FROM articles`,
	} {
		r.Must(pg.Exec(t.Context(), r.Store, statement, nil))
	}
	pages := pagesOf(r)

	wantLinks(t, pagetest.Get(t, pages, "/").ByID("stories"), "/subjects/900", "/stories/902", "/stories")
	for _, list := range []string{"stories", "subjects"} {
		today := pagetest.Get(t, pages, fmt.Sprint("/", list))
		wantText(t, today.ByID(list), "les digues cèdent")
		wantNoText(t, today.ByID(list), "l’eau monte")
		wantLinks(t, today, "/subjects/900", "?day=2040-05-19")
		wantStory(t, today, "/stories/902")

		earlier := pagetest.Get(t, pages, fmt.Sprint("/", list, "?day=2040-05-19"))
		wantNoText(t, earlier.ByID(list), "les digues cèdent")
		wantLinks(t, earlier, "?day=2040-05-22")
		wantStory(t, earlier, "/stories/901")
		wantText(t, pagetest.Get(t, pages, fmt.Sprint("/", list, "?day=2040-05-20&lang=en")), "We have found no")
	}

	r.Must(pg.Exec(t.Context(), r.Store, `INSERT INTO story_choices (story_id, hidden) VALUES (902, true)`, nil))
	for _, path := range []string{"/", "/stories", "/subjects", "/search", sitemapPath} {
		if body := answer(t, pages, path).Body.String(); strings.Contains(body, "/stories/902") {
			t.Errorf("%s leads to the hidden story", path)
		}
	}
	if sitemap := answer(t, pages, sitemapPath).Body.String(); !strings.Contains(sitemap, "/subjects/900<") {
		t.Errorf("the subject is not in %s", sitemap)
	}
}

func TestABorrowedNameIsCreditedAndNeverAHiddenStorys(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	for slug, titles := range map[string][]string{"phare": {"Il pleut", "On écope"}, "vigie": {"Tout déborde"}} {
		site := r.Site()
		site.Handle("/rss.xml", fakepress.Feed(slug, pg.Column(titles, func(title string) fakepress.Item {
			return fakepress.Item{Title: title, Link: site.URL("/" + text.Slug(title)), Published: r.Now()}
		})...))
		r.Add(slug, site.URL("/"), site.URL("/rss.xml"))
	}
	r.Run()
	for _, statement := range []string{
		`TRUNCATE story_articles, subject_articles, article_copies`,
		`INSERT INTO subject_articles (article_id, subject_id) SELECT id, 900 FROM articles`,
		`INSERT INTO story_articles (article_id, story_id) SELECT id, 901 FROM articles WHERE title <> 'Il pleut'`,
		`INSERT INTO story_choices (story_id, hidden) VALUES (901, true)`,
	} {
		r.Must(pg.Exec(t.Context(), r.Store, statement, nil))
	}
	pages := pagesOf(r)
	for _, heading := range []pagetest.Document{
		pagetest.Get(t, pages, "/subjects?lang=en").ByID("subjects"), pagetest.Get(t, pages, "/subjects/900?lang=en").All("header")[1],
	} {
		wantText(t, heading, "Il pleut", "This headline is borrowed from phare.")
		wantLinks(t, heading, string(r.Article("phare", "Il pleut").Link))
	}
}
