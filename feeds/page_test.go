package feeds_test

import (
	"errors"
	"io"
	"net/http"
	"net/url"
	"reflect"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/feeds"
)

func parseAt(t *testing.T, address, document string) (*feeds.Feed, error) {
	t.Helper()
	parsed, err := url.Parse(address)
	if err != nil {
		t.Fatal(err)
	}
	return feeds.Parse(strings.NewReader(document), parsed, "")
}

func TestAPageSaysWhereItsFeedsAre(t *testing.T) {
	const site = "https://clairon.example"
	for page, want := range map[string]feeds.PageError{
		`<html><meta http-equiv="refresh" content="300"><a href="/flux/">Ici</a>`: {},
		`<!doctype html><META HTTP-EQUIV=Refresh CONTENT="2; URL='../neuf.xml'">`: {RefreshTo: site + "/neuf.xml"},
		`<meta http-equiv="refresh" content="0;url=/flux/">`:                      {},
		`<link rel=alternate type=application/rss+xml href=a title=Une><a href=a>Une</a><a href="/sport/feed/"><b>Sport</b></a>
		<a href="/sitemap.xml">Plan</a><a href="https://lecteur.example/feed/https://clairon.example/a.xml">Lecteur</a>
		<a href="/comments/feed/">Avis</a><a href="/rss/aide.html">Aide</a>`: {
			Feeds: []feeds.Link{{URL: site + "/flux/a", Title: "Une"}, {URL: site + "/sport/feed/", Title: "Sport"}},
		},
	} {
		_, err := parseAt(t, site+"/flux/", page)
		got, ok := errors.AsType[*feeds.PageError](err)
		if !ok || !errors.Is(err, feeds.ErrNotFeed) || !reflect.DeepEqual(*got, want) || !strings.Contains(err.Error(), want.RefreshTo) {
			t.Errorf("%s\ngives %#v, want %+v", page, err, want)
		}
	}
}

func TestNextPage(t *testing.T) {
	const (
		site      = "https://clairon.example"
		wordPress = `<rss><channel><generator>https://wordpress.org/?v=6.8</generator></channel></rss>`
	)
	for _, c := range []struct{ address, document, want string }{
		{"/f", `<feed xmlns="http://www.w3.org/2005/Atom"><link rel="next" href="?p=2"/></feed>`, site + "/f?p=2"},
		{"/f", `<feed xmlns="http://www.w3.org/2005/Atom"><link rel="next" href="/f"/></feed>`, ""},
		{"/f", `<feed><generator uri="https://wordpress.org/">WordPress</generator></feed>`, site + "/f?paged=2"},
		{"/f", `<rss xmlns:a10="http://www.w3.org/2005/Atom"><channel><a10:link rel="next" href="g"/></channel></rss>`, site + "/g"},
		{"/f", `{"version": "https://jsonfeed.org/version/1.1", "next_url": "/g", "items": []}`, site + "/g"},
		{"/?paged=4&feed=rss2", wordPress, site + "/?feed=rss2&paged=5"},
		{"/f", `<rss><channel><generator>SPIP</generator></channel></rss>`, ""},
	} {
		if feed, err := parseAt(t, site+c.address, c.document); err != nil || feed.Next != c.want {
			t.Errorf("%s\ngives %+v, %v; want next %q", c.document, feed, err, c.want)
		}
	}
}

func TestNextPageIsKnownWhenItemsAreSkipped(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<rss><channel><generator>WordPress</generator><item><title>a</title></item></channel></rss>`)
	})
	first, err := feeds.Poll(t.Context(), server.Client(), server.URL+"/feed/", feeds.Validators{})
	if err != nil {
		t.Fatal(err)
	}
	again, err := feeds.Poll(t.Context(), server.Client(), server.URL+"/feed/", feeds.Validators{}, first.Feed.Items[0].Fingerprint)
	if err != nil || !again.Feed.Items[0].Skipped || again.Feed.Next != server.URL+"/feed/?paged=2" {
		t.Errorf("Poll = %+v, %v", again.Feed, err)
	}
}
