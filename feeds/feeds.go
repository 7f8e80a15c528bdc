// Package feeds reads RSS, RDF, Atom and JSON feeds into clean, bounded values.
// It also polls a feed conditionally, finds the feeds that a page advertises,
// and reads and writes OPML subscription lists.
//
// Of an item it keeps the title, link, date, image address and a short
// plain-text description, never the article itself (rule R1).
package feeds

import (
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"
	"time"
)

// Limits past which a document is refused.
const (
	MaxBytes = 20 << 20
	MaxItems = 10000
)

// Errors that say why a document is refused. They come wrapped with details.
var (
	ErrTooLarge     = errors.New("document is too large")
	ErrTooManyItems = errors.New("feed has too many items")
	ErrNotFeed      = errors.New("not a feed")
)

var errItemLimit = fmt.Errorf("%w: more than %d", ErrTooManyItems, MaxItems)

// Item is one article of a feed. Its text is valid UTF-8 without control
// characters, its addresses are absolute http or https, and what the feed does
// not give is left zero. Unless skipped, it has a title, a link or both.
type Item struct {
	GUID        string    // as published; one over 2,048 bytes is replaced by its digest
	Title       string    // plain text, at most 500 characters
	Link        string    // as published, fragment and tracking parameters included, but out of a relay's wrapping
	Published   time.Time // in UTC; the date of update if there is no other
	Image       string
	Description string // plain text, at most 500 characters: the article's own words in the summary, else in the content

	Fingerprint Fingerprint // set by [Poll] only
	Skipped     bool        // Poll was given its fingerprint, and set no other field
}

// Feed is a feed's items, in the order of the document.
type Feed struct {
	Title   string
	SiteURL string
	Items   []Item
	// Next is the absolute address of the page of older items, if the feed declares one.
	// WordPress declares none, so its address is worked out, and may answer 404.
	Next string
	// Warnings say, for a person, what was dropped or shortened, and why.
	Warnings []string
}

// Parse reads a feed. Relative addresses are resolved against the feed's
// xml:base and address, which may be nil. contentType is the Content-Type
// header, if any; only its charset counts.
//
// A bad item costs that item alone, and a document cut short keeps its whole
// items; both leave a warning. An error from r is returned wrapped, and an HTML
// page gives a *[PageError].
func Parse(r io.Reader, address *url.URL, contentType string) (*Feed, error) {
	body, err := readBody(r)
	if err != nil {
		return nil, err
	}
	return new(builder).parse(body, address, contentType)
}

func (b *builder) parse(body []byte, address *url.URL, contentType string) (*Feed, error) {
	document, err := decode(body, contentType, b.warnOfDocument)
	if err != nil {
		return nil, err
	}
	switch document = strings.TrimLeft(document, " \t\r\n\ufeff"); {
	case document == "":
		err = fmt.Errorf("%w: the document is empty", ErrNotFeed)
	case document[0] == '{':
		err = b.readJSON(document, address)
	default:
		if late := lateJSONFeed(document); late != "" {
			err = b.readJSON(late, address)
		} else {
			err = b.readXML(withoutPreamble(document), address)
		}
	}
	if errors.Is(err, errPage) {
		return nil, newPageError(body, address, contentType)
	}
	if err != nil {
		return nil, err
	}
	return b.finish(), nil
}

func readBody(r io.Reader) ([]byte, error) {
	body, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return nil, fmt.Errorf("read document: %w", err)
	}
	if len(body) > MaxBytes {
		return nil, errByteLimit
	}
	return body, nil
}

var errByteLimit = fmt.Errorf("%w: more than %d MiB", ErrTooLarge, MaxBytes>>20)
