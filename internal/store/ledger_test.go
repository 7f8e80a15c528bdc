package store_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/testkit/dbtest"
)

func TestARequestReadsNoOtherPublishersExclusionOrLimitation(t *testing.T) {
	t.Parallel()
	db := pg.New(dbtest.Open(t).Bun(), press.DefaultConduct(), time.Now)
	err := pg.Exec(t.Context(), db, `
		WITH others AS (
			SELECT 'other' || n || '.test' AS domain FROM generate_series(1, 3000) AS n
		), excluded AS (
			INSERT INTO exclusions (domain, rule, reason, created_at) SELECT domain, 'X2', '', now() FROM others
		)
		INSERT INTO limitations (domain, terms) SELECT domain, '{"daily_cap": 5}' FROM others`, nil)
	if err != nil {
		t.Fatal(err)
	}
	if read := rowsReadByRequests(t, db); read != 0 {
		t.Errorf("on fresh tables, requests read %d exclusions and limitations, want none", read)
	}
	if err := pg.Exec(t.Context(), db, `ANALYZE`, nil); err != nil {
		t.Fatal(err)
	}
	if read := rowsReadByRequests(t, db); read != 0 {
		t.Errorf("on analysed tables, requests read %d exclusions and limitations, want none", read)
	}
}

// rowsReadByRequests takes enough requests through the ledger for PostgreSQL to keep its plans,
// and returns how many exclusions and limitations they read.
func rowsReadByRequests(t *testing.T, db *pg.DB) int {
	t.Helper()
	const rowsRead = `
		SELECT sum(seq_tup_read + idx_tup_fetch)::bigint FROM pg_stat_xact_user_tables
		WHERE relname IN ('exclusions', 'limitations')`
	ctx := t.Context()
	var before, after int
	err := db.InTx(ctx, func(tx *pg.Tx) (err error) {
		if before, err = pg.One[int](ctx, tx, rowsRead, nil); err != nil {
			return err
		}
		for range 10 {
			if err := admitAndRelease(ctx, store.NewLedger(tx)); err != nil {
				return err
			}
		}
		after, err = pg.One[int](ctx, tx, rowsRead, nil)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return after - before
}

func admitAndRelease(ctx context.Context, ledger store.Ledger) error {
	attempt := crawl.Attempt{Kind: press.KindFeed, URL: "https://gazette.test/rss", Host: "gazette.test", Site: "gazette.test"}
	state, err := ledger.SiteState(ctx, attempt, crawl.DailyCap{})
	if err != nil {
		return err
	}
	ticket, admitted, err := ledger.Admit(ctx, attempt, state.Turn, time.Second)
	if err != nil {
		return err
	}
	if !admitted {
		return errors.New("the request was not admitted")
	}
	return ledger.Release(ctx, ticket, crawl.Answer{})
}

func TestWhatAPublisherAsksAfterTheStateWasReadStopsTheRequest(t *testing.T) {
	t.Parallel()
	const (
		exclude = `INSERT INTO exclusions (domain, rule, reason, created_at) VALUES (@place, 'X2', '', now())`
		limit   = `INSERT INTO limitations (domain, terms, idle_at) VALUES (@place, '{"spacing_s": 3600}', now())`
	)
	attempt := crawl.Attempt{
		Kind: press.KindFeed, URL: "https://flux.hote.test/gazette/rss", Host: "flux.hote.test", Site: "hote.test", Home: "www.gazette.test",
	}
	db, ctx := pg.New(dbtest.Open(t).Bun(), press.DefaultConduct(), time.Now), t.Context()
	run := func(statement string, args pg.Args) {
		t.Helper()
		if err := pg.Exec(ctx, db, statement, args); err != nil {
			t.Fatal(err)
		}
	}
	for place, want := range map[string]bool{
		"hote.test": false, "flux.hote.test": false, "flux.hote.test/gazette": false, "gazette.test": false, "www.gazette.test": false,
		"flux.hote.test/autre": true, "autre.hote.test": true, "autre.test": true,
	} {
		for _, ask := range []string{exclude, limit} {
			run(`TRUNCATE exclusions, limitations, sites`, nil)
			run(`INSERT INTO sites (name) VALUES ('hote.test')`, nil)
			run(ask, pg.Args{"place": place})
			if _, admitted, err := store.NewLedger(db).Admit(ctx, attempt, 0, time.Second); err != nil || admitted != want {
				t.Errorf("after %s for %s: admitted = %t (%v), want %t", ask, place, admitted, err, want)
			}
		}
	}
}
