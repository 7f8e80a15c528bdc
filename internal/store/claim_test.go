package store_test

import (
	"slices"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// A claim reads only part of what is due, and must choose as if it had read it all.
func TestSitesAreClaimedInTheOrderInWhichTheyBeganToWait(t *testing.T) {
	t.Parallel()
	c := newCatalogue(t)
	c.addSites(1, 200)
	c.exec(`SELECT setseed(0.5)`)
	c.exec(`UPDATE tasks SET due_at = now() - (random() * 10 - 1) * interval '1 day',
		waits_until = CASE WHEN random() < 0.1 THEN now() + interval '1 day' END`)
	c.exec(`UPDATE sites SET claimed_until = now() + CASE WHEN random() < 0.2 THEN 1 ELSE -random() * 10 END * interval '1 day'`)
	c.exec(`DELETE FROM sites WHERE random() < 0.1`)
	c.exec(`UPDATE outlets SET paused = random() < 0.1`)
	c.exec(`UPDATE feeds SET paused = random() < 0.2`)
	c.exec(`UPDATE tasks SET urgent_since = now() WHERE outlet_id % 25 = 0`)
	waiting, err := pg.All[string](t.Context(), c.db, `
		SELECT t.site FROM tasks t JOIN outlets o ON o.id = t.outlet_id
			LEFT JOIN feeds f ON f.id = t.feed_id LEFT JOIN sites s ON s.name = t.site
		WHERE due_at < now() AND waits_until IS NULL AND NOT o.paused AND f.paused IS NOT TRUE AND coalesce(claimed_until < now(), true)
		GROUP BY t.site ORDER BY bool_or(urgent_since IS NOT NULL) DESC, greatest(min(due_at), max(claimed_until))`, nil)
	c.must(err)
	if len(waiting) < 100 {
		t.Fatalf("only %d sites are waiting", len(waiting))
	}

	const limit = 3
	for want := range slices.Chunk(waiting, limit) {
		claims, err := store.ClaimSites(t.Context(), c.db, crawl.Selection{}, limit, time.Hour)
		c.must(err)
		got := pg.Column(claims, func(claim crawl.Claim) string { return claim.Site })
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Fatalf("claimed %v, want %v", got, want)
		}
	}
	if claims, err := store.ClaimSites(t.Context(), c.db, crawl.Selection{}, limit, time.Hour); err != nil || len(claims) > 0 {
		t.Errorf("with no site waiting, claimed %v (%v)", claims, err)
	}
}
