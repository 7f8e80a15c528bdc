package stories

import (
	"cmp"
	"math"
	"slices"
)

// weight is how much a term counts in an article or a group.
type weight struct {
	term  term
	value float32
}

// vector is sorted by term.
type vector []weight

// sumOf sorts weights by term and adds up those of the same, in place.
func sumOf(weights []weight) vector {
	slices.SortFunc(weights, func(a, b weight) int { return cmp.Compare(a.term, b.term) })
	v := weights[:0]
	for _, w := range weights {
		if last := len(v) - 1; last >= 0 && v[last].term == w.term {
			v[last].value += w.value
		} else {
			v = append(v, w)
		}
	}
	return v
}

func (v vector) dot(other vector) float64 {
	var sum float64
	for len(v) > 0 && len(other) > 0 {
		switch {
		case v[0].term < other[0].term:
			v = v[1:]
		case v[0].term > other[0].term:
			other = other[1:]
		default:
			sum += float64(v[0].value) * float64(other[0].value)
			v, other = v[1:], other[1:]
		}
	}
	return sum
}

func (v vector) norm() float64 { return math.Sqrt(v.dot(v)) }
