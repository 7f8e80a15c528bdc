package stories_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/stories"
	"github.com/kiosque/kiosque/internal/text"
)

// labelledDay returns a day's real articles, and each one's event by its id.
func labelledDay(t testing.TB) ([]press.Headline, map[int64]string) {
	t.Helper()
	corpus := os.Getenv("KIOSQUE_CORPUS")
	if corpus == "" {
		t.Skip("KIOSQUE_CORPUS is not set")
	}
	read := func(name string) []string {
		content, err := os.ReadFile(filepath.Join(corpus, "stories", name))
		if err != nil {
			t.Fatal(err)
		}
		return slices.Collect(strings.Lines(string(content)))
	}
	var headlines []press.Headline
	events, labels := map[int64]string{}, read("labels.txt")
	for i, line := range read("articles.jsonl") {
		headline := press.Headline{ID: int64(i + 1)}
		if err := json.Unmarshal([]byte(line), &headline); err != nil {
			t.Fatal(err)
		}
		headline.Title, headline.Description = text.Clean(headline.Title), text.Clean(headline.Description)
		headlines, events[headline.ID] = append(headlines, headline), strings.TrimSpace(labels[i])
	}
	return headlines, events
}

// round groups headlines and gives them their stories, as the store would.
func round(t testing.TB, headlines []press.Headline, apart ...press.Separation) []press.Grouping {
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
func pairwise(headlines []press.Headline, events map[int64]string) (precision, recall, f1 float64) {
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

func TestARealDay(t *testing.T) {
	t.Parallel()
	day, events := labelledDay(t)
	round(t, day)
	precision, recall, f1 := pairwise(day, events)
	t.Logf("precision %.3f, recall %.3f, F1 %.3f", precision, recall, f1)
	if f1 < 0.7 {
		t.Error("grouping has got worse")
	}
}
