package traffic

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"
)

// lane lets a few requests work at once. The next turn goes to the client that has had the least
// work and, among equals, to the latest: a reader who comes after a crowd does not wait for all of it.
type lane struct {
	mu      sync.Mutex
	free    int
	waiting []*waiter // the next is first
}

type waiter struct {
	work time.Duration
	turn chan struct{} // closed when it has one
}

// enter waits for a turn on behalf of a client that has had some work, and reports whether it got one.
func (l *lane) enter(ctx context.Context, work time.Duration) bool {
	w := &waiter{work: work, turn: make(chan struct{})}
	l.mu.Lock()
	place, _ := slices.BinarySearchFunc(l.waiting, work, func(other *waiter, work time.Duration) int { return cmp.Compare(other.work, work) })
	l.waiting = slices.Insert(l.waiting, place, w)
	l.giveTurns()
	l.mu.Unlock()

	select {
	case <-w.turn:
	case <-ctx.Done():
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	place = slices.Index(l.waiting, w)
	if place >= 0 {
		l.waiting = slices.Delete(l.waiting, place, place+1)
	}
	return place < 0
}

func (l *lane) leave() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.free++
	l.giveTurns()
}

func (l *lane) giveTurns() {
	for ; l.free > 0 && len(l.waiting) > 0; l.free-- {
		close(l.waiting[0].turn)
		l.waiting = slices.Delete(l.waiting, 0, 1)
	}
}
