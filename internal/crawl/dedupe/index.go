package dedupe

import (
	"cmp"
	"slices"

	"github.com/kiosque/kiosque/internal/crawl"
)

// maxCompared bounds the comparisons that one value leads to, so that a feed whose thousands of
// items share a link or a date costs no more than another. A rarer value then finds the article.
const maxCompared = 32

// index finds the stored articles that have something in common with an item. They are newest first.
type index struct {
	articles                []Article
	entries                 []entry
	byGUID, byLink, byTitle map[string][]int
	byDate                  map[int64][]int
	byKeys                  map[crawl.ItemKeys][]int
}

func newIndex(articles []Article) *index {
	x := &index{
		articles: slices.SortedFunc(slices.Values(articles), func(a, b Article) int { return cmp.Compare(b.ID, a.ID) }),
		byGUID:   map[string][]int{}, byLink: map[string][]int{}, byTitle: map[string][]int{},
		byDate: map[int64][]int{}, byKeys: map[crawl.ItemKeys][]int{},
	}
	for i, article := range x.articles {
		e := newEntry(article.Item, article.FeedID)
		x.entries = append(x.entries, e)
		file(x.byGUID, e.guid.name, i)
		file(x.byLink, e.link.name, i)
		file(x.byTitle, e.Title, i)
		file(x.byDate, dateKey(&e), i)
		file(x.byKeys, article.Keys, i)
	}
	return x
}

// file adds a position under a value, unless that is the zero value.
func file[K comparable](positions map[K][]int, value K, position int) {
	var none K
	if value != none && len(positions[value]) < maxCompared {
		positions[value] = append(positions[value], position)
	}
}

func dateKey(e *entry) int64 {
	if e.Published.IsZero() {
		return 0
	}
	return e.Published.Unix()
}

func (x *index) near(item *entry) []int {
	near := slices.Concat(x.byGUID[item.guid.name], x.byLink[item.link.name], x.byTitle[item.Title], x.byDate[dateKey(item)])
	slices.Sort(near)
	return slices.Compact(near)
}

// withKeys returns the newest article that a feed stored under exactly those keys.
func (x *index) withKeys(keys crawl.ItemKeys, feedID int64) (entry, bool) {
	for _, i := range x.byKeys[keys] {
		if x.entries[i].feedID == feedID {
			return x.entries[i], true
		}
	}
	return entry{}, false
}

// hasOtherAt reports whether an article other than an item's own has its link.
func (x *index) hasOtherAt(item *entry, own *Article) bool {
	return slices.ContainsFunc(x.byLink[item.link.name], func(i int) bool { return &x.articles[i] != own })
}
