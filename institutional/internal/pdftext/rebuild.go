package pdftext

import (
	"bytes"
	"compress/zlib"
	"encoding/ascii85"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
)

var (
	objectStart = regexp.MustCompile(`(\d{1,9})\s+\d{1,5}\s+obj`)
	streamStart = regexp.MustCompile(`>>\s*stream\r?\n?`)
	rootEntry   = regexp.MustCompile(`/Root\s+(\d{1,9})\s`)
	firstEntry  = regexp.MustCompile(`/First\s+(\d{1,9})`)
	encrypted   = regexp.MustCompile(`/Encrypt\s*(\d|<<)`)
	holdsNoText = regexp.MustCompile(`/Length1|/(Image|XRef|Metadata|EmbeddedFile|Type1C|CIDFontType0C|OpenType)\b`)
)

// objects are a file's objects by number. A later one replaces an earlier one, as in an updated file.
type objects struct {
	plain, streams map[int][]byte
	inflated       int
}

// rebuild returns the same document with a plain cross-reference table and nothing compressed.
// The PDF library allocates whatever a file's tables claim and follows their loops, and neither
// running out of memory nor out of stack can be recovered from: it is shown only tables made here.
func rebuild(file []byte) ([]byte, error) {
	roots := rootEntry.FindAllSubmatch(file, maxObjects)
	switch {
	case roots == nil:
		return nil, errors.New("it has no catalogue, and may have been cut short")
	case encrypted.Match(file):
		return nil, errors.New("it is encrypted")
	}
	all := objects{plain: map[int][]byte{}, streams: map[int][]byte{}}
	for chunk := range bytes.SplitSeq(file, []byte("endobj")) {
		if at := objectStart.FindSubmatchIndex(chunk); at != nil {
			if err := all.add(number(chunk[at[2]:at[3]]), chunk[at[1]:]); err != nil {
				return nil, err
			}
		}
	}
	return all.write(number(roots[len(roots)-1][1]))
}

func number(digits []byte) int {
	n, _ := strconv.Atoi(string(digits)) // 0 is no object's number
	return n
}

func (o *objects) add(id int, body []byte) error {
	at := streamStart.FindIndex(body)
	if at == nil {
		o.plain[id] = body
		return nil
	}
	dictionary := body[:at[0]]
	if holdsNoText.Match(dictionary) {
		return nil
	}
	data, _, _ := bytes.Cut(body[at[1]:], []byte("endstream"))
	data, err := o.inflate(dictionary, data)
	if err != nil {
		return err
	}
	if first := firstEntry.FindSubmatch(dictionary); first != nil {
		return o.unpack(data, number(first[1]))
	}
	o.streams[id] = data
	return nil
}

func (o *objects) inflate(dictionary, data []byte) (_ []byte, err error) {
	var r io.Reader = bytes.NewReader(data)
	if bytes.Contains(dictionary, []byte("/ASCII85Decode")) {
		data, _, _ = bytes.Cut(data, []byte("~>"))
		r = ascii85.NewDecoder(bytes.NewReader(data))
	}
	if bytes.Contains(dictionary, []byte("/FlateDecode")) {
		if r, err = zlib.NewReader(r); err != nil {
			return nil, err
		}
	}
	data, err = io.ReadAll(io.LimitReader(r, int64(maxInflatedBytes-o.inflated)+1))
	o.inflated += len(data)
	if o.inflated > maxInflatedBytes {
		return nil, fmt.Errorf("%w: more than %d MiB once decompressed", ErrLimit, maxInflatedBytes>>20)
	}
	return data, err
}

// unpack adds the objects of an object stream, which opens with their numbers and offsets.
func (o *objects) unpack(data []byte, first int) error {
	errIndex := errors.New("an object stream has a wrong index")
	if first > len(data) || first > maxObjects*len("99999 9999999 ") {
		return errIndex
	}
	index, data := bytes.Fields(data[:first]), data[first:]
	for i := 0; i+1 < len(index); i += 2 {
		start, end := number(index[i+1]), len(data)
		if i+3 < len(index) {
			end = number(index[i+3])
		}
		if start < 0 || start > end || end > len(data) {
			return errIndex
		}
		o.plain[number(index[i])] = data[start:end]
	}
	return nil
}

func (o *objects) write(root int) ([]byte, error) {
	out, table := bytes.NewBufferString("%PDF-1.4\n"), new(bytes.Buffer)
	highest := 0
	begin := func(id int) {
		highest = max(highest, id)
		fmt.Fprintf(table, "%d 1\n%010d 00000 n \n", id, out.Len())
		fmt.Fprintf(out, "%d 0 obj\n", id)
	}
	// The library waits for ever for the end of a hexadecimal string: this ends any that is open.
	const guard = "\n<>\n"
	// Streams come first, and the keyword is spoilt after them, so no object can declare another.
	for id, data := range o.streams {
		begin(id)
		fmt.Fprintf(out, "<</Length %d>>\nstream\n%s%s\nendstream\nendobj\n", len(data)+len(guard), data, guard)
	}
	for id, body := range o.plain {
		begin(id)
		fmt.Fprintf(out, "%s\nendobj\n", bytes.ReplaceAll(body, []byte("stream"), []byte("Stream")))
	}
	if highest > maxObjects {
		return nil, fmt.Errorf("%w: more than %d objects", ErrLimit, maxObjects)
	}
	fmt.Fprintf(out, "xref\n%strailer\n<</Size %d/Root %d 0 R>>\nstartxref\n%d\n%%%%EOF\n", table, highest+1, root, out.Len())
	return out.Bytes(), nil
}
