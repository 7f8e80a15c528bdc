package registerdb

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// TitleMatches returns the titles of the ownership data that one outlet may be or, if outletID is 0, that any may.
func TitleMatches(ctx context.Context, db pg.Reader, outletID int64) ([]press.TitleMatch, error) {
	return SourceTitleMatches(ctx, db, press.SourceOwnership, outletID)
}

// SourceTitleMatches is TitleMatches for any source. The CPPAP's titles are the ids of its rows.
func SourceTitleMatches(ctx context.Context, db pg.Reader, source press.SourceName, outletID int64) ([]press.TitleMatch, error) {
	list := db.NewSelect().Table("title_matches").Join("JOIN outlets o ON o.id = outlet_id").
		ColumnExpr("outlet_id, slug AS media, title, state").Where("source = ?", source).Order("slug", "title")
	if outletID != 0 {
		list.Where("outlet_id = ?", outletID)
	}
	matches := []press.TitleMatch{}
	err := list.Scan(ctx, &matches)
	return matches, err
}

// ReplaceTitleMatches stores the matches that were worked out for a source. Those that an editor has reviewed stay as they are.
func ReplaceTitleMatches(ctx context.Context, tx *pg.Tx, source press.SourceName, matches []press.TitleMatch) error {
	var ids []int64
	var titles, states []string
	for _, match := range matches {
		ids = append(ids, match.OutletID)
		titles = append(titles, match.Title)
		states = append(states, string(match.State))
	}
	return pg.Exec(ctx, tx, `
		WITH given (outlet_id, title, state, source) AS (
			SELECT *, @source::text FROM unnest(@outlets::bigint[], @titles::text[], @states::text[])
		), dropped AS (
			DELETE FROM title_matches m WHERE source = @source AND state IN ('exact', 'candidate')
				AND NOT EXISTS (SELECT FROM given WHERE (outlet_id, title) = (m.outlet_id, m.title))
		)
		INSERT INTO title_matches AS m (TABLE given EXCEPT TABLE title_matches)
		ON CONFLICT (outlet_id, source, title) DO UPDATE SET state = excluded.state WHERE m.state IN ('exact', 'candidate')`,
		pg.Args{"source": source, "outlets": pg.NotNull(ids), "titles": pg.NotNull(titles), "states": pg.NotNull(states)})
}

// ChooseTitle confirms a source's title for an outlet, or none if title is "", and rejects its others.
func ChooseTitle(ctx context.Context, db pg.Writer, source press.SourceName, outletID int64, title string) error {
	return pg.Exec(ctx, db, `
		WITH rejected AS (
			UPDATE title_matches SET state = 'rejected' WHERE outlet_id = @outlet AND source = @source AND title <> @title
		)
		INSERT INTO title_matches (outlet_id, source, title, state) SELECT @outlet, @source, @title, 'confirmed' WHERE @title <> ''
		ON CONFLICT (outlet_id, source, title) DO UPDATE SET state = excluded.state`,
		pg.Args{"outlet": outletID, "source": source, "title": title})
}

// Titles returns every title of the ownership data.
func Titles(ctx context.Context, db pg.Reader) ([]string, error) {
	titles, err := pg.All[string](ctx, db, `
		SELECT title FROM ownership_data, jsonb_array_elements_text(nullif(data -> 'Media', 'null')) AS title
		GROUP BY title ORDER BY lower(fold(title))`, nil)
	return pg.NotNull(titles), err
}
