package sitemap_test

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/crawl/sitemap"
	"github.com/kiosque/kiosque/internal/testkit/expect"
)

func FuzzParse(f *testing.F) {
	f.Add([]byte(`<sitemapindex><sitemap><loc>/news.xml</loc><lastmod>9999-12-31T23:00:00-09:00</lastmod></sitemap></sitemapindex>`))
	for _, published := range []string{"2026-05-04T08:00+02:00", "9999-12-31T23:00:00-09:00"} {
		f.Add([]byte(`<?xml version="1.0" encoding="ISO-8859-1"?><urlset><url><loc>https://journal.test/a?b=1&amp;c#d</loc>
			<news:news><news:title>L&apos;&eacute;t&#233; <![CDATA[& co]]></news:title><news:publication_date>` + published + `</news:publication_date></news:news>
			<image:image><image:loc>/a.jpg</image:loc></image:image></url><url><loc>b</loc></url></urlset>`))
	}
	base := &url.URL{Scheme: "https", Host: "journal.test", Path: "/sitemap.xml"}
	f.Fuzz(func(t *testing.T, body []byte) {
		got, err := sitemap.Parse(body, base)
		if err != nil {
			return
		}
		expect.Storable(t, got)
		addresses := slices.Concat(got.Children, got.Others)
		for _, item := range got.News {
			if addresses = append(addresses, item.Link); item.Title == "" {
				t.Errorf("%s has no title", item.Link)
			}
		}
		for _, address := range addresses {
			if !strings.HasPrefix(address, "http://") && !strings.HasPrefix(address, "https://") {
				t.Errorf("%q is no web address", address)
			}
		}
	})
}
