package search_test

import (
	"testing"

	"github.com/kiosque/kiosque/internal/news/search"
	"github.com/kiosque/kiosque/internal/testkit/dbtest"
)

// FuzzParse has PostgreSQL read what any text gives, as a query and as an article's words.
func FuzzParse(f *testing.F) {
	for _, query := range []string{
		`l'Élysée or « week-end » -"49.3" PSG-Bayern`, `a:* & !(b | 'c\') <-> -`, "œuvres \x00\xff İß ǅ", `or or "" -or`,
	} {
		f.Add(query)
	}
	pool := dbtest.Open(f).Pool()
	f.Fuzz(func(t *testing.T, typed string) {
		query := search.Parse(typed)
		_, err := pool.Exec(t.Context(), "SELECT $1::tsvector @@ ($2::text::tsquery && !! $3::text::tsquery)",
			search.Index(typed, ""), query.Wanted, query.Excluded)
		if err != nil {
			t.Errorf("%q gives %+v: %v", typed, query, err)
		}
	})
}
