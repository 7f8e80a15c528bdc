// Package grouping puts articles in stories, and stories in subjects, as they arrive.
//
// An [Engine] holds the recent articles in memory. A new article is linked to its few nearest
// neighbours, and starts as a group of its own. Two groups then merge whenever a small fitted [Model]
// gives better than even odds that they are one. Subjects are made from stories in the same way. A
// group that has grown is rebuilt from its parts, which is how later evidence undoes an early mistake.
package grouping

import (
	"math"
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/news/section"
	"github.com/kiosque/kiosque/internal/press"
)

// Level is one of the two sizes of group.
type Level int

// The levels.
const (
	Stories Level = iota
	Subjects
	levels
)

// The bounds of the window, which holds the articles that can still change group.
const (
	Window      = 7 * 24 * time.Hour
	MaxArticles = 100_000
)

// MaxBatch is how many articles one update should take at most, since its time and its changes grow with them.
const MaxBatch = 500

// Article is an article as grouping sees it.
type Article struct {
	ID, Outlet int64
	Title      string
	// These two are given only where mining is allowed. The description is the feed's.
	Description, Link string
	At                time.Time
}

// Placement is where an article stands.
type Placement struct {
	Article int64
	// Groups has the ids of its story and of its subject, by level. An article that is alone has 0.
	Groups [levels]int64
	// Fixed says, by level, that an editor placed it there, which grouping never undoes.
	Fixed [levels]bool
	// CopyOf is another outlet's earlier article with nearly the same text, or 0.
	CopyOf int64
}

// Merge says that a group's id now leads to another's.
type Merge struct {
	Level      Level
	From, Into int64
}

// Changes is what an update did. Merges also apply to the articles that have left the window.
type Changes struct {
	Placements []Placement
	Merges     []Merge
}

type article struct {
	id, outlet, copyOf int64
	ids                [levels]int64 // of its groups, as last reported
	in                 [levels]*group
	tokens             []token
	neighbours         []neighbour
	vector             vector
	section            press.Section
	title              uint32  // a hash of its letters and digits
	hour               float32 // since the engine's origin
	shared             float32 // scratch space for sums by article, and 0 between them
	fixed              [levels]bool
	programme, opinion bool // its genre: a podcast or a service, or an opinion
	searched           bool // for its neighbours
	old, gone          bool
}

// Engine groups articles. It is not safe for concurrent use.
type Engine struct {
	// Observe, if set, hears of each pair of groups that is judged, for fitting a model.
	Observe func(level Level, a, b []int64, signs Signs)

	model    Model
	reader   reader
	lexicon  *lexicon
	origin   time.Time
	now      float32 // the hour of the last update
	articles map[int64]*article
	queue    []*article // in order of arrival
	postings map[term][]*article
	removed  int // articles that postings and queue may still point to

	restored  [levels]map[int64]*group
	mixture   mixture
	slab      slab
	met       []*article // scratch space for findNeighbours
	weighed   []*article // those whose vector is cached
	profiled  []*group   // those whose profile is cached
	trimmedAt float32
}

// New returns an engine that knows no article.
func New(model Model) *Engine {
	return &Engine{
		model: model, lexicon: newLexicon(), articles: map[int64]*article{}, postings: map[term][]*article{},
		restored: [levels]map[int64]*group{{}, {}},
	}
}

// Update takes in the articles that are new or edited, forgets the withdrawn ones, and regroups
// what that touches. newID returns an id that no story or subject has had.
func (e *Engine) Update(now time.Time, arrived []Article, withdrawn []int64, newID func() int64) Changes {
	e.restored, e.now = [levels]map[int64]*group{}, e.hourOf(now)
	e.trimCaches()
	var added, replaced []*article
	for _, given := range arrived {
		a := e.newArticle(given)
		if former := e.articles[a.id]; former != nil {
			if slices.Equal(a.tokens, former.tokens) && a.title == former.title && a.outlet == former.outlet {
				continue
			}
			a.ids, a.fixed, a.copyOf = former.ids, former.fixed, former.copyOf
			replaced = append(replaced, former)
		}
		added = append(added, a)
	}
	touched := e.remove(append(replaced, e.lookUp(withdrawn)...))
	e.remove(e.expired())
	// Words are counted once their story is known, unless there is too little else to weigh them by.
	countFirst := e.lexicon.articles < float32(len(added))
	for _, a := range added {
		e.admit(a)
		if countFirst {
			e.lexicon.learnRarity(a.tokens, 1)
		}
	}
	for _, a := range added {
		e.trimCaches()
		e.findNeighbours(a)
	}

	stories := e.regroupStories(added, touched[Stories])
	subjects := e.regroupSubjects(stories, touched[Subjects])
	if !countFirst {
		for _, a := range added {
			e.lexicon.learnRarity(a.tokens, 1+slices.Index(a.in[Stories].articles, a))
		}
	}
	e.trimCaches()
	return report([levels][]*group{stories, subjects}, markCopies(stories), newID)
}

func (e *Engine) newArticle(given Article) *article {
	filed, genre := section.Of(given.Link, given.Title, section.Feed{})
	return &article{
		id: given.ID, outlet: given.Outlet, hour: e.hourOf(given.At), tokens: e.reader.read(given), title: hashLetters(given.Title),
		section: filed, programme: genre == press.GenrePodcast || genre == press.GenreService, opinion: genre == press.GenreOpinion,
	}
}

func (e *Engine) hourOf(t time.Time) float32 {
	if e.origin.IsZero() {
		e.origin = t.Truncate(24 * time.Hour)
	}
	return float32(t.Sub(e.origin).Hours())
}

// day numbers the days, which turn at midnight UTC, while French newsrooms sleep.
func (a *article) day() float32 { return float32(math.Floor(float64(a.hour / 24))) }

func (e *Engine) admit(a *article) {
	e.lexicon.learnCase(a.tokens)
	e.post(a)
	e.articles[a.id] = a
	e.queue = append(e.queue, a)
	if len(e.queue) > maxRecent {
		e.queue[len(e.queue)-1-maxRecent].growOld()
	}
}
