package stories_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/news/stories"
)

var flood = []string{
	"Saint-Elvan évacuée après la crue de l’Aurette",
	"Crue de l’Aurette : 600 habitants évacués à Saint-Elvan",
	"L’Aurette en crue chasse 600 habitants",
	"À Saint-Elvan, la crue de l’Aurette inquiète",
}

// headlinesOf numbers articles from 1, each from its own outlet and written "title|description".
func headlinesOf(articles ...string) []news.Headline {
	headlines := make([]news.Headline, len(articles))
	for i, article := range articles {
		title, description, _ := strings.Cut(article, "|")
		headlines[i] = news.Headline{ID: int64(i + 1), Outlet: strconv.Itoa(i), Title: title, Description: description}
	}
	return headlines
}

func TestWhatMakesTwoArticlesOneStory(t *testing.T) {
	t.Parallel()
	const blurb = "retrouvez les chroniques et les invités de Léonie Sarmantel"
	for name, c := range map[string]struct {
		a, b string
		same bool
	}{
		"endings and accents":       {"Les verriers évacués réclament leurs salaires", "Un verrier evacué réclame son salaire", true},
		"a title and a description": {flood[0], "Les pieds mouillés|" + flood[1], true},
		"one word, however rare":    {"Telmira licencie", "Telmira innove", false},
		"grammar and labels":        {"EN DIRECT. Ce qu’il faut retenir du procès", "EN DIRECT. Ce qu’il faut retenir du match", false},
		"a date and an hour":        {"La Bourse du 04/11/2025 à 19h30", "La météo du 04/11/2025 à 19h30", false},
		"a programme's blurb":       {"Les abeilles|Chaque jour, " + blurb, "Le sommeil|Chaque jour, " + blurb, false},
		"a round-up":                {flood[0], flood[0] + ", grève des trains : l’actu du jour", false},
		"no words":                  {"", "… !", false},
	} {
		if got := len(round(t, headlinesOf(c.a, c.b))) == 1; got != c.same {
			t.Errorf("%s: one story is %v for %q and %q", name, got, c.a, c.b)
		}
	}
}

func TestStoriesGrowAndMergeButNeverLoseAnArticle(t *testing.T) {
	t.Parallel()
	headlines := headlinesOf(append(slices.Clone(flood), "Une comète visible à l’œil nu")...)
	headlines[0].StoryID, headlines[1].StoryID, headlines[4].StoryID = 20, 10, 20
	want := []news.Grouping{{Stories: []int64{10, 20}, Joining: []int64{3, 4}, Lead: 2}}
	if diff := cmp.Diff(want, round(t, headlines)); diff != "" {
		t.Error(diff)
	}
	if again := round(t, headlines); len(again) > 0 {
		t.Errorf("a second round found %+v", again)
	}
}

func TestPartedStoriesDoNotMeetThroughAThird(t *testing.T) {
	t.Parallel()
	for _, apart := range []news.Separation{{StoryID: 1, OtherID: 2}, {StoryID: 1, OtherID: 3}, {StoryID: 2, OtherID: 3}} {
		headlines := headlinesOf(flood...)
		headlines[0].StoryID, headlines[1].StoryID, headlines[2].StoryID = 1, 2, 3
		if len(round(t, headlines, apart)) == 0 || headlines[apart.StoryID-1].StoryID == headlines[apart.OtherID-1].StoryID {
			t.Errorf("with %+v, got %+v", apart, headlines)
		}
	}
}

func TestAnEventWithMoreArticlesThanEachHasLinksStaysWhole(t *testing.T) {
	t.Parallel()
	headlines := inventedDay(5000)
	for i := range 700 {
		headlines[i].Title, headlines[i].Description = flood[i%len(flood)], flood[i/len(flood)%len(flood)]
	}
	round(t, headlines)
	for _, headline := range headlines[:700] {
		if headline.StoryID == 0 || headline.StoryID != headlines[0].StoryID {
			t.Fatalf("article %d is in story %d, and the first in %d", headline.ID, headline.StoryID, headlines[0].StoryID)
		}
	}
}

func TestGroupStopsWithItsContext(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := stories.Group(ctx, headlinesOf(flood...), nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func inventedDay(n int) []news.Headline {
	headlines := make([]news.Headline, n)
	for i, item := range fakepress.NewsDay(n) {
		headlines[i] = news.Headline{ID: int64(i + 1), Outlet: strconv.Itoa(i % 199), Title: item.Title, Description: item.Description}
	}
	return headlines
}

func BenchmarkGroup(b *testing.B) {
	for _, n := range []int{20_000, stories.MaxHeadlines} {
		b.Run(fmt.Sprint("invented/", n), func(b *testing.B) { benchmarkGroup(b, inventedDay(n)) })
	}
	// Each article then has 26 twins, and every word is 27 times as common: denser than any real window.
	b.Run("a real day repeated/20000", func(b *testing.B) {
		day, _ := labelledDay(b)
		benchmarkGroup(b, slices.Repeat(day, 20_000/len(day)+1)[:20_000])
	})
}

func benchmarkGroup(b *testing.B, headlines []news.Headline) {
	cpu := func() time.Duration {
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
			b.Fatal(err)
		}
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	b.ReportAllocs()
	before := cpu()
	for b.Loop() {
		groupings, err := stories.Group(b.Context(), headlines, nil)
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(len(groupings)), "stories")
	}
	b.ReportMetric((cpu()-before).Seconds()/float64(b.N), "cpu-s/op")
}
