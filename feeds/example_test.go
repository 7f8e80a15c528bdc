package feeds_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"time"

	"github.com/kiosque/kiosque/feeds"
)

const gazette = `<rss><channel><item>
	<title>Le pont rouvre</title>
	<link>https://gazette.example/pont</link>
	<pubDate>mar., 13 sept. 2022 10:00</pubDate>
	<description><![CDATA[<p>Après deux ans de <b>travaux</b>.</p>]]></description>
</item></channel></rss>`

func ExampleParse() {
	feed, err := feeds.Parse(strings.NewReader(gazette), nil, "")
	if err != nil {
		log.Fatal(err)
	}
	for _, item := range feed.Items {
		fmt.Printf("%v: %s. %s\n", item.Published, item.Title, item.Description)
	}
	// Output: 2022-09-13 08:00:00 +0000 UTC: Le pont rouvre. Après deux ans de travaux.
}

func ExamplePoll() {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("ETag", `"v1"`)
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(gazette))
	}))
	defer server.Close()

	var known feeds.Validators
	for range 2 {
		result, err := feeds.Poll(context.Background(), server.Client(), server.URL, known)
		if err != nil {
			fmt.Println(err)
			return
		}
		known = result.Validators
		fmt.Println("not modified:", result.NotModified)
	}
	// Output:
	// not modified: false
	// not modified: true
}

func ExampleDiscover() {
	page := `<title>Accueil | Gazette</title><link rel="alternate" type="application/rss+xml" href="/rss">`
	site, err := feeds.Discover(strings.NewReader(page), &url.URL{Scheme: "https", Host: "gazette.example"}, "text/html")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(site.Name, site.Feeds[0].URL)
	// Output: Gazette https://gazette.example/rss
}

func ExampleReadOPML() {
	file := `<opml><body><outline text="Gazette" xmlUrl="https://gazette.example/rss"/></body></opml>`
	list, err := feeds.ReadOPML(strings.NewReader(file))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(list[0].Title, list[0].FeedURL)
	// Output: Gazette https://gazette.example/rss
}
