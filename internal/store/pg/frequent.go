package pg

import (
	"context"
	"runtime"
)

// Frequent returns db for the short statements that every poll runs, from hundreds of passes at once.
// What they do is the same, and as durable, but PostgreSQL spends far less on it:
//
//   - statements that wait at the same time share a round trip and a commit (see [batcher]);
//   - transactions run a few at a time, so that a few connections stay warm;
//   - a connection plans each statement once, whatever its arguments.
//
// A statement must select an array as text or JSON. A transaction is returned as it is.
func Frequent[D Reader](db D) D {
	if plain, ok := any(db).(*DB); ok && plain.frequent != nil {
		db, _ = any(plain.frequent).(D)
	}
	return db
}

// planOnce spares a statement the five plans that PostgreSQL makes before it keeps one. It lasts until the commit.
const planOnce = `SELECT set_config('plan_cache_mode', 'force_generic_plan', true)`

func newFrequent(plain connection) *DB {
	// Two for each core keep the cores busy while half of them wait for PostgreSQL.
	db := &DB{connection: plain, turns: make(chan struct{}, max(4, 2*runtime.GOMAXPROCS(0)))}
	db.batcher = &batcher{db: plain.bun.DB}
	return db
}

// inFrequentTx waits for a turn, and then runs fn in a transaction.
func (db *DB) inFrequentTx(ctx context.Context, fn func(tx *Tx) error) error {
	select {
	case db.turns <- struct{}{}:
		defer func() { <-db.turns }()
	case <-ctx.Done():
		return ctx.Err()
	}
	return db.inNewTx(ctx, func(tx *Tx) error {
		if err := Exec(ctx, tx, planOnce, nil); err != nil {
			return err
		}
		return fn(tx)
	})
}
