package profile

import (
	"context"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/attribution"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/store/registerdb"
	"github.com/kiosque/kiosque/internal/text/near"
)

// matchTitles stores which titles of the open data each outlet may be, and returns each outlet's title where it is
// exact or confirmed.
func matchTitles(ctx context.Context, tx *pg.Tx, outlets []registers.OutletIdentity, titles []string, index *attribution.Index) (map[int64]string, error) {
	reviews, err := readReviews(ctx, tx, press.SourceOwnership)
	if err != nil {
		return nil, err
	}
	titleOf := map[int64]string{}
	for id, review := range reviews {
		if slices.Contains(titles, review.confirmed) {
			titleOf[id] = review.confirmed
		}
	}
	fitting := map[int64][]press.TitleMatch{}
	for _, title := range titles {
		for _, bearer := range index.Bearers(title) {
			if id := bearer.OutletID; titleOf[id] == "" && !slices.Contains(reviews[id].rejected, title) {
				fitting[id] = append(fitting[id], press.TitleMatch{OutletID: id, Title: title, State: bearer.State})
			}
		}
	}
	var matches []press.TitleMatch
	searchable := near.NewTitles(titles)
	for _, outlet := range outlets {
		best := preferName(outlet.Name, fitting[outlet.ID])
		if len(best) == 0 && titleOf[outlet.ID] == "" {
			for _, title := range searchable.Resembling(looseNames(outlet)) {
				best = append(best, press.TitleMatch{OutletID: outlet.ID, Title: title, State: press.AttributionCandidate})
			}
		}
		for _, match := range best {
			// Once an editor has refused one title, the next best is no safer.
			if len(best) > 1 || len(reviews[outlet.ID].rejected) > 0 {
				match.State = press.AttributionCandidate
			}
			if match.State == press.AttributionExact {
				titleOf[outlet.ID] = match.Title
			}
			matches = append(matches, match)
		}
	}
	return titleOf, registerdb.ReplaceTitleMatches(ctx, tx, press.SourceOwnership, matches)
}

// preferName leaves out the titles that fit only an alias, often a supplement's, if any fits the outlet's own name.
func preferName(name string, matches []press.TitleMatch) []press.TitleMatch {
	own := slices.DeleteFunc(slices.Clone(matches), func(m press.TitleMatch) bool { return attribution.Key(m.Title) != attribution.Key(name) })
	if len(own) > 0 {
		return own
	}
	return matches
}

// review is what editors have said of the titles that an outlet may be in one source.
type review struct {
	confirmed string
	rejected  []string
}

func readReviews(ctx context.Context, tx *pg.Tx, source press.SourceName) (map[int64]review, error) {
	stored, err := registerdb.SourceTitleMatches(ctx, tx, source, 0)
	reviews := map[int64]review{}
	for _, match := range stored {
		said := reviews[match.OutletID]
		switch match.State {
		case press.AttributionConfirmed:
			said.confirmed = match.Title
		case press.AttributionRejected:
			said.rejected = append(said.rejected, match.Title)
		default:
			continue
		}
		reviews[match.OutletID] = said
	}
	return reviews, err
}

// looseNames are an outlet's names, and its host unless that is a platform's.
func looseNames(outlet registers.OutletIdentity) []string {
	if outlet.SiteURL == "" || press.SharedHost(outlet.SiteURL) {
		return outlet.Names()
	}
	return slices.Concat(outlet.Names(), []string{press.HostOf(outlet.SiteURL)})
}
