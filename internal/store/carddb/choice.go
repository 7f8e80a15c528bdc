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
	ByEditor bool          // editors choose the outlet's feeds, so the bot adopts none
}

// offeredFeed has the keys under which feeds are stored in feed_choices.found.
type offeredFeed struct {
	URL   string `json:"URL"`
	Title string `json:"Title"`
}

// LeaveFeedsToEditors keeps the bot from ever giving an outlet the feeds that its home page advertises.
func LeaveFeedsToEditors(ctx context.Context, db pg.Writer, outletID int64) error {
	_, err := db.NewInsert().Model(&feedChoiceRow{OutletID: outletID, ByEditor: true}).Column("outlet_id", "by_editor").
		On("CONFLICT (outlet_id) DO UPDATE").Set("by_editor = true").Exec(ctx)
	return err
}

// OfferFeeds stores the feeds that an outlet's site advertises, and reports whether the choice is left to editors.
func OfferFeeds(ctx context.Context, db pg.Writer, outletID int64, feeds []press.FeedDraft) (bool, error) {
	row := feedChoiceRow{OutletID: outletID, Found: make([]offeredFeed, len(feeds))}
	for i, feed := range feeds {
		row.Found[i] = offeredFeed{URL: feed.URL, Title: feed.Title}
	}
	_, err := db.NewInsert().Model(&row).On("CONFLICT (outlet_id) DO UPDATE").Set("found = excluded.found").Returning("by_editor").Exec(ctx)
	return row.ByEditor, err
}

// OfferedFeeds returns the feeds that an outlet's site advertises, followed or not.
func OfferedFeeds(ctx context.Context, db pg.Reader, outletID int64) ([]press.FeedDraft, error) {
	row := feedChoiceRow{OutletID: outletID}
	err := db.NewSelect().Model(&row).WherePK().Scan(ctx)
	feeds := make([]press.FeedDraft, len(row.Found))
	for i, feed := range row.Found {
		feeds[i] = press.FeedDraft{URL: feed.URL, Title: feed.Title}
	}
	return pg.OrNone(feeds, err)
}
