package institutional

import (
	"bytes"
	"cmp"
	"fmt"
	"mime"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/kiosque/kiosque/institutional/internal/prose"
	"github.com/kiosque/kiosque/tdmrep"
)

// A tree takes far more memory than its markup. Large home pages stay well under these limits.
const (
	maxTags           = 150_000
	maxLinkAttributes = 16
)

func (p *Page) readHTML(body []byte, label string) error {
	if label == "" {
		label = metaCharset(body)
	}
	markup, err := decode(body, label)
	if err != nil {
		return err
	}
	markup, p.linkedData, err = simplify(markup)
	if err != nil {
		return err
	}
	root, err := html.Parse(strings.NewReader(markup))
	if err != nil {
		return err
	}
	p.reservation = metaReservation(root)
	p.anchors = anchors(root, p.url)
	p.blocks = prose.FromHTML(root)
	return nil
}

// metaCharset returns the charset that the head declares, if any.
func metaCharset(body []byte) string {
	tokens := html.NewTokenizer(bytes.NewReader(body))
	for tokens.Next() != html.ErrorToken {
		switch token := tokens.Token(); token.DataAtom {
		case atom.Body:
			return ""
		case atom.Meta:
			label := attribute(token.Attr, "charset")
			if strings.EqualFold(attribute(token.Attr, "http-equiv"), "content-type") {
				_, params, _ := mime.ParseMediaType(attribute(token.Attr, "content"))
				label = cmp.Or(label, params["charset"])
			}
			// A tag that could be read as ASCII is not in UTF-16, whatever it claims.
			if label != "" && !strings.HasPrefix(strings.ToLower(label), "utf-16") {
				return label
			}
		default:
		}
	}
	return ""
}

// simplify returns markup whose tree is of a bounded size, and the JSON-LD scripts that it held.
func simplify(markup string) (simple string, linkedData []string, err error) {
	var out strings.Builder
	var previous html.Token
	tags := 0
	tokens := html.NewTokenizer(strings.NewReader(markup))
	for tokens.Next() != html.ErrorToken {
		token := tokens.Token()
		if token.Type != html.TextToken && token.Type != html.CommentToken {
			if tags++; tags > maxTags {
				return "", nil, fmt.Errorf("%w: more than %d tags", ErrTooLarge, maxTags)
			}
		}
		isCode := token.Type == html.TextToken && previous.Type == html.StartTagToken &&
			(previous.DataAtom == atom.Script || previous.DataAtom == atom.Style)
		switch {
		case isCode && strings.EqualFold(attribute(previous.Attr, "type"), "application/ld+json"):
			linkedData = append(linkedData, token.Data)
		case !isCode && token.Type != html.CommentToken:
			out.WriteString(withoutFormatting(token).String())
		}
		previous = token
	}
	return out.String(), linkedData, nil
}

// withoutFormatting defuses formatting elements. The parser copies each unclosed one into every
// later paragraph, but no more than three that are alike, and no span.
func withoutFormatting(token html.Token) html.Token {
	switch token.DataAtom {
	case atom.A:
		token.Attr = token.Attr[:min(len(token.Attr), maxLinkAttributes)]
	case atom.B, atom.Strong:
		token.Data, token.Attr = "strong", nil
	case atom.Big, atom.Code, atom.Em, atom.Font, atom.I, atom.Nobr, atom.S, atom.Small, atom.Strike, atom.Tt, atom.U:
		token.Data = "span"
	default:
	}
	return token
}

func metaReservation(root *html.Node) tdmrep.Signal {
	var reservations []string
	var policy string
	for node := range root.Descendants() {
		if node.DataAtom != atom.Meta {
			continue
		}
		switch strings.ToLower(cmp.Or(attribute(node.Attr, "name"), attribute(node.Attr, "property"))) {
		case "tdm-reservation":
			reservations = append(reservations, attribute(node.Attr, "content"))
		case "tdm-policy":
			policy = cmp.Or(policy, attribute(node.Attr, "content"))
		}
	}
	return tdmrep.FromMeta(strings.Join(reservations, ","), policy)
}

func attribute(attributes []html.Attribute, key string) string {
	for _, a := range attributes {
		if a.Key == key {
			return strings.TrimSpace(a.Val)
		}
	}
	return ""
}
