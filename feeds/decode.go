package feeds

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"mime"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var encodingDeclaration = regexp.MustCompile(`^<\?xml[^>]*?encoding\s*=\s*["']([^"']+)`)

// decode turns body into UTF-8 from its declared charset: in the order of
// RFC 7303, the byte-order mark, the header, the XML declaration, else UTF-8.
func decode(body []byte, contentType string, warn func(string)) (string, error) {
	inHeader, inDocument := headerCharset(contentType), documentCharset(body)
	label := cmp.Or(inHeader, inDocument, "utf-8")
	charset, err := htmlindex.Get(label)
	if err != nil {
		return "", fmt.Errorf("unknown charset %.40q", label)
	}
	if other, err := htmlindex.Get(inDocument); err == nil && other != charset {
		warn(fmt.Sprintf("the header declares the charset %s and the document %s: the header was followed", label, inDocument))
	}

	document, err := toUTF8(body, charset, label, warn)
	if err != nil {
		return "", err
	}
	if strings.Contains(document, "\x00") {
		warn("the document holds NUL bytes, which were removed")
	}
	return document, nil
}

func toUTF8(body []byte, charset encoding.Encoding, label string, warn func(string)) (string, error) {
	if charset == unicode.UTF8 && utf8.Valid(body) {
		return strings.TrimPrefix(string(body), "\ufeff"), nil
	}
	var out strings.Builder
	out.Grow(len(body))
	decoded := transform.NewReader(bytes.NewReader(body), unicode.BOMOverride(charset.NewDecoder()))
	const maxDecodedBytes = MaxBytes + MaxBytes/2 // One byte can become three.
	if _, err := io.Copy(&out, io.LimitReader(decoded, maxDecodedBytes+1)); err != nil {
		return "", fmt.Errorf("decode %s: %w", label, err)
	}
	if out.Len() > maxDecodedBytes {
		return "", fmt.Errorf("%w: more than %d MiB once decoded from %s", ErrTooLarge, maxDecodedBytes>>20, label)
	}
	// A UTF-8 byte-order mark makes the decoder pass the rest through unchecked.
	document := strings.ToValidUTF8(out.String(), replacement)
	if strings.Count(document, replacement) > bytes.Count(body, []byte(replacement)) {
		warn(fmt.Sprintf("some bytes are not valid in the charset %s and were replaced by U+FFFD", label))
	}
	return document, nil
}

const replacement = "\ufffd"

func headerCharset(contentType string) string {
	_, parameters, _ := mime.ParseMediaType(contentType) // A malformed header declares nothing.
	return parameters["charset"]
}

func documentCharset(body []byte) string {
	if bytes.HasPrefix(body, []byte("\ufeff")) {
		return "" // The byte-order mark prevails.
	}
	match := encodingDeclaration.FindSubmatch(declaration(body))
	// A declaration that reads as ASCII cannot itself be in UTF-16.
	if match == nil || bytes.HasPrefix(bytes.ToLower(match[1]), []byte("utf-16")) {
		return ""
	}
	return string(match[1])
}
