package store

import (
	"context"

	"github.com/kiosque/kiosque/internal/store/pg"
)

// keepCovered remembers whose some feeds were, if their outlet is excluded or suspended. It comes
// before they are deleted, or they or their outlet are given another address. Either id may be 0.
func keepCovered(ctx context.Context, db pg.Writer, outletID, feedID int64) error {
	return pg.Exec(ctx, db, `
		INSERT INTO former_feeds SELECT unnest(ARRAY[identity, first_identity]), place, site_url FROM feeds f JOIN outlets o ON o.id = outlet_id
		WHERE (o.id = $1 OR f.id = $2) AND EXISTS (SELECT FROM exclusions WHERE covers(domain, place))
		ON CONFLICT DO NOTHING`, outletID, feedID)
}

// carryFormerHomes follows a WITH. It keeps feed $1 covered when it takes the identity $3.
const carryFormerHomes = `carried AS (
	INSERT INTO former_feeds SELECT $3, home, site_url FROM former_feeds JOIN feeds USING (identity) WHERE id = $1 ON CONFLICT DO NOTHING
)`
