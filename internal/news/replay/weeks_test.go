package replay

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/news/headline"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/realfiles"
)

// label is a model's verdict on an article. Only those of a week's last day's stories and subjects have one.
type label struct{ Story, Subject *int }

func readWeek(t *testing.T, path string) ([]Line, []label) {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	lines, err := Read(bytes.NewReader(content), time.Time{})
	if err != nil {
		t.Fatal(err)
	}
	labels, decoder := make([]label, len(lines)), json.NewDecoder(bytes.NewReader(content))
	for i := range labels {
		if err := decoder.Decode(&labels[i]); err != nil {
			t.Fatal(err)
		}
	}
	return lines, labels
}

// figures judge the first twelve headlines of a week's front pages.
type figures struct {
	// From the second day on: the share of headlines under a day old, and the largest share of one outlet.
	fresh, topOutlet float64
	// On the last page: the share of the day's eight biggest subjects that it has, and how many stories it repeats.
	found, repeats float64
}

func judge(result Result, labels []label) figures {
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
		if l := labels[lead.ID-1]; l.Story != nil {
			if stories[*l.Story] {
				f.repeats++
			}
			stories[*l.Story], subjects[*l.Subject] = true, true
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
func biggestSubjects(result Result, labels []label) []int {
	end := result.Fronts[len(result.Fronts)-1].At
	var subjects []int
	outlets, articles := map[int]map[int64]bool{}, map[int]int{}
	for i, a := range result.Articles {
		if subject := labels[i].Subject; subject != nil && end.Sub(a.At) < press.Day {
			if articles[*subject]++; articles[*subject] == 1 {
				subjects, outlets[*subject] = append(subjects, *subject), map[int64]bool{}
			}
			outlets[*subject][a.Outlet] = true
		}
	}
	slices.SortStableFunc(subjects, func(a, b int) int { return cmp.Or(len(outlets[b])-len(outlets[a]), articles[b]-articles[a]) })
	return subjects
}

func TestTheFrontPagesOfRealWeeks(t *testing.T) {
	t.Parallel()
	weeks, err := filepath.Glob(filepath.Join(realfiles.Root(t), "weeks", "*.jsonl"))
	if err != nil || len(weeks) == 0 {
		t.Fatalf("no weeks: %v", err)
	}
	for name, titlesAlone := range map[string]bool{"with descriptions": false, "titles alone": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var sum figures
			for _, path := range weeks {
				lines, labels := readWeek(t, path)
				if titlesAlone {
					for i := range lines {
						lines[i].Description = ""
					}
				}
				result, err := Run(t.Context(), lines)
				if err != nil {
					t.Fatal(err)
				}
				f := judge(result, labels)
				t.Logf("%s: %+.2v", filepath.Base(path), f)
				sum = figures{sum.fresh + f.fresh, sum.topOutlet + f.topOutlet, sum.found + f.found, sum.repeats + f.repeats}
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
