package web

import (
	"fmt"
	"maps"
	"net/url"
	"slices"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/press"
)

const (
	othersInRow = 20 // the rest of an outlet's articles are a search away
	maxGapNotes = 40
)

// comparisonView is outlets side by side.
type comparisonView struct {
	news.Comparison
	Groups      []ownerView
	Names       map[string]string // of the outlets, by slug
	GapNotes    []gapNote
	MoreGaps    int    // notes that are left out
	AllArticles string // the address of their list
}

type ownerView struct {
	Slug, Name press.Text
	Controls   bool // every one of these outlets
	Rows       []rowView
}

type rowView struct {
	news.OutletRow
	Listed      []press.Article
	AllArticles string // the address of their list, if they are not all listed
	Precedence  news.Precedence
	HasGap      bool
	// SameTextAsName is the outlet that had the headline's text before it.
	SameTextAsName string
}

// gapNote is the outlets of which the same thing is to be said.
type gapNote struct {
	Cause        news.GapCause
	Since, Until press.Time
	Times        int // how many gaps lie between the two
	Names        []string
}

// comparisonOf takes the parameters of the search that lists the same articles.
func comparisonOf(comparison news.Comparison, search url.Values) comparisonView {
	view := comparisonView{Comparison: comparison, Names: map[string]string{}, AllArticles: "/search?" + search.Encode()}
	for _, owner := range comparison.Owners {
		for _, row := range owner.Outlets {
			view.Names[row.Media] = row.Name
		}
	}
	for _, owner := range comparison.Owners {
		group := ownerView{Slug: owner.Slug, Name: owner.Name, Controls: true}
		for _, row := range owner.Outlets {
			group.Controls = group.Controls && row.FinalOwner != nil && row.FinalOwner.Controls
			shown := rowOf(row, comparison, search)
			shown.SameTextAsName = view.Names[string(row.SameTextAs)]
			group.Rows = append(group.Rows, shown)
		}
		view.Groups = append(view.Groups, group)
	}
	notes := gapNotesOf(comparison.Gaps, view.Names)
	view.GapNotes, view.MoreGaps = notes[:min(len(notes), maxGapNotes)], max(len(notes)-maxGapNotes, 0)
	return view
}

func rowOf(row news.OutletRow, comparison news.Comparison, search url.Values) rowView {
	view := rowView{OutletRow: row, Listed: row.Others[:min(len(row.Others), othersInRow)]}
	if len(row.Others) > othersInRow {
		own := maps.Clone(search)
		own.Set("media", row.Media)
		view.AllArticles = "/search?" + own.Encode()
	}
	if first := comparison.First; first != nil && slices.Contains(first.Media, row.Media) {
		view.Precedence = first.Precedence
	}
	view.HasGap = slices.ContainsFunc(comparison.Gaps, func(gap news.Gap) bool { return gap.Media == row.Media })
	return view
}

// gapNotesOf takes gaps in the order of outlet, cause and time. The outlets that have a row come first.
func gapNotesOf(gaps []news.Gap, compared map[string]string) []gapNote {
	var own, others []gapNote
	for len(gaps) > 0 {
		n := 1
		for n < len(gaps) && gaps[n].Media == gaps[0].Media && gaps[n].Cause == gaps[0].Cause {
			n++
		}
		note := gapNote{Cause: gaps[0].Cause, Since: gaps[0].Since, Until: gaps[n-1].Until, Times: n, Names: []string{gaps[0].Name}}
		if _, hasRow := compared[gaps[0].Media]; hasRow {
			own = append(own, note)
		} else {
			others = append(others, note)
		}
		gaps = gaps[n:]
	}
	var notes []gapNote
	places := map[string]int{}
	for _, note := range append(own, others...) {
		wording := fmt.Sprint(note.Cause, note.Since.Unix()/60, note.Until.Unix()/60, note.Times)
		if i, said := places[wording]; said {
			notes[i].Names = append(notes[i].Names, note.Names...)
		} else {
			places[wording], notes = len(notes), append(notes, note)
		}
	}
	return notes
}
