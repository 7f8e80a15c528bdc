package worker

import (
	"context"
	"fmt"
	"time"

	"github.com/riverqueue/river"

	"github.com/kiosque/kiosque/internal/news/stories"
	"github.com/kiosque/kiosque/internal/store/newsdb"
	"github.com/kiosque/kiosque/internal/store/pg"
)

const (
	// storyQueue has one worker of its own, so that grouping and polling never wait for each other.
	storyQueue = "stories"
	groupEvery = 3 * time.Second
	// restFactor times a round's length passes before the next, which keeps grouping to a tenth of a core.
	restFactor = 9
)

type groupArgs struct{}

func (groupArgs) Kind() string { return "group" }

func groupingJob() *river.PeriodicJob {
	return river.NewPeriodicJob(river.PeriodicInterval(groupEvery), func() (river.JobArgs, *river.InsertOpts) {
		return groupArgs{}, &river.InsertOpts{Queue: storyQueue}
	}, nil)
}

func (s *server) workGrouping(ctx context.Context, _ *river.Job[groupArgs]) error {
	resting, err := newsdb.GroupingRests(ctx, s.Store)
	if err != nil || resting {
		return err
	}
	return s.GroupStories(ctx)
}

// GroupStories puts the window's articles in stories now, if any has come or changed.
// Its transaction writes nothing until the end, so it holds up neither polls nor the changes
// stream; an editor's split or merge waits for it.
func (w *Worker) GroupStories(ctx context.Context) error {
	return w.Store.InTx(ctx, func(tx *pg.Tx) error {
		if err := newsdb.LockStories(ctx, tx); err != nil {
			return err
		}
		round, err := newsdb.NextRound(ctx, tx)
		if err != nil || !round.Changed {
			return err
		}
		started := time.Now()
		headlines, err := newsdb.Headlines(ctx, tx, stories.MaxHeadlines)
		if err != nil {
			return fmt.Errorf("read the articles to group: %w", err)
		}
		apart, err := newsdb.Separations(ctx, tx)
		if err != nil {
			return fmt.Errorf("read editors' splits: %w", err)
		}
		groupings, err := stories.Group(ctx, headlines, apart)
		if err != nil {
			return err
		}
		if err := newsdb.SaveGroupings(ctx, tx, groupings); err != nil {
			return err
		}
		return newsdb.EndRound(ctx, tx, round, restFactor*time.Since(started))
	})
}
