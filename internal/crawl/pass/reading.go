package pass

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/kiosque/kiosque/institutional"
	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/carddb"
)

// Reading returns what a page at an address says of the outlet that has those names.
func Reading(page *institutional.Page, address string, names ...string) press.PageReading {
	read := page.Read(names...)
	return press.PageReading{Sure: observationsOf(read.Facts, address), Doubtful: observationsOf(read.Doubtful, address)}
}

func namesOf(outlet press.Outlet) []string {
	return append([]string{outlet.Name, press.HostOf(outlet.SiteURL)}, outlet.Aliases...)
}

// GradeStoredPages grades the facts that were published ungraded, from the copies of their pages. It sends no request.
func (r *Runner) GradeStoredPages(ctx context.Context) error {
	return carddb.GradePages(ctx, r.Store, func(outlet press.Outlet, raw crawl.RawPage) press.PageReading {
		page, err := institutional.Parse(institutional.Document{URL: raw.URL, ContentType: raw.ContentType, Body: raw.Body})
		if err != nil {
			r.Logger.Warn("the copy of a page cannot be read, so its facts wait for the next visit", "url", raw.URL, "error", err)
			return press.PageReading{}
		}
		return Reading(page, raw.URL, namesOf(outlet)...)
	})
}

// observationsOf gathers a page's facts by key, the entries of a list into one value.
func observationsOf(facts []institutional.Fact, sourceURL string) []press.Observation {
	var observations []press.Observation
	for _, fact := range facts {
		key := press.FactKey(fact.Key)
		i := slices.IndexFunc(observations, func(o press.Observation) bool { return o.Key == key })
		if i < 0 {
			i, observations = len(observations), append(observations, press.Observation{Key: key, SourceURL: press.Text(sourceURL)})
		}
		observation := &observations[i]
		addEntry(&observation.Value, key, fact)
		if quoted := string(observation.Quote); !strings.Contains(quoted, fact.Quote) {
			observation.Quote = press.Text(strings.TrimPrefix(quoted+" […] "+fact.Quote, " […] "))
		}
	}
	return slices.DeleteFunc(observations, func(o press.Observation) bool { return o.Value.IsZero() })
}

func addEntry(value *press.Value, key press.FactKey, fact institutional.Fact) {
	switch {
	case key.Spec().Shape == press.ShapeHolders:
		holder := press.Holder{Name: fact.Value}
		if fact.Percent > 0 {
			holder.Percent = &fact.Percent
		}
		value.Holders = append(value.Holders, holder)
	case key.IsList():
		value.List = append(value.List, fact.Value)
	case key.Spec().Shape == press.ShapeEuros:
		if euros, err := strconv.ParseFloat(fact.Value, 64); err == nil {
			value.Number = &euros
		}
	default:
		value.Text = fact.Value
	}
}
