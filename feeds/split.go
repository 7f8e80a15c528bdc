package feeds

import (
	"fmt"
	"slices"
	"strings"
)

// An XML feed is split into its items before it is parsed. The limits are then
// checked before the parser allocates anything, a broken item cannot take the
// others with it, and elements that we do not keep are never decoded.

const (
	maxDepth     = 1000
	maxNodes     = 20000     // tags and attributes in one part
	maxEnvelope  = 16 << 10  // bytes in a start tag that is repeated around each batch of items
	sharedMarkup = 256 << 10 // bytes set aside at once for the items of a feed
)

// outline is an XML feed, split.
type outline struct {
	envelope []token // the start tags of the root and, in RSS, the channel
	head     part
	items    []part
	complete bool // the root was closed
}

type splitter struct {
	outline
	open      []string // names of the open elements, outermost first
	item      part
	spare     []byte // room for the markup of the items to come, which share a buffer
	itemDepth int    // depth of the open item, or 0
	keptDepth int    // depth of the open child of an item or channel that is being copied, or 0
	target    *part  // where that child goes
	room      int    // how many more bytes of its text are kept
}

func split(document string) (*outline, error) {
	s := splitter{spare: make([]byte, 0, min(len(document), sharedMarkup))}
	for document != "" && (len(s.open) > 0 || len(s.envelope) == 0) {
		t := nextToken(document)
		document = document[len(t.raw):]
		switch t.kind {
		case startToken, emptyToken:
			if err := s.start(t); err != nil {
				return nil, err
			}
		case endToken:
			s.end(t.name)
		case textToken, cdataToken:
			s.text(t)
		case ignoredToken:
		}
	}
	if len(s.envelope) == 0 {
		return nil, fmt.Errorf("%w: the document is neither XML nor a JSON object", ErrNotFeed)
	}
	return &s.outline, nil
}

func (s *splitter) text(t token) {
	if s.keptDepth == 0 || s.room <= 0 {
		return
	}
	if len(t.raw) > maxFieldBytes {
		t.raw = clip(t.raw)
		if t.kind == cdataToken {
			t.raw += "]]>"
		}
	}
	switch name := s.open[s.keptDepth-1]; {
	case name != "link" && name != "guid" && name != "id" && !strings.HasSuffix(name, ":origLink"):
		t.raw = withEllipses(t.raw)
	case t.kind == textToken && name != "id":
		t.raw = escapeParameters(t.raw)
	}
	s.room -= len(t.raw)
	s.target.add(t)
}

func (s *splitter) start(t token) error {
	if s.itemDepth > 0 && s.keptDepth == 0 && t.name == s.open[s.itemDepth-1] {
		s.end(t.name) // Items do not nest: the last one lacks its end tag.
	}
	if s.open = append(s.open, t.name); len(s.open) > maxDepth {
		return fmt.Errorf("%w: elements are nested more than %d deep", ErrTooLarge, maxDepth)
	}
	if s.keptDepth > 0 {
		s.target.add(t)
	} else if err := s.place(t); err != nil {
		return err
	}
	if t.kind == emptyToken {
		s.pop()
	}
	return nil
}

// place decides what an element is, from its name and its depth.
func (s *splitter) place(t token) error {
	depth, name := len(s.open), t.localName()
	switch {
	case depth == 1, depth == 2 && name == "channel" && len(s.envelope) == 1:
		return s.addToEnvelope(t)
	case s.itemDepth > 0:
		if depth == s.itemDepth+1 && slices.Contains(itemFields, name) {
			if slices.Contains(textFields, name) {
				if base := takeBase(&t); base != "" {
					s.item.contentBase = base
				}
			}
			s.keep(t, &s.item)
		}
	case name == "item" || name == "entry":
		if len(s.items) == MaxItems {
			return errItemLimit
		}
		s.itemDepth, s.item = depth, part{markup: s.spare, base: takeBase(&t)}
		s.item.add(t)
	case depth == len(s.envelope)+1 && s.open[depth-2] == s.envelope[depth-2].name && slices.Contains(headFields, name):
		s.keep(t, &s.head)
	}
	return nil
}

var (
	headFields = []string{"title", "link", "generator"}
	textFields = []string{"description", "summary", "content", "encoded"}
	itemFields = append([]string{
		"title", "link", "origlink", "guid", "id", "enclosure", "thumbnail", "group", "image",
		"pubdate", "date", "published", "issued", "created", "updated", "modified",
	}, textFields...)
)

func (s *splitter) addToEnvelope(t token) error {
	if len(t.raw) > maxEnvelope {
		return fmt.Errorf("%w: the <%.40s> tag is longer than %d bytes", ErrTooLarge, t.name, maxEnvelope)
	}
	switch t.localName() {
	case "html", "head", "body", "meta", "title", "script", "div", "p", "h1", "br", "link", "base", "a", "ul", "table", "center", "style":
		return errPage
	case "rss", "rdf", "feed":
	default:
		if len(s.envelope) == 0 {
			return fmt.Errorf("%w: the root element is <%.40s>", ErrNotFeed, t.name)
		}
	}
	if t.kind == emptyToken {
		t.raw = strings.TrimSuffix(t.raw, "/>") + ">"
	}
	s.envelope = append(s.envelope, t)
	return nil
}

func (s *splitter) keep(t token, target *part) {
	s.keptDepth, s.target, s.room = len(s.open), target, maxFieldBytes
	target.add(t)
}

// end closes the named element and whatever was left open inside it. An end tag
// that closes nothing is dropped.
func (s *splitter) end(name string) {
	const reach = 100 // Searching the whole stack for each stray tag would be slow.
	depth := len(s.open)
	for depth > 0 && !strings.EqualFold(s.open[depth-1], name) {
		if depth--; len(s.open)-depth > reach {
			return
		}
	}
	for depth > 0 && len(s.open) >= depth {
		if s.keptDepth > 0 {
			s.target.close(s.open[len(s.open)-1])
		} else if len(s.open) == s.itemDepth {
			s.item.close(s.open[len(s.open)-1])
		}
		s.pop()
	}
}

func (s *splitter) pop() {
	switch len(s.open) {
	case s.keptDepth:
		s.keptDepth = 0
	case s.itemDepth:
		s.items = append(s.items, s.item)
		s.itemDepth, s.spare = 0, s.item.markup[len(s.item.markup):]
	case 1:
		s.complete = true
	}
	s.open = s.open[:len(s.open)-1]
}
