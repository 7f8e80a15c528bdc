package carddb

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// TransferEntries gives an outlet another's editors' entries, for the keys on which it has none.
// If editors chose the other's feeds, the bot gives it none either.
func TransferEntries(ctx context.Context, tx *pg.Tx, from, to press.Outlet) error {
	return pg.Exec(ctx, tx, `
		WITH left_to_editors AS (
			INSERT INTO feed_choices (outlet_id, by_editor) SELECT @to, true FROM feed_choices WHERE outlet_id = @from AND by_editor
			ON CONFLICT (outlet_id) DO UPDATE SET by_editor = true
		)
		UPDATE facts f SET outlet_id = @to WHERE outlet_id = @from AND source = 'editor'
			AND NOT EXISTS (SELECT FROM facts WHERE outlet_id = @to AND key = f.key AND source = 'editor' AND ended_at IS NULL)`,
		pg.Args{"from": from.ID, "to": to.ID})
}

// TransferPages gives an outlet the pages that editors gave to another, of the kinds that it lacks.
// Those of another site are left out, since that site may have had another publisher (R8).
func TransferPages(ctx context.Context, tx *pg.Tx, from, to press.Outlet) error {
	var pages []pageRow
	err := tx.NewSelect().Model(&pages).
		Where("outlet_id = ? AND given", from.ID).
		Where("kind NOT IN (SELECT kind FROM pages WHERE outlet_id = ? AND (given OR NOT broken))", to.ID).
		Scan(ctx)
	if err != nil {
		return err
	}
	for _, page := range pages {
		if !press.SameSite(from.SiteURL, to.SiteURL) && !press.SameSite(page.URL, to.SiteURL) {
			continue
		}
		if err := SetPage(ctx, tx, to.ID, page.Kind, page.URL); err != nil {
			return err
		}
	}
	return nil
}

// TransferVerdicts gives an outlet the verdicts on another's doubtful readings, for the values on
// which it has none. Its own readings of an accepted value are published.
func TransferVerdicts(ctx context.Context, tx *pg.Tx, from, to press.Outlet) error {
	accepted, err := pg.All[int64](ctx, tx, `
		WITH copied AS (
			INSERT INTO reading_verdicts SELECT @to, key, value, state FROM reading_verdicts WHERE outlet_id = @from
			ON CONFLICT DO NOTHING RETURNING *
		)
		SELECT id FROM doubtful_readings JOIN copied USING (outlet_id, key, value) WHERE state = 'accepted'`,
		pg.Args{"from": from.ID, "to": to.ID})
	if err != nil {
		return err
	}
	for _, id := range accepted {
		if _, err := JudgeReading(ctx, tx, id, press.ReadingAccepted); err != nil {
			return err
		}
	}
	return nil
}
