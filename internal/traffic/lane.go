package traffic

import (
	"context"
	"slices"
	"sync"
	"time"
)

// lane lets a few requests work at once. Every other turn goes to the client that has had the least
// work and, among equals, to the latest, so a reader who comes after a crowd does not wait for all
// of it. The turns between go to whoever has waited longest, so that nobody is passed over for ever.
type lane struct {
	mu          sync.Mutex
	free        int
	waiting     []*waiter // in order of arrival
	longestNext bool
}

type waiter struct {
	work time.Duration
	turn chan struct{} // closed when it has one
}

// enter waits for a turn on behalf of a client that has had some work, and reports whether it got one.
func (l *lane) enter(ctx context.Context, work time.Duration) bool {
	w := &waiter{work: work, turn: make(chan struct{})}
	l.mu.Lock()
	l.waiting = append(l.waiting, w)
	l.giveTurns()
	l.mu.Unlock()

	select {
	case <-w.turn:
	case <-ctx.Done():
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	place := slices.Index(l.waiting, w)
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
		next := 0
		if !l.longestNext {
			next = l.leastServed()
		}
		close(l.waiting[next].turn)
		l.waiting, l.longestNext = slices.Delete(l.waiting, next, next+1), !l.longestNext
	}
}

func (l *lane) leastServed() (place int) {
	for i, w := range l.waiting {
		if w.work <= l.waiting[place].work {
			place = i
		}
	}
	return place
}
