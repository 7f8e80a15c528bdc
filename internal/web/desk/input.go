package desk

import (
	"errors"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/kiosque/kiosque/internal/editor/listing"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

const maxFormBytes = 1 << 20

// input is what a form sent.
type input struct {
	url.Values
	// file is the content of the file field, or nil if none was chosen.
	file []byte
}

// fileField is the name of a form's only field for a file.
const fileField = "file"

// readInput returns what was sent, however often it is called.
func (v *visit) readInput(upload bool) (input, error) {
	if v.sent == nil {
		v.sent = sync.OnceValues(func() (input, error) { return v.parseInput(upload) })
	}
	return v.sent()
}

func (v *visit) parseInput(upload bool) (input, error) {
	limit, parse := int64(maxFormBytes), v.r.ParseForm
	if upload {
		// All of it fits in memory, so no temporary file is made.
		const room = listing.MaxBytes + maxFormBytes
		limit, parse = listing.MaxBytes, func() error { return v.r.ParseMultipartForm(room) }
	}
	const envelope = 4 << 10
	v.r.Body = http.MaxBytesReader(v.w, v.r.Body, limit+envelope)
	err := parse()
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return input{}, press.Invalidf("what was sent is over the limit of %d MiB", limit>>20)
	}
	sent := v.r.PostForm //nolint:forbidigo // the field of a request, not the function that sends one
	readable := err == nil
	for _, values := range sent {
		readable = readable && text.Storable(strings.Join(values, " "))
	}
	if !readable {
		return input{}, press.Invalidf("what was sent is not a form in UTF-8")
	}
	if !upload {
		return input{Values: sent}, nil
	}
	file, _, err := v.r.FormFile(fileField)
	if errors.Is(err, http.ErrMissingFile) {
		return input{Values: sent}, nil
	}
	if err != nil {
		return input{}, err
	}
	defer func() { _ = file.Close() }()
	content, err := io.ReadAll(file)
	return input{sent, content}, err
}

func (in input) text(name string) string { return strings.TrimSpace(in.Get(name)) }

func (in input) reason() string { return in.Get(reason.Name) }

// changed returns a watched field's value, or nil if the editor left it as it was shown. So
// saving a form does not undo what the bot or a colleague did while it was open.
func (in input) changed(name string) *string {
	if !in.Has(name) || slices.Equal(in.lines(name), in.lines(wasPrefix+name)) {
		return nil
	}
	return new(in.text(name))
}

// lines returns the lines of a field that are not blank.
func (in input) lines(name string) []string { return linesOf(in.Get(name)) }

func linesOf(value string) []string {
	var lines []string
	for line := range strings.Lines(value) {
		line = strings.TrimSpace(line)
		if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// ids returns the numbers of the boxes that were ticked under one name.
func (in input) ids(name string) []int64 {
	var ids []int64
	for _, id := range in.Values[name] {
		ids = append(ids, numberOrZero(id))
	}
	return ids
}

// number returns nil if the field is empty.
func (in input) number(name string) (*float64, error) { return parseNumber(in.text(name)) }

// Three digits after a comma or a point could be thousands or decimals. Neither is guessed.
var plainNumber = regexp.MustCompile(`^\d+([.,](\d\d?|\d{4,}))?$`)

// parseNumber reads a number as it is written in French or in English, with spaces for thousands.
func parseNumber(written string) (*float64, error) {
	if written == "" {
		return nil, nil
	}
	digits := strings.Join(strings.Fields(strings.TrimRight(written, "€%")), "")
	n, err := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
	if err != nil || !plainNumber.MatchString(digits) {
		return nil, press.Invalidf("%.40q is not a plain number, such as 12 500 or 33.5", written)
	}
	return &n, nil
}

// formatNumber writes a number that parseNumber reads back.
func formatNumber(n float64) string {
	written := strconv.FormatFloat(n, 'f', -1, 64)
	if !plainNumber.MatchString(written) {
		written += "0"
	}
	return written
}
