package feeds

import (
	"fmt"
	"io"
	"strings"

	"github.com/mmcdole/gofeed/atom"
)

func parseAtom(r io.Reader) (channel, error) {
	feed, err := new(atom.Parser).Parse(r)
	if err != nil {
		return channel{}, fmt.Errorf("malformed Atom: %w", err)
	}
	parsed := channel{title: feed.Title, link: pageLink(feed.Links), entries: make([]entry, len(feed.Entries))}
	parsed.next = atomNextLink(feed.Links)
	if feed.Generator != nil {
		parsed.generator = feed.Generator.Value
	}
	for i, item := range feed.Entries {
		parsed.entries[i] = atomEntry(item)
	}
	return parsed, nil
}

func atomEntry(item *atom.Entry) entry {
	var content string
	if item.Content != nil && isTextual(item.Content.Type) {
		content = item.Content.Value
	}
	var enclosures []picture
	for _, link := range item.Links {
		if link.Rel == "enclosure" && isImage(link.Href, link.Type) {
			enclosures = append(enclosures, picture{address: link.Href})
		}
	}
	return entry{
		guid:     item.ID,
		title:    item.Title,
		link:     pageLink(item.Links),
		original: originalLink(item.Extensions),
		dates:    []string{item.Published, first(item.Extensions["dc"]["date"]).Value, item.Updated},
		texts:    []string{item.Summary, content, mediaDescription(item.Extensions)},
		pictures: declaredPictures(item.Extensions, enclosures),
	}
}

func isTextual(contentType string) bool {
	return contentType == "" || strings.HasPrefix(contentType, "text") || strings.Contains(contentType, "html")
}

// pageLink returns the alternate link, preferring one to a web page.
func pageLink(links []*atom.Link) string {
	var other string
	for _, link := range links {
		switch {
		case link.Rel != "alternate":
		case link.Type == "" || strings.Contains(link.Type, "html"):
			return link.Href
		case other == "":
			other = link.Href
		}
	}
	return other
}
