package desk

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

const pageSize = 50

type rosterRow struct {
	press.RosterEntry
	Ailing        int
	LastArticleAt press.Time
	foldedName    string
}

// rosterOrders sort the list. Ties go by name.
var rosterOrders = map[string]func(a, b rosterRow) int{
	"name":    func(rosterRow, rosterRow) int { return 0 },
	"ailing":  func(a, b rosterRow) int { return cmp.Compare(b.Ailing, a.Ailing) },
	"recent":  func(a, b rosterRow) int { return b.LastArticleAt.Compare(a.LastArticleAt.Time) },
	"silent":  func(a, b rosterRow) int { return a.LastArticleAt.Compare(b.LastArticleAt.Time) },
	"created": func(a, b rosterRow) int { return b.CreatedAt.Compare(a.CreatedAt.Time) },
}

type rosterPage struct {
	Search           string
	Statuses, Orders []option
	Rows             []rosterRow
	Outlets, Found   int
	Number, Pages    int
	Previous, Next   string
}

func listOutlets(v *visit) error {
	roster, err := v.Store.Roster(v.ctx)
	if err != nil {
		return err
	}
	search, status, order := v.query("q"), press.Status(v.query("status")), v.query("sort")
	if rosterOrders[order] == nil {
		order = "name"
	}
	var rows []rosterRow
	words := strings.Fields(text.Fold(search))
	for _, outlet := range roster {
		if (status == "" || outlet.Status == status) && answersTo(outlet, words) {
			rows = append(rows, rowOf(outlet, v.Store.Now()))
		}
	}
	slices.SortStableFunc(rows, func(a, b rosterRow) int {
		return cmp.Or(rosterOrders[order](a, b), cmp.Compare(a.foldedName, b.foldedName))
	})

	statuses := []press.Status{press.StatusActive, press.StatusPaused, press.StatusRefused, press.StatusSuspended, press.StatusExcluded}
	p := rosterPage{
		Search: search, Outlets: len(roster), Found: len(rows), Pages: max(1, (len(rows)+pageSize-1)/pageSize),
		Statuses: options("status", statuses, status),
		Orders:   options("sort", []string{"name", "ailing", "recent", "silent", "created"}, order),
	}
	p.Number = int(min(max(1, numberOrZero(v.query("page"))), int64(p.Pages)))
	p.Rows = rows[(p.Number-1)*pageSize : min(p.Number*pageSize, len(rows))]
	address := func(number int) string {
		if number < 1 || number > p.Pages {
			return ""
		}
		return outletsPath + "?" + url.Values{"q": {search}, "status": {string(status)}, "sort": {order}, "page": {strconv.Itoa(number)}}.Encode()
	}
	p.Previous, p.Next = address(p.Number-1), address(p.Number+1)
	return show(v, "outlets", p)
}

// answersTo reports whether each folded word is in one of an outlet's names or addresses.
func answersTo(outlet press.RosterEntry, words []string) bool {
	known := append([]string{outlet.Name, outlet.Slug, outlet.Host}, outlet.Aliases...)
	for _, feed := range outlet.Feeds {
		known = append(known, feed.URL)
	}
	folded := text.Fold(strings.Join(known, " "))
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(folded, word) })
}

func rowOf(outlet press.RosterEntry, now time.Time) rosterRow {
	row := rosterRow{RosterEntry: outlet, foldedName: text.Fold(outlet.Name)}
	for _, feed := range outlet.Feeds {
		if feed.Ailment(now) != "" {
			row.Ailing++
		}
		if feed.LastArticleAt.After(row.LastArticleAt.Time) {
			row.LastArticleAt = feed.LastArticleAt
		}
	}
	return row
}
