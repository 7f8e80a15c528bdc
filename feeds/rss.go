package feeds

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	ext "github.com/mmcdole/gofeed/extensions"
	"github.com/mmcdole/gofeed/rss"
)

// parseRSS reads RSS and RDF.
func parseRSS(r io.Reader) (channel, error) {
	feed, err := new(rss.Parser).Parse(r)
	if err != nil {
		return channel{}, fmt.Errorf("malformed RSS: %w", err)
	}
	parsed := channel{title: feed.Title, link: cmp.Or(feed.Links...), entries: make([]entry, len(feed.Items))}
	parsed.next, parsed.generator = rssNextLink(feed.Extensions), feed.Generator
	for i, item := range feed.Items {
		parsed.entries[i] = rssEntry(item)
	}
	return parsed, nil
}

func rssEntry(item *rss.Item) entry {
	value := func(prefix, name string) string { return first(item.Extensions[prefix][name]).Value }
	e := entry{
		title:    cmp.Or(item.Title, value("dc", "title"), value("media", "title")),
		link:     cmp.Or(cmp.Or(item.Links...), alternateLink(item.Extensions["atom"]["link"])),
		original: originalLink(item.Extensions),
		dates: []string{
			item.PubDate, value("dc", "date"), value("atom", "published"), value("dcterms", "issued"),
			value("dcterms", "created"), item.Custom["published"], item.Custom["date"],
			value("atom", "updated"), value("dcterms", "modified"), item.Custom["updated"],
		},
		texts: []string{
			item.Description, value("dc", "description"), value("atom", "summary"), value("itunes", "summary"),
			item.Custom["summary"], item.Content, item.Custom["encoded"], item.Custom["content"],
			mediaDescription(item.Extensions),
		},
	}
	if item.GUID != nil {
		e.guid = item.GUID.Value
		e.guidIsLink = !strings.EqualFold(item.GUID.IsPermalink, "false")
	}
	var enclosures []picture
	for _, enclosure := range item.Enclosures {
		if isImage(enclosure.URL, enclosure.Type) {
			enclosures = append(enclosures, picture{address: enclosure.URL})
		}
	}
	e.pictures = append(declaredPictures(item.Extensions, enclosures), customPicture(item.Custom["image"]))
	return e
}

// customPicture reads the <image> that some feeds put in an item, which holds
// an address, bare or in a <url> like the channel's.
func customPicture(inner string) picture {
	if _, rest, ok := strings.Cut(inner, "<url>"); ok {
		inner, _, _ = strings.Cut(rest, "</url>")
	}
	if strings.Contains(inner, "<") || !strings.Contains(inner, "/") {
		return picture{}
	}
	return picture{address: inner}
}

func alternateLink(links []ext.Extension) string {
	for _, link := range links {
		if rel := link.Attrs["rel"]; rel == "" || rel == "alternate" {
			return link.Attrs["href"]
		}
	}
	return ""
}

// mediaDescription is the description of a video, as YouTube gives it. That of
// an item's lone media:content is left out: it is the photograph's caption.
func mediaDescription(extensions ext.Extensions) string {
	return first(first(extensions["media"]["group"]).Children["description"]).Value
}

func first(elements []ext.Extension) ext.Extension {
	if len(elements) == 0 {
		return ext.Extension{}
	}
	return elements[0]
}
