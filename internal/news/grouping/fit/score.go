package main

import (
	"fmt"
	"strings"
)

// What grouping is given.
const (
	wholeArticles = iota
	titlesAlone
	inputs
)

// placement is an article's label, and the id of the group that it got, or 0 if it is alone.
type placement struct {
	want int
	got  int64
}

// agreement counts each article once, so that neither one huge group nor the many lone articles decide it.
type agreement struct {
	// precision is the share of an article's companions that belong with it, and recall the share
	// of those that belong with it that it has.
	precision, recall, f1 float64
}

func agreementOf(articles []placement) agreement {
	wanted, given, both := map[int]float64{}, map[int64]float64{}, map[placement]float64{}
	for _, a := range articles {
		wanted[a.want]++
		if a.got != 0 {
			given[a.got]++
			both[a]++
		}
	}
	var precision, grouped, recall, belonging float64
	for _, a := range articles {
		right := max(0, both[a]-1)
		if given[a.got] > 1 {
			precision, grouped = precision+right/(given[a.got]-1), grouped+1
		}
		if wanted[a.want] > 1 {
			recall, belonging = recall+right/(wanted[a.want]-1), belonging+1
		}
	}
	if recall == 0 {
		return agreement{}
	}
	precision, recall = precision/grouped, recall/belonging
	return agreement{precision, recall, 2 * precision * recall / (precision + recall)}
}

type weekScore [inputs][len(levels)]agreement

func meanOf(scores []weekScore) (mean weekScore) {
	weeks := float64(len(scores))
	for _, score := range scores {
		for input := range inputs {
			for level, a := range score[input] {
				sum := &mean[input][level]
				*sum = agreement{sum.precision + a.precision/weeks, sum.recall + a.recall/weeks, sum.f1 + a.f1/weeks}
			}
		}
	}
	return mean
}

func (s weekScore) String() string {
	var table strings.Builder
	for input, given := range [...]string{"whole articles", "titles alone"} {
		for level, name := range [...]string{"stories", "subjects"} {
			a := s[input][level]
			fmt.Fprintf(&table, "  %-8s  %-14s  precision %.3f  recall %.3f  F1 %.3f\n", name, given, a.precision, a.recall, a.f1)
		}
	}
	return table.String()
}
