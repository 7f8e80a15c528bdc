package feeds

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/url"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/kiosque/kiosque/internal/text"
)

const (
	maxTitleRunes       = 500
	maxDescriptionRunes = 500 // rule R1
	maxGUIDBytes        = 2048
	maxFieldBytes       = 1 << 20 // of a field, before it is made plain text
	maxItemWarnings     = 20
	maxWarningRunes     = 300
)

// entry is an item as its format gives it. Lists go from best to worst.
type entry struct {
	guid, title, link string
	original          string // the link that a relay replaced
	guidIsLink        bool
	dates             []string
	texts             []string // HTML
	pictures          []picture
	base, contentBase *url.URL
	fingerprint       Fingerprint
}

// builder makes a Feed out of entries, whatever their format.
type builder struct {
	feed         Feed
	position     int // of the current item, from 1
	itemWarnings int
	known        map[Fingerprint]bool // the items to skip; nil if no fingerprints are wanted
}

func (b *builder) describe(c channel, base, address *url.URL) {
	b.feed.Title = text.Excerpt(asMarkup(c.title), maxTitleRunes)
	b.feed.SiteURL, _ = text.Link(base, c.link) // A feed need not name its site.
	b.feed.Next = c.nextPage(base, address)
}

func (b *builder) add(e entry) {
	b.position++
	warnings := b.itemWarnings
	// The margin is more than Truncate gives up to end on a word.
	title := text.Excerpt(asMarkup(e.title), 2*maxTitleRunes)
	link, err := e.address(b.feed.SiteURL)
	switch {
	case err != nil:
		b.warnOfItem(title, "dropped: its link is unusable: "+err.Error())
		return
	case title == "" && link == "":
		b.warnOfItem(title, "dropped: it has neither title nor link")
		return
	case utf8.RuneCountInString(title) > maxTitleRunes:
		b.warnOfItem(title, fmt.Sprintf("its title is longer than %d characters and was shortened", maxTitleRunes))
	}
	published, known := e.published()
	if declared := cmp.Or(e.dates...); !known && declared != "" {
		b.warnOfItem(title, fmt.Sprintf("its date %.60q was not understood", declared))
	}
	if b.itemWarnings > warnings {
		e.fingerprint = 0 // Skipping the item would lose its warning.
	}
	b.feed.Items = append(b.feed.Items, Item{
		GUID:        boundedGUID(e.guid),
		Title:       text.Truncate(title, maxTitleRunes),
		Link:        link,
		Published:   published,
		Image:       e.image(link),
		Description: e.description(text.Article{Title: title, Link: link}),
		Fingerprint: e.fingerprint,
	})
}

// skip accounts for an item that the caller has already.
func (b *builder) skip(fingerprint Fingerprint) {
	b.position++
	b.feed.Items = append(b.feed.Items, Item{Fingerprint: fingerprint, Skipped: true})
}

// drop accounts for an item that could not be parsed.
func (b *builder) drop(cause error) {
	b.position++
	b.warnOfItem("", "dropped: "+cause.Error())
}

// cutShort accounts for a document that could not be read to its end.
func (b *builder) cutShort(cause error) error {
	if b.position == 0 {
		return fmt.Errorf("%w: the document is cut short or broken before its first whole item (%s)", ErrNotFeed, cause.Error())
	}
	b.warnOfDocument(fmt.Sprintf("the document is cut short or broken after item %d (%v)", b.position, cause))
	return nil
}

func (b *builder) warnOfDocument(warning string) {
	b.feed.Warnings = append(b.feed.Warnings, text.Truncate(text.Clean(warning), maxWarningRunes))
}

func (b *builder) warnOfItem(title, warning string) {
	if b.itemWarnings++; b.itemWarnings > maxItemWarnings {
		return
	}
	name := fmt.Sprintf("item %d", b.position)
	if title != "" {
		name += " (" + text.Truncate(title, 60) + ")"
	}
	b.warnOfDocument(name + ": " + warning)
}

func (b *builder) finish() *Feed {
	if more := b.itemWarnings - maxItemWarnings; more > 0 {
		b.warnOfDocument(fmt.Sprintf("and %d more warnings about items", more))
	}
	return &b.feed
}

// address returns the item's link, or "" if it has none.
func (e *entry) address(site string) (string, error) {
	if e.original != "" {
		if original, err := text.Address(nil, e.original); err == nil {
			return original, nil
		}
	}
	// A bare fragment, such as #xtor=RSS-1, is tracking added to an empty link.
	if link := strings.TrimSpace(e.link); link != "" && link[0] != '#' {
		address, err := text.Link(e.base, link)
		return e.unwrap(address, site), err
	}
	if !e.guidIsLink {
		return "", nil
	}
	// isPermaLink is true by default, so many GUIDs claim it wrongly.
	link, _ := text.Address(nil, e.guid)
	return link, nil
}

func (e *entry) published() (time.Time, bool) {
	for _, declared := range e.dates {
		if date, ok := parseDate(declared); ok {
			return date, true
		}
	}
	return time.Time{}, false
}

func (e *entry) description(article text.Article) string {
	for _, markup := range e.texts {
		if description := article.Description(markup, maxDescriptionRunes); description != "" {
			return description
		}
	}
	return ""
}

// asMarkup turns a field that should be plain text, but often is not, into
// HTML. Its angle brackets are text, as in "<Insert title>", unless it shows an
// end tag or a line break.
func asMarkup(s string) string {
	s = clip(s)
	if strings.Contains(s, "</") || strings.Contains(s, "/>") || strings.Contains(s, "<br>") {
		return s
	}
	return strings.ReplaceAll(s, "<", "&lt;")
}

// clip bounds the cost of a huge field, of which only the opening is of use.
func clip(s string) string {
	if len(s) <= maxFieldBytes {
		return s
	}
	return strings.ToValidUTF8(s[:maxFieldBytes], "")
}

// boundedGUID digests a long GUID: cutting it could make two items one.
func boundedGUID(guid string) string {
	if len(guid) > maxGUIDBytes {
		return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(guid)))
	}
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return -1
		}
		return r
	}, guid))
}
