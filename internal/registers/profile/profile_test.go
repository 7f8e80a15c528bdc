package profile_test

import (
	"fmt"
	"testing"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers/profile"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/store/registerdb"
	"github.com/kiosque/kiosque/internal/testkit/rig"
)

// BenchmarkUpdate rebuilds the profiles after every outlet's registration has changed. The request
// log is long and has no preview, which is the worst case for the report on sources.
func BenchmarkUpdate(b *testing.B) {
	const outlets, loggedRequests = 300, 200_000
	r, ctx := rig.New(b), b.Context()
	entries := make([]press.Registration, outlets)
	for i := range entries {
		slug := fmt.Sprint("gazette", i)
		r.Add(slug, "http://"+slug+".test/")
		entries[i] = press.Registration{Address: slug + ".test", Title: slug, Registered: true}
	}
	r.Must(pg.Exec(ctx, r.Store, `
		INSERT INTO requests (at, site, host, home, kind, url, sent, status)
		SELECT now(), 'a.test', 'a.test', 'a.test', 'feed', 'http://a.test/rss', true, 200 FROM generate_series(1, @count::int)`,
		pg.Args{"count": loggedRequests}))

	var publisher string
	for round := 0; b.Loop(); round++ {
		b.StopTimer()
		publisher = fmt.Sprint("Éditions ", round)
		for i := range entries {
			entries[i].Publisher = press.Text(publisher)
		}
		r.Must(registerdb.ReplaceRegistrations(ctx, r.Store, entries))
		b.StartTimer()
		r.Must(profile.Update(ctx, r.Store))
	}
	if got := r.Card("gazette7").Facts[press.FactPublisher].Value.Text; got != publisher {
		b.Errorf("the card shows the publisher %q, want %q", got, publisher)
	}
}
