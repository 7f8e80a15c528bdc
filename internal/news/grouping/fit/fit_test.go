package main

import (
	"math"
	"testing"

	"github.com/kiosque/kiosque/internal/news/grouping"
)

func TestFitFindsTheOddsOfItsExamples(t *testing.T) {
	t.Parallel()
	truth := grouping.Weights{grouping.Constant: -3, grouping.Context: 6}
	var week examples
	for i := range 100 {
		signs := grouping.Signs{grouping.Constant: 1, grouping.Context: float32(i) / 100}
		week[grouping.Stories] = append(week[grouping.Stories], example{signs, 1 / (1 + math.Exp(-float64(truth.Odds(&signs)))), 1000})
	}
	model, err := fit([]examples{week}, rough)
	if err != nil {
		t.Fatal(err)
	}
	for sign, weight := range model[grouping.Stories] {
		if want := truth[sign] + lean[grouping.Stories][sign]; math.Abs(float64(weight-want)) > 0.05 {
			t.Errorf("sign %d weighs %.2f, want %.2f", sign, weight, want)
		}
	}
}
