package feeds

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
)

// A script may print warnings, or anything else, before a sound feed.

// maxPreamble is how far into a document its feed is looked for.
const maxPreamble = 256 << 10

// withoutPreamble returns the XML document from its feed's root on, or whole if it shows none.
func withoutPreamble(document string) string {
	var quotedBy string // the element of a page in which a feed would be an example, or metadata
	for rest := document; rest != "" && len(document)-len(rest) < maxPreamble; {
		t := nextToken(rest)
		switch name := t.localName(); {
		case t.kind == endToken && name == quotedBy:
			quotedBy = ""
		case t.kind != startToken || quotedBy != "":
		case name == "rss", name == "feed" && strings.Contains(t.raw, "xmlns"), name == "rdf" && strings.Contains(t.raw, "/rss/"):
			return rest
		case len(rest) == len(document) && (name == "feed" || name == "rdf"), name == "item", name == "entry":
			return document
		case slices.Contains([]string{"script", "textarea", "code", "xmp", "svg", "template"}, name):
			quotedBy = name
		}
		rest = rest[len(t.raw):]
	}
	return document
}

var jsonFeedOpening = regexp.MustCompile(`\{\s*"version"\s*:\s*"https?:\\?/\\?/jsonfeed\.org`)

// lateJSONFeed returns the JSON feed that follows a preamble and ends the document, or "".
func lateJSONFeed(document string) string {
	if !strings.HasSuffix(strings.TrimSpace(document), "}") {
		return ""
	}
	if at := jsonFeedOpening.FindStringIndex(document[:min(len(document), maxPreamble)]); at != nil {
		return document[at[0]:]
	}
	return ""
}

// declaration returns the start of body from its XML declaration on. One that
// comes after the root belongs to an article's text.
func declaration(body []byte) []byte {
	const enough = 1024
	at := bytes.Index(body[:min(len(body), maxPreamble)], []byte("<?xml"))
	if at < 0 || slices.ContainsFunc([]string{"<rss", "<feed", "<rdf:", "<opml"}, func(root string) bool {
		return bytes.Contains(body[:at], []byte(root))
	}) {
		return nil
	}
	return body[at:min(len(body), at+enough)]
}
