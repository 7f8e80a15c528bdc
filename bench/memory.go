package main

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/kiosque/kiosque/internal/fakepress"
)

const (
	largeSites     = 100
	largeFeedItems = 100
	largeFeedBytes = 27 << 20 / 10
	mostMemory     = 200e6
)

// memory has one worker read many large feeds at once, as when publishers put whole articles in them.
func (b *bench) memory(ctx context.Context) error {
	press, err := listen(largeSites, 0)
	if err != nil {
		return err
	}
	defer press.close()
	for i, site := range press.all {
		site.Handle(feedPath, largeFeed(site, i, press.epoch))
	}
	kiosque, err := b.newKiosque(ctx)
	if err != nil {
		return err
	}
	defer kiosque.close()
	took, peak, err := readAll(ctx, kiosque, press)
	if err != nil {
		return err
	}
	b.row("One worker\tUntil every feed is read\tWorker's peak memory")
	b.row("%d sites, feeds of %.1f MiB\t%.1f s\t%d MB", largeSites, float64(largeFeedBytes)/(1<<20), took.Seconds(), peak/1e6)
	if peak > mostMemory {
		return fmt.Errorf("the worker took more than %.0f MB", mostMemory/1e6)
	}
	// A feed that timed out has had an attempt, and has no article.
	return kiosque.expect(ctx, searchable, largeSites*largeFeedItems)
}

// largeFeed is written as it is sent, so that the sites need little memory themselves.
func largeFeed(site *fakepress.Site, number int, epoch time.Time) http.Handler {
	const paragraph = "<p>Le conseil municipal a voté mardi soir le budget de la commune, après trois heures de débat.</p>\n"
	content := strings.Repeat(paragraph, largeFeedBytes/largeFeedItems/len(paragraph))
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/rss+xml; charset=utf-8")
		fmt.Fprint(w, `<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel><title>Journal</title>`)
		for i := range largeFeedItems {
			title, description := article(number<<20 + i)
			fmt.Fprintf(w, `<item><title>%s</title><link>%s</link><pubDate>%s</pubDate><description>%s</description>
				<enclosure type="image/jpeg" url="%[2]s.jpg"/><content:encoded><![CDATA[%[5]s]]></content:encoded></item>`,
				title, site.URL(fmt.Sprint("/actualite/", i)), epoch.Add(time.Duration(i)*time.Minute).Format(time.RFC1123Z), description, content)
		}
		fmt.Fprint(w, "</channel></rss>")
	})
}
