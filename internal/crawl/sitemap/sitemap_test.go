package sitemap_test

import (
	"bytes"
	"compress/gzip"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/sitemap"
)

var base = &url.URL{Scheme: "https", Host: "a.test", Path: "/sitemap.xml"}

const news = "\ufeff" + `<?xml version="1.0" encoding="UTF-8"?><?xml-stylesheet href="a.xsl"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:n="http://www.google.com/schemas/sitemap-news/0.9">
<url><image:image><image:loc>/a.jpg</image:loc><image:title>Photo</image:title></image:image>
	<loc> https://a.test/a?x=1&y=2 </loc><lastmod>2026-02-02</lastmod>
	<n:news><n:publication><n:name>La Gazette</n:name></n:publication>
	<n:publication_date>2026-01-02T10:30+01:00</n:publication_date><n:title><![CDATA[L&#039;eau <monte>]]></n:title></n:news></url>
<url><loc>/b</loc><n:news><n:publication_date>2026-07-02 10:00:00</n:publication_date><n:title>Sel & poivre` + "\x0b \xff" + `</n:title></n:news></url>
<url><loc>/c</loc><lastmod>2026-02-02</lastmod><n:news><n:title>Sans date</n:title></n:news></url>
<url><loc>/contact</loc></url>
<url><loc>javascript:void(0)</loc></url><url/>
</urlset>`

func zipped(document string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write([]byte(document)) // a buffer takes everything
	_ = w.Close()
	return out.String()
}

func TestParse(t *testing.T) {
	articles := sitemap.Sitemap{
		News: []crawl.Item{
			{Title: "L'eau <monte>", Link: "https://a.test/a?x=1&y=2", Image: "https://a.test/a.jpg", Published: time.Date(2026, 1, 2, 9, 30, 0, 0, time.UTC)},
			{Title: "Sel & poivre \ufffd", Link: "https://a.test/b", Published: time.Date(2026, 7, 2, 8, 0, 0, 0, time.UTC)},
			{Title: "Sans date", Link: "https://a.test/c"},
		},
		Others: []string{"https://a.test/contact"}, Unusable: 2,
	}
	for name, test := range map[string]struct {
		document string
		want     sitemap.Sitemap
	}{
		"news":    {news, articles},
		"gzipped": {zipped(news), articles},
		"empty":   {"<urlset/>", sitemap.Sitemap{}},
		"Latin-1": {
			"<?xml version='1.0' encoding='ISO-8859-1'?><urlset><url><loc>/a</loc><news><title>\xe9t\xe9</title></news></url></urlset>",
			sitemap.Sitemap{News: []crawl.Item{{Title: "été", Link: "https://a.test/a"}}},
		},
		"index": {
			`<sitemapindex><sitemap><loc>/undated</loc></sitemap><sitemap><loc>/old</loc><lastmod>2020-01-01</lastmod></sitemap>
			<sitemap><loc>/new</loc><lastmod>2026-01-01T00:00:00.5Z</lastmod></sitemap></sitemapindex>`,
			sitemap.Sitemap{IsIndex: true, Children: []string{"https://a.test/new", "https://a.test/old", "https://a.test/undated"}},
		},
	} {
		got, err := sitemap.Parse([]byte(test.document), base)
		if diff := cmp.Diff(test.want, got); err != nil || diff != "" {
			t.Errorf("%s: %v (-want +got):\n%s", name, err, diff)
		}
	}
}

func TestBadDocumentsNameTheirFault(t *testing.T) {
	article := "<url><loc>/a</loc><news><title>A</title></news></url>"
	for name, test := range map[string]struct{ document, want string }{
		"nothing":      {"", "not a sitemap"},
		"a page":       {"<!doctype html><html><p>Introuvable", "not a sitemap"},
		"cut in entry": {news[:len(news)/2], "cut short"},
		"cut between":  {"<urlset>" + article, "cut short"},
		"cut gzip":     {zipped(news)[:100], "gzip"},
		"too large":    {zipped("<urlset>" + strings.Repeat(" ", sitemap.MaxBytes)), "20 MiB"},
		"too many":     {"<urlset>" + strings.Repeat(article, sitemap.MaxNews+1) + "</urlset>", "10000 articles"},
	} {
		if _, err := sitemap.Parse([]byte(test.document), base); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", name, err, test.want)
		}
	}
}

func TestChoices(t *testing.T) {
	for _, test := range []struct {
		choose      func([]string) []string
		given, want string
	}{
		{sitemap.LikelyNews, "/sitemap.xml /newsletters.xml /googlenews.xml /sitemap_actu.xml", "/googlenews.xml /sitemap_actu.xml"},
		{sitemap.LikelyNews, "//news.test/a.xml //news.test/b.xml //news.test/factures.xml", "//news.test/a.xml //news.test/b.xml"},
		{sitemap.LikelyOffers, "/eco/les-abonnements-augmentent /coffres /about /nos-offres", "/nos-offres /eco/les-abonnements-augmentent"},
	} {
		if got := test.choose(strings.Fields(test.given)); !slices.Equal(got, strings.Fields(test.want)) {
			t.Errorf("of %s: got %v", test.given, got)
		}
	}
}
