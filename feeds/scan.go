package feeds

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The scanner finds where XML's tags begin and end without decoding anything.
// Unlike encoding/xml it never gives up, and allocates nothing.

type tokenKind int

const (
	textToken    tokenKind = iota // character data, or a "<" that opens nothing
	cdataToken                    // a whole CDATA section
	startToken                    // <name>
	emptyToken                    // <name/>
	endToken                      // </name>
	ignoredToken                  // a comment, a declaration, or what the document's end cut off
)

type token struct {
	kind tokenKind
	raw  string
	name string // of a tag, with its prefix
}

// localName is the tag's name in lower case, without its prefix.
func (t token) localName() string {
	return strings.ToLower(t.name[strings.IndexByte(t.name, ':')+1:])
}

// nextToken returns the token that s, which is not empty, starts with.
func nextToken(s string) token {
	switch {
	case s[0] != '<':
		before, _, _ := strings.Cut(s, "<")
		return token{kind: textToken, raw: before}
	case strings.HasPrefix(s, "<![CDATA["):
		return through(s, "]]>", cdataToken)
	case strings.HasPrefix(s, "<!--"):
		return through(s, "-->", ignoredToken)
	case strings.HasPrefix(s, "<!"), strings.HasPrefix(s, "<?"):
		return through(s, ">", ignoredToken)
	default:
		return nextTag(s)
	}
}

func through(s, terminator string, kind tokenKind) token {
	end := strings.Index(s, terminator)
	if end < 0 {
		return token{kind: ignoredToken, raw: s}
	}
	return token{kind: kind, raw: s[:end+len(terminator)]}
}

func nextTag(s string) token {
	stray := token{kind: textToken, raw: "<"}
	rest, closing := strings.CutPrefix(s[1:], "/")
	first, _ := utf8.DecodeRuneInString(rest)
	nameEnd := strings.IndexFunc(rest, func(r rune) bool { return !isNameRune(r) })
	if nameEnd <= 0 || !unicode.IsLetter(first) && first != '_' || !strings.ContainsRune(" \t\r\n/>", rune(rest[nameEnd])) {
		return stray
	}
	var quote byte
	for i := len(s) - len(rest) + nameEnd; i < len(s); i++ {
		switch c := s[i]; {
		case c == '<':
			return stray
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '"', c == '\'':
			quote = c
		case c == '>':
			tag := token{kind: startToken, raw: s[:i+1], name: rest[:nameEnd]}
			if closing {
				tag.kind = endToken
			} else if s[i-1] == '/' {
				tag.kind = emptyToken
			}
			return tag
		}
	}
	return token{kind: ignoredToken, raw: s}
}

func isNameRune(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r == ':' || r == '-' || r == '_' || r == '.'
}

// withoutForbidden removes the characters that XML forbids, written out or as
// references such as &#27;. One of them would make the parser give up.
func withoutForbidden(document string) string {
	var out strings.Builder
	copied := 0
	for i := 0; i < len(document); i++ {
		if c := document[i]; c >= ' ' && c != '&' && c != 0xEF {
			continue
		}
		if size := forbiddenPrefix(document[i:]); size > 0 {
			out.WriteString(document[copied:i])
			copied = i + size
			i = copied - 1
		}
	}
	if copied == 0 {
		return document
	}
	out.WriteString(document[copied:])
	return out.String()
}

// forbiddenPrefix returns the length of the forbidden character that s starts with, if any.
func forbiddenPrefix(s string) int {
	r, size := utf8.DecodeRuneInString(s)
	if reference, ok := strings.CutPrefix(s[:min(len(s), len("&#x0000FFFF;"))], "&#"); ok {
		number, _, closed := strings.Cut(reference, ";")
		digits, isHex := strings.CutPrefix(number, "x")
		base := 10
		if isHex {
			base = 16
		}
		if code, err := strconv.ParseUint(digits, base, 16); closed && err == nil {
			r, size = rune(code), len("&#;")+len(number)
		}
	}
	if r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xFFFE || r == 0xFFFF {
		return size
	}
	return 0
}
