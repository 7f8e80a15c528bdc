package preview

import (
	"bytes"
	"fmt"
	"io"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// maxStrayText is how much visible text a head may hold before it is taken for the body of
// a page that omits both </head> and <body>.
const maxStrayText = 4 << 10

// scanner finds the end of a head.
//
// A browser ends it at the first element that does not belong there. But real heads hold
// stray pixels, banners and warnings, and a reservation written after one still counts. So
// the head ends only where its author says, or where the page's content plainly begins.
type scanner struct {
	tokens      *html.Tokenizer
	markup      []byte // the tags of interest, as written
	sawHead     bool
	sawMetadata bool
	inRawText   bool // the next token is the content of a script, a style or a title
	inTitle     bool
	hiddenDepth int // open elements whose content is not displayed
	strayText   int
}

// scanHead returns the head's title, meta, base and licence tags. The error is nil only if the head ended.
func scanHead(r io.Reader) ([]byte, error) {
	s := scanner{tokens: html.NewTokenizer(r)}
	for {
		kind := s.tokens.Next()
		if kind == html.ErrorToken {
			return s.markup, s.endError()
		}
		if s.endsHead(kind) {
			return s.markup, nil
		}
	}
}

// endError forgives the end of a short page that omits </head> and <body>, as HTML allows:
// its text was the body, and nothing is left unread.
func (s *scanner) endError() error {
	err := s.tokens.Err()
	if err == io.EOF && s.strayText > 0 { //nolint:errorlint // A wrapped EOF is a failure, not a document's end.
		return nil
	}
	return err
}

func (s *scanner) endsHead(kind html.TokenType) bool {
	visible := !s.inRawText && s.hiddenDepth == 0
	if s.inTitle && kind == html.TextToken {
		s.markup = fmt.Appendf(s.markup, "<title>%s</title>", s.tokens.Raw())
	}
	s.inRawText, s.inTitle = false, false
	switch kind {
	case html.StartTagToken, html.SelfClosingTagToken:
		element := s.element()
		s.open(element, kind == html.SelfClosingTagToken)
		return visible && s.startsBody(element)
	case html.EndTagToken:
		element := s.element()
		if isHidden(element) && s.hiddenDepth > 0 {
			s.hiddenDepth--
		}
		return element == atom.Head || element == atom.Html && visible && s.sawMetadata
	case html.TextToken:
		if visible && s.sawMetadata {
			// A final "<" or "</" is a tag cut short, which the tokenizer reports as text.
			s.strayText += len(bytes.Trim(s.tokens.Raw(), " \t\r\n\f</"))
		}
		return s.strayText > maxStrayText
	default:
		return false
	}
}

func (s *scanner) element() atom.Atom {
	name, _ := s.tokens.TagName()
	return atom.Lookup(name)
}

func (s *scanner) open(element atom.Atom, selfClosing bool) {
	switch element {
	case atom.Head:
		s.sawHead = true
	case atom.Meta, atom.Base:
		s.sawMetadata = true
		s.markup = append(s.markup, s.tokens.Raw()...)
	case atom.Link:
		if raw := s.tokens.Raw(); bytes.Contains(bytes.ToLower(raw), []byte(rslMediaType)) {
			s.markup = append(s.markup, raw...)
		}
	case atom.Script, atom.Style, atom.Title:
		s.inRawText = !selfClosing
		s.inTitle = s.inRawText && element == atom.Title
	}
	if selfClosing || isHidden(element) {
		// The tokenizer would pass over what follows as text, tags included.
		s.tokens.NextIsNotRawText()
	}
	if isHidden(element) && !selfClosing {
		s.hiddenDepth++
	}
}

func (s *scanner) startsBody(element atom.Atom) bool {
	switch element {
	case atom.Body, atom.Frameset:
		return true
	case atom.Main, atom.Article, atom.H1:
		return s.sawMetadata
	case atom.P, atom.Header, atom.Nav, atom.Section, atom.H2, atom.Table, atom.Ul:
		// A page that omits <head> is not going to write </head>.
		return s.sawMetadata && !s.sawHead
	default:
		return false
	}
}

func isHidden(element atom.Atom) bool {
	return element == atom.Noscript || element == atom.Template || element == atom.Iframe
}
