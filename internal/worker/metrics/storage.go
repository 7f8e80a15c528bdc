package metrics

import (
	"context"
	"sync"
	"time"

	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
)

const (
	// probeTerm is how long a probe's result stands, so that strangers cannot cause writes at will.
	probeTerm    = 10 * time.Second
	probeTimeout = 5 * time.Second
	// faultTerm is how long a worker's failure to store outweighs a probe, which needs far less room.
	faultTerm = time.Minute
)

// storageWatch knows whether the database takes writes.
type storageWatch struct {
	db *pg.DB

	mu      sync.Mutex
	verdict error
	until   time.Time
}

func (w *storageWatch) check(ctx context.Context) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if time.Now().After(w.until) {
		// The result is shared, so a caller who leaves must not spoil it.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), probeTimeout)
		defer cancel()
		w.verdict = store.ProbeStorage(ctx, w.db)
		w.until = time.Now().Add(probeTerm)
	}
	return w.verdict
}

func (w *storageWatch) observe(fault error) {
	if store.IsStorageFault(fault) {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.verdict, w.until = fault, time.Now().Add(faultTerm)
	}
}
