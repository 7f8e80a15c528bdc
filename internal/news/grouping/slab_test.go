package grouping

import (
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/fakepress"
)

// A first reading of many feeds brings full batches one after the other.
func TestFullBatchesFitInTheSlab(t *testing.T) {
	engine, next, now := New(Fitted), fakepress.Newswire(), time.Now()
	mostLent := 0
	engine.Observe = func(Level, []int64, []int64, Signs) { mostLent = max(mostLent, engine.slab.lent) }
	var lastArticle, lastGroup int64
	for range 6 {
		batch := make([]Article, MaxBatch)
		for i := range batch {
			item := next()
			lastArticle++
			batch[i] = Article{ID: lastArticle, Outlet: 1 + lastArticle%150, Title: item.Title, Description: item.Description, Link: item.Link, At: now}
		}
		engine.Update(now, batch, nil, func() int64 { lastGroup++; return lastGroup })
	}
	if room := slabEntries - mostLent; mostLent == 0 || room < maxOwnTerms {
		t.Errorf("the caches took %d of the slab's %d entries, want some of them and room for a profile", mostLent, slabEntries)
	}
}
