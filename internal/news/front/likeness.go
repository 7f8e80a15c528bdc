package front

import (
	"math"

	"github.com/kiosque/kiosque/internal/news/headline"
)

// profile weighs the words of a story's titles. Its length is 1.
type profile map[string]float64

// describe gives each story its profile, in which a word weighs more as more of its titles and fewer other stories have it.
// Its rarity counts twice, or all the stories that name one head of state would pass for one subject.
func describe(stories []*story) {
	spread := map[string]float64{}
	for _, s := range stories {
		s.words = profile{}
		for _, a := range s.articles[:min(len(s.articles), headline.MaxArticles)] {
			for _, word := range headline.Words(a.Title) {
				s.words[word]++
			}
		}
		for word := range s.words {
			spread[word]++
		}
	}
	for _, s := range stories {
		for word := range s.words {
			rarity := math.Log(1 + shortlist/spread[word])
			s.words[word] *= rarity * rarity
		}
		length := math.Sqrt(s.words.likeness(s.words))
		for word := range s.words {
			s.words[word] /= length
		}
	}
}

// likeness is a cosine, from 0 to 1.
func (p profile) likeness(other profile) float64 {
	sum := 0.0
	for word, weight := range p {
		sum += weight * other[word]
	}
	return sum
}
