package news

import (
	"cmp"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
)

// Reach is who was seen to write on a subject. It names no outlet as silent: a feed holds only
// its latest items, so an article that we lack may well exist.
type Reach struct {
	ArticleCount      int              `json:"article_count" example:"5"`
	OutletCount       int              `json:"outlet_count" example:"4"`
	OwnerCount        int              `json:"owner_count" example:"3" doc:"Distinct main owners, among the outlets that have one."`
	UnknownOwnerCount int              `json:"unknown_owner_count" doc:"Outlets with no known main owner, which owner_count leaves out."`
	FirstAt           press.Time       `json:"first_at"`
	LastAt            press.Time       `json:"last_at"`
	Outlets           []CoveringOutlet `json:"outlets" nullable:"false" doc:"In the order of their first articles. An outlet that is missing may still have covered the subject: feeds have gaps."`
	Owners            []CoveringOwner  `json:"owners" nullable:"false" doc:"Those with the most outlets first."`
}

// CoveringOutlet is one outlet's share of a subject.
type CoveringOutlet struct {
	Media        string            `json:"media" doc:"The outlet's slug." example:"courrier-du-levant"`
	Name         string            `json:"name" example:"Le Courrier du Levant"`
	FinalOwner   *press.FinalOwner `json:"final_owner" doc:"The main one, who may hold a minority: see controls. Null on a tie, or if the figures do not tell. The card lists them all."`
	ArticleCount int               `json:"article_count" example:"2"`
	FirstAt      press.Time        `json:"first_at"`
	LastAt       press.Time        `json:"last_at"`
}

// CoveringOwner is one main owner's share of a subject.
type CoveringOwner struct {
	Slug         string   `json:"slug" example:"groupe-sablier"`
	Name         string   `json:"name" example:"Groupe Sablier"`
	Media        []string `json:"media" nullable:"false" doc:"The outlets' slugs."`
	ArticleCount int      `json:"article_count" example:"3"`
}

// CoveredArticle is an article with who is behind it.
type CoveredArticle struct {
	press.Article
	MediaName  string            `json:"media_name" example:"Le Courrier du Levant"`
	FinalOwner *press.FinalOwner `json:"final_owner" doc:"The outlet's main one."`
}

// Coverage is the articles on a subject, and who published them.
type Coverage struct {
	Reach
	Articles   []CoveredArticle `json:"articles" nullable:"false" doc:"Oldest first. Past the limit the oldest are left out, but still counted."`
	Comparison Comparison       `json:"comparison"`
}

// ReachOf adds up outlets' shares, which it keeps in their order.
func ReachOf(outlets []CoveringOutlet) Reach {
	reach := Reach{Outlets: outlets, OutletCount: len(outlets), Owners: []CoveringOwner{}}
	places := map[string]int{}
	for _, outlet := range outlets {
		reach.ArticleCount += outlet.ArticleCount
		if reach.FirstAt.IsZero() || outlet.FirstAt.Before(reach.FirstAt.Time) {
			reach.FirstAt = outlet.FirstAt
		}
		if outlet.LastAt.After(reach.LastAt.Time) {
			reach.LastAt = outlet.LastAt
		}
		if outlet.FinalOwner == nil {
			reach.UnknownOwnerCount++
			continue
		}
		key := outlet.FinalOwner.Slug
		if _, known := places[key]; !known {
			places[key] = len(reach.Owners)
			reach.Owners = append(reach.Owners, CoveringOwner{Slug: key, Name: outlet.FinalOwner.Name})
		}
		owner := &reach.Owners[places[key]]
		owner.Media, owner.ArticleCount = append(owner.Media, outlet.Media), owner.ArticleCount+outlet.ArticleCount
	}
	slices.SortStableFunc(reach.Owners, func(a, b CoveringOwner) int { return cmp.Compare(len(b.Media), len(a.Media)) })
	reach.OwnerCount = len(reach.Owners)
	return reach
}

// Cover gives articles, which come newest first, their outlets' names and owners, and puts them in time order.
func (r Reach) Cover(articles []press.Article) []CoveredArticle {
	outlets := make(map[string]CoveringOutlet, len(r.Outlets))
	for _, outlet := range r.Outlets {
		outlets[outlet.Media] = outlet
	}
	covered := make([]CoveredArticle, 0, len(articles))
	for _, article := range slices.Backward(articles) {
		// An outlet's first article may have come in since the count.
		if outlet, counted := outlets[article.Media]; counted {
			covered = append(covered, CoveredArticle{article, outlet.Name, outlet.FinalOwner})
		}
	}
	return covered
}
