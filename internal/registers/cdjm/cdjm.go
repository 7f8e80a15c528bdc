// Package cdjm reads the opinions of the Conseil de déontologie journalistique et de médiation,
// the French press council.
package cdjm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/text"
)

// DefaultURL is the address of the whole list, as one file.
const DefaultURL = "https://yannguegan.pythonanywhere.com/data/dzc/cdjm-data.json"

const (
	opinionsURL = "https://cdjm.org/files/avis/"
	maxAnswer   = 32 << 20
	maxText     = 500
)

// row is the part of an opinion that is kept. The file also holds complainants' names and
// members' e-mail addresses, which have no field here so that they are never decoded.
type row struct {
	ID        string `json:"id"`
	Published string `json:"publie"`
	Medium    string `json:"medium"`
	Topic     string `json:"topic"`
	Status    string `json:"status"`
	Date      string `json:"date_decision"`
}

// verdicts gives the outcome for each known status. A complaint that ended without an opinion has none.
// Number and wording must both be known, so that a renumbering cannot turn a verdict round.
var verdicts = map[string]string{
	"0-saisine-irrecevable":          "",
	"1-saisine-non-fondee":           "non fondée",
	"2-saisine-partiellement-fondee": "partiellement fondée",
	"3-saisine-fondee":               "fondée",
	"4-mediation-trouvee":            "",
	"9-sort-inconnu":                 "",
}

// Fetch returns every published opinion. Since an opinion that is missing from the result leaves
// the cards, a file with none, or with one that cannot be understood, is registers.ErrFormat.
func Fetch(ctx context.Context, client registers.Client, address string) ([]registers.SourceDecision, error) {
	answer, err := registers.Get(ctx, client, address, maxAnswer)
	if err != nil {
		return nil, fmt.Errorf("read the CDJM's list: %w", err)
	}
	decisions, err := parse(answer.Body)
	if err != nil {
		return nil, fmt.Errorf("read the CDJM's list: %w: %w", registers.ErrFormat, err)
	}
	return decisions, nil
}

func parse(body []byte) ([]registers.SourceDecision, error) {
	var file struct {
		Rows []row `json:"avis"`
	}
	if err := json.Unmarshal(body, &file); err != nil {
		return nil, err
	}
	var decisions []registers.SourceDecision
	taken := map[string]bool{}
	for _, row := range file.Rows {
		// An unpublished row already carries its verdict.
		if text.Slug(row.Published) != "oui" {
			continue
		}
		decision, err := row.decision()
		if err != nil {
			return nil, err
		}
		// One opinion may judge several outlets, each on a row of its own.
		if taken[decision.Reference] {
			decision.Reference += " (" + decision.Subject + ")"
		}
		if decision.Outcome != "" && !taken[decision.Reference] {
			taken[decision.Reference] = true
			decisions = append(decisions, decision)
		}
	}
	if !slices.ContainsFunc(decisions, func(r registers.SourceDecision) bool { return r.Subject != "" }) {
		return nil, errors.New("it has no published opinion that names an outlet")
	}
	return decisions, nil
}

func (r row) decision() (registers.SourceDecision, error) {
	id := text.Truncate(text.Clean(r.ID), maxText)
	if id == "" {
		return registers.SourceDecision{}, errors.New("an opinion has no number")
	}
	outcome, known := verdicts[text.Slug(r.Status)]
	if !known {
		return registers.SourceDecision{}, fmt.Errorf("opinion %.20s has the unknown status %.60q", id, r.Status)
	}
	date, _ := time.Parse(time.DateOnly, strings.TrimSpace(r.Date)) // typed by hand: one that is not a date is unknown
	return registers.SourceDecision{
		Reference: id, Date: press.Time{Time: date}, Outcome: outcome, URL: opinionsURL + url.PathEscape(id) + ".pdf",
		Title: cmp.Or(text.Excerpt(r.Topic, maxText), "Avis "+id), Subject: text.Excerpt(r.Medium, maxText),
	}, nil
}
