package grouping_test

import (
	"runtime"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/news/grouping"
)

// BenchmarkUpdate feeds b.N invented articles, eight at a time, at the pace of 100,000 in 72 hours.
func BenchmarkUpdate(b *testing.B) {
	engine, next, now := grouping.New(grouping.Fitted), fakepress.Newswire(), time.Now()
	var batch []grouping.Article
	var lastID int64
	for i := range int64(b.N) {
		item := next()
		now = now.Add(72 * time.Hour / 100_000)
		batch = append(batch, grouping.Article{ID: i + 1, Outlet: 1 + i%150, Title: item.Title, Description: item.Description, Link: item.Link, At: now})
		if len(batch) == 8 {
			engine.Update(now, batch, nil, func() int64 { lastID++; return lastID })
			batch = batch[:0]
		}
	}
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.HeapAlloc)/1e6, "live-MB")
	runtime.KeepAlive(engine)
}
