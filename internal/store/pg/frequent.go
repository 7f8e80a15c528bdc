package pg

import "context"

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

// FrequentTransactions is how many transactions of [Frequent] run at once, which stores hundreds of
// polls a second. The pool needs one connection more, or batches have to wait behind them.
const FrequentTransactions = 3

// planOnce spares a statement the five plans that PostgreSQL makes before it keeps one. It lasts until the commit.
const planOnce = `SELECT set_config('plan_cache_mode', 'force_generic_plan', true)`

func newFrequent(plain connection) *DB {
	db := &DB{connection: plain, turns: make(chan struct{}, FrequentTransactions)}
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
