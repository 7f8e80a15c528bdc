package feeds

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/text"
)

// channel is what a format's parser makes of a document.
type channel struct {
	title, link     string
	next, generator string
	entries         []entry
}

// xmlReader parses the parts of one split feed.
type xmlReader struct {
	parseFormat      func(io.Reader) (channel, error)
	opening, closing string
	base             *url.URL
}

func (b *builder) readXML(document string, address *url.URL) error {
	parts, err := split(withoutForbidden(document))
	if err != nil {
		return err
	}
	reader := newXMLReader(parts.envelope, address)
	if head, err := reader.parse([]part{parts.head}); err != nil {
		b.warnOfDocument(fmt.Sprintf("the feed's title and link are unreadable: %v", err))
	} else {
		b.describe(head, reader.base, address)
	}
	if b.known != nil {
		takeFingerprints(parts.items, reader)
	}
	for items := parts.items; len(items) > 0; {
		size := b.batchSize(items)
		if size == 0 {
			b.skip(items[0].fingerprint)
		} else {
			b.readItems(reader, items[:size])
		}
		items = items[max(size, 1):]
	}
	if !parts.complete {
		return b.cutShort(io.ErrUnexpectedEOF)
	}
	return nil
}

// batchSize returns how many items to parse together, up to the first that is known.
// Batches spread the cost of starting a parser, and bound what it holds at once.
func (b *builder) batchSize(items []part) int {
	const maxBatch = 100
	size, nodes := 0, 0
	for size < min(len(items), maxBatch) && nodes < maxNodes && !b.known[items[size].fingerprint] {
		nodes += items[size].nodes
		size++
	}
	return size
}

func (b *builder) readItems(reader xmlReader, items []part) {
	parsed, err := reader.parse(items)
	if err == nil && len(parsed.entries) != len(items) {
		err = errors.New("it is not in the feed's namespace")
	}
	switch {
	case err == nil:
		for i, e := range parsed.entries {
			e.base = rebase(reader.base, items[i].base)
			e.contentBase = rebase(e.base, items[i].contentBase)
			e.fingerprint = items[i].fingerprint
			b.add(e)
		}
	case len(items) == 1:
		b.drop(err)
	default: // Find which are at fault.
		for i := range items {
			b.readItems(reader, items[i:i+1])
		}
	}
}

func newXMLReader(envelope []token, address *url.URL) xmlReader {
	reader := xmlReader{parseFormat: parseRSS, base: address}
	if envelope[0].localName() == "feed" {
		reader.parseFormat = parseAtom
	}
	for _, tag := range envelope {
		reader.base = rebase(reader.base, takeBase(&tag))
		reader.opening += tag.raw
		reader.closing = "</" + tag.name + ">" + reader.closing
	}
	return reader
}

func (r xmlReader) parse(parts []part) (channel, error) {
	if slices.ContainsFunc(parts, func(p part) bool { return p.nodes > maxNodes }) {
		return channel{}, fmt.Errorf("it holds more than %d tags and attributes", maxNodes)
	}
	pieces := []io.Reader{strings.NewReader(r.opening)}
	for _, p := range parts {
		pieces = append(pieces, bytes.NewReader(p.markup))
	}
	return r.parseFormat(io.MultiReader(append(pieces, strings.NewReader(r.closing))...))
}

// rebase applies a declared base. One that is absent or unusable changes nothing.
func rebase(base *url.URL, declared string) *url.URL {
	if declared == "" {
		return base
	}
	if address, err := text.Address(base, declared); err == nil {
		if parsed, err := url.Parse(address); err == nil {
			return parsed
		}
	}
	return base
}
