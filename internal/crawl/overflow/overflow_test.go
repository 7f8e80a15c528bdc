package overflow_test

import (
	"slices"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/crawl/overflow"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/expect"
)

func TestSince(t *testing.T) {
	type items = []overflow.Item
	const h, day = time.Hour, press.Day
	now := time.Date(2026, 3, 10, 12, 0, 0, 0, time.UTC)
	// some returns n items a minute apart, from the newest's age and the time since they were first seen.
	some := func(n int, age, seen time.Duration) (list items) {
		for i := range n {
			list = append(list, overflow.Item{Date: now.Add(-age - time.Duration(i)*time.Minute), FirstSeen: now.Add(-seen)})
		}
		return list
	}
	fresh := func(n int) items { return some(n, 0, 0) }
	held := func(n int, age time.Duration) items { return some(n, age, age) }
	with := slices.Concat[items]
	ago := func(at, newest time.Duration) overflow.Reading {
		return overflow.Reading{At: now.Add(-at), Newest: now.Add(-newest)}
	}
	usual := ago(4*h, 5*h)

	for name, c := range map[string]struct {
		last  overflow.Reading
		items items
		want  bool
	}{
		"a pinned item at the top":             {usual, with(held(1, 9*day), fresh(19)), true},
		"three pinned items at the bottom":     {usual, with(fresh(17), held(3, 2*day)), true},
		"an item pinned last evening":          {usual, with(held(1, 16*h), fresh(19)), true},
		"an old article that is newly pinned":  {usual, with(some(1, 9*day, 0), fresh(19)), true},
		"items that another feed just brought": {usual, with(fresh(15), some(5, h, h/2)), true},
		"a pinned item, after a week's outage": {ago(7*day, 7*day), with(held(1, 9*day), fresh(19)), true},

		"nothing new":                              {usual, held(20, 5*h), false},
		"a few new items":                          {usual, with(fresh(5), held(15, 5*h)), false},
		"only the last newest item is left":        {usual, with(fresh(19), held(1, 5*h)), false},
		"the same, beside a pinned item":           {usual, with(held(1, 9*day), fresh(18), held(1, 5*h)), false},
		"the same, oldest first":                   {usual, with(held(1, 5*h), fresh(19)), false},
		"the last newest item was withdrawn":       {usual, with(fresh(19), held(1, 6*h)), false},
		"the same, on a quiet feed":                {usual, with(fresh(1), held(9, 30*day)), false},
		"as many old items as new":                 {usual, with(fresh(3), held(3, 30*day)), false},
		"a front page that keeps a few":            {usual, with(fresh(8), held(1, 7*h), fresh(8), held(2, 9*h)), false},
		"a weekly issue, and the rest of the last": {ago(4*h, 7*day), with(fresh(18), held(2, 7*day+3*h)), false},
		"a new item as old as the last reading":    {usual, with(held(1, 9*day), fresh(18), some(1, 5*h, 0)), false},
		"an item of that reading, dated anew":      {usual, with(held(1, 4*h), fresh(19)), false},
		"an item of unknown date":                  {usual, with(fresh(19), items{{}}), false},
		"a first reading":                          {overflow.Reading{}, fresh(20), false},
		"a feed that was empty":                    {overflow.Reading{At: usual.At}, fresh(20), false},
		"an empty document":                        {usual, nil, false},
	} {
		expect.Equal(t, name, overflow.Since(c.last, c.items), c.want)
	}
}
