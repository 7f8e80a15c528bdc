// Package pdftext takes the lines of text from a PDF file that cannot be trusted.
package pdftext

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/ledongthuc/pdf"
)

// A legal notice or a charter is a few pages long.
const (
	maxPages         = 200
	maxObjects       = 100_000
	maxInflatedBytes = 8 << 20
	maxPageBytes     = 2 << 20
	maxTextBytes     = 1 << 20
	maxReadBytes     = 128 << 20
	maxDuration      = 10 * time.Second
)

// ErrLimit means that a file is past a limit, which the error names.
var ErrLimit = errors.New("past a limit")

// Read returns the text of a file, a line for each line on its pages.
func Read(file []byte) (text string, err error) {
	// The library reports most faults by panicking, and nothing else stops its interpreter.
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case error:
			err = cause
		default:
			err = fmt.Errorf("%v", cause)
		}
	}()
	if file, err = rebuild(file); err != nil {
		return "", err
	}
	deadline := time.Now().Add(maxDuration)
	document, err := pdf.NewReader(&meter{file: bytes.NewReader(file), deadline: deadline}, int64(len(file)))
	if err != nil {
		return "", err
	}
	if document.NumPage() > maxPages {
		return "", fmt.Errorf("%w: more than %d pages", ErrLimit, maxPages)
	}
	t := typist{deadline: deadline}
	for n := range document.NumPage() {
		t.copyPage(document.Page(n + 1))
	}
	if strings.TrimSpace(t.out.String()) == "" {
		return "", errors.New("it holds no text, and may be a scan")
	}
	return t.out.String(), nil
}

// meter ends the reading of objects that refer to each other in a loop: the library reads an
// object again each time that it is referred to.
type meter struct {
	file     *bytes.Reader
	read     int
	deadline time.Time
}

func (m *meter) ReadAt(p []byte, offset int64) (int, error) {
	m.read += len(p)
	if m.read > maxReadBytes || time.Now().After(m.deadline) {
		return 0, errors.New("its objects refer to each other without end")
	}
	return m.file.ReadAt(p, offset)
}

// typist follows a page's text operators. The library's own plain text ignores moves, so it
// runs lines together.
type typist struct {
	out      strings.Builder
	deadline time.Time
	page     pdf.Page
	fonts    map[string]pdf.TextEncoding
	font     pdf.TextEncoding
	// Heights: of the last change of origin, of the text within it, and of the line being written.
	origin, y, line float64
}

func (t *typist) copyPage(page pdf.Page) {
	contents := page.V.Key("Contents")
	if contents.IsNull() {
		return
	}
	size := contents.Key("Length").Int64()
	for i := range contents.Len() {
		size += contents.Index(i).Key("Length").Int64()
	}
	if size > maxPageBytes {
		panic(fmt.Errorf("%w: a page of more than %d MiB", ErrLimit, maxPageBytes>>20))
	}
	t.page, t.fonts, t.font = page, map[string]pdf.TextEncoding{}, nil
	pdf.Interpret(contents, t.operate)
	t.out.WriteByte('\n')
}

func (t *typist) operate(stack *pdf.Stack, operator string) {
	last, beforeLast := stack.Pop(), stack.Pop()
	for stack.Len() > 0 {
		stack.Pop()
	}
	switch operator {
	case "BT":
		t.y = 0
	case "cm":
		t.origin = last.Float64()
	case "Tm":
		t.y = last.Float64()
	case "Td", "TD":
		t.y += last.Float64()
	case "Tf":
		t.setFont(beforeLast.Name())
	case "T*", "'", `"`:
		t.out.WriteByte('\n')
		t.show(last)
	case "Tj":
		t.show(last)
	case "TJ":
		for i := range last.Len() {
			t.show(last.Index(i))
		}
	}
}

func (t *typist) setFont(name string) {
	if t.fonts[name] == nil {
		font := t.page.Font(name)
		t.fonts[name] = font.Encoder()
	}
	t.font = t.fonts[name]
}

// show writes a string, or the space that a wide step stands for.
func (t *typist) show(v pdf.Value) {
	const wordGap = -180 // in thousandths of the font's size
	if v.Float64() < wordGap {
		t.out.WriteByte(' ')
	}
	if v.Kind() != pdf.String || t.font == nil {
		return
	}
	if height := t.origin + t.y; math.Abs(height-t.line) > 0.5 {
		t.out.WriteByte('\n')
		t.line = height
	}
	// A few codes at a time, because a font may map one code to any amount of text.
	for codes := range slices.Chunk([]byte(v.RawString()), 4) {
		t.out.WriteString(t.font.Decode(string(codes)))
		if t.out.Len() > maxTextBytes || time.Now().After(t.deadline) {
			panic(fmt.Errorf("%w: more than %d MiB of text, or %v of work", ErrLimit, maxTextBytes>>20, maxDuration))
		}
	}
}
