package carddb

import (
	"context"
	"fmt"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/text"
)

// FeedsBehind returns the feeds whose state may explain why an address was not read: the one at
// that address or, failing that, those of its host's outlets that are paused or have a problem.
func FeedsBehind(ctx context.Context, db pg.Reader, address string) ([]press.OutletFeed, error) {
	type row struct {
		Slug, Name string
		Paused     bool
		Feeds      []press.FeedHealth
		AskedID    int64
	}
	rows, err := pg.All[row](ctx, db, `
		WITH asked AS (SELECT id, outlet_id FROM feeds WHERE identity = @identity OR first_identity = @identity LIMIT 1)
		SELECT slug, name, o.paused, `+cardFeeds+` AS feeds, coalesce((SELECT id FROM asked), 0) AS asked_id FROM outlets o
		WHERE o.id IN (SELECT outlet_id FROM asked) OR (o.host = @host AND NOT @shared AND NOT EXISTS (TABLE asked))
		ORDER BY slug`,
		pg.Args{"identity": text.Identity(address), "host": press.HostOf(address), "shared": press.SharedHost(address)})
	if err != nil {
		return nil, fmt.Errorf("read the feeds behind %s: %w", address, err)
	}
	feeds := []press.OutletFeed{}
	for _, outlet := range rows {
		for _, feed := range outlet.Feeds {
			if outlet.Paused {
				feed.State = press.FeedPaused
			}
			troubled := feed.State == press.FeedPaused || feed.Problem(db.Now()) != ""
			if feed.ID == outlet.AskedID || (outlet.AskedID == 0 && troubled) {
				feeds = append(feeds, press.OutletFeed{Media: outlet.Slug, MediaName: outlet.Name, FeedHealth: feed})
			}
		}
	}
	return feeds, nil
}
