package compare

import (
	"slices"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/press"
)

// texts sorts articles into sets of near-identical ones.
type texts struct {
	sets      [][]news.CoveredArticle // each oldest first
	byArticle map[int64][]news.CoveredArticle
}

// textsOf also joins two copies of an article that is not among those given.
func textsOf(articles []news.CoveredArticle) texts {
	leadsTo := map[int64]int64{}
	root := func(id int64) int64 {
		for leadsTo[id] != 0 {
			id = leadsTo[id]
		}
		return id
	}
	for _, article := range articles {
		if article.CopyOf == nil {
			continue
		}
		if copied, original := root(article.ID), root(*article.CopyOf); copied != original {
			leadsTo[copied] = original
		}
	}
	t := texts{groupBy(articles, func(a news.CoveredArticle) int64 { return root(a.ID) }), map[int64][]news.CoveredArticle{}}
	for _, set := range t.sets {
		for _, article := range set {
			t.byArticle[article.ID] = set
		}
	}
	return t
}

// earlierOutlet returns the other outlet that had an article's text first, or "".
func (t texts) earlierOutlet(article press.Article) string {
	if first := t.byArticle[article.ID][0]; first.Media != article.Media {
		return first.Media
	}
	return ""
}

func (t texts) isShared(article press.Article) bool {
	return article.CopyOf != nil || len(t.byArticle[article.ID]) > 1
}

func (t texts) shared() []news.SharedText {
	shared := []news.SharedText{}
	for _, set := range t.sets {
		text := news.SharedText{Title: set[0].Title}
		for _, article := range set {
			text.Articles = append(text.Articles, article.ID)
			if !slices.Contains(text.Media, article.Media) {
				text.Media = append(text.Media, article.Media)
			}
		}
		if len(text.Media) > 1 {
			shared = append(shared, text)
		}
	}
	return shared
}
