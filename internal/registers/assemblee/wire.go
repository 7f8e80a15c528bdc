package assemblee

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

// The files are converted from XML, and these types undo what that does to them.

// many is an element that can repeat: an object when alone, an array when not, null when absent.
type many[T any] []T

func (m *many[T]) UnmarshalJSON(data []byte) error {
	if data[0] == '[' || data[0] == 'n' {
		return json.Unmarshal(data, (*[]T)(m))
	}
	*m = make(many[T], 1)
	return json.Unmarshal(data, &(*m)[0])
}

// scalar is a string, or an object with the string under "#text" or, when it stands for nil, without.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) (err error) {
	var wrapped struct {
		Text string `json:"#text"`
	}
	if data[0] == '{' {
		err = json.Unmarshal(data, &wrapped)
	} else {
		err = json.Unmarshal(data, &wrapped.Text)
	}
	*s = scalar(text.Truncate(text.Clean(wrapped.Text), 2000))
	return err
}

// count is a number, written as a string.
type count int

func (c *count) UnmarshalJSON(data []byte) error {
	var digits scalar
	if err := digits.UnmarshalJSON(data); err != nil || digits == "" {
		return err
	}
	n, err := strconv.Atoi(string(digits))
	*c = count(n)
	return err
}

// day reads the calendar day that a date or a timestamp starts with, or gives the zero time.
func (s scalar) day() press.Time {
	day, _ := time.Parse(time.DateOnly, string(s[:min(len(s), len(time.DateOnly))]))
	return press.Time{Time: day}
}

var idForm = regexp.MustCompile(`^[A-Za-z0-9]{3,40}$`)

// id checks an identifier, which goes into addresses.
func (s scalar) id() (string, error) {
	if !idForm.MatchString(string(s)) {
		return "", fmt.Errorf("%.40q is not an identifier", s)
	}
	return string(s), nil
}
