package press

import (
	"database/sql"
	"encoding/json"
	"time"
)

// Time is an instant that may be unknown. In JSON it is null, or RFC 3339 in UTC to the second.
type Time struct{ time.Time }

// MarshalJSON implements json.Marshaler.
func (t Time) MarshalJSON() ([]byte, error) {
	if t.IsZero() {
		return []byte("null"), nil
	}
	return json.Marshal(t.UTC().Format(time.RFC3339))
}

// Scan implements sql.Scanner.
func (t *Time) Scan(src any) error {
	var stored sql.NullTime
	err := stored.Scan(src)
	t.Time = stored.Time.UTC()
	return err
}

// Text is a string that may be unknown. In JSON the empty string is null.
type Text string

// MarshalJSON implements json.Marshaler.
func (t Text) MarshalJSON() ([]byte, error) {
	if t == "" {
		return []byte("null"), nil
	}
	return json.Marshal(string(t))
}

// MarshalJSON implements json.Marshaler. An unknown section is null.
func (s Section) MarshalJSON() ([]byte, error) { return Text(s).MarshalJSON() }

// MarshalJSON implements json.Marshaler. An unknown genre is null.
func (g Genre) MarshalJSON() ([]byte, error) { return Text(g).MarshalJSON() }
