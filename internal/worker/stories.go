package worker

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/kiosque/kiosque/internal/news/grouping"
	"github.com/kiosque/kiosque/internal/store/newsdb"
	"github.com/kiosque/kiosque/internal/store/pg"
)

const (
	// GroupEvery is the time between two rounds of grouping.
	GroupEvery = 5 * time.Second
	// A round costs nearly as much for one article as for ten. So once busyRounds in a row have had
	// work, a worker lets articles gather for busyRest after each.
	busyRounds = 6
	busyRest   = 18 * time.Second
	// groupingTerm is how long the job of grouping stays with a worker that has died.
	groupingTerm = 30 * time.Second
)

// errOutdated says that an engine no longer knows which of its groups editors have fixed.
var errOutdated = errors.New("the engine is out of date")

// GroupStories groups now the articles that have come or changed, whichever worker has that job.
func (w *Worker) GroupStories(ctx context.Context) error {
	w.grouper.mu.Lock()
	defer w.grouper.mu.Unlock()
	_, err := w.grouper.round(ctx, func(pg.Writer) (bool, error) { return true, nil })
	return err
}

// GroupAs is GroupStories for one of several workers. Loading an engine is costly, so the first to
// come keeps the job for as long as it comes back, and the others do nothing.
func (w *Worker) GroupAs(ctx context.Context, holder string) error {
	g := w.grouper
	g.mu.Lock()
	defer g.mu.Unlock()
	claim := func(db pg.Writer) (bool, error) { return newsdb.ClaimGrouping(ctx, db, holder, groupingTerm) }
	if g.busy >= busyRounds && g.db.Now().Sub(g.endedAt) < busyRest {
		_, err := claim(g.db)
		return err
	}
	worked, err := g.round(ctx, claim)
	g.busy, g.endedAt = g.busy+1, g.db.Now()
	if !worked {
		g.busy = 0
	}
	return err
}

func (s *server) groupUntilDone(ctx context.Context) {
	holder := rand.Text()
	s.repeat(ctx, GroupEvery, "group articles", func() error { return s.GroupAs(ctx, holder) })
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_ = newsdb.ReleaseGrouping(ctx, s.Store, holder) // at worst, the claim runs out
}

// grouper keeps an engine in step with the database.
type grouper struct {
	db *pg.DB

	mu      sync.Mutex
	engine  *grouping.Engine // nil until there is work, and whenever it may differ from what is stored
	version int64            // of the stories and subjects that the engine holds
	busy    int              // how many rounds in a row have had work
	endedAt time.Time        // of the last round
}

// claimFunc takes or renews the job of grouping, and reports whether this process has it.
type claimFunc func(pg.Writer) (bool, error)

// round groups all that is waiting, and reports whether there was any. Its caller holds mu.
func (g *grouper) round(ctx context.Context, claim claimFunc) (worked bool, _ error) {
	for ; ; worked = true {
		held, err := claim(g.db)
		if err != nil {
			return worked, err
		}
		if !held {
			g.engine = nil
			return worked, nil
		}
		// Asking before each batch lets a new reservation overtake a backlog.
		waiting, err := newsdb.QueueChanges(ctx, g.db)
		if err != nil || !waiting {
			return worked, err
		}
		more, err := g.groupBatch(ctx, claim)
		if !more && !errors.Is(err, errOutdated) {
			return true, err
		}
	}
}

// groupBatch groups one batch in one transaction, and reports whether more may be waiting.
func (g *grouper) groupBatch(ctx context.Context, claim claimFunc) (more bool, err error) {
	var engine *grouping.Engine
	err = g.db.InTx(ctx, func(tx *pg.Tx) error {
		// The grouper gets its engine back only after the commit, so a failure or a second run loads another.
		engine, g.engine = g.engine, nil
		if err := newsdb.LockStories(ctx, tx); err != nil {
			return err
		}
		version, err := newsdb.GroupingVersion(ctx, tx)
		if err != nil {
			return err
		}
		fresh := engine == nil || version != g.version
		if fresh {
			// Nothing is written yet, so the time that this takes does not hold up the changes stream.
			engine = grouping.New(grouping.Fitted)
			if err := newsdb.LoadEngine(ctx, tx, engine); err != nil {
				return err
			}
			if _, err := claim(tx); err != nil { // loading may have outlasted it
				return err
			}
		}
		batch, err := newsdb.TakeBatch(ctx, tx)
		if err != nil {
			return err
		}
		if err := regroup(ctx, tx, engine, batch, fresh); err != nil {
			return err
		}
		more = batch.More
		g.version, err = newsdb.AdvanceGrouping(ctx, tx)
		return err
	})
	if err != nil {
		return false, err
	}
	g.engine = engine
	return more, nil
}

// regroup gives a batch to an engine and stores the outcome. fresh says that the engine was just loaded.
func regroup(ctx context.Context, tx *pg.Tx, engine *grouping.Engine, batch newsdb.Batch, fresh bool) error {
	var failure error
	changes := engine.Update(tx.Now(), batch.Arrived, batch.Withdrawn, func() int64 {
		id, err := newsdb.NewGroupID(ctx, tx)
		failure = cmp.Or(failure, err)
		return id
	})
	if failure != nil {
		return failure
	}
	fixed, err := newsdb.FixedAmong(ctx, tx, changes.Merges)
	if err != nil {
		return err
	}
	if len(fixed) > 0 && !fresh {
		return errOutdated
	}
	changes.Merges = slices.DeleteFunc(changes.Merges, func(m grouping.Merge) bool { return slices.Contains(fixed, m.From) })
	return newsdb.SaveChanges(ctx, tx, changes)
}
