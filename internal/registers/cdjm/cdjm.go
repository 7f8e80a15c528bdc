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
	listURL     = "https://cdjm.org/decisions/"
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
// the cards, a file with none that can be understood is registers.ErrFormat.
func Fetch(ctx context.Context, client registers.Client, address string, now time.Time) ([]registers.SourceDecision, error) {
	answer, err := registers.Get(ctx, client, address, maxAnswer)
	if err != nil {
		return nil, fmt.Errorf("read the CDJM's list: %w", err)
	}
	decisions, err := parse(answer.Body, now)
	if err != nil {
		return nil, fmt.Errorf("read the CDJM's list: %w: %w", registers.ErrFormat, err)
	}
	return decisions, nil
}

func parse(body []byte, now time.Time) ([]registers.SourceDecision, error) {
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
		decision := row.decision(now)
		// One opinion may judge several outlets, each on a row of its own.
		if taken[decision.Reference] {
			decision.Reference += " (" + decision.Subject + ")"
		}
		if (decision.Outcome != "" || decision.Doubtful) && !taken[decision.Reference] {
			taken[decision.Reference] = true
			decisions = append(decisions, decision)
		}
	}
	if !slices.ContainsFunc(decisions, func(r registers.SourceDecision) bool { return r.Subject != "" && !r.Doubtful }) {
		return nil, errors.New("it has no published opinion with a number, an outlet and a known status")
	}
	return decisions, nil
}

// decision marks an opinion with no number or with an unknown status as doubtful.
func (r row) decision(now time.Time) registers.SourceDecision {
	id := text.Truncate(text.Clean(r.ID), maxText)
	outcome, known := verdicts[text.Slug(r.Status)]
	decision := registers.SourceDecision{
		Reference: id, Date: dateOf(id, r.Date, now), Outcome: outcome, URL: opinionsURL + url.PathEscape(id) + ".pdf",
		Title: cmp.Or(text.Excerpt(r.Topic, maxText), "Avis "+id), Subject: text.Excerpt(r.Medium, maxText),
	}
	if !known {
		decision.Doubtful, decision.Excerpt = true, text.Excerpt(r.Status, maxText)
	}
	if id == "" && (outcome != "" || !known) {
		decision.Doubtful, decision.Reference, decision.URL = true, "sans numéro : "+decision.Title, listURL
	}
	return decision
}

// dateOf reads a date that was typed by hand. An opinion's number starts with the year of the
// complaint, and it is given in that year or the next. Any other date is unknown, as is one to come.
func dateOf(id, written string, now time.Time) press.Time {
	date, err := time.Parse(time.DateOnly, strings.TrimSpace(written))
	if err != nil || date.After(now) {
		return press.Time{}
	}
	year, _, _ := strings.Cut(id, "-")
	if filed, err := time.Parse("06", year); err == nil && (date.Before(filed) || date.Year() > filed.Year()+1) {
		return press.Time{}
	}
	return press.Time{Time: date}
}
