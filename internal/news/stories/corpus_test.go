package stories_test

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/news/stories"
	"github.com/kiosque/kiosque/internal/testkit/realfiles"
	"github.com/kiosque/kiosque/internal/text"
)

// labelledDay returns a day's real articles, and each one's event by its id.
func labelledDay(t testing.TB) ([]news.Headline, map[int64]string) {
	t.Helper()
	corpus := realfiles.Root(t)
	read := func(name string) []string {
		content, err := os.ReadFile(filepath.Join(corpus, "stories", name))
		if err != nil {
			t.Fatal(err)
		}
		return slices.Collect(strings.Lines(string(content)))
	}
	var headlines []news.Headline
	events, labels := map[int64]string{}, read("labels.txt")
	for i, line := range read("articles.jsonl") {
		headline := news.Headline{ID: int64(i + 1)}
		if err := json.Unmarshal([]byte(line), &headline); err != nil {
			t.Fatal(err)
		}
		headline.Title, headline.Description = text.Clean(headline.Title), text.Clean(headline.Description)
		headlines, events[headline.ID] = append(headlines, headline), strings.TrimSpace(labels[i])
	}
	return headlines, events
}

// round groups headlines and gives them their stories, as the store would.
func round(t testing.TB, headlines []news.Headline, apart ...news.Separation) []news.Grouping {
	t.Helper()
	groupings, err := stories.Group(t.Context(), headlines, apart)
	if err != nil {
		t.Fatal(err)
	}
	ofArticle, ofStory := map[int64]int64{}, map[int64]int64{}
	for _, grouping := range groupings {
		id := slices.Concat(grouping.Stories, grouping.Joining)[0]
		for _, article := range grouping.Joining {
			ofArticle[article] = id
		}
		for _, story := range grouping.Stories {
			ofStory[story] = id
		}
	}
	for i, headline := range headlines {
		if id := max(ofArticle[headline.ID], ofStory[headline.StoryID]); id != 0 {
			headlines[i].StoryID = id
		}
	}
	return groupings
}

// pairwise scores the pairs of articles that share a story against those that share an event.
func pairwise(headlines []news.Headline, events map[int64]string) (precision, recall, f1 float64) {
	var want, got, right float64
	for i, a := range headlines {
		for _, b := range headlines[:i] {
			sameEvent := events[a.ID] == events[b.ID]
			if sameEvent {
				want++
			}
			if a.StoryID != 0 && a.StoryID == b.StoryID {
				if got++; sameEvent {
					right++
				}
			}
		}
	}
	return right / got, right / want, 2 * right / (want + got)
}

// The settings were chosen on this day, so the floors catch a regression and promise nothing of another.
func TestARealDay(t *testing.T) {
	t.Parallel()
	whole, events := labelledDay(t)
	for name, c := range map[string]struct {
		floor   float64
		prepare func(day []news.Headline) []news.Headline
	}{
		"whole": {0.85, func(day []news.Headline) []news.Headline { return day }},
		"titles alone": {0.67, func(day []news.Headline) []news.Headline {
			for i := range day {
				day[i].Description = ""
			}
			return day
		}},
		"one half of the outlets": {0.83, func(day []news.Headline) []news.Headline { return everyOtherOutlet(day, 0) }},
		"the other half":          {0.73, func(day []news.Headline) []news.Headline { return everyOtherOutlet(day, 1) }},
		"arriving ten at a time": {0.79, func(day []news.Headline) []news.Headline {
			rand.New(rand.NewPCG(1, 2)).Shuffle(len(day), func(i, j int) { day[i], day[j] = day[j], day[i] })
			for arrived := 10; arrived < len(day); arrived += 10 {
				round(t, day[:arrived])
			}
			return day
		}},
	} {
		day := c.prepare(slices.Clone(whole))
		round(t, day)
		precision, recall, f1 := pairwise(day, events)
		t.Logf("%s: precision %.3f, recall %.3f, F1 %.3f", name, precision, recall, f1)
		if f1 < c.floor || precision < 0.8 {
			t.Errorf("%s: want an F1 of %.2f and a precision of 0.80", name, c.floor)
		}
	}
}

func everyOtherOutlet(day []news.Headline, parity int) []news.Headline {
	var outlets []string
	for _, headline := range day {
		outlets = append(outlets, headline.Outlet)
	}
	slices.Sort(outlets)
	outlets = slices.Compact(outlets)
	return slices.DeleteFunc(day, func(h news.Headline) bool { return slices.Index(outlets, h.Outlet)%2 != parity })
}

func TestAMuchSyndicatedEventStaysWhole(t *testing.T) {
	t.Parallel()
	day, events := labelledDay(t)
	const prize = "goncourt-2025-mauvignier"
	told := slices.DeleteFunc(slices.Clone(day), func(h news.Headline) bool { return events[h.ID] != prize })
	copies := slices.Repeat(told, 10)
	for i := range copies {
		copies[i].ID = int64(len(day) + 1 + i)
		events[copies[i].ID] = prize
	}
	window := slices.Concat(copies, day)
	round(t, window)
	if _, recall, _ := pairwise(window[:len(copies)], events); recall < 0.8 {
		t.Errorf("%.2f of its pairs are together", recall)
	}
}
