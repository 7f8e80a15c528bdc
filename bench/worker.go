package main

import (
	"context"
	"fmt"
	"time"

	"github.com/prometheus/procfs"
)

// standBy leaves a worker nothing due until a round begins. Only one worker groups articles, and
// this gives that job to another, since it has its own benchmark.
const standBy = `
	UPDATE tasks SET due_at = NULL;
	INSERT INTO grouping_state (holder, held_until) VALUES ('another', now() + interval '1 day')
	ON CONFLICT (single) DO UPDATE SET (holder, held_until) = (excluded.holder, excluded.held_until)`

// worker is polling as it is in production: over TLS, by a running worker.
func (b *bench) worker(ctx context.Context) error {
	press, err := listenTLS(polledSites, b.dir)
	if err != nil {
		return err
	}
	defer press.close()
	kiosque, err := b.following(ctx, press)
	if err != nil {
		return err
	}
	defer kiosque.close()
	if _, err := kiosque.conn.Exec(ctx, standBy); err != nil {
		return err
	}
	pid, stop, err := kiosque.start(ctx, "worker")
	if err != nil {
		return err
	}
	defer stop()
	return b.compare(ctx, "A worker, over TLS", press, func(r round) (cost, error) { return workRound(ctx, kiosque, pid, r) })
}

// workRound makes every feed due, waits for the worker to have nothing left to do, and checks the result.
// The first round also makes due what has never been read: tdmrep.json and the home page.
func workRound(ctx context.Context, kiosque program, pid int, r round) (cost, error) {
	before, err := spentSoFar(kiosque, pid)
	if err != nil {
		return cost{}, err
	}
	started := time.Now()
	if _, err := kiosque.conn.Exec(ctx, `UPDATE tasks SET due_at = now() WHERE kind = 'feed' OR done_at IS NULL`); err != nil {
		return cost{}, err
	}
	for left := 1; left > 0; {
		time.Sleep(250 * time.Millisecond)
		if _, err := peakMemory(pid); err != nil { // which tells if the worker has ended
			return cost{}, err
		}
		if left, err = kiosque.count(ctx, `SELECT count(*) FROM tasks WHERE due_at <= now()`); err != nil {
			return cost{}, err
		}
	}
	after, err := spentSoFar(kiosque, pid)
	if err != nil {
		return cost{}, err
	}
	justRead := fmt.Sprintf(`SELECT count(*) FROM feeds WHERE last_success_at >= '%s'`, started.Format(time.RFC3339Nano))
	if err := kiosque.expect(ctx, justRead, polledSites); err != nil {
		return cost{}, err
	}
	spent := cost{own: after.own - before.own, database: after.database - before.database}
	return spent, kiosque.expect(ctx, searchable, r.articles(polledSites))
}

// spentSoFar returns the CPU that a running program and its database have used.
func spentSoFar(p program, pid int) (cost, error) {
	database, err := p.cpu()
	if err != nil {
		return cost{}, err
	}
	process, err := procfs.NewProc(pid)
	if err != nil {
		return cost{}, err
	}
	stat, err := process.Stat()
	return cost{own: time.Duration(stat.CPUTime() * float64(time.Second)), database: database}, err
}
