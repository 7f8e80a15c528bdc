package carddb

import (
	"context"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

type feedChoiceRow struct {
	bun.BaseModel `bun:"table:feed_choices"`

	OutletID int64         `bun:",pk"`
	Found    []offeredFeed `bun:",type:jsonb"`
}

// offeredFeed has the keys under which feeds are stored in feed_choices.found.
type offeredFeed struct {
	URL   string `json:"URL"`
	Title string `json:"Title"`
}

// OpenFeedChoice keeps the feeds that an outlet's home page advertises for an editor to choose from.
func OpenFeedChoice(ctx context.Context, db pg.Writer, outletID int64) error {
	_, err := db.NewInsert().Model(&feedChoiceRow{OutletID: outletID}).Column("outlet_id").On("CONFLICT DO NOTHING").Exec(ctx)
	return err
}

// offerFeeds stores the feeds found if an editor is to choose among them, and reports whether that is so.
func offerFeeds(ctx context.Context, db pg.Writer, outletID int64, feeds []press.FeedDraft) (bool, error) {
	row := feedChoiceRow{OutletID: outletID, Found: make([]offeredFeed, len(feeds))}
	for i, feed := range feeds {
		row.Found[i] = offeredFeed{URL: feed.URL, Title: feed.Title}
	}
	n, err := pg.Touched(db.NewUpdate().Model(&row).WherePK().Exec(ctx))
	return n > 0, err
}

// OfferedFeeds returns the feeds that wait for an editor's choice.
func OfferedFeeds(ctx context.Context, db pg.Reader, outletID int64) ([]press.FeedDraft, error) {
	row := feedChoiceRow{OutletID: outletID}
	err := db.NewSelect().Model(&row).WherePK().Scan(ctx)
	feeds := make([]press.FeedDraft, len(row.Found))
	for i, feed := range row.Found {
		feeds[i] = press.FeedDraft{URL: feed.URL, Title: feed.Title}
	}
	return pg.OrNone(feeds, err)
}

// CloseFeedChoice drops the feeds that were offered.
func CloseFeedChoice(ctx context.Context, db pg.Writer, outletID int64) error {
	_, err := db.NewDelete().Model(&feedChoiceRow{OutletID: outletID}).WherePK().Exec(ctx)
	return err
}
