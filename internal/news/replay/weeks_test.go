package replay

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"github.com/kiosque/kiosque/internal/news/grouping"
	"github.com/kiosque/kiosque/internal/news/headline"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/realfiles"
)

func TestAgreement(t *testing.T) {
	t.Parallel()
	// Of a story of three, two were put with a stranger and one was left alone.
	week := Week{Labels: map[int64]Label{1: {1}, 2: {1}, 3: {1}, 4: {2}, 5: {3}}}
	got := week.Agreement([]headline.Article{{ID: 1, Story: 7}, {ID: 2, Story: 7}, {ID: 3}, {ID: 4, Story: 7}, {ID: 5}, {ID: 6, Story: 7}}, grouping.Stories)
	if want := "{0.333 0.333 0.333}"; fmt.Sprintf("%.3f", got) != want {
		t.Errorf("got %.3f, want %s", got, want)
	}
}

// figures judge the first twelve headlines of a week's front pages.
type figures struct {
	// From the second day on: the share of headlines under a day old, and the largest share of one outlet.
	fresh, topOutlet float64
	// On the last page: the share of the day's eight biggest subjects that it has, and how many stories it repeats.
	found, repeats float64
}

func judge(result Result, labels map[int64]Label) figures {
	var f figures
	var leads []headline.Article
	shown, byOutlet := 0.0, map[int64]float64{}
	for _, page := range result.Fronts {
		leads = nil
		for _, entry := range page.Entries[:min(len(page.Entries), 12)] {
			leads = append(leads, entry.Lead)
			if page.At.Sub(result.Fronts[0].At) >= press.Day {
				shown++
				byOutlet[entry.Lead.Outlet]++
				if page.At.Sub(entry.Lead.At) < press.Day {
					f.fresh++
				}
			}
		}
	}
	f.fresh, f.topOutlet = f.fresh/shown, slices.Max(slices.Collect(maps.Values(byOutlet)))/shown

	stories, subjects := map[int]bool{}, map[int]bool{}
	for _, lead := range leads {
		if l, known := labels[lead.ID]; known {
			if stories[l[grouping.Stories]] {
				f.repeats++
			}
			stories[l[grouping.Stories]], subjects[l[grouping.Subjects]] = true, true
		}
	}
	biggest := biggestSubjects(result, labels)[:8]
	for _, subject := range biggest {
		if subjects[subject] {
			f.found += 1 / float64(len(biggest))
		}
	}
	return f
}

// biggestSubjects ranks the labelled subjects by their outlets on the last day, then by their articles.
func biggestSubjects(result Result, labels map[int64]Label) []int {
	end := result.Fronts[len(result.Fronts)-1].At
	var subjects []int
	outlets, articles := map[int]map[int64]bool{}, map[int]int{}
	for _, a := range result.Articles {
		label, known := labels[a.ID]
		if subject := label[grouping.Subjects]; known && end.Sub(a.At) < press.Day {
			if articles[subject]++; articles[subject] == 1 {
				subjects, outlets[subject] = append(subjects, subject), map[int64]bool{}
			}
			outlets[subject][a.Outlet] = true
		}
	}
	slices.SortStableFunc(subjects, func(a, b int) int { return cmp.Or(len(outlets[b])-len(outlets[a]), articles[b]-articles[a]) })
	return subjects
}

func TestTheGroupsAndFrontPagesOfRealWeeks(t *testing.T) {
	t.Parallel()
	weeks, err := filepath.Glob(filepath.Join(realfiles.Root(t), "weeks", "*.jsonl"))
	if err != nil || len(weeks) == 0 {
		t.Fatalf("no weeks: %v", err)
	}
	for name, titlesAlone := range map[string]bool{"with descriptions": false, "titles alone": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var sum figures
			var stories, subjects []Agreement
			for _, path := range weeks {
				week, err := ReadWeek(path)
				if err != nil {
					t.Fatal(err)
				}
				lines := week.Lines
				if titlesAlone {
					lines = week.Titles()
				}
				result, err := Run(t.Context(), lines)
				if err != nil {
					t.Fatal(err)
				}
				stories = append(stories, week.Agreement(result.Articles, grouping.Stories))
				subjects = append(subjects, week.Agreement(result.Articles, grouping.Subjects))
				f := judge(result, week.Labels)
				t.Logf("%s: %+.2v", filepath.Base(path), f)
				sum = figures{sum.fresh + f.fresh, sum.topOutlet + f.topOutlet, sum.found + f.found, sum.repeats + f.repeats}
			}
			// The weights were fitted on these weeks, so this only guards against a loss.
			storyFloor, subjectFloor := 0.70, 0.72
			if titlesAlone {
				storyFloor, subjectFloor = 0.62, 0.62
			}
			story, subject := Mean(stories), Mean(subjects)
			t.Logf("stories: %+.3v; subjects: %+.3v", story, subject)
			if story.F1 < storyFloor || subject.F1 < subjectFloor || (!titlesAlone && story.Precision < 0.74) {
				t.Errorf("grouping is under its floors of %.2f and %.2f, or of 0.74 for precision", storyFloor, subjectFloor)
			}
			n := float64(len(weeks))
			mean := figures{sum.fresh / n, sum.topOutlet / n, sum.found / n, sum.repeats / n}
			t.Logf("mean: %+.3v", mean)
			if mean.fresh < 0.97 || mean.topOutlet > 0.22 || mean.found < 0.85 || mean.repeats > 1 {
				t.Error("want fresh and found at least 0.97 and 0.85, and topOutlet and repeats at most 0.22 and 1")
			}
		})
	}
}
