package pg_test

import (
	"errors"
	"reflect"
	"sync"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/testkit/dbtest"
)

const callers = 60

// newCounters returns a database with a counter for each caller.
func newCounters(t *testing.T) *pg.DB {
	t.Helper()
	db := pg.New(dbtest.Open(t).Bun(), press.DefaultConduct(), time.Now)
	err := errors.Join(
		pg.Exec(t.Context(), db, `CREATE TABLE counters (id integer PRIMARY KEY, n integer NOT NULL DEFAULT 0 CHECK (n >= 0))`, nil),
		pg.Exec(t.Context(), db, `INSERT INTO counters (id) SELECT generate_series(0, @last::integer)`, pg.Args{"last": callers - 1}))
	if err != nil {
		t.Fatal(err)
	}
	return db
}

// addTo adds to a counter, and returns the transaction that did it. It is slow, so that callers have to wait together.
func addTo(t *testing.T, db pg.Writer, id, step int) (string, error) {
	t.Helper()
	return pg.One[string](t.Context(), pg.Frequent(db), `
		UPDATE counters SET n = n + @step FROM pg_sleep(0.005) WHERE id = @id RETURNING pg_current_xact_id()::text`,
		pg.Args{"id": id, "step": step})
}

func wantCounter(t *testing.T, db pg.Reader, id, want int) {
	t.Helper()
	if got, err := pg.One[int](t.Context(), db, `SELECT n FROM counters WHERE id = @id`, pg.Args{"id": id}); err != nil || got != want {
		t.Errorf("counter %d is %d (%v), want %d", id, got, err, want)
	}
}

func TestFrequentStatementsShareCommitsAndReturnOnceCommitted(t *testing.T) {
	t.Parallel()
	db := newCounters(t)
	var transactions sync.Map
	var done sync.WaitGroup
	for id := range callers {
		done.Go(func() {
			transaction, err := addTo(t, db, id, 1)
			if err != nil {
				t.Error(err)
			}
			transactions.Store(transaction, true)
			wantCounter(t, db, id, 1)
		})
	}
	done.Wait()
	commits := 0
	for range transactions.Range {
		commits++
	}
	if commits > callers/2 {
		t.Errorf("%d statements took %d commits", callers, commits)
	}
}

func TestAFrequentStatementThatFailsCostsTheOthersNothing(t *testing.T) {
	t.Parallel()
	db := newCounters(t)
	var done sync.WaitGroup
	for id := range callers {
		done.Go(func() {
			step, fails := 1, id%10 == 5
			if fails {
				step = -1
			}
			if _, err := addTo(t, db, id, step); (err != nil) != fails {
				t.Errorf("adding %d to counter %d gave %v", step, id, err)
			}
			wantCounter(t, db, id, max(step, 0))
		})
	}
	done.Wait()
}

func TestAFrequentStatementThatWaitsForALockHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	db := newCounters(t)
	var blocked, others sync.WaitGroup
	err := db.InTx(t.Context(), func(tx *pg.Tx) error {
		_, err := addTo(t, tx, 0, 1)
		for id := range callers {
			group := &others
			if id == callers/2 {
				group, id = &blocked, 0
			} else if id == 0 {
				continue
			}
			group.Go(func() {
				if _, err := addTo(t, db, id, 1); err != nil {
					t.Error(err)
				}
			})
		}
		others.Wait()
		return err
	})
	if blocked.Wait(); err != nil {
		t.Fatal(err)
	}
	wantCounter(t, db, 0, 2)
	wantCounter(t, db, callers-1, 1)
}

func TestAFrequentStatementGivesTheSameRowsAsAnyOther(t *testing.T) {
	t.Parallel()
	type row struct {
		Number, Missing int64
		Words           string
		Yes             bool
		At, Never       time.Time
		Bytes           []byte
		List            []string `bun:",array"`
		Object          map[string]int
	}
	const query = `
		SELECT n AS number, NULL::bigint AS missing, 'é' || n AS words, true AS yes,
			'2020-02-03 04:05+02'::timestamptz AS at, NULL::timestamptz AS never, int4send(n) AS bytes,
			ARRAY['a "b"', 'c,d']::text AS list, jsonb_build_object('n', n) AS object
		FROM generate_series(1, 3) AS n`
	db := newCounters(t)
	want, err := pg.All[row](t.Context(), db, query, nil)
	if err != nil || len(want) != 3 {
		t.Fatalf("got %v and %v", want, err)
	}
	if got, err := pg.All[row](t.Context(), pg.Frequent(db), query, nil); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v and %v, want %v", got, err, want)
	}
}
