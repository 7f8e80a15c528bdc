package front

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/news/headline"
	"github.com/kiosque/kiosque/internal/press"
)

var now = time.Date(2040, time.May, 22, 18, 0, 0, 0, time.UTC)

// report gives a story, alone in its subject, a fresh article in each of the first outlets.
func report(story int64, outlets int, changes ...func(*headline.Article)) []headline.Article {
	var articles []headline.Article
	for outlet := range int64(outlets) {
		a := headline.Article{
			ID: 100*story + outlet, Outlet: outlet + 1, Story: story, Subject: 100 + story, At: now,
			Title: fmt.Sprintf("lieu%d fait%d nom%d %d", story, story, story, outlet),
		}
		for _, change := range changes {
			change(&a)
		}
		articles = append(articles, a)
	}
	return articles
}

func TestRanking(t *testing.T) {
	t.Parallel()
	aged := func(age time.Duration) func(*headline.Article) {
		return func(a *headline.Article) { a.At = now.Add(-age) }
	}
	oneOwner := func(a *headline.Article) { a.Owner = "Groupe Sablier" }
	copied := func(a *headline.Article) { a.Copy = a.Outlet > 1 }
	oneSubject := func(a *headline.Article) { a.Subject = 99 }
	oneEvent := func(a *headline.Article) { a.Title = "Le pont de Valmore est fermé" }
	episode := func(a *headline.Article) { a.Title += " - 22/05/40" }
	mostlyResults := func(a *headline.Article) {
		if a.Outlet > 2 {
			a.Genre = press.GenreService
		}
	}
	for name, c := range map[string]struct {
		stories [][]headline.Article
		choices Choices
		want    []int64
	}{
		"more outlets first, and never one alone": {stories: [][]headline.Article{report(1, 2), report(2, 3), report(3, 1)}, want: []int64{2, 1}},
		"lately":                 {stories: [][]headline.Article{report(1, 4, aged(20*time.Hour)), report(2, 3), report(3, 9, aged(Span))}, want: []int64{2, 1}},
		"owners count":           {stories: [][]headline.Article{report(1, 4, oneOwner), report(2, 3)}, want: []int64{2, 1}},
		"a copy is no newsroom":  {stories: [][]headline.Article{report(1, 6, copied), report(2, 2)}, want: []int64{2, 1}},
		"no games or results":    {stories: [][]headline.Article{report(1, 6, mostlyResults), report(2, 2)}, want: []int64{2}},
		"no episodes":            {stories: [][]headline.Article{report(1, 6, episode), report(2, 2)}, want: []int64{2}},
		"an event is shown once": {stories: [][]headline.Article{report(1, 6, oneEvent), report(2, 5, oneEvent), report(3, 2)}, want: []int64{1, 3}},
		"one subject leaves room": {
			stories: [][]headline.Article{report(1, 9, oneSubject), report(2, 8, oneSubject), report(3, 7, oneSubject), report(4, 6, oneSubject), report(5, 5)},
			want:    []int64{1, 5, 2, 3},
		},
		"pinned first, however old, and hidden never": {
			stories: [][]headline.Article{report(1, 5), report(2, 1, aged(3*Span)), report(3, 9), report(4, 9)},
			choices: Choices{Pinned: map[int64]bool{2: true, 4: true}, Hidden: map[int64]bool{3: true, 4: true}},
			want:    []int64{2, 1},
		},
	} {
		var got []int64
		for _, entry := range Compose(now, slices.Concat(c.stories...), c.choices) {
			got = append(got, entry.Story)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got the stories %v, want %v", name, got, c.want)
		}
	}
}

func TestHeadlinesAreSharedOutAmongOutlets(t *testing.T) {
	t.Parallel()
	var articles []headline.Article
	for story := range int64(12) {
		articles = append(articles, report(story+1, 6)...)
	}
	leads := map[int64]int{}
	for _, entry := range Compose(now, articles, Choices{}) {
		leads[entry.Lead.Outlet]++
		outlets := map[int64]bool{entry.Lead.Outlet: true}
		for _, other := range entry.Others {
			outlets[other.Outlet] = true
		}
		if len(outlets) != 1+otherHeadlines {
			t.Errorf("story %d shows the outlets %v", entry.Story, outlets)
		}
	}
	for outlet := range int64(6) {
		if leads[outlet+1] != 2 {
			t.Fatalf("six outlets share twelve headlines as %v", leads)
		}
	}
}

func TestANameThatIsEverywhereMakesNoSubject(t *testing.T) {
	t.Parallel()
	named := func(a *headline.Article) { a.Title = "La présidente Odile Ferrand " + a.Title }
	articles := slices.Concat(report(1, 9, named), report(2, 8, named), report(3, 5))
	for story := range int64(10) {
		articles = append(articles, report(story+4, 2, named)...)
	}
	if second := Compose(now, articles, Choices{})[1].Story; second != 2 {
		t.Errorf("story %d comes second", second)
	}
}
