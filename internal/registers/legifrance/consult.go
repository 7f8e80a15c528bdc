package legifrance

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/text"
)

type consultRequest struct {
	ID string `json:"textId"`
}

// record is the part of a decision that is kept. Its text and its judges are never decoded.
type record struct {
	Text struct {
		ID       string `json:"id"`
		Date     day    `json:"dateTexte"`
		Solution string `json:"solution"`
	} `json:"text"`
}

// consult fills in what a hit did not say. One route serves both collections.
func (s *Session) consult(ctx context.Context, decision *registers.SourceDecision) error {
	found, err := call[record](ctx, s, "/consult/juri", consultRequest{decision.Reference})
	if status, ok := errors.AsType[*registers.StatusError](err); ok && status.Code == http.StatusBadRequest {
		return nil // how the API says that it has no such id; the hit stands as it is
	}
	if err != nil {
		return err
	}
	if found.Text.ID != decision.Reference {
		return fmt.Errorf("%w: it does not bear the id asked for", registers.ErrFormat)
	}
	if date := found.Text.Date.time; !date.IsZero() && date.Year() != noDate {
		decision.Date = press.Time{Time: date}
	}
	decision.Outcome = cmp.Or(decision.Outcome, text.Excerpt(found.Text.Solution, maxText))
	return nil
}

// noDate is the year that Légifrance writes for a date that it does not have.
const noDate = 2999

// day is a date, which the specification gives as a string and real answers as milliseconds since 1970.
type day struct{ time time.Time }

func (d *day) UnmarshalJSON(data []byte) error {
	var milliseconds *int64
	if json.Unmarshal(data, &milliseconds) == nil {
		if milliseconds != nil {
			d.time = time.UnixMilli(*milliseconds).UTC()
		}
		return nil
	}
	var written string
	err := json.Unmarshal(data, &written)
	if err == nil && written != "" {
		d.time, err = time.Parse(time.DateOnly, written[:min(len(written), len(time.DateOnly))])
	}
	return err
}
