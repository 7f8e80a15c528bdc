// Package institutional reads what a French news outlet says about itself. It finds the legal
// notice, the ethics charter and the about page among a home page's links, and takes facts from
// them, each with the sentence that states it. In doubt it leaves a link out, and keeps a
// reading apart from the facts: see [Page.Read].
package institutional

import (
	"cmp"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/kiosque/kiosque/institutional/internal/pdftext"
	"github.com/kiosque/kiosque/institutional/internal/prose"
	"github.com/kiosque/kiosque/tdmrep"
)

// Page is a parsed document. It is safe for concurrent use.
type Page struct {
	url         *url.URL
	blocks      []prose.Block
	anchors     []anchor
	linkedData  []string // the JSON-LD scripts
	reservation tdmrep.Signal
}

// Parse reads an HTML, plain text or PDF document.
//
// The charset is that of a byte-order mark, else of ContentType, else of a meta tag, else UTF-8.
// A document with no precise media type is told by its first bytes.
func Parse(doc Document) (*Page, error) {
	page, err := parse(doc)
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", cmp.Or(doc.URL, "the page"), err)
	}
	return page, nil
}

func parse(doc Document) (*Page, error) {
	if len(doc.Body) > MaxBytes {
		return nil, errPastMaxBytes
	}
	address, err := url.Parse(doc.URL)
	if err != nil {
		return nil, err
	}
	page := &Page{url: address}
	mediaType, params, _ := mime.ParseMediaType(doc.ContentType) // a malformed type counts as none
	if mediaType == "" || mediaType == "application/octet-stream" {
		mediaType, _, _ = strings.Cut(http.DetectContentType(doc.Body), ";")
	}
	var plain string
	switch mediaType {
	case "text/html", "application/xhtml+xml":
		return page, page.readHTML(doc.Body, params["charset"])
	case "text/plain":
		plain, err = decode(doc.Body, params["charset"])
	case "application/pdf":
		plain, err = pdfText(doc.Body)
	default:
		err = fmt.Errorf("%w: %s", ErrUnsupported, mediaType)
	}
	page.blocks = prose.FromText(plain)
	return page, err
}

func pdfText(body []byte) (string, error) {
	plain, err := pdftext.Read(body)
	switch {
	case errors.Is(err, pdftext.ErrLimit):
		return "", fmt.Errorf("%w: the PDF is %w", ErrTooLarge, err)
	case err != nil:
		return "", fmt.Errorf("unreadable PDF: %w", err)
	}
	return plain, nil
}

func decode(body []byte, label string) (string, error) {
	encoding, _ := charset.Lookup(cmp.Or(label, "utf-8"))
	if encoding == nil {
		return "", fmt.Errorf("unknown charset %q", label)
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), body)
	return string(decoded), err
}

// Reservation returns what the page's tdm-reservation and tdm-policy meta tags say.
func (p *Page) Reservation() tdmrep.Signal { return p.reservation }
