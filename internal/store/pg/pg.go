// Package pg is how the store's packages reach PostgreSQL. A function there asks for the least
// that it needs, so that the compiler checks its callers:
//
//   - a [Reader] if it only reads;
//   - a [Writer] if it writes, in one statement or in a transaction of its own;
//   - a *[Tx] if it takes a lock or relies on one, since a lock ends with its transaction.
//
// Leases and claims run on the database's clock, which every process shares. All other times come from Now.
package pg

import (
	"context"
	"database/sql"
	"time"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/press"
)

// Reader reads the database, directly or within a transaction.
type Reader interface {
	// Now returns the time on the process's clock, which tests can move.
	Now() time.Time
	// Conduct returns the settings that some statements apply, such as the retention.
	Conduct() press.Conduct
	NewSelect() *bun.SelectQuery

	session() *connection
}

// Writer also writes. It is a *DB or a *Tx.
type Writer interface {
	Reader
	NewInsert() *bun.InsertQuery
	NewUpdate() *bun.UpdateQuery
	NewDelete() *bun.DeleteQuery
	// InTx runs fn in the writer's transaction, or else in a new one. A new transaction that meets
	// a deadlock is run again, so fn must leave no trace outside the database that a second run would double.
	InTx(ctx context.Context, fn func(tx *Tx) error) error
}

// connection is what a DB and a Tx have in common.
type connection struct {
	bun     *bun.DB
	conn    bun.IConn // passes arguments to pgx, where bun itself would write them into the SQL
	now     func() time.Time
	conduct press.Conduct
	inTx    bool
	batcher *batcher // nil unless it is [Frequent]
}

func (c *connection) session() *connection        { return c }
func (c *connection) Now() time.Time              { return c.now() }
func (c *connection) Conduct() press.Conduct      { return c.conduct }
func (c *connection) NewSelect() *bun.SelectQuery { return c.bun.NewSelect().Conn(c.conn) }
func (c *connection) NewInsert() *bun.InsertQuery { return c.bun.NewInsert().Conn(c.conn) }
func (c *connection) NewUpdate() *bun.UpdateQuery { return c.bun.NewUpdate().Conn(c.conn) }
func (c *connection) NewDelete() *bun.DeleteQuery { return c.bun.NewDelete().Conn(c.conn) }

// DB is a pool of connections to a migrated database. Each statement on it commits by itself.
type DB struct {
	connection
	frequent *DB           // nil in the frequent one itself
	turns    chan struct{} // held by the transactions of the frequent one
}

// New returns a DB.
func New(db *bun.DB, conduct press.Conduct, now func() time.Time) *DB {
	plain := connection{bun: db, conn: db.DB, now: now, conduct: conduct}
	return &DB{connection: plain, frequent: newFrequent(plain)}
}

// Ping checks that the database answers.
func Ping(ctx context.Context, db Reader) error { return db.session().bun.PingContext(ctx) }

// InTx implements [Writer].
func (db *DB) InTx(ctx context.Context, fn func(tx *Tx) error) error {
	if db.turns != nil {
		return db.inFrequentTx(ctx, fn)
	}
	return db.inNewTx(ctx, fn)
}

func (db *DB) inNewTx(ctx context.Context, fn func(tx *Tx) error) error {
	return db.retryDeadlocks(ctx, func() error {
		return db.bun.RunInTx(ctx, nil, func(_ context.Context, begun bun.Tx) error {
			tx := &Tx{connection: db.connection, sql: begun.Tx}
			tx.conn, tx.inTx, tx.batcher = begun.Tx, true, nil
			return fn(tx)
		})
	})
}

// Tx is one transaction.
type Tx struct {
	connection
	sql *sql.Tx
}

// InTx implements [Writer].
func (tx *Tx) InTx(_ context.Context, fn func(tx *Tx) error) error { return fn(tx) }

// SQL returns the transaction, for the job queue to share.
func (tx *Tx) SQL() *sql.Tx { return tx.sql }
