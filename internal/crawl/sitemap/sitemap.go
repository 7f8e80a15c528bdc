// Package sitemap reads sitemaps and their indexes (sitemaps.org), with Google's news and image extensions.
package sitemap

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/html/charset"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

// The limits past which a document is refused. They are those of a feed.
const (
	MaxBytes = 20 << 20 // after decompression
	MaxNews  = 10000
)

const maxTitle = 500

// ErrNotSitemap says that a document is of another kind.
var ErrNotSitemap = errors.New("not a sitemap")

// Sitemap is an index, which has Children, or a list of pages.
type Sitemap struct {
	IsIndex  bool
	Children []string     // last changed first
	News     []crawl.Item // the pages that have a news title
	Others   []string
	Unusable int // entries left out for want of an address
}

// entry is a <url> or a <sitemap>. Namespaces are ignored, since sites declare them in many wrong ways.
type entry struct {
	Address   string   `xml:"loc"`
	Changed   string   `xml:"lastmod"`
	Title     string   `xml:"news>title"`
	Published string   `xml:"news>publication_date"`
	Images    []string `xml:"image>loc"`
}

// Parse reads a sitemap, gzipped or not. Relative addresses are resolved against base.
func Parse(body []byte, base *url.URL) (Sitemap, error) {
	body, err := unpack(body)
	if err != nil {
		return Sitemap{}, err
	}
	decoder := xml.NewDecoder(bytes.NewReader(body))
	// Not strict, so that one bare ampersand in a title does not lose the document.
	decoder.Strict, decoder.Entity, decoder.CharsetReader = false, xml.HTMLEntity, charset.NewReaderLabel
	root, err := nextElement(decoder)
	if err != nil || root == nil || !isList(root) {
		return Sitemap{}, fmt.Errorf("%w: it starts with neither <urlset> nor <sitemapindex>", ErrNotSitemap)
	}
	sitemap := Sitemap{IsIndex: root.Name.Local == "sitemapindex"}
	changed := map[string]time.Time{}
	for depth := 1; depth > 0; {
		var e entry
		element, err := nextElement(decoder)
		if element != nil && isList(element) { // Some generators wrap their entries twice.
			depth++
			continue
		}
		if element != nil {
			err = decoder.DecodeElement(&e, element)
		}
		if err != nil {
			return Sitemap{}, fmt.Errorf("the sitemap is cut short or broken: %w", err)
		}
		if element == nil {
			depth--
			continue
		}
		if sitemap.add(e, base, changed); len(sitemap.News) > MaxNews {
			return Sitemap{}, fmt.Errorf("the sitemap has more than the limit of %d articles", MaxNews)
		}
	}
	slices.SortStableFunc(sitemap.Children, func(a, b string) int { return changed[b].Compare(changed[a]) })
	return sitemap, nil
}

func isList(element *xml.StartElement) bool {
	return element.Name.Local == "urlset" || element.Name.Local == "sitemapindex"
}

// withoutPreamble drops what a script printed before the sitemap, such as its warnings.
func withoutPreamble(body []byte) []byte {
	const maxPreamble = 256 << 10
	if at := opening.FindIndex(body[:min(len(body), maxPreamble)]); at != nil {
		return body[at[0]:]
	}
	return body
}

func (s *Sitemap) add(e entry, base *url.URL, changed map[string]time.Time) {
	address, err := text.Link(base, e.Address)
	// A title is plain text, though often with its entities escaped twice.
	title := text.Excerpt(strings.ReplaceAll(e.Title, "<", "&lt;"), maxTitle)
	switch {
	case err != nil || strings.TrimSpace(e.Address) == "":
		s.Unusable++
	case s.IsIndex:
		s.Children, changed[address] = append(s.Children, address), parseTime(e.Changed)
	case title == "":
		s.Others = append(s.Others, address)
	default:
		item := crawl.Item{Title: title, Link: address, Published: parseTime(e.Published)}
		if image := strings.TrimSpace(cmp.Or(e.Images...)); image != "" {
			item.Image, _ = text.Link(base, image) // an article can do without
		}
		s.News = append(s.News, item)
	}
}

// nextElement returns the next child of the current element, or nil at its end.
func nextElement(decoder *xml.Decoder) (*xml.StartElement, error) {
	for {
		token, err := decoder.Token()
		switch token := token.(type) {
		case nil, xml.EndElement:
			return nil, err
		case xml.StartElement:
			return &token, nil
		}
	}
}

var (
	opening      = regexp.MustCompile(`<\?xml\s|<urlset\b|<sitemapindex\b`)
	otherCharset = regexp.MustCompile(`(?i)^\s*<\?xml[^>]*encoding\s*=\s*["'][^u"']`)
	control      = regexp.MustCompile(`[\x00-\x08\x0b\x0c\x0e-\x1f]`)
)

// unpack undoes gzip, and replaces the stray bytes at which the XML decoder would give up.
func unpack(body []byte) ([]byte, error) {
	if bytes.HasPrefix(body, []byte{0x1f, 0x8b}) {
		unzipped, err := gzip.NewReader(bytes.NewReader(body))
		if err == nil {
			body, err = io.ReadAll(io.LimitReader(unzipped, MaxBytes+1))
		}
		if err != nil {
			return nil, fmt.Errorf("the gzip file is cut short or broken: %w", err)
		}
	}
	if len(body) > MaxBytes {
		return nil, fmt.Errorf("the sitemap is larger than the limit of %d MiB", MaxBytes>>20)
	}
	if body = withoutPreamble(body); !otherCharset.Match(body) {
		body = bytes.ToValidUTF8(body, []byte("\ufffd"))
	}
	return control.ReplaceAll(body, nil), nil
}

// parseTime reads a W3C date and time, or returns the zero time. One with no zone is Paris time.
func parseTime(written string) time.Time {
	written = strings.Replace(strings.TrimSpace(written), " ", "T", 1)
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05", time.DateOnly} {
		if parsed, err := time.ParseInLocation(layout, written, press.Paris); err == nil && parsed.Year() > 1970 && parsed.UTC().Year() <= 9999 {
			return parsed.UTC()
		}
	}
	return time.Time{}
}
