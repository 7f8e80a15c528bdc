package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/kiosque/kiosque/internal/news/grouping"
	"github.com/kiosque/kiosque/internal/news/replay"
)

var (
	levels = [...]grouping.Level{grouping.Stories, grouping.Subjects}
	inputs = [...]string{"whole articles", "titles and links", "titles alone"}
)

// scores has an agreement for each input, level and week.
type scores [len(inputs)][len(levels)][]replay.Agreement

// replay groups a week from each input, and adds what it compared to the examples.
func (s *scores) replay(ctx context.Context, week replay.Week, model grouping.Model, learnt *examples) error {
	for input, lines := range [len(inputs)][]replay.Line{week.Lines, week.WithoutDescriptions(), week.Titles()} {
		engine := grouping.New(model)
		engine.Observe = learnt.collector(week.Labels)
		articles, err := replay.Group(ctx, engine, lines)
		if err != nil {
			return err
		}
		for _, level := range levels {
			s[input][level] = append(s[input][level], week.Agreement(articles, level))
		}
	}
	return nil
}

func (s *scores) String() string {
	var table strings.Builder
	for input, given := range inputs {
		for level, name := range [len(levels)]string{"stories", "subjects"} {
			mean := replay.Mean(s[input][level])
			fmt.Fprintf(&table, "  %-8s  %-16s  precision %.3f  recall %.3f  F1 %.3f\n", name, given, mean.Precision, mean.Recall, mean.F1)
		}
	}
	return table.String()
}
