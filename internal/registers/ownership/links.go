package ownership

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

const maxName = 200

// relations is keyed by the slug of the column "qualificatif".
var relations = map[string]press.Relation{
	"egal-a":      press.RelationHolds,
	"participe":   press.RelationHolds,
	"superieur-a": press.RelationMoreThan,
	"inferieur-a": press.RelationLessThan,
	"controle":    press.RelationControls,
}

// parseLinks refuses a whole file for one bad row: a chain that lacks a link names the wrong owner.
func parseLinks(body []byte) ([]press.Stake, error) {
	reader := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(body, []byte("\ufeff"))))
	reader.Comma, reader.LazyQuotes, reader.FieldsPerRecord = '\t', true, -1
	rows, err := reader.ReadAll()
	if err != nil {
		return nil, err
	}
	if len(rows) < 2 {
		return nil, errors.New("the file has no rows")
	}
	at, err := columns(rows[0], "origine", "qualificatif", "valeur", "cible")
	if err != nil {
		return nil, err
	}
	var stakes []press.Stake
	for i, row := range rows[1:] {
		if text.Clean(strings.Join(row, "")) == "" {
			continue
		}
		if len(row) <= slices.Max(at) {
			return nil, fmt.Errorf("row %d has too few cells", i+2)
		}
		stake, err := parseLink(row[at[0]], row[at[1]], row[at[2]], row[at[3]])
		if err != nil {
			return nil, fmt.Errorf("row %d: %w", i+2, err)
		}
		// The data keeps some former shareholders, at 0%.
		if percent, ok := exact(stake); !ok || percent > 0 {
			stakes = append(stakes, stake)
		}
	}
	return stakes, nil
}

func columns(header []string, names ...string) ([]int, error) {
	at := make([]int, len(names))
	for i, name := range names {
		at[i] = slices.IndexFunc(header, func(h string) bool { return text.Slug(h) == name })
		if at[i] < 0 {
			return nil, fmt.Errorf("the column %q is missing", name)
		}
	}
	return at, nil
}

func parseLink(owner, qualifier, value, owned string) (press.Stake, error) {
	if strings.ContainsAny(owner+owned, "\t\n") {
		return press.Stake{}, errors.New("a quotation mark is not closed")
	}
	stake := press.Stake{
		Owner:    text.Truncate(text.Clean(owner), maxName),
		Owned:    text.Truncate(text.Clean(owned), maxName),
		Relation: relations[text.Slug(qualifier)],
	}
	if stake.Owner == "" || stake.Owned == "" {
		return press.Stake{}, errors.New("a name is missing")
	}
	if stake.Relation == "" {
		return press.Stake{}, fmt.Errorf("unknown relation %.40q", qualifier)
	}
	value = text.Clean(value)
	if value == "" {
		return stake, nil
	}
	// Without the sign, 1 could as well be the whole as a hundredth.
	figure, signed := strings.CutSuffix(value, "%")
	percent, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(figure), ",", ".", 1), 64)
	if inRange := percent >= 0 && percent <= 100; err != nil || !signed || !inRange {
		return press.Stake{}, fmt.Errorf("%.40q is not a percentage", value)
	}
	stake.Percent = &percent
	return stake, nil
}

// distinct keeps one link for each owner and owned. Repeats that disagree leave no figure.
func distinct(stakes []press.Stake) []press.Stake {
	type link struct{ owner, owned string }
	var kept []press.Stake
	at := map[link]int{}
	for _, s := range stakes {
		l := link{press.OwnerSlug(s.Owner), s.Owned}
		if i, seen := at[l]; !seen {
			at[l] = len(kept)
			kept = append(kept, s)
		} else if !sameTerms(kept[i], s) {
			kept[i].Relation, kept[i].Percent = press.RelationHolds, nil
		}
	}
	return kept
}

func sameTerms(a, b press.Stake) bool {
	if a.Percent == nil || b.Percent == nil {
		return a.Relation == b.Relation && a.Percent == b.Percent
	}
	return a.Relation == b.Relation && *a.Percent == *b.Percent
}
