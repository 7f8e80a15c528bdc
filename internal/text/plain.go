package text

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Plain returns the text that a fragment of HTML shows, as Clean leaves it.
func Plain(markup string) string {
	return plainOpening(markup, math.MaxInt)
}

// Excerpt returns Truncate(Plain(markup), maxRunes), and reads little more of
// the markup than that takes.
func Excerpt(markup string, maxRunes int) string {
	return Truncate(plainOpening(markup, maxRunes), maxRunes)
}

// plainOpening stops once it holds more than enough characters.
func plainOpening(markup string, enough int) string {
	if len(markup) <= chunkBytes && !strings.ContainsAny(markup, "<&") {
		return Clean(markup)
	}
	var (
		shown     []byte
		hiddenBy  atom.Atom
		nextCheck = enough
	)
	tokens := html.NewTokenizer(strings.NewReader(markup))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind != html.TextToken {
			name, _ := tokens.TagName()
			tag := atom.Lookup(name)
			switch {
			case kind == html.SelfClosingTagToken:
				tokens.NextIsNotRawText() // XHTML's <iframe/> has no end tag to wait for.
			case kind == html.StartTagToken && hiddenBy == 0 && hidesContent(tag):
				hiddenBy = tag
			case kind == html.EndTagToken && tag == hiddenBy:
				hiddenBy = 0
			}
			if separatesWords(tag) {
				shown = append(shown, ' ')
			}
			continue
		}
		if hiddenBy != 0 {
			continue
		}
		for chunk := range slices.Chunk(tokens.Text(), chunkBytes) {
			if shown = append(shown, chunk...); len(shown) <= nextCheck {
				continue
			}
			// The margin covers an entity or a character that is still incomplete.
			if s := finish(shown); utf8.RuneCountInString(s)-longestEntity > enough {
				return s
			}
			nextCheck = 2 * len(shown)
		}
	}
	return finish(shown)
}

const (
	chunkBytes    = 1024
	longestEntity = 32
)

// finish decodes the entities that were escaped twice. Only those that end in
// a semicolon count, so that "?a=1&copy=2" stays as written.
func finish(shown []byte) string {
	rest := string(shown)
	if !strings.Contains(rest, "&") {
		return Clean(rest)
	}
	var out strings.Builder
	for {
		start := strings.IndexByte(rest, '&')
		if start < 0 {
			return Clean(out.String() + rest)
		}
		out.WriteString(rest[:start])
		rest = rest[start:]
		end := 1 + strings.IndexAny(rest[1:min(len(rest), longestEntity)], "; &=")
		if rest[end] != ';' {
			out.WriteByte('&')
			rest = rest[1:]
			continue
		}
		out.WriteString(html.UnescapeString(rest[:end+1]))
		rest = rest[end+1:]
	}
}

func hidesContent(tag atom.Atom) bool {
	switch tag {
	case atom.Script, atom.Style, atom.Noscript, atom.Iframe, atom.Noembed, atom.Noframes,
		atom.Template, atom.Svg, atom.Video, atom.Audio, atom.Object:
		return true
	default:
		return false
	}
}

func separatesWords(tag atom.Atom) bool {
	switch tag {
	case atom.P, atom.Br, atom.Div, atom.Hr, atom.Pre, atom.Blockquote, atom.Address, atom.Center,
		atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6,
		atom.Ul, atom.Ol, atom.Li, atom.Dl, atom.Dt, atom.Dd,
		atom.Table, atom.Caption, atom.Tr, atom.Td, atom.Th,
		atom.Article, atom.Section, atom.Aside, atom.Header, atom.Footer, atom.Nav, atom.Main,
		atom.Figure, atom.Figcaption, atom.Details, atom.Summary, atom.Img, atom.Title:
		return true
	default:
		return false
	}
}
