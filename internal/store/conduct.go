package store

import (
	"context"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// conductColumns is a press.Conduct with the names of its columns. The two convert into each
// other, so a setting that is added to only one of them does not compile.
type conductColumns struct {
	BotName          string
	Contact          string
	Operator         string
	PublicURL        string
	Spacing          time.Duration `bun:"spacing_ns"`
	Timeout          time.Duration `bun:"timeout_ns"`
	PagesPerDay      int
	FeedInterval     time.Duration `bun:"feed_interval_ns"`
	PolicyInterval   time.Duration `bun:"policy_interval_ns"`
	FactsInterval    time.Duration `bun:"facts_interval_ns"`
	StopsImages      bool
	Strict           bool
	ArticleRetention time.Duration `bun:"article_retention_ns"`
}

// conductRow is the only row of its table.
type conductRow struct {
	bun.BaseModel `bun:"table:workers_conduct"`
	conductColumns
}

// RecordWorkersConduct stores the settings of a worker that is starting, in place of the last one's.
func RecordWorkersConduct(ctx context.Context, db pg.Writer, conduct press.Conduct) error {
	row := conductRow{conductColumns: conductColumns(conduct)}
	if _, err := db.NewInsert().Model(&row).On("CONFLICT (single) DO UPDATE").Exec(ctx); err != nil {
		return fmt.Errorf("record the workers' settings: %w", err)
	}
	return nil
}

// WorkersConduct returns the settings that the workers apply, or press.ErrNotFound if none has ever started.
func WorkersConduct(ctx context.Context, db pg.Reader) (press.Conduct, error) {
	var row conductRow
	err := db.NewSelect().Model(&row).Scan(ctx)
	return press.Conduct(row.conductColumns), pg.NotFoundf(err, "no worker has ever started")
}

// AnyWorkerRunning reports whether the job queue has a leader. Running workers always elect one,
// which resigns when it stops, and whose term soon ends if it dies.
func AnyWorkerRunning(ctx context.Context, db pg.Reader) (bool, error) {
	return db.NewSelect().Table("river_leader").Where("expires_at > now()").Exists(ctx)
}
