// Package headline chooses which outlet's title stands for a story.
//
// It reads titles alone, so an outlet gains nothing by its descriptions and loses nothing by reserving them.
package headline

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/press"
)

// Article is what headlines, the front page and subjects' names are chosen from.
type Article struct {
	ID, Outlet     int64
	Story, Subject int64 // 0 for none
	// Owner is the slug of the outlet's main owner, or "" if it has none.
	Owner string
	Title string
	Genre press.Genre
	Copy  bool // of another outlet's article
	At    time.Time
}

// Option is a title that can stand for a story.
type Option struct {
	Article
	// Merit is 1 for the best, and less for a title that is older or less like the others.
	Merit float64
}

const (
	// MaxArticles is how many of a story's newest articles are weighed.
	MaxArticles = 60
	// maxLag is how far a headline can be behind its story's last article.
	maxLag = 24 * time.Hour
	// halfLife is the time in which a title loses half of its merit.
	halfLife = 8 * time.Hour
	// typicalEnough is the share of the most typical title's likeness above which all titles are equal.
	// Without it, the outlet whose house style is the plainest would always win.
	typicalEnough = 0.75
	// strayBelow is the share of it under which a title is taken to be about something else.
	strayBelow = 0.3
	// luck is the share of its merit that a title can lose in the draw that settles near ties.
	luck = 0.2
)

// Options returns the titles that can stand for a story, best first, with one for each outlet at most.
// There is at least one, unless there is no article.
func Options(articles []Article) []Option {
	if len(articles) == 0 {
		return nil
	}
	articles = slices.SortedFunc(slices.Values(articles), NewestFirst)
	articles = articles[:min(len(articles), MaxArticles)]
	likeness := likenessesOf(articles)
	candidates := current(articles, likeness)

	enough := typicalEnough * likeness.greatest(candidates)
	options := make([]Option, len(candidates))
	for i, a := range candidates {
		typical := min(1, likeness[a.ID]/enough)
		options[i] = Option{a, typical * typical * Decay(articles[0].At.Sub(a.At), halfLife) * plainness(a) * (1 - luck*draw(a))}
	}
	slices.SortStableFunc(options, func(a, b Option) int { return cmp.Compare(b.Merit, a.Merit) })

	best, offered := options[0].Merit, map[int64]bool{}
	var distinct []Option
	for _, option := range options {
		if !offered[option.Outlet] {
			offered[option.Outlet], distinct = true, append(distinct, Option{option.Article, option.Merit / best})
		}
	}
	return distinct
}

// NewestFirst orders articles.
func NewestFirst(a, b Article) int { return cmp.Or(b.At.Compare(a.At), cmp.Compare(b.ID, a.ID)) }

// Decay is what is left of 1 at some age.
func Decay(age, halfLife time.Duration) float64 {
	return math.Exp2(-max(0, age.Hours()) / halfLife.Hours())
}

// draw is a number from 0 to 1. It is the same each time for one story and outlet, so that a page
// does not change when it is reloaded.
func draw(a Article) float64 {
	return float64(sha256.Sum256(fmt.Append(nil, a.Story, a.Outlet))[0]) / math.MaxUint8
}
