package preview

import (
	"bytes"
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/kiosque/kiosque/internal/text"
	"github.com/kiosque/kiosque/tdmrep"
)

const (
	maxTitleRunes       = 500
	maxDescriptionRunes = 500
	rslMediaType        = "application/rsl+xml"
)

// tag is a title, meta, base or link element. The attributes that are keywords are in lower case.
type tag struct {
	element                                   atom.Atom
	name, property, httpEquiv, rel, mediaType string
	content, href, charset                    string
}

func parseTags(markup []byte) []tag {
	var tags []tag
	tokens := html.NewTokenizer(bytes.NewReader(markup))
	for tokens.Next() != html.ErrorToken {
		name, more := tokens.TagName()
		t := tag{element: atom.Lookup(name)}
		for more {
			var key, value []byte
			key, value, more = tokens.TagAttr()
			t.set(string(key), strings.TrimFunc(string(value), isSpace))
		}
		if t.element == atom.Title && tokens.Next() == html.TextToken {
			t.content = string(tokens.Text())
			tokens.Next() // its end tag
		}
		tags = append(tags, t)
	}
	return tags
}

// isSpace spares U+0085, which stands for the Windows ellipsis.
func isSpace(r rune) bool { return r != '\u0085' && unicode.IsSpace(r) }

// set keeps the first of repeated attributes, as browsers do.
func (t *tag) set(attribute, value string) {
	switch attribute {
	case "name":
		t.name = cmp.Or(t.name, strings.ToLower(value))
	case "property":
		t.property = cmp.Or(t.property, strings.ToLower(value))
	case "http-equiv":
		t.httpEquiv = cmp.Or(t.httpEquiv, strings.ToLower(value))
	case "rel":
		t.rel = cmp.Or(t.rel, strings.ToLower(value))
	case "type":
		t.mediaType = cmp.Or(t.mediaType, mediaTypeOf(value))
	case "content":
		t.content = cmp.Or(t.content, value)
	case "href":
		t.href = cmp.Or(t.href, value)
	case "charset":
		t.charset = cmp.Or(t.charset, value)
	}
}

func (h *Head) fill(tags []tag, address *url.URL) {
	base := baseOf(tags, address)
	h.Title = titleOf(tags)
	h.Image = firstImage(base, slices.Concat(
		contents(tags, "og:image"), contents(tags, "og:image:secure_url"), contents(tags, "og:image:url"),
	))
	article := text.Article{Title: text.Plain(cmp.Or(cmp.Or(contents(tags, "og:title")...), h.Title)), Link: h.URL}
	h.Description = firstDescription(article, append(contents(tags, "og:description"), contents(tags, "description")...))
	h.TDM = tdmrep.FromMeta(
		strings.Join(contents(tags, "tdm-reservation"), ","),
		firstAddress(base, contents(tags, "tdm-policy")),
	)
	for _, t := range tags {
		if d, ok := t.directive(); ok {
			h.Robots = append(h.Robots, d)
		}
		if h.License == "" && t.mediaType == rslMediaType && slices.Contains(strings.Fields(t.rel), "license") {
			h.License = firstAddress(base, []string{t.href})
		}
	}
}

// contents returns the values given for key. Pages use name and property interchangeably.
func contents(tags []tag, key string) []string {
	var values []string
	for _, t := range tags {
		if t.element == atom.Meta && (t.name == key || t.property == key || t.httpEquiv == key) {
			values = append(values, t.content)
		}
	}
	return values
}

func titleOf(tags []tag) string {
	var title string
	if i := slices.IndexFunc(tags, func(t tag) bool { return t.element == atom.Title }); i >= 0 {
		title = text.Clean(tags[i].content)
	}
	return text.Truncate(cmp.Or(title, text.Plain(cmp.Or(contents(tags, "og:title")...))), maxTitleRunes)
}

func baseOf(tags []tag, address *url.URL) *url.URL {
	for _, t := range tags {
		if t.element != atom.Base || t.href == "" {
			continue
		}
		if base, err := url.Parse(firstAddress(address, []string{t.href})); err == nil && base.IsAbs() {
			return base
		}
	}
	return address
}

func firstAddress(base *url.URL, refs []string) string {
	for _, ref := range refs {
		if ref == "" {
			continue
		}
		if address, err := text.Address(base, ref); err == nil {
			return address
		}
	}
	return ""
}

func firstImage(base *url.URL, refs []string) string {
	for _, ref := range refs {
		if address, err := text.Link(base, ref); err == nil {
			return address
		}
	}
	return ""
}

func firstDescription(article text.Article, candidates []string) string {
	for _, candidate := range candidates {
		// Publishing systems leave markup and twice-escaped entities in the attribute.
		if words := article.Description(candidate, maxDescriptionRunes); words != "" {
			return words
		}
	}
	return ""
}

// Any name may be a bot's, so a tag is told by its content: a list with a robots keyword in it.
var (
	robotsKeyword = regexp.MustCompile(`(?i)(^|[\s,;])(no(index|follow|snippet|archive|imageindex|ai|imageai)|` +
		`max-(snippet|image-preview)|unavailable_after)($|[\s,;:=])|(^|,)\s*none\s*($|,)`)
	proseName = regexp.MustCompile(`^$|:|description|title|keywords|abstract|viewport`)
)

func (t tag) directive() (Directive, bool) {
	name := cmp.Or(t.name, t.property)
	if name == "robots" || !proseName.MatchString(name) && robotsKeyword.MatchString(t.content) {
		return Directive{Name: text.Clean(name), Content: text.Clean(t.content)}, true
	}
	return Directive{}, false
}
