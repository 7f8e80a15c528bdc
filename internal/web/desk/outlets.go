package desk

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/text"
)

const pageSize = 50

type outletRow struct {
	press.OutletSummary
	Ailing        int
	LastArticleAt press.Time
	foldedName    string
}

// rosterOrders sort the list. Ties go by name.
var rosterOrders = map[string]func(a, b outletRow) int{
	"name":    func(outletRow, outletRow) int { return 0 },
	"ailing":  func(a, b outletRow) int { return cmp.Compare(b.Ailing, a.Ailing) },
	"recent":  func(a, b outletRow) int { return b.LastArticleAt.Compare(a.LastArticleAt.Time) },
	"silent":  func(a, b outletRow) int { return a.LastArticleAt.Compare(b.LastArticleAt.Time) },
	"created": func(a, b outletRow) int { return b.CreatedAt.Compare(a.CreatedAt.Time) },
}

type rosterPage struct {
	pager
	Search           string
	Statuses, Orders []option
	Rows             []outletRow
	Outlets, Found   int
}

func listOutlets(v *visit) error {
	roster, err := carddb.OutletSummaries(v.ctx, v.Store)
	if err != nil {
		return err
	}
	search, status, order := v.query("q"), press.Status(v.query("status")), v.query("sort")
	if rosterOrders[order] == nil {
		order = "name"
	}
	sought, err := store.SlugAt(v.ctx, v.Store, search)
	if err != nil {
		return err
	}
	var rows []outletRow
	words := strings.Fields(text.Fold(search))
	for _, outlet := range roster {
		if (status == "" || outlet.Status == status) && (outlet.Slug == sought || answersTo(outlet, words)) {
			rows = append(rows, rowOf(outlet, v.Store.Now()))
		}
	}
	slices.SortStableFunc(rows, func(a, b outletRow) int {
		return cmp.Or(rosterOrders[order](a, b), cmp.Compare(a.foldedName, b.foldedName))
	})

	statuses := []press.Status{press.StatusActive, press.StatusPaused, press.StatusRefused, press.StatusSuspended, press.StatusExcluded}
	p := rosterPage{
		Search: search, Outlets: len(roster), Found: len(rows),
		Statuses: options("status", statuses, status),
		Orders:   options("sort", []string{"name", "ailing", "recent", "silent", "created"}, order),
	}
	p.Rows, p.pager = pageOf(v, rows)
	return show(v, "outlets", p)
}

// answersTo reports whether each folded word is in one of an outlet's names or addresses.
func answersTo(outlet press.OutletSummary, words []string) bool {
	known := append([]string{outlet.Name, outlet.Slug, outlet.Host}, outlet.Aliases...)
	for _, feed := range outlet.Feeds {
		known = append(known, feed.URL)
	}
	folded := text.Fold(strings.Join(known, " "))
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(folded, word) })
}

func rowOf(outlet press.OutletSummary, now time.Time) outletRow {
	row := outletRow{OutletSummary: outlet, foldedName: text.Fold(outlet.Name)}
	for _, feed := range outlet.Feeds {
		if feed.Problem(now) != "" {
			row.Ailing++
		}
		if feed.LastArticleAt.After(row.LastArticleAt.Time) {
			row.LastArticleAt = feed.LastArticleAt
		}
	}
	return row
}
