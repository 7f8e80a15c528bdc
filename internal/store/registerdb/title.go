package registerdb

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// TitleMatches returns the titles of the ownership data that one outlet may be or, if outletID is 0, that any may.
func TitleMatches(ctx context.Context, db pg.Reader, outletID int64) ([]press.TitleMatch, error) {
	return pg.All[press.TitleMatch](ctx, db, `
		SELECT outlet_id, slug AS media, title, state FROM title_matches JOIN outlets o ON o.id = outlet_id
		WHERE $1 IN (0::bigint, outlet_id) ORDER BY slug, title`, outletID)
}

// ReplaceTitleMatches stores the matches that were worked out. Those that an editor has ruled on stay as they are.
func ReplaceTitleMatches(ctx context.Context, db pg.Writer, matches []press.TitleMatch) error {
	var ids []int64
	var titles, states []string
	for _, match := range matches {
		ids, titles, states = append(ids, match.OutletID), append(titles, match.Title), append(states, string(match.State))
	}
	return pg.Exec(ctx, db, `
		WITH given (outlet_id, title, state) AS (SELECT * FROM unnest($1::bigint[], $2::text[], $3::text[])),
		dropped AS (
			DELETE FROM title_matches m WHERE state IN ('exact', 'candidate')
				AND NOT EXISTS (SELECT FROM given WHERE (outlet_id, title) = (m.outlet_id, m.title))
		)
		INSERT INTO title_matches AS m (TABLE given EXCEPT TABLE title_matches)
		ON CONFLICT (outlet_id, title) DO UPDATE SET state = excluded.state WHERE m.state IN ('exact', 'candidate')`,
		pg.NotNull(ids), pg.NotNull(titles), pg.NotNull(states))
}

// RuleOnTitles confirms one of an outlet's titles, or none if title is "", and rejects the others.
func RuleOnTitles(ctx context.Context, db pg.Writer, outletID int64, title string) error {
	return pg.Exec(ctx, db, `UPDATE title_matches SET state = CASE title WHEN $2 THEN 'confirmed' ELSE 'rejected' END WHERE outlet_id = $1`, outletID, title)
}
