package worker_test

import (
	"fmt"
	"testing"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/testkit/rig"
)

// BenchmarkRoundOfGrouping times a whole round, from reading 20,000 articles to storing their stories.
func BenchmarkRoundOfGrouping(b *testing.B) {
	for _, archive := range []int{0, 200_000} {
		b.Run(fmt.Sprint("archive of ", archive), func(b *testing.B) {
			r := rig.New(b)
			exec := func(statement string, args ...any) {
				_, err := r.DB.Pool().Exec(b.Context(), statement, args...)
				r.Must(err)
			}
			outlet := r.Add(slug, r.Site().URL("/"))
			r.Run() // learns that the site reserves nothing
			var titles, descriptions []string
			for _, item := range fakepress.NewsDay(20_000) {
				titles, descriptions = append(titles, item.Title), append(descriptions, item.Description)
			}
			const insert = `
				INSERT INTO articles (outlet_id, feed_id, digest, first_seen_at, listed_at, updated_at, guid, link, site,
					title, image, image_from, description, description_from, preview_state)
				SELECT $1, 0, 0, at, at, at, '', '', '', title, '', '', description, 'feed', 'not_needed'
				FROM unnest($2::text[], $3::text[]) AS item (title, description), (SELECT now() - $4::int * interval '1 day' AS at) AS age`
			exec(insert, outlet.ID, make([]string, archive), make([]string, archive), 30)
			exec(`INSERT INTO story_articles SELECT id, -id / 4 - 1 FROM articles`)
			exec(insert, outlet.ID, titles, descriptions, 0)
			exec(`ANALYZE`)
			for b.Loop() {
				r.Must(r.Worker.GroupStories(b.Context()))
				b.StopTimer()
				undone, err := r.DB.Pool().Exec(b.Context(), `WITH round AS (DELETE FROM story_round) DELETE FROM story_articles WHERE story_id > 0`)
				r.Must(err)
				b.ReportMetric(float64(undone.RowsAffected()), "grouped")
				b.StartTimer()
			}
		})
	}
}
