package preview

import (
	"bufio"
	"io"
	"mime"
	"strings"

	"golang.org/x/net/html/charset"
)

// readSize bounds each read, and so what is taken past the head's end. Left alone, the
// tokenizer would ask for as much as its longest token.
const readSize = 4 << 10

// meter counts what is read, in small steps, up to MaxBytes.
type meter struct {
	r   io.Reader
	n   int64
	err error // kept, because a Peek upstream swallows the first report of it
}

func (m *meter) Read(p []byte) (int, error) {
	if m.err != nil {
		return 0, m.err
	}
	if m.n >= MaxBytes {
		return 0, ErrTooLarge
	}
	var n int
	n, m.err = m.r.Read(p[:min(len(p), readSize, int(MaxBytes-m.n))])
	m.n += int64(n)
	return n, m.err
}

// decodeStream returns r as UTF-8 and true if a byte-order mark or contentType gives its
// charset. charset.NewReader is of no use here: it waits for 1,024 bytes, which a server
// with a short head may never send.
func decodeStream(r io.Reader, contentType string) (io.Reader, bool) {
	const markBytes = 3
	buffered := bufio.NewReaderSize(r, readSize)
	start, _ := buffered.Peek(markBytes) // The next read meets the error again.
	encoding, name, certain := charset.DetermineEncoding(start, contentType)
	if !certain || name == "utf-8" {
		return buffered, certain
	}
	return encoding.NewDecoder().Reader(buffered), true
}

// decodeTags reads markup again in the charset that its tags declare. Decoding the values
// would be too late: their entities have become UTF-8 among bytes that are not.
func decodeTags(tags []tag, markup []byte) []tag {
	for _, t := range tags {
		encoding, name := charset.Lookup(t.declaredCharset())
		if encoding == nil {
			continue
		}
		// A tag that could be read as ASCII is not in UTF-16, whatever it claims.
		if strings.HasPrefix(name, "utf-") {
			break
		}
		if decoded, err := encoding.NewDecoder().Bytes(markup); err == nil {
			return parseTags(decoded)
		}
	}
	return tags
}

func (t tag) declaredCharset() string {
	if t.charset == "" && t.httpEquiv == "content-type" {
		_, params, _ := mime.ParseMediaType(t.content)
		return params["charset"]
	}
	return t.charset
}
