package newsdb

import (
	"context"
	"fmt"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// DayOutput is how many of an outlet's articles date from one day in Paris.
type DayOutput struct {
	Day      press.Time // its first instant
	Articles int
	// Partial says that the outlet was not yet followed when the day began, or that retention has since reached it.
	Partial bool
}

// Output counts an outlet's articles on each of the last days, oldest first and today included.
func Output(ctx context.Context, db pg.Reader, outletID int64, days int) ([]DayOutput, error) {
	output, err := pg.All[DayOutput](ctx, db, `
		SELECT day, (SELECT count(*) FROM articles a WHERE outlet_id = o.id AND listed_at >= day AND listed_at < next AND `+store.IsShown+`) AS articles,
			day < greatest(o.created_at, @now::timestamptz - nullif(@retention::interval, '0')) AS partial
		FROM outlets o, generate_series(1 - @days::int, 0) AS n,
			LATERAL (SELECT date_trunc('day', @now::timestamptz AT TIME ZONE @zone) + n * interval '1 day' AS local) AS calendar,
			LATERAL (SELECT local AT TIME ZONE @zone AS day, (local + interval '1 day') AT TIME ZONE @zone AS next) AS bounds
		WHERE o.id = @outlet ORDER BY day`, pg.Args{
		"outlet": outletID, "now": db.Now(), "days": days,
		"zone": press.Paris.String(), "retention": db.Conduct().ArticleRetention,
	})
	if err != nil {
		return nil, fmt.Errorf("count articles by day: %w", err)
	}
	return output, nil
}
