package feeds_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kiosque/kiosque/feeds"
)

func discover(t *testing.T, page string) feeds.Site {
	t.Helper()
	site, err := feeds.Discover(strings.NewReader(page), feedAddress, "text/html; charset=utf-8")
	if err != nil {
		t.Fatal(err)
	}
	return site
}

func TestDiscoverFeeds(t *testing.T) {
	got := discover(t, `<LINK REL="Alternate" TYPE="application/rss+xml" href="une.xml" title="&Agrave; la une"><base href="/flux/">
		<link rel=alternate type=application/rss+xml href="http://journal.test/flux/une.xml#a">
		<link rel=alternate type=application/rss+xml href="/comments/feed/">
		<link rel=alternate type=application/rss+xml href="/a/feed/" title="Flux des commentaires">
		<link rel=alternate type=application/rss+xml href="javascript:a()">
		<link rel=alternate type=application/json href="/wp-json/wp/v2/pages/feed">
		<link rel=alternate type=text/xml+oembed href="/oembed">
		<link rel=alternate hreflang=en href="/en/">
		<link rel=alternate type=application/atom+xml href="/comment-faire.atom" title="Comment faire">`).Feeds
	want := []feeds.Link{
		{URL: "https://journal.test/flux/une.xml", Title: "À la une"},
		{URL: "https://journal.test/comment-faire.atom", Title: "Comment faire"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestDiscoverLimits(t *testing.T) {
	var page strings.Builder
	for i := range 30 {
		fmt.Fprintf(&page, `<link rel=alternate type=application/rss+xml href="/%d">`, i)
	}
	if got := len(discover(t, page.String()).Feeds); got != 10 {
		t.Errorf("%d feeds, want 10", got)
	}
	if _, err := feeds.Discover(endless{}, feedAddress, ""); !errors.Is(err, feeds.ErrTooLarge) {
		t.Errorf("an endless page gives %v", err)
	}
}

func TestDiscoverName(t *testing.T) {
	for page, want := range map[string]string{
		`<meta name=application-name content=App><meta property="og:site_name" content="L'Écho">`: "L'Écho",
		`<meta name=application-name content=App>`:                                                "App",
		`<title>Accueil | Journal</title>`:                                                        "Journal",
		`<title>Accueil - Toute l'info</title>`:                                                   "",
		``:                                                                                        "",
	} {
		if got := discover(t, page).Name; got != want {
			t.Errorf("%s gives %q, want %q", page, got, want)
		}
	}
}
