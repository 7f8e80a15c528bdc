package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/api"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/realfiles"
)

// corpusCase is a line of the corpus's expected values.
type corpusCase struct {
	File        string
	ContentType string `json:"content_type"`
	Count       int
	Image       string
	body        string
}

func corpusCases(t *testing.T, set string) []corpusCase {
	t.Helper()
	corpus := realfiles.Root(t)
	read := func(name string) string {
		content, err := os.ReadFile(filepath.Join(corpus, set, name))
		if err != nil {
			t.Fatal(err)
		}
		return string(content)
	}
	var cases []corpusCase
	for line := range strings.Lines(read("expected.jsonl")) {
		c := decode[corpusCase](t, line)
		c.body = read(c.File)
		cases = append(cases, c)
	}
	return cases
}

// The feeds' links name real hosts. The proxy answers for those itself, and forwards nothing.
func TestTheCorpusGoesThroughImportAndRunAndOutOfTheAPI(t *testing.T) {
	t.Parallel()
	feeds, pages := corpusCases(t, "feeds"), corpusCases(t, "pages")
	s := newShell(t)
	list := "slug,feed\n"
	var sites []*fakepress.Site
	for i, feed := range feeds {
		site := s.proxy.Site(fmt.Sprintf("feed%d.test", i))
		site.Handle("/rss", fakepress.Content("application/xml", feed.body))
		list, sites = list+fmt.Sprintf("feed%d,%s\n", i, site.URL("/rss")), append(sites, site)
	}
	for i, page := range pages {
		site := s.proxy.Site(fmt.Sprintf("page%d.test", i))
		site.Handle("/rss", fakepress.Feed(page.File, fakepress.Item{Title: page.File, Link: site.URL("/article")}))
		site.Handle("/article", fakepress.Content(page.ContentType, page.body))
		list, sites = list+fmt.Sprintf("page%d,%s\n", i, site.URL("/rss")), append(sites, site)
	}
	requests := func() (n int) {
		for _, site := range sites {
			n += len(site.Requests())
		}
		return n
	}

	s.run("import", s.file("corpus.csv", list))
	s.run("run")
	sent := requests()
	if s.run("run"); requests() != sent {
		t.Errorf("a second run sent %d requests", requests()-sent)
	}

	byMedia := allArticles(t, s.start("serve").url())
	var listed, served, previewed int
	for i, feed := range feeds {
		listed, served = listed+feed.Count, served+len(byMedia[fmt.Sprintf("feed%d", i)])
		if feed.Count > 0 && len(byMedia[fmt.Sprintf("feed%d", i)]) == 0 {
			t.Errorf("%s gave no article", feed.File)
		}
	}
	for i, page := range pages {
		articles := byMedia[fmt.Sprintf("page%d", i)]
		if len(articles) != 1 || (articles[0].Image != "") != (page.Image != "") {
			t.Errorf("%s gave %+v, want the image %q", page.File, articles, page.Image)
		} else if articles[0].Image != "" {
			previewed++
		}
	}
	t.Logf("%d articles of %d items in %d feeds; %d images from %d pages", served, listed, len(feeds), previewed, len(pages))
	// Feeds repeat a few items, and a few items have nothing to show.
	if served < listed*97/100 {
		t.Errorf("%d articles served of %d items", served, listed)
	}
}

func allArticles(t *testing.T, url string) map[string][]press.Article {
	t.Helper()
	byMedia := map[string][]press.Article{}
	for cursor := ""; ; {
		page := decode[api.List[press.Article]](t, get(t, url+"/v1/articles?limit=1000&cursor="+cursor))
		for _, article := range page.Items {
			byMedia[article.Media] = append(byMedia[article.Media], article)
		}
		if cursor = string(page.NextCursor); cursor == "" {
			return byMedia
		}
	}
}
