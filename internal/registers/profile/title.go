package profile

import (
	"context"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/attribution"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

// matchTitles stores which titles of the open data each outlet may be, and returns each outlet's title where it is
// exact or confirmed.
func matchTitles(ctx context.Context, tx *pg.Tx, outlets []registers.OutletIdentity, titles []string, index *attribution.Index) (map[int64]string, error) {
	stored, err := registerdb.TitleMatches(ctx, tx, 0)
	if err != nil {
		return nil, err
	}
	titleOf, rejected := map[int64]string{}, map[int64][]string{}
	for _, match := range stored {
		if match.State == press.AttributionConfirmed && slices.Contains(titles, match.Title) {
			titleOf[match.OutletID] = match.Title
		} else if match.State == press.AttributionRejected {
			rejected[match.OutletID] = append(rejected[match.OutletID], match.Title)
		}
	}
	fitting := map[int64][]press.TitleMatch{}
	for _, title := range titles {
		for _, bearer := range index.Bearers(title) {
			if id := bearer.OutletID; titleOf[id] == "" && !slices.Contains(rejected[id], title) {
				fitting[id] = append(fitting[id], press.TitleMatch{OutletID: id, Title: title, State: bearer.State})
			}
		}
	}
	var matches []press.TitleMatch
	for _, outlet := range outlets {
		best := preferName(outlet.Name, fitting[outlet.ID])
		for _, match := range best {
			// Once an editor has refused one title, the next best is no safer.
			if len(best) > 1 || len(rejected[outlet.ID]) > 0 {
				match.State = press.AttributionCandidate
			}
			if match.State == press.AttributionExact {
				titleOf[outlet.ID] = match.Title
			}
			matches = append(matches, match)
		}
	}
	return titleOf, registerdb.ReplaceTitleMatches(ctx, tx, matches)
}

// preferName leaves out the titles that fit only an alias, often a supplement's, if any fits the outlet's own name.
func preferName(name string, matches []press.TitleMatch) []press.TitleMatch {
	own := slices.DeleteFunc(slices.Clone(matches), func(m press.TitleMatch) bool { return attribution.Key(m.Title) != attribution.Key(name) })
	if len(own) > 0 {
		return own
	}
	return matches
}
