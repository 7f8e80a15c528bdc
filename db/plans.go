package db

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
)

// A connection keeps the plans of its prepared statements until a table is analysed. A plan that
// reads a small table whole would go on doing so while an import fills it, for a minute with
// autovacuum and for ever without. So a connection also drops its plans when a table has grown.

// growthCheckInterval is the shortest time between two of a connection's looks at the tables.
const growthCheckInterval = time.Second

// tableSizesQuery gives each table a number that rises when its rows quadruple, from 256 on.
// It reads the server's counters, which need no ANALYZE and take no lock on the tables.
const tableSizesQuery = `
	SELECT coalesce(array_agg(floor(ln(greatest(pg_stat_get_live_tuples(oid), 65)) / ln(4)) ORDER BY oid), '{}')::text
	FROM pg_class WHERE relkind = 'r' AND relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())`

// tableSizes is what a connection last saw of the tables.
type tableSizes struct {
	magnitudes string
	checkedAt  time.Time
}

const tableSizesKey = "kiosque.tableSizes"

// discardOutgrownPlans has a connection plan its statements again if a table's size has changed much.
func discardOutgrownPlans(ctx context.Context, conn *pgx.Conn) error {
	data := conn.PgConn().CustomData()
	last, checkedBefore := data[tableSizesKey].(tableSizes)
	if time.Since(last.checkedAt) < growthCheckInterval {
		return nil
	}
	current := tableSizes{checkedAt: time.Now()}
	if err := conn.QueryRow(ctx, tableSizesQuery).Scan(&current.magnitudes); err != nil {
		return fmt.Errorf("read the sizes of the tables: %w", err)
	}
	if checkedBefore && current.magnitudes != last.magnitudes {
		if _, err := conn.Exec(ctx, "DISCARD PLANS"); err != nil {
			return fmt.Errorf("discard plans: %w", err)
		}
	}
	data[tableSizesKey] = current
	return nil
}
