package registerdb

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// TitleMatches returns the titles of the ownership data that one outlet may be or, if outletID is 0, that any may.
func TitleMatches(ctx context.Context, db pg.Reader, outletID int64) ([]press.TitleMatch, error) {
	list := db.NewSelect().Table("title_matches").Join("JOIN outlets o ON o.id = outlet_id").
		ColumnExpr("outlet_id, slug AS media, title, state").Order("slug", "title")
	if outletID != 0 {
		list.Where("outlet_id = ?", outletID)
	}
	matches := []press.TitleMatch{}
	err := list.Scan(ctx, &matches)
	return matches, err
}

// ReplaceTitleMatches stores the matches that were worked out. Those that an editor has reviewed stay as they are.
func ReplaceTitleMatches(ctx context.Context, tx *pg.Tx, matches []press.TitleMatch) error {
	var ids []int64
	var titles, states []string
	for _, match := range matches {
		ids = append(ids, match.OutletID)
		titles = append(titles, match.Title)
		states = append(states, string(match.State))
	}
	return pg.Exec(ctx, tx, `
		WITH given (outlet_id, title, state) AS (SELECT * FROM unnest(@outlets::bigint[], @titles::text[], @states::text[])),
		dropped AS (
			DELETE FROM title_matches m WHERE state IN ('exact', 'candidate')
				AND NOT EXISTS (SELECT FROM given WHERE (outlet_id, title) = (m.outlet_id, m.title))
		)
		INSERT INTO title_matches AS m (TABLE given EXCEPT TABLE title_matches)
		ON CONFLICT (outlet_id, title) DO UPDATE SET state = excluded.state WHERE m.state IN ('exact', 'candidate')`,
		pg.Args{"outlets": pg.NotNull(ids), "titles": pg.NotNull(titles), "states": pg.NotNull(states)})
}

// ChooseTitle confirms one of an outlet's titles, or none if title is "", and rejects the others.
func ChooseTitle(ctx context.Context, db pg.Writer, outletID int64, title string) error {
	_, err := db.NewUpdate().Table("title_matches").
		Set("state = CASE title WHEN ? THEN ? ELSE ? END", title, press.AttributionConfirmed, press.AttributionRejected).
		Where("outlet_id = ?", outletID).Exec(ctx)
	return err
}
