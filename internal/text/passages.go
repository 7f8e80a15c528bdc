package text

import (
	"bytes"
	"iter"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// passage is a paragraph or a line of HTML, with its entities decoded once.
type passage struct {
	shown      []byte
	links      []anchor
	afterImage bool
}

// anchor is a link, whose words are shown[start:end].
type anchor struct {
	start, end int
	href, rel  string
}

// passages yields what a fragment of HTML shows, less the elements that are marked as not its prose.
func passages(markup string) iter.Seq[passage] {
	return func(yield func(passage) bool) {
		markup := withoutCaptionShortcodes(markup)
		if !strings.ContainsAny(markup, "<&") {
			yield(passage{shown: []byte(markup)})
			return
		}
		r := passageReader{tokens: html.NewTokenizer(strings.NewReader(markup))}
		for kind := r.tokens.Next(); kind != html.ErrorToken; kind = r.tokens.Next() {
			if kind == html.TextToken {
				r.text()
				continue
			}
			tag := r.tag(kind)
			if separatesWords(tag) && len(bytes.TrimSpace(r.current.shown)) > 0 {
				if !yield(r.current) {
					return
				}
				r.current, r.inLink = passage{}, false
			}
			r.current.afterImage = r.current.afterImage || tag == atom.Img
		}
		yield(r.current)
	}
}

var captionShortcode = regexp.MustCompile(`(?s)\[caption\b.*?\[/caption\]`)

// withoutCaptionShortcodes removes the captions that WordPress left unrendered.
func withoutCaptionShortcodes(markup string) string {
	if !strings.Contains(markup, "[/caption]") {
		return markup
	}
	return captionShortcode.ReplaceAllString(markup, " ")
}

type passageReader struct {
	tokens      *html.Tokenizer
	current     passage
	inLink      bool
	hiddenBy    atom.Atom
	hiddenDepth int // open elements of that name
}

func (r *passageReader) text() {
	if r.hiddenDepth > 0 {
		return
	}
	r.current.shown = append(r.current.shown, r.tokens.Text()...)
	if r.inLink {
		r.current.links[len(r.current.links)-1].end = len(r.current.shown)
	}
}

func (r *passageReader) tag(kind html.TokenType) atom.Atom {
	name, hasAttributes := r.tokens.TagName()
	tag := atom.Lookup(name)
	if kind == html.StartTagToken && tag == atom.P && r.hiddenBy == atom.P {
		r.hiddenDepth = 0 // A paragraph needs no end tag.
	}
	switch {
	case kind == html.SelfClosingTagToken:
		r.tokens.NextIsNotRawText() // XHTML's <iframe/> has no end tag to wait for.
	case r.hiddenDepth > 0 && tag != r.hiddenBy:
	case r.hiddenDepth > 0 && kind == html.StartTagToken:
		r.hiddenDepth++
	case r.hiddenDepth > 0:
		r.hiddenDepth--
	case kind == html.StartTagToken:
		r.open(tag, hasAttributes)
	case tag == atom.A:
		r.inLink = false
	}
	return tag
}

func (r *passageReader) open(tag atom.Atom, hasAttributes bool) {
	hidden := hidesContent(tag) || tag == atom.Figcaption
	link := anchor{start: len(r.current.shown), end: len(r.current.shown)}
	for more := hasAttributes && mayBeFurniture(tag); more; {
		var name, value []byte
		switch name, value, more = r.tokens.TagAttr(); string(name) {
		case "class":
			hidden = hidden || isFurniture(tag, string(value))
		case "href":
			link.href = string(value)
		case "rel":
			link.rel = string(value)
		}
	}
	if hidden {
		r.hiddenBy, r.hiddenDepth = tag, 1
	} else if tag == atom.A {
		r.current.links, r.inLink = append(r.current.links, link), true
	}
}

// mayBeFurniture leaves out the elements whose end tag may never come.
func mayBeFurniture(tag atom.Atom) bool {
	switch tag {
	case atom.A, atom.P, atom.Div, atom.Span, atom.Small, atom.Em, atom.I, atom.Cite,
		atom.Dl, atom.Ul, atom.Aside, atom.Section, atom.Footer:
		return true
	default:
		return false
	}
}

// The classes that publishing systems give to captions, credits, buttons and related articles.
var (
	furnitureEndings = []string{
		"caption", "caption-text", "credit", "credits", "legende", "legend", "copyright", "more-link",
		"screen-reader-text", "sr-only", "visually-hidden", "element-invisible",
		"feedflare", "sharedaddy", "share_submission", "mf-viral", "yarpp-related", "relatedposts", "related-posts",
	}
	// These describe the element's state or subject: "category-credit" is an article about loans.
	statePrefixes = []string{"has-", "with-", "no-", "is-", "tag-", "category-"}
)

func isFurniture(tag atom.Atom, classes string) bool {
	for class := range strings.FieldsSeq(strings.ToLower(classes)) {
		switch {
		case slices.ContainsFunc(statePrefixes, func(prefix string) bool { return strings.HasPrefix(class, prefix) }):
		case slices.ContainsFunc(furnitureEndings, func(ending string) bool { return strings.HasSuffix(class, ending) }),
			strings.HasPrefix(class, "spip_doc_"),
			// On anything but a link, this class may hold the rest of the article.
			tag == atom.A && (strings.Contains(class, "read-more") || strings.Contains(class, "readmore")):
			return true
		}
	}
	return false
}
