package main

import (
	"errors"
	"math"
	"math/bits"

	"gonum.org/v1/gonum/mat"

	"github.com/kiosque/kiosque/internal/news/grouping"
	"github.com/kiosque/kiosque/internal/news/replay"
)

// lean is added to the fitted weights. Groups that are left apart also lose the merges that would have
// followed, so the best threshold is a little under even odds. That does not hold for two lone articles.
var lean = grouping.Model{
	grouping.Stories:  {grouping.Constant: 0.35, grouping.BothAlone: -0.4},
	grouping.Subjects: {grouping.Constant: 0.6},
}

const (
	ridge    = 1 // keeps weights small
	maxSteps = 20
)

// example is two groups that were compared.
type example struct {
	signs  grouping.Signs
	same   float64 // the share of their pairs of articles that belong together
	weight float64
}

type examples [len(levels)][]example

// collector returns an observer for one replay. Two groups that are compared again and again
// count once, as they last were, until one has doubled.
func (e *examples) collector(labelled map[int64]replay.Label) func(grouping.Level, []int64, []int64, grouping.Signs) {
	type side struct {
		first     int64
		magnitude int
	}
	type pair struct {
		level grouping.Level
		a, b  side
	}
	places := map[pair]int{}
	return func(level grouping.Level, a, b []int64, signs grouping.Signs) {
		counts := map[int]float64{}
		var inA, inB, same float64
		for _, id := range a {
			if label, known := labelled[id]; known {
				counts[label[level]]++
				inA++
			}
		}
		for _, id := range b {
			if label, known := labelled[id]; known {
				same += counts[label[level]]
				inB++
			}
		}
		if inA == 0 || inB == 0 {
			return
		}
		if a[0] > b[0] {
			a, b = b, a
		}
		key := pair{level, side{a[0], bits.Len(uint(len(a)))}, side{b[0], bits.Len(uint(len(b)))}}
		if _, met := places[key]; !met {
			places[key], e[level] = len(e[level]), append(e[level], example{})
		}
		e[level][places[key]] = example{signs, same / (inA * inB), math.Sqrt(min(inA, inB))}
	}
}

// fit makes a logistic regression for each level, by Newton's method from a former model.
func fit(weeks []examples, model grouping.Model) (grouping.Model, error) {
	for _, level := range levels {
		weights := &model[level]
		for range maxSteps {
			step, err := newtonStep(weeks, level, weights)
			if err != nil {
				return model, err
			}
			// Far from the answer, a whole step overshoots.
			length := mat.Norm(step, 2)
			for i := range weights {
				weights[i] += float32(step.AtVec(i) / max(1, length/3))
			}
			if length < 0.05 {
				break
			}
		}
		for sign := range weights {
			weights[sign] += lean[level][sign]
		}
	}
	return model, nil
}

func newtonStep(weeks []examples, level grouping.Level, weights *grouping.Weights) (*mat.VecDense, error) {
	size := len(weights)
	slope, curvature, signs := mat.NewVecDense(size, nil), mat.NewSymDense(size, nil), mat.NewVecDense(size, nil)
	for i, weight := range weights {
		slope.SetVec(i, -ridge*float64(weight))
		curvature.SetSym(i, i, ridge)
	}
	for _, week := range weeks {
		for _, e := range week[level] {
			for i, sign := range e.signs {
				signs.SetVec(i, float64(sign))
			}
			chance := 1 / (1 + math.Exp(-float64(weights.Odds(&e.signs))))
			slope.AddScaledVec(slope, e.weight*(e.same-chance), signs)
			curvature.SymRankOne(curvature, e.weight*chance*(1-chance), signs)
		}
	}
	var factors mat.Cholesky
	if !factors.Factorize(curvature) {
		return nil, errors.New("a sign is not a number")
	}
	var step mat.VecDense
	return &step, factors.SolveVecTo(&step, slope)
}
