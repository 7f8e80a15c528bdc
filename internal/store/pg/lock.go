package pg

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// Lock names an advisory lock, which is held until its transaction ends.
//
// A transaction that needs several locks takes them in this order:
//
//  1. LockCatalogue, LockStories, LockOwners or LockProfiles, of which it takes one at most;
//  2. the locks of [ReservationsOf], by site;
//  3. rows of outlets, by id;
//  4. rows of feeds;
//  5. rows of articles, pages and facts;
//  6. rows of tasks;
//  7. LockHistory.
//
// The gate's ledger stands apart: each of its statements locks limitations by address, then one site.
// A batch of [Frequent] statements takes locks in any order, but is undone as soon as it has to wait for one.
// A deadlock remains possible, since a statement that touches many rows locks them in no set order, and
// a foreign key locks the row that it points to. PostgreSQL then ends one of the transactions, which is run again.
type Lock string

// The advisory locks.
const (
	// LockCatalogue makes additions take turns, so that two of them cannot both find an outlet missing.
	LockCatalogue Lock = "catalogue"
	// LockStories orders grouping and editors' changes to stories.
	LockStories Lock = "stories"
	// LockOwners makes editors take turns at the links and notes that cards share.
	LockOwners Lock = "owners"
	// LockProfiles orders the matching of outlets with official sources.
	LockProfiles Lock = "profiles"
	// LockHistory orders the ends of editors' transactions.
	LockHistory Lock = "history"
)

// ReservationsOf returns the lock that orders the erasure of a site's previews and the storing of new ones.
func ReservationsOf(site string) Lock { return Lock("reservation " + site) }

// Lock waits for some advisory locks of one kind, and takes them by name.
func (tx *Tx) Lock(ctx context.Context, locks ...Lock) error {
	return Exec(ctx, tx, `
		SELECT pg_advisory_xact_lock(hashtextextended(name, 0))
		FROM (SELECT DISTINCT unnest(@locks::text[]) AS name ORDER BY 1) AS sorted`, Args{"locks": locks})
}

// retryDeadlocks runs a statement or a whole transaction again if PostgreSQL ended it to break a
// deadlock. Within a transaction it cannot, since the earlier statements are undone too.
func (c *connection) retryDeadlocks(ctx context.Context, run func() error) error {
	const attempts, pause, deadlockDetected = 5, 50 * time.Millisecond, "40P01"
	for attempt := 1; ; attempt++ {
		err := run()
		cause, fromServer := errors.AsType[*pgconn.PgError](err)
		if !fromServer || cause.Code != deadlockDetected || c.inTx || attempt == attempts {
			return err
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(rand.N(pause)):
		}
	}
}
