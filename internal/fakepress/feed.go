package fakepress

import (
	"encoding/xml"
	"html"
	"net/http"
	"time"
)

// Item is an entry of a feed, in plain text. Empty fields leave their elements out.
type Item struct {
	GUID, Title, Link, Description, Image string
	Published                             time.Time
}

type rss struct {
	Version string    `xml:"version,attr"`
	Title   string    `xml:"channel>title"`
	Link    string    `xml:"channel>link,omitempty"`
	Items   []rssItem `xml:"channel>item"`
}

type rssItem struct {
	GUID        *rssGUID      `xml:"guid"`
	Title       string        `xml:"title,omitempty"`
	Link        string        `xml:"link,omitempty"`
	Description string        `xml:"description,omitempty"`
	PubDate     string        `xml:"pubDate,omitempty"`
	Enclosure   *rssEnclosure `xml:"enclosure"`
}

type rssGUID struct {
	IsPermaLink bool   `xml:"isPermaLink,attr"`
	Value       string `xml:",chardata"`
}

type rssEnclosure struct {
	URL    string `xml:"url,attr"`
	Type   string `xml:"type,attr"`
	Length int    `xml:"length,attr"`
}

// Feed answers with an RSS 2.0 feed and its ETag, or with 304 to a client that has it already.
func Feed(title string, items ...Item) http.Handler { return siteFeed(title, "", items) }

func siteFeed(title, siteURL string, items []Item) http.Handler {
	feed := rss{Version: "2.0", Title: title, Link: siteURL}
	for _, item := range items {
		feed.Items = append(feed.Items, item.rss())
	}
	body, err := xml.MarshalIndent(feed, "", "  ")
	if err != nil {
		panic(err) // only a mistake in the types above can cause it
	}
	return withETag("application/rss+xml; charset=utf-8", xml.Header+string(body))
}

func (i Item) rss() rssItem {
	// An RSS description holds HTML, so plain text is escaped once more than the XML needs.
	item := rssItem{Title: i.Title, Link: i.Link, Description: html.EscapeString(i.Description)}
	if i.GUID != "" {
		item.GUID = &rssGUID{Value: i.GUID}
	}
	if !i.Published.IsZero() {
		item.PubDate = i.Published.Format(time.RFC1123Z)
	}
	if i.Image != "" {
		item.Enclosure = &rssEnclosure{URL: i.Image, Type: "image/jpeg"}
	}
	return item
}
