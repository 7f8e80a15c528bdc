// Package replay runs a file of articles through grouping and the front page, with no database.
package replay

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/news/front"
	"github.com/kiosque/kiosque/internal/news/grouping"
	"github.com/kiosque/kiosque/internal/news/headline"
	"github.com/kiosque/kiosque/internal/news/section"
)

// Result is where a file's articles ended up, and what readers saw on the way.
type Result struct {
	// Articles are in the file's order. The id of each is its place, from 1.
	Articles []headline.Article
	Fronts   []Front
}

// Front is the front page after an arrival.
type Front struct {
	At      time.Time
	Entries []front.Entry
}

// Run lets the lines arrive in order of time. Those of one time arrive together.
func Run(ctx context.Context, lines []Line) (result Result, err error) {
	desk := newsroom{engine: grouping.New(grouping.Fitted), merged: map[int64]int64{}}
	result.Articles, err = desk.receive(ctx, lines, func(now time.Time, arrived []grouping.Article) {
		oldest, _ := slices.BinarySearchFunc(arrived, now.Add(-front.Span), func(a grouping.Article, t time.Time) int { return a.At.Compare(t) })
		recent := desk.current(arrived[max(oldest, len(arrived)-front.MaxArticles):])
		result.Fronts = append(result.Fronts, Front{now, front.Compose(now, recent, front.Choices{})})
	})
	return result, err
}

// Group is Run with a new engine of the caller's, and with no front pages.
func Group(ctx context.Context, engine *grouping.Engine, lines []Line) ([]headline.Article, error) {
	desk := newsroom{engine: engine, merged: map[int64]int64{}}
	return desk.receive(ctx, lines, func(time.Time, []grouping.Article) {})
}

// receive groups the lines, and returns their articles in the file's order. After each arrival it
// calls a function with all that has come so far.
func (n *newsroom) receive(ctx context.Context, lines []Line, after func(time.Time, []grouping.Article)) ([]headline.Article, error) {
	queue := n.register(lines)
	for arrived := 0; arrived < len(queue); {
		now, from := queue[arrived].At, arrived
		for arrived < len(queue) && queue[arrived].At.Equal(now) {
			arrived++
		}
		for batch := range slices.Chunk(queue[from:arrived], grouping.MaxBatch) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			n.group(now, batch)
		}
		after(now, queue[:arrived])
	}
	articles := n.current(queue)
	slices.SortFunc(articles, func(a, b headline.Article) int { return cmp.Compare(a.ID, b.ID) })
	return articles, nil
}

// newsroom keeps in memory what production keeps in its tables.
type newsroom struct {
	engine   *grouping.Engine
	articles []headline.Article
	merged   map[int64]int64 // where the ids of merged stories and subjects lead
	lastID   int64
}

// register numbers the lines and their outlets, and returns them in order of arrival.
func (n *newsroom) register(lines []Line) []grouping.Article {
	outlets, queue := map[string]int64{}, make([]grouping.Article, len(lines))
	for i, line := range lines {
		if outlets[line.Outlet] == 0 {
			outlets[line.Outlet] = int64(len(outlets) + 1)
		}
		id, outlet := int64(i+1), outlets[line.Outlet]
		_, genre := section.Of(line.Link, line.Title, section.Feed{})
		n.articles = append(n.articles, headline.Article{ID: id, Outlet: outlet, Title: line.Title, Genre: genre, At: line.SeenAt})
		queue[i] = grouping.Article{ID: id, Outlet: outlet, Title: line.Title, Description: line.Description, Link: line.Link, At: line.SeenAt}
	}
	slices.SortStableFunc(queue, func(a, b grouping.Article) int { return a.At.Compare(b.At) })
	return queue
}

func (n *newsroom) group(now time.Time, batch []grouping.Article) {
	changes := n.engine.Update(now, batch, nil, func() int64 { n.lastID++; return n.lastID })
	for _, merge := range changes.Merges {
		n.merged[merge.From] = merge.Into
	}
	for _, placed := range changes.Placements {
		a := &n.articles[placed.Article-1]
		a.Story, a.Subject, a.Copy = placed.Groups[grouping.Stories], placed.Groups[grouping.Subjects], placed.CopyOf != 0
	}
}

// current returns articles, which come oldest first, as they now stand. One that has left the
// engine's window follows its story, be it into another story or another subject.
func (n *newsroom) current(arrived []grouping.Article) []headline.Article {
	articles, subjects := make([]headline.Article, len(arrived)), map[int64]int64{}
	for i, given := range slices.Backward(arrived) {
		a := n.articles[given.ID-1]
		a.Story, a.Subject = n.follow(a.Story), n.follow(a.Subject)
		if a.Story != 0 {
			a.Subject = cmp.Or(subjects[a.Story], a.Subject)
			subjects[a.Story] = a.Subject
		}
		articles[i] = a
	}
	return articles
}

func (n *newsroom) follow(id int64) int64 {
	for n.merged[id] != 0 {
		id = n.merged[id]
	}
	return id
}
