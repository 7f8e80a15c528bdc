package store

import (
	"context"

	"github.com/kiosque/kiosque/internal/store/pg"
)

// keepCovered records the home of an excluded or suspended outlet against its feeds, or against one
// feed, so that the exclusion covers them under any other outlet (X2). Call it before the feeds are
// deleted, or before they or their outlet change address. The id that is not used is 0.
func keepCovered(ctx context.Context, db pg.Writer, outletID, feedID int64) error {
	return pg.Exec(ctx, db, `
		INSERT INTO former_feeds SELECT unnest(ARRAY[identity, first_identity]), place, site_url
		FROM feeds f JOIN outlets o ON o.id = outlet_id
		WHERE (o.id = @outlet OR f.id = @feed) AND EXISTS (SELECT FROM exclusions WHERE covers(domain, place))
		ON CONFLICT DO NOTHING`,
		pg.Args{"outlet": outletID, "feed": feedID})
}

// carryFormerHomes is a WITH query. It copies the former homes of @feed to its new @identity,
// so that an exclusion still covers the feed after a move.
const carryFormerHomes = `carried AS (
	INSERT INTO former_feeds SELECT @identity, home, site_url FROM former_feeds JOIN feeds USING (identity)
	WHERE id = @feed ON CONFLICT DO NOTHING
)`
