package replay

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/news/grouping"
	"github.com/kiosque/kiosque/internal/news/headline"
)

// Label has the numbers of the story and of the subject that an article belongs in, by level.
type Label [2]int

// Week is a file in which some lines also have a story and a subject.
type Week struct {
	Lines  []Line
	Labels map[int64]Label // by line, from 1
}

// ReadWeek reads a labelled file.
func ReadWeek(path string) (Week, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return Week{}, err
	}
	lines, err := Read(bytes.NewReader(content), time.Now())
	if err != nil {
		return Week{}, fmt.Errorf("%s: %w", path, err)
	}
	week, decoder := Week{lines, map[int64]Label{}}, json.NewDecoder(bytes.NewReader(content))
	for i := range int64(len(lines)) {
		var line struct{ Story, Subject *int }
		if err := decoder.Decode(&line); err != nil {
			return Week{}, fmt.Errorf("%s: the labels of article %d: %w", path, i+1, err)
		}
		if line.Story != nil && line.Subject != nil {
			week.Labels[i+1] = Label{grouping.Stories: *line.Story, grouping.Subjects: *line.Subject}
		}
	}
	if len(week.Labels) == 0 {
		return Week{}, fmt.Errorf("%s: no line has a story and a subject", path)
	}
	return week, nil
}

// WithoutDescriptions returns the lines as grouping has them when no feed describes its articles.
func (w Week) WithoutDescriptions() []Line {
	lines := slices.Clone(w.Lines)
	for i := range lines {
		lines[i].Description = ""
	}
	return lines
}

// Titles returns the lines as grouping has them when every outlet reserves mining.
func (w Week) Titles() []Line {
	lines := w.WithoutDescriptions()
	for i := range lines {
		lines[i].Link = ""
	}
	return lines
}

// Agreement counts each article once, so that neither one huge group nor the many lone articles decide it.
type Agreement struct {
	// Precision is the share of an article's companions that belong with it, and Recall the share
	// of those that belong with it that it has.
	Precision, Recall, F1 float64
}

// Agreement compares the groups of one level with the labels.
func (w Week) Agreement(articles []headline.Article, level grouping.Level) Agreement {
	type placement struct {
		want int
		got  int64
	}
	var placed []placement
	wanted, given, both := map[int]float64{}, map[int64]float64{}, map[placement]float64{}
	for _, a := range articles {
		if label, known := w.Labels[a.ID]; known {
			p := placement{label[level], [...]int64{grouping.Stories: a.Story, grouping.Subjects: a.Subject}[level]}
			placed = append(placed, p)
			wanted[p.want]++
			if p.got != 0 {
				given[p.got]++
				both[p]++
			}
		}
	}
	var precision, grouped, recall, belonging float64
	for _, p := range placed {
		right := max(0, both[p]-1)
		if given[p.got] > 1 {
			precision, grouped = precision+right/(given[p.got]-1), grouped+1
		}
		if wanted[p.want] > 1 {
			recall, belonging = recall+right/(wanted[p.want]-1), belonging+1
		}
	}
	if recall == 0 {
		return Agreement{}
	}
	precision, recall = precision/grouped, recall/belonging
	return Agreement{precision, recall, 2 * precision * recall / (precision + recall)}
}

// Mean averages the agreements of several weeks.
func Mean(agreements []Agreement) (mean Agreement) {
	weeks := float64(len(agreements))
	for _, a := range agreements {
		mean = Agreement{mean.Precision + a.Precision/weeks, mean.Recall + a.Recall/weeks, mean.F1 + a.F1/weeks}
	}
	return mean
}
