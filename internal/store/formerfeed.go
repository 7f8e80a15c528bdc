package store

import "context"

// keepCovered remembers whose some feeds were, if their outlet is excluded or suspended. It comes
// before they are deleted, or they or their outlet are given another address. Either id may be 0.
func (s *Store) keepCovered(ctx context.Context, outletID, feedID int64) error {
	return s.exec(ctx, `
		INSERT INTO former_feeds SELECT unnest(ARRAY[identity, first_identity]), place, site_url FROM feeds f JOIN outlets o ON o.id = outlet_id
		WHERE (o.id = $1 OR f.id = $2) AND EXISTS (SELECT FROM exclusions WHERE covers(domain, place))
		ON CONFLICT DO NOTHING`, outletID, feedID)
}

// placeFormerFeeds comes before a merged outlet is deleted. The feeds that it has just given up
// name only its host, which may be many publishers': they get its whole address.
func (s *Store) placeFormerFeeds(ctx context.Context, outletID int64) error {
	return s.InTx(ctx, func(tx *Store) error {
		given, err := all[string](ctx, tx, `
			DELETE FROM former_feeds f USING outlets o WHERE o.id = $1 AND f.home = o.host AND f.site_url = '' RETURNING identity`, outletID)
		if err != nil {
			return err
		}
		return tx.exec(ctx, `
			INSERT INTO former_feeds SELECT unnest($2::text[]), place, site_url FROM outlets WHERE id = $1 AND place <> ''
			ON CONFLICT DO NOTHING`, outletID, given)
	})
}

// carryFormerHomes follows a WITH. It keeps feed $1 covered when it takes the identity $3.
const carryFormerHomes = `carried AS (
	INSERT INTO former_feeds SELECT $3, home, site_url FROM former_feeds JOIN feeds USING (identity) WHERE id = $1 ON CONFLICT DO NOTHING
)`
