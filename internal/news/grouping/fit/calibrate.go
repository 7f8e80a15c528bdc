package main

import (
	"context"
	"math"

	"github.com/kiosque/kiosque/internal/news/grouping"
	"github.com/kiosque/kiosque/internal/news/replay"
)

// minPrecision is how tight stories must stay, whatever a looser threshold would gain in recall.
const minPrecision = 0.74

// calibrate rounds a model's weights, and moves the threshold of its stories a little, to where the
// weeks have the best F1 with enough precision.
func calibrate(ctx context.Context, weeks []replay.Week, model grouping.Model) (grouping.Model, error) {
	best, bestF1 := rounded(model), 0.0
	for step := range 5 {
		tried := rounded(model)
		tried[grouping.Stories][grouping.Constant] += 0.04 * float32(step)
		tried = rounded(tried)
		var agreements []replay.Agreement
		for _, week := range weeks {
			articles, err := replay.Group(ctx, grouping.New(tried), week.Lines)
			if err != nil {
				return model, err
			}
			agreements = append(agreements, week.Agreement(articles, grouping.Stories))
		}
		if mean := replay.Mean(agreements); mean.Precision >= minPrecision && mean.F1 > bestF1 {
			best, bestF1 = tried, mean.F1
		}
	}
	return best, nil
}

func rounded(model grouping.Model) grouping.Model {
	for level := range model {
		for sign, weight := range model[level] {
			model[level][sign] = float32(math.Round(100*float64(weight)) / 100)
		}
	}
	return model
}
