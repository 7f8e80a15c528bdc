package institutional

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"regexp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/kiosque/kiosque/internal/text"
)

const (
	maxLabelBytes   = 200
	maxLabelNodes   = 50
	maxAddressBytes = 2000
)

// region is the part of a page in which a link stands.
type region int

const (
	elsewhere region = iota
	inStory          // a teaser or a headline
	inMenu
	inFooter
	inConsent // a cookie banner, whose links are its vendor's
)

// anchor is a link to another web page.
type anchor struct {
	url    *url.URL
	label  string
	region region
}

func anchors(root *html.Node, page *url.URL) []anchor {
	base := baseOf(root, page)
	var found []anchor
	var walk func(*html.Node, region)
	walk = func(node *html.Node, around region) {
		around = regionOf(node, around)
		if address := resolve(base, reference(node)); address != nil {
			found = append(found, anchor{url: address, label: labelOf(node), region: around})
		}
		for child := range node.ChildNodes() {
			walk(child, around)
		}
	}
	walk(root, elsewhere)
	return found
}

func baseOf(root *html.Node, page *url.URL) *url.URL {
	for node := range root.Descendants() {
		if href := attribute(node.Attr, "href"); node.DataAtom == atom.Base && href != "" {
			return cmp.Or(resolve(page, href), page)
		}
	}
	return page
}

// resolve returns nil for anything but the address of a web page.
func resolve(base *url.URL, ref string) *url.URL {
	ref, _, _ = strings.Cut(ref, "#")
	if ref == "" || len(ref) > maxAddressBytes {
		return nil
	}
	absolute, err := text.Address(base, ref)
	if err != nil {
		return nil
	}
	address, err := url.Parse(absolute)
	if err != nil || address.User != nil {
		return nil
	}
	return address
}

var addressLike = regexp.MustCompile(`^(/|https?://)[!-~]+$`)

// reference returns where an element leads. To save their rank in search engines, some sites
// write footer links as spans, with the address in a data attribute, often in base64.
func reference(node *html.Node) string {
	if href := attribute(node.Attr, "href"); node.DataAtom == atom.A && href != "" {
		return href
	}
	if node.DataAtom != atom.Span && node.DataAtom != atom.A {
		return ""
	}
	for _, a := range node.Attr {
		if !strings.HasPrefix(a.Key, "data-") || len(a.Val) > maxAddressBytes {
			continue
		}
		if decoded, err := base64.StdEncoding.DecodeString(a.Val); err == nil && addressLike.Match(decoded) {
			return string(decoded)
		}
		if a.Key == "data-href" || a.Key == "data-url" {
			return a.Val
		}
	}
	return ""
}

func labelOf(link *html.Node) string {
	var label strings.Builder
	nodes := 0
	for node := range link.Descendants() {
		if nodes++; nodes > maxLabelNodes || label.Len() > maxLabelBytes {
			break
		}
		if node.Type == html.TextNode && node.Parent.DataAtom != atom.Title {
			words := strings.TrimSpace(node.Data)
			label.WriteString(words[:min(len(words), maxLabelBytes)] + " ")
		}
	}
	whole := cmp.Or(strings.TrimSpace(label.String()), attribute(link.Attr, "aria-label"), attribute(link.Attr, "title"))
	return whole[:min(len(whole), maxLabelBytes)]
}

var consentName = regexp.MustCompile(`(cookie|consent)s?[-_]?(banner|bar|notice|popup|modal|dialog)`)

func regionOf(node *html.Node, around region) region {
	if node.Type != html.ElementNode || node.DataAtom == atom.Html || node.DataAtom == atom.Body {
		return around
	}
	names := strings.ToLower(attribute(node.Attr, "id") + " " + attribute(node.Attr, "class") + " " + attribute(node.Attr, "role"))
	switch {
	case around == inConsent, consentName.MatchString(names):
		return inConsent
	case around == inStory:
		return around // a teaser has a header and a footer of its own
	case node.DataAtom == atom.Footer, strings.Contains(names, "footer"), strings.Contains(names, "contentinfo"):
		return inFooter
	case around != elsewhere:
		return around
	}
	switch node.DataAtom {
	case atom.Nav, atom.Header:
		return inMenu
	case atom.Article, atom.H1, atom.H2, atom.H3, atom.H4:
		return inStory
	default:
		return around
	}
}
