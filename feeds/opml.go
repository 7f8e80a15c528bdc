package feeds

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/net/html"

	"github.com/kiosque/kiosque/internal/text"
)

// Subscription is one feed of an OPML list. Its addresses are as written, and
// have not been validated.
type Subscription struct {
	Title   string
	FeedURL string
	SiteURL string
	Line    int // where it starts in the file, from 1; ignored by WriteOPML
}

// ReadOPML returns the subscriptions of an OPML file in order, whatever their
// folders. An outline that claims to be a feed but has no address is returned
// with an empty FeedURL, so that it can be reported. A file over [MaxBytes], cut
// short, or not in its declared charset is refused.
func ReadOPML(r io.Reader) ([]Subscription, error) {
	body, err := readBody(r)
	if err != nil {
		return nil, err
	}
	var misfit error
	document, err := decode(body, "", func(string) {
		misfit = errors.New("the file is not in the charset that it declares: save it as UTF-8")
	})
	if err = cmp.Or(err, misfit); err != nil {
		return nil, fmt.Errorf("read OPML: %w", err)
	}
	return readOutlines(document)
}

// readOutlines uses the HTML tokenizer, which takes in its stride what real
// exports get wrong: bare ampersands, HTML entities, names in any letter case.
func readOutlines(document string) ([]Subscription, error) {
	var subscriptions []Subscription
	tokens := html.NewTokenizer(strings.NewReader(document))
	tokens.SetMaxBuf(maxTagBytes)
	tokens.AllowCDATA(true)
	isOPML, line := false, 1
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		tokens.NextIsNotRawText() // <title/> has no end tag to wait for.
		start := line
		line += bytes.Count(tokens.Raw(), []byte("\n"))
		switch name, _ := tokens.TagName(); {
		case string(name) == "opml" && kind != html.StartTagToken:
			return subscriptions, nil
		case string(name) == "opml":
			isOPML = true
		case string(name) == "outline" && kind != html.EndTagToken:
			if s, ok := subscription(attributes(tokens), kind == html.SelfClosingTagToken); ok {
				s.Line = start
				subscriptions = append(subscriptions, s)
			}
		}
	}
	switch {
	case !isOPML:
		return nil, errors.New("not an OPML file: it has no <opml> element")
	case errors.Is(tokens.Err(), html.ErrBufferExceeded):
		return nil, fmt.Errorf("%w: line %d holds a tag or text of more than %d MiB", ErrTooLarge, line, maxTagBytes>>20)
	default:
		return nil, fmt.Errorf("the OPML file is cut short at line %d: </opml> is missing", line)
	}
}

func subscription(outline map[string]string, isLeaf bool) (Subscription, bool) {
	address, hasAddress := outline["xmlurl"]
	if address == "" && (!isLeaf || !hasAddress && !strings.EqualFold(outline["type"], "rss")) {
		return Subscription{}, false
	}
	return Subscription{
		Title:   text.Truncate(cmp.Or(text.Clean(outline["title"]), text.Clean(outline["text"])), maxTitleRunes),
		FeedURL: strings.TrimSpace(address),
		SiteURL: strings.TrimSpace(outline["htmlurl"]),
	}, true
}

type opmlFile struct {
	XMLName  xml.Name      `xml:"opml"`
	Version  string        `xml:"version,attr"`
	Title    string        `xml:"head>title"`
	Outlines []opmlOutline `xml:"body>outline"`
}

type opmlOutline struct {
	Type    string `xml:"type,attr"`
	Text    string `xml:"text,attr"`
	Title   string `xml:"title,attr"`
	FeedURL string `xml:"xmlUrl,attr"`
	SiteURL string `xml:"htmlUrl,attr,omitempty"`
}

// WriteOPML writes subscriptions as a flat OPML 2.0 list.
func WriteOPML(w io.Writer, title string, subscriptions []Subscription) error {
	file := opmlFile{Version: "2.0", Title: title}
	for _, s := range subscriptions {
		file.Outlines = append(file.Outlines,
			opmlOutline{Type: "rss", Text: s.Title, Title: s.Title, FeedURL: s.FeedURL, SiteURL: s.SiteURL})
	}
	markup, err := xml.MarshalIndent(file, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, markup)
	}
	if err != nil {
		return fmt.Errorf("write OPML: %w", err)
	}
	return nil
}
