package main

import (
	"context"
	"errors"
	"time"

	"github.com/prometheus/procfs"
)

const (
	itemsAtScale = 20
	mostSites    = 10_000
	serverDelay  = 200 * time.Millisecond
)

// scale has one worker read every site for the first time: both policy files, the feed and the home page.
func (b *bench) scale(ctx context.Context) error {
	b.row("One worker, feeds of %d items\tUntil every feed is read\tPer site\tWorker's peak memory", itemsAtScale)
	for _, c := range []struct {
		sites          int
		spacing, delay time.Duration
	}{{mostSites / 10, time.Millisecond, 0}, {mostSites, time.Millisecond, 0}, {mostSites, 3 * time.Second, serverDelay}} {
		took, peak, err := b.firstReading(ctx, c.sites, c.spacing, c.delay)
		if err != nil {
			return err
		}
		b.row("%d sites, spacing %s, server delay %s\t%.1f s\t%.1f ms\t%d MB",
			c.sites, c.spacing, c.delay, took.Seconds(), 1000*took.Seconds()/float64(c.sites), peak/1e6)
	}
	return nil
}

func (b *bench) firstReading(ctx context.Context, n int, spacing, delay time.Duration) (took time.Duration, peakBytes uint64, err error) {
	press, err := listen(n, delay)
	if err != nil {
		return 0, 0, err
	}
	defer press.close()
	press.publish(0, itemsAtScale)
	kiosque, err := b.newKiosque(ctx, "KIOSQUE_SPACING="+spacing.String())
	if err != nil {
		return 0, 0, err
	}
	defer kiosque.close()
	if took, peakBytes, err = readAll(ctx, kiosque, press); err != nil {
		return 0, 0, err
	}
	return took, peakBytes, kiosque.expect(ctx, searchable, n*itemsAtScale)
}

// readAll adds the sites, and runs a worker until it has tried each feed once.
func readAll(ctx context.Context, kiosque program, press sites) (took time.Duration, peakBytes uint64, err error) {
	if err := press.addTo(ctx, kiosque); err != nil {
		return 0, 0, err
	}
	started := time.Now()
	pid, stop, err := kiosque.start(ctx, "worker")
	if err != nil {
		return 0, 0, err
	}
	defer stop()
	for unread := len(press.all); unread > 0; {
		time.Sleep(250 * time.Millisecond)
		if unread, err = kiosque.count(ctx, `SELECT count(*) FROM feeds WHERE last_attempt_at IS NULL`); err != nil {
			return 0, 0, err
		}
		if peakBytes, err = peakMemory(pid); err != nil {
			return 0, 0, err
		}
	}
	return time.Since(started), peakBytes, nil
}

func peakMemory(pid int) (uint64, error) {
	process, err := procfs.NewProc(pid)
	if err != nil {
		return 0, err
	}
	status, err := process.NewStatus()
	if err == nil && status.VmHWM == 0 {
		err = errors.New("the worker has ended")
	}
	return status.VmHWM, err
}
