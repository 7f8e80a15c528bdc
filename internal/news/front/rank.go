package front

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/news/headline"
	"github.com/kiosque/kiosque/internal/press"
)

const (
	// halfLife is the time in which an outlet's last article on a story loses half of its weight.
	halfLife = 36 * time.Hour
	// followUp is the weight of an outlet's further articles, each time that their number is multiplied by e.
	followUp = 0.25
	// subjectShare is how much of the rest of its subject's coverage counts for the first story of that subject.
	// It is under 1, or all the stories of a subject would tie.
	subjectShare = 0.9
	// sameSubject is what is left of a story's weight for each story of its subject that is already on the page.
	sameSubject = 0.4
	// sameEvent is the likeness of two stories' titles above which they are taken for halves of one event.
	sameEvent = 0.3
	// kindred is the likeness above which they are taken for one subject, even if they were not grouped so.
	kindred = 0.15

	maxPerSubject = 3
	// shortlist is how many stories have their titles compared.
	shortlist = 8 * Size
)

type story struct {
	id, subject int64
	articles    []headline.Article // newest first
	pinned      bool
	weight      float64
	// backing is what its subject adds to its weight, until that subject is on the page.
	backing float64
	words   profile
	kin     int // stories of its subject that are on the page
}

// candidates returns the stories that may be on the page, heaviest first.
func candidates(now time.Time, articles []headline.Article, choices Choices) []*story {
	byStory, bySubject := map[int64][]headline.Article{}, map[int64][]headline.Article{}
	for _, a := range slices.SortedFunc(slices.Values(articles), headline.NewestFirst) {
		recent := now.Sub(a.At) < Span
		if choices.Hidden[a.Story] || (!recent && !choices.Pinned[a.Story]) {
			continue
		}
		byStory[a.Story] = append(byStory[a.Story], a)
		if recent && a.Subject != 0 {
			bySubject[a.Subject] = append(bySubject[a.Subject], a)
		}
	}
	delete(byStory, 0)
	subjects := map[int64]float64{}
	for id, articles := range bySubject {
		subjects[id] = coverage(now, articles)
	}

	var stories []*story
	for id, articles := range byStory {
		s := &story{id: id, subject: articles[0].Subject, articles: articles, pinned: choices.Pinned[id], weight: coverage(now, articles)}
		s.backing = subjectShare * max(0, subjects[s.subject]-s.weight)
		if s.pinned || (isNews(articles) && (severalOutlets(articles) || severalOutlets(bySubject[s.subject]))) {
			stories = append(stories, s)
		}
	}
	slices.SortFunc(stories, byPrecedence)
	return stories[:min(len(stories), shortlist)]
}

func severalOutlets(articles []headline.Article) bool {
	return slices.ContainsFunc(articles, func(a headline.Article) bool { return a.Outlet != articles[0].Outlet })
}

// isNews leaves out games, results and programmes' episodes, of which only some titles may say what they are.
func isNews(articles []headline.Article) bool {
	others := 0
	for _, a := range articles {
		if a.Genre == press.GenreService || headline.IsEpisode(a) {
			others++
		}
	}
	return 2*others < len(articles)
}

// coverage is the mean of how many newsrooms and how many owners wrote lately. Articles come newest first.
// An outlet with no main owner counts as its own.
func coverage(now time.Time, articles []headline.Article) float64 {
	written, owners, sum := map[int64]float64{}, map[string]bool{}, 0.0
	for _, a := range articles {
		if a.Copy || a.Genre == press.GenreService {
			continue
		}
		weight := headline.Decay(now.Sub(a.At), halfLife)
		if written[a.Outlet]++; written[a.Outlet] > 1 {
			sum += weight * followUp / written[a.Outlet]
			continue
		}
		sum += weight / 2
		if a.Owner == "" || !owners[a.Owner] {
			owners[a.Owner] = true
			sum += weight / 2
		}
	}
	return sum
}

func (s *story) score() float64 {
	if s.kin > 0 {
		return s.weight * math.Pow(sameSubject, float64(s.kin))
	}
	return s.weight + s.backing
}

func byPrecedence(a, b *story) int {
	if a.pinned != b.pinned {
		if a.pinned {
			return -1
		}
		return 1
	}
	return cmp.Or(cmp.Compare(b.score(), a.score()), cmp.Compare(b.id, a.id))
}

// pick fills the page. Each story that it takes pushes back the others of its subject, and drops its own doubles.
func pick(stories []*story) []*story {
	describe(stories)
	var page []*story
	for len(page) < Size && len(stories) > 0 {
		next := slices.MinFunc(stories, byPrecedence)
		page = append(page, next)
		stories = slices.DeleteFunc(stories, func(s *story) bool {
			if s == next || s.pinned {
				return s == next
			}
			likeness := s.words.likeness(next.words)
			if likeness > kindred || (s.subject != 0 && s.subject == next.subject) {
				s.kin++
			}
			// One outlet's story is there only to stand for its subject.
			return likeness > sameEvent || s.kin >= maxPerSubject || (s.kin > 0 && !severalOutlets(s.articles))
		})
	}
	return page
}
