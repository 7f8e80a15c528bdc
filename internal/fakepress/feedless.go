package fakepress

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"html"
	"net/http"
	"strings"
	"time"
)

//go:embed feedless.json
var feedlessJSON []byte

// Feedless installs on p the demo's outlet that has no feed, but a news sitemap behind its
// robots.txt and an index. It returns the outlet and the address of its subscription offers.
func Feedless(p *Proxy, now time.Time) (outlet Outlet, offersURL string) {
	var given struct {
		Script   script
		Masthead Masthead
		Offers   json.RawMessage
	}
	if err := json.Unmarshal(feedlessJSON, &given); err != nil {
		panic(err) // only a mistake in the embedded file can cause it
	}
	s := given.Script
	s.Masthead = given.Masthead
	site := p.Site(s.Host)
	s.installOwnPages(p)
	site.Handle("/robots.txt", Text("User-agent: *\nDisallow: /compte/\n\nSitemap: "+site.URL("/sitemap.xml")+"\n"))
	site.Handle("/sitemap.xml", SitemapIndex(site.URL("/sitemap-archives.xml"), site.URL("/sitemap-news.xml.gz")))
	site.Handle("/sitemap-news.xml.gz", NewsSitemap(s.installArticles(site, p.URL()+imagesPath, now)...))
	site.Handle("/abonnements", HTML(`<!doctype html><title>Abonnements</title><script type="application/ld+json">`+string(given.Offers)+`</script>`))
	return Outlet{Slug: s.Slug, Name: s.Name, Shows: s.Shows, Masthead: s.Masthead, SiteURL: site.URL("/")}, site.URL("/abonnements")
}

const sitemapNamespace = `xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"`

// SitemapIndex answers with an index of sitemaps.
func SitemapIndex(addresses ...string) http.Handler {
	var entries strings.Builder
	for _, address := range addresses {
		fmt.Fprintf(&entries, "<sitemap><loc>%s</loc></sitemap>\n", html.EscapeString(address))
	}
	return withETag("application/xml", xml.Header+"<sitemapindex "+sitemapNamespace+">\n"+entries.String()+"</sitemapindex>")
}

// NewsSitemap answers with a gzipped news sitemap and its ETag, or with 304 to a client that has it already.
func NewsSitemap(items ...Item) http.Handler {
	var body bytes.Buffer
	w := gzip.NewWriter(&body)
	fmt.Fprint(w, xml.Header, "<urlset ", sitemapNamespace,
		` xmlns:news="http://www.google.com/schemas/sitemap-news/0.9" xmlns:image="http://www.google.com/schemas/sitemap-image/1.1">`)
	for _, item := range items {
		fmt.Fprintf(w, "<url><loc>%s</loc><news:news><news:publication_date>%s</news:publication_date><news:title>%s</news:title></news:news>",
			html.EscapeString(item.Link), item.Published.Format(time.RFC3339), html.EscapeString(item.Title))
		if item.Image != "" {
			fmt.Fprintf(w, "<image:image><image:loc>%s</image:loc></image:image>", html.EscapeString(item.Image))
		}
		fmt.Fprintln(w, "</url>")
	}
	fmt.Fprint(w, "</urlset>")
	_ = w.Close() // a buffer takes everything
	return withETag("application/gzip", body.String())
}
