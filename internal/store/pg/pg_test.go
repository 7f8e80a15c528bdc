package pg_test

import (
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/testkit/dbtest"
)

func TestATransactionThatLosesADeadlockIsRunAgain(t *testing.T) {
	t.Parallel()
	db, ctx := pg.New(dbtest.Open(t).Bun(), press.DefaultConduct(), time.Now), t.Context()
	var runs atomic.Int32
	var holding, done sync.WaitGroup
	holding.Add(2)
	for _, order := range [][2]pg.Lock{{pg.LockStories, pg.LockProfiles}, {pg.LockProfiles, pg.LockStories}} {
		waitForTheOther := sync.OnceFunc(func() {
			holding.Done()
			holding.Wait()
		})
		done.Go(func() {
			err := db.InTx(ctx, func(tx *pg.Tx) error {
				runs.Add(1)
				err := tx.Lock(ctx, order[0])
				if waitForTheOther(); err != nil {
					return err
				}
				return tx.Lock(ctx, order[1])
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	done.Wait()
	if runs.Load() != 3 {
		t.Errorf("two transactions ran %d times, want 3", runs.Load())
	}
}

func TestAStatementThatHasRunStillChecksItsArguments(t *testing.T) {
	t.Parallel()
	db := pg.New(dbtest.Open(t).Bun(), press.DefaultConduct(), time.Now)
	const query = `SELECT @second::text || @first::text || @second`
	for _, c := range []struct {
		args        pg.Args
		want, fault string
	}{
		{args: pg.Args{"first": "a", "second": "b"}, want: "bab"},
		{args: pg.Args{"first": "c", "second": "d"}, want: "dcd"},
		{args: pg.Args{"first": "a", "other": "b"}, fault: "second"},
		{args: pg.Args{"first": "a", "second": "b", "third": "c"}, fault: "third"},
	} {
		got, err := pg.One[string](t.Context(), db, query, c.args)
		if got != c.want || (err != nil && !strings.Contains(err.Error(), c.fault)) {
			t.Errorf("with %v: got %q and %v, want %q or an error that names %q", c.args, got, err, c.want, c.fault)
		}
	}
}
