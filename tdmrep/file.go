package tdmrep

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/kiosque/kiosque/internal/crawl/policy/pathpattern"
)

const (
	// Path is where an origin publishes its file.
	Path = "/.well-known/tdmrep.json"
	// MaxBytes is the size of the largest file that Parse accepts.
	MaxBytes = 1 << 20
)

var (
	// ErrUnknownShape means that a document could not be understood. It may well be meant as
	// a reservation, so it must not be taken for the absence of one.
	ErrUnknownShape = errors.New("tdmrep.json has an unknown shape")
	// ErrTooLarge means that a file is longer than MaxBytes.
	ErrTooLarge = errors.New("tdmrep.json is larger than 1 MiB")
)

// File is the rules of one origin. The zero value has none.
type File struct {
	rules []rule
}

type rule struct {
	location pathpattern.Pattern
	signal   Signal
}

// Parse reads a tdmrep.json file.
//
// Besides the report's array of rules it accepts the mistakes of real files whose intent is
// plain: a byte-order mark, "1" or true for 1, underscores in keys, .* for *, a lone rule,
// a rule without a location (the whole site), and a reservation inside a wrapper object.
// A file that reserves nothing is accepted only if all of it is understood; otherwise the
// error is [ErrUnknownShape].
func Parse(r io.Reader) (File, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return File{}, fmt.Errorf("read tdmrep.json: %w", err)
	}
	if len(data) > MaxBytes {
		return File{}, ErrTooLarge
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return File{}, fmt.Errorf("%w: %w", ErrUnknownShape, err)
	}
	var document any
	if err := json.Unmarshal(data, &document); err != nil {
		return File{}, fmt.Errorf("%w: %w", ErrUnknownShape, err)
	}
	var found collector
	found.visit(document)
	file := File{rules: found.rules}
	if _, reserved := file.AnyReservation(); found.doubtful && !reserved {
		return File{}, fmt.Errorf("%w: want an array of rules, each with a tdm-reservation of 0 or 1", ErrUnknownShape)
	}
	return file, nil
}

// Match returns the signal of the first rule that covers u, which need not be the longest.
func (f File) Match(u *url.URL) Signal {
	path := pathpattern.Of(u)
	for _, r := range f.rules {
		if r.location.Match(path) {
			return r.signal
		}
	}
	return Signal{}
}

// AnyReservation returns the first rule that reserves anything, even one that an earlier rule hides.
func (f File) AnyReservation() (Signal, bool) {
	for _, r := range f.rules {
		if r.signal.Reservation == Reserved {
			return r.signal, true
		}
	}
	return Signal{}, false
}
