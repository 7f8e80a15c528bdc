package store

import (
	"context"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
)

// Sources returns the public sources, with how their reading is going (X5).
func (s *Store) Sources(ctx context.Context) ([]press.Source, error) {
	states, err := all[press.Source](ctx, s, `
		SELECT name, last_read_at, checked_at, NULL AS detail, NULL AS as_of,
			CASE WHEN last_read_at IS NOT NULL THEN 'ok' WHEN checked_at IS NOT NULL THEN 'failed' ELSE 'pending' END AS state
		FROM (
			SELECT 'feeds' AS name, max(last_success_at) AS last_read_at, max(last_attempt_at) AS checked_at FROM feeds
			UNION ALL SELECT 'pages', max(checked_at) FILTER (WHERE state = 'ok'), max(checked_at) FROM pages WHERE kind <> 'home'
			UNION ALL SELECT 'previews', max(at), max(at) FROM (
				SELECT at FROM requests WHERE kind = 'preview' AND status = 200 ORDER BY id DESC LIMIT 1) AS last
		) AS readings`)
	sources := press.Catalogue()
	for i, source := range sources {
		if j := slices.IndexFunc(states, func(state press.Source) bool { return state.Name == source.Name }); j >= 0 {
			state := states[j]
			state.Title, state.Official, state.URL, state.Licence = source.Title, source.Official, source.URL, source.Licence
			sources[i] = state
		}
	}
	return sources, err
}
