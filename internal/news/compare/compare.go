// Package compare sets outlets' coverage side by side: their headlines, who was first, the words that
// only one of them used, and their articles by day. It reads titles alone, and knows no database.
package compare

import (
	"cmp"
	"slices"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/press"
)

// MaxArticles bounds the cost of a comparison.
const MaxArticles = 5000

// Outlets compares articles, which come oldest first. partial says that older ones were left out.
func Outlets(articles []news.CoveredArticle, partial bool, gaps []news.Gap) news.Comparison {
	texts, outlets := textsOf(articles), byOutlet(articles)
	comparison := news.Comparison{
		ArticleCount: len(articles), Partial: partial, TextCount: len(texts.sets), SharedTexts: texts.shared(), Gaps: joinGaps(gaps),
	}
	if len(outlets) > 1 && !partial {
		comparison.First = firstOf(articles, gaps)
	}
	vocabulary := vocabularyOf(articles)
	rows := make([]news.OutletRow, len(outlets))
	for i, own := range outlets {
		rows[i] = rowOf(own, texts)
		if len(outlets) > 1 {
			rows[i].OwnWords = vocabulary.ownWords(append([]press.Article{rows[i].Headline}, rows[i].Others...))
		}
		if rows[i].CopyCount < rows[i].ArticleCount {
			comparison.NewsroomCount++
		}
	}
	comparison.Owners = byOwner(rows)
	return comparison
}

// byOutlet returns each outlet's articles, in the order of the outlets' first ones.
func byOutlet(articles []news.CoveredArticle) [][]news.CoveredArticle {
	return groupBy(articles, func(a news.CoveredArticle) string { return a.Media })
}

func rowOf(own []news.CoveredArticle, texts texts) news.OutletRow {
	first, last := own[0], own[len(own)-1]
	row := news.OutletRow{OwnWords: []string{}, CoveringOutlet: news.CoveringOutlet{
		Media: first.Media, Name: first.MediaName, FinalOwner: first.FinalOwner,
		ArticleCount: len(own), FirstAt: first.ListedAt, LastAt: last.ListedAt,
	}}
	for _, article := range slices.Backward(own) {
		row.Others = append(row.Others, article.Article)
		if texts.earlierOutlet(article.Article) != "" {
			row.CopyCount++
		}
	}
	// A shared text says nothing of the outlet's own angle, and a live page's title keeps changing.
	row.Headline = slices.MinFunc(row.Others, func(a, b press.Article) int {
		return cmp.Or(
			falseFirst(a.Title == "", b.Title == ""),
			falseFirst(texts.isShared(a), texts.isShared(b)),
			falseFirst(a.Genre == press.GenreLive, b.Genre == press.GenreLive))
	})
	row.Others = slices.DeleteFunc(row.Others, func(a press.Article) bool { return a.ID == row.Headline.ID })
	row.SameTextAs = press.Text(texts.earlierOutlet(row.Headline))
	return row
}

func byOwner(rows []news.OutletRow) []news.OwnerGroup {
	groups := []news.OwnerGroup{}
	for _, owned := range groupBy(rows, func(row news.OutletRow) press.Text { return ownerSlug(row.FinalOwner) }) {
		groups = append(groups, news.OwnerGroup{Slug: ownerSlug(owned[0].FinalOwner), Name: ownerName(owned[0].FinalOwner), Outlets: owned})
	}
	slices.SortStableFunc(groups, func(a, b news.OwnerGroup) int { return falseFirst(a.Name == "", b.Name == "") })
	return groups
}

func ownerName(owner *press.FinalOwner) press.Text {
	if owner == nil {
		return ""
	}
	return press.Text(owner.Name)
}

func ownerSlug(owner *press.FinalOwner) press.Text {
	if owner == nil {
		return ""
	}
	return press.Text(owner.Slug)
}

// joinGaps makes one of each run of an outlet's gaps that have one cause and that touch.
func joinGaps(gaps []news.Gap) []news.Gap {
	joined := []news.Gap{}
	for _, gap := range slices.SortedFunc(slices.Values(gaps), func(a, b news.Gap) int {
		return cmp.Or(cmp.Compare(a.Media, b.Media), cmp.Compare(a.Cause, b.Cause), a.Since.Compare(b.Since.Time))
	}) {
		last := len(joined) - 1
		switch {
		case last < 0, joined[last].Media != gap.Media, joined[last].Cause != gap.Cause:
			joined = append(joined, gap)
		case joined[last].Until.IsZero():
		case gap.Since.After(joined[last].Until.Time):
			joined = append(joined, gap)
		case gap.Until.IsZero(), gap.Until.After(joined[last].Until.Time):
			joined[last].Until = gap.Until
		}
	}
	return joined
}

// groupBy keeps the order of the items, and puts the groups in that of their first items.
func groupBy[Item any, Key comparable](items []Item, keyOf func(Item) Key) [][]Item {
	var groups [][]Item
	places := map[Key]int{}
	for _, item := range items {
		key := keyOf(item)
		if _, known := places[key]; !known {
			places[key], groups = len(groups), append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], item)
	}
	return groups
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	default:
		return 1
	}
}
