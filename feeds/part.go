package feeds

import (
	"html"
	"regexp"
	"strings"
)

// part is one item, or the feed's own title and link, as XML.
type part struct {
	markup      []byte
	nodes       int
	base        string // the item's xml:base
	contentBase string // that of its text
	fingerprint Fingerprint
}

func (p *part) add(t token) {
	switch {
	case t.kind != textToken:
		p.nodes++
		if t.kind != cdataToken {
			p.nodes += countAttributes(t.raw)
		}
	case t.raw == "<":
		p.nodes++
		t.raw = "&lt;"
	default:
		t.raw = strings.ReplaceAll(t.raw, "]]>", "]]&gt;")
	}
	if p.nodes <= maxNodes {
		p.markup = append(p.markup, t.raw...)
	}
}

func (p *part) close(name string) {
	if p.nodes <= maxNodes {
		p.markup = append(append(append(p.markup, "</"...), name...), '>')
	}
}

// countAttributes errs on the high side.
func countAttributes(tag string) int {
	count := 0
	for i := range len(tag) {
		if tag[i] <= ' ' || tag[i] == '=' {
			count++
		}
	}
	return count / 2
}

var bareParameter = regexp.MustCompile(`&([\w-]+=)`)

// escapeParameters escapes the bare ampersands of an address, in which gofeed
// can take "&copy=" or "&region=" for an entity.
func escapeParameters(address string) string {
	if !strings.Contains(address, "&") {
		return address
	}
	return bareParameter.ReplaceAllString(address, "&amp;$1")
}

// withEllipses restores the Windows ellipsis that arrives as U+0085, which
// gofeed would trim off the end of a text as white space.
func withEllipses(words string) string {
	for _, written := range []string{"\u0085", "&#133;", "&#x85;"} {
		words = strings.ReplaceAll(words, written, "…")
	}
	return words
}

var baseAttribute = regexp.MustCompile(`\sxml:base\s*=\s*("[^"]*"|'[^']*')`)

// takeBase removes the xml:base from a tag and returns it. gofeed would apply it
// to some addresses only, and take its last segment for a folder.
func takeBase(t *token) string {
	if !strings.Contains(t.raw, "xml:base") {
		return ""
	}
	match := baseAttribute.FindStringSubmatch(t.raw)
	if match == nil {
		return ""
	}
	t.raw = strings.Replace(t.raw, match[0], "", 1)
	return html.UnescapeString(match[1][1 : len(match[1])-1])
}
