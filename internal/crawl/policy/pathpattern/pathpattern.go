// Package pathpattern matches addresses against the path patterns of RFC 9309, which
// robots.txt and tdmrep.json share.
package pathpattern

import (
	"encoding/hex"
	"net/url"
	"strings"
)

// Path is the path and query of an address, in the one spelling that patterns are compared with.
type Path string

// Of returns the part of u that patterns apply to.
func Of(u *url.URL) Path {
	return Path(canonical(u.RequestURI()))
}

// Pattern is a path prefix in which * stands for any run of characters and a final $ for the end.
type Pattern struct {
	literals []string // the text around the stars; never empty
	anchored bool
	length   int
}

// Compile reads a pattern. Every string is one, though only those that start with / or * are of use.
func Compile(pattern string) Pattern {
	body, anchored := strings.CutSuffix(pattern, "$")
	p := Pattern{literals: strings.Split(body, "*"), anchored: anchored, length: len(pattern)}
	for i, literal := range p.literals {
		p.literals[i] = canonical(literal)
		p.length += len(p.literals[i]) - len(literal)
	}
	return p
}

// String returns the pattern in the spelling of a [Path]. Any * or $ in it is a wildcard.
func (p Pattern) String() string {
	body := strings.Join(p.literals, "*")
	if p.anchored {
		return body + "$"
	}
	return body
}

// Len is the pattern's size in octets. Of two patterns that match, the longer is the more specific.
func (p Pattern) Len() int { return p.length }

// MatchesAll reports whether the pattern is one of the spellings of a whole site: /, /*, * or /*$.
func (p Pattern) MatchesAll() bool {
	endsInStar := len(p.literals) > 1 && p.literals[len(p.literals)-1] == ""
	fixed := strings.Join(p.literals, "")
	return (fixed == "" || fixed == "/") && (!p.anchored || endsInStar)
}

// Match reports whether the pattern covers path. It never backtracks: taking the leftmost
// place for each literal leaves the most room for the next.
func (p Pattern) Match(path Path) bool {
	rest, ok := strings.CutPrefix(string(path), p.literals[0])
	if !ok {
		return false
	}
	floating := p.literals[1:]
	if p.anchored {
		if len(floating) == 0 {
			return rest == ""
		}
		last := len(floating) - 1
		if rest, ok = strings.CutSuffix(rest, floating[last]); !ok {
			return false
		}
		floating = floating[:last]
	}
	for _, literal := range floating {
		if _, rest, ok = strings.Cut(rest, literal); !ok {
			return false
		}
	}
	return true
}

// canonical decodes unreserved characters, leaves delimiters as they were written (%2F is
// not a slash), and encodes everything else in upper case.
func canonical(s string) string {
	const delimiters, digits = "/?:@&=+,;", "0123456789ABCDEF"
	out := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		c, escaped := s[i], false
		if c == '%' && i+2 < len(s) {
			if octet, err := hex.DecodeString(s[i+1 : i+3]); err == nil {
				c, escaped = octet[0], true
				i += 2
			}
		}
		if unreserved(c) || !escaped && strings.IndexByte(delimiters, c) >= 0 {
			out = append(out, c)
		} else {
			out = append(out, '%', digits[c>>4], digits[c&0xF])
		}
	}
	return string(out)
}

func unreserved(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' ||
		c == '-' || c == '.' || c == '_' || c == '~'
}
