package pg

import (
	"context"
	"database/sql"
	"errors"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

const (
	maxBatch = 128
	// batchPatience is how long a slow batch, or a dead connection, can hold up the next.
	batchPatience = time.Second
	// beginBatch has a batch give up where it would wait for a lock, and make all its statements wait.
	beginBatch = planOnce + `, set_config('lock_timeout', '50ms', true)`
)

// errRunAlone says that a statement's batch changed nothing, perhaps by the fault of another statement.
var errRunAlone = errors.New("the batch was undone")

// batcher runs the statements of many goroutines in one transaction. It never waits to fill a
// batch: the next is whatever came while the last one ran. No caller gets its answer before the commit.
type batcher struct {
	db *sql.DB

	mu      sync.Mutex
	waiting []*batched
	serving bool
}

// batched is a statement in a batch. Its answer may be read once it is done.
type batched struct {
	sql    string
	values []any
	answer answer
	done   chan error
}

// do runs a statement in the next batch. A nil batcher, or one whose batch is undone, returns errRunAlone.
func (b *batcher) do(ctx context.Context, query string, args Args) (answer, error) {
	if b == nil {
		return answer{}, errRunAlone
	}
	numbered, values, err := numberedOnce(args).RewriteQuery(ctx, nil, query, nil)
	if err := errors.Join(err, ctx.Err()); err != nil {
		return answer{}, err
	}
	statement := &batched{sql: numbered, values: values, done: make(chan error, 1)}
	b.add(statement)
	select {
	case err := <-statement.done:
		return statement.answer, err
	case <-ctx.Done():
		return answer{}, ctx.Err()
	}
}

func (b *batcher) add(statement *batched) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.waiting = append(b.waiting, statement)
	if !b.serving {
		b.serving = true
		go b.serve()
	}
}

// next takes the statements that have waited longest. If there are none, the caller must stop serving.
func (b *batcher) next() []*batched {
	b.mu.Lock()
	defer b.mu.Unlock()
	size := min(len(b.waiting), maxBatch)
	batch := b.waiting[:size]
	b.waiting, b.serving = b.waiting[size:], size > 0
	return batch
}

func (b *batcher) serve() {
	for batch := b.next(); len(batch) > 0; batch = b.next() {
		relief := time.AfterFunc(batchPatience, b.serve)
		err := b.run(context.Background(), batch)
		for _, statement := range batch {
			statement.done <- err
		}
		if !relief.Stop() {
			return
		}
	}
}

func (b *batcher) run(ctx context.Context, batch []*batched) error {
	conn, err := b.db.Conn(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	return conn.Raw(func(driverConn any) error {
		wrapper, _ := driverConn.(*stdlib.Conn)
		return send(ctx, wrapper.Conn(), batch)
	})
}

// send runs a batch, which PostgreSQL commits or undoes whole.
func send(ctx context.Context, conn *pgx.Conn, batch []*batched) error {
	var queue pgx.Batch
	queue.Queue(beginBatch)
	for _, statement := range batch {
		queue.Queue(statement.sql, statement.values...).Query(statement.answer.read)
	}
	for _, queued := range queue.QueuedQueries {
		if _, err := conn.Prepare(ctx, queued.SQL, queued.SQL); err != nil {
			return errRunAlone
		}
	}
	err := conn.SendBatch(ctx, &queue).Close()
	// After any other error, such as a lost connection, the batch may have been committed.
	if cause, ok := errors.AsType[*pgconn.PgError](err); (ok && cause.SeverityUnlocalized == "ERROR") || pgconn.SafeToRetry(err) {
		return errRunAlone
	}
	return err
}
