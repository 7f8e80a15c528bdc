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
