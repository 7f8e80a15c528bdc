package prose

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var (
	headings      = []atom.Atom{atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6}
	blockElements = append([]atom.Atom{
		atom.Address, atom.Article, atom.Aside, atom.Blockquote, atom.Caption, atom.Center, atom.Dd, atom.Details,
		atom.Div, atom.Dl, atom.Dt, atom.Fieldset, atom.Figcaption, atom.Figure, atom.Footer, atom.Form, atom.Header,
		atom.Hr, atom.Legend, atom.Li, atom.Main, atom.Ol, atom.P, atom.Pre, atom.Section, atom.Summary, atom.Table,
		atom.Td, atom.Th, atom.Ul,
	}, headings...)
	unseenElements = []atom.Atom{
		atom.Head, atom.Script, atom.Style, atom.Noscript, atom.Template, atom.Svg, atom.Iframe, atom.Object,
		atom.Nav, atom.Select, atom.Textarea, atom.Dialog, atom.Del, atom.S,
	}
)

// hidden reports whether n is no part of the page's prose. The hidden
// attribute does not count: the panels of an accordion carry it until opened.
func hidden(n *html.Node) bool {
	return n.Type == html.ElementNode && (slices.Contains(unseenElements, n.DataAtom) ||
		slices.Contains([]string{"navigation", "menu", "menubar", "dialog"}, role(n)))
}

func role(n *html.Node) string {
	for _, attribute := range n.Attr {
		if attribute.Key == "role" {
			return strings.ToLower(attribute.Val)
		}
	}
	return ""
}

func (s scope) enter(n *html.Node) scope {
	switch n.DataAtom {
	case atom.B, atom.Strong, atom.Th, atom.Dt, atom.Summary, atom.Caption, atom.Legend:
		s.bold = true
	case atom.Main, atom.Article, atom.Section:
		s.content = true
	case atom.Pre:
		s.code = true
	default:
		s.level = max(s.level, slices.Index(headings, n.DataAtom)+1)
	}
	s.footer = s.footer || n.DataAtom == atom.Footer && !s.content || role(n) == "contentinfo"
	return s
}

// follows reports whether the element before n is of the given kind.
func follows(n *html.Node, kind atom.Atom) bool {
	for n = n.PrevSibling; n != nil; n = n.PrevSibling {
		if n.Type == html.ElementNode {
			return n.DataAtom == kind
		}
	}
	return false
}
