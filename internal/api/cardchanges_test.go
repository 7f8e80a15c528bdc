package api_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

// cardsLogged returns the slugs that a step adds to the stream. It reads the table, since other
// tests' transactions hold the route back.
func (s service) cardsLogged(step func()) string {
	s.T.Helper()
	last, err := pg.One[int64](s.T.Context(), s.Store, `SELECT max(id) FROM changes`, nil)
	s.Must(err)
	step()
	slugs, err := pg.All[string](s.T.Context(), s.Store,
		`SELECT DISTINCT slug FROM changes WHERE id > @last AND slug IS NOT NULL ORDER BY slug`, pg.Args{"last": last})
	s.Must(err)
	return strings.Join(slugs, " ")
}

func TestTheStreamReportsEachEditOfACardAndNoRoutineReading(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	s := newService(t).asEditor()
	item := fakepress.Item{GUID: "a", Title: "A"}
	site := s.outlet("gazette", item)
	s.outlet("other")
	s.Run()
	id := s.Card("gazette").ID
	answering := func(path string, status int, part press.Part) func() {
		return func() {
			site.Handle(path, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }))
			s.Refresh("gazette", part)
		}
	}
	company := func(name press.Text) func() {
		return func() {
			_, err := registerdb.SaveLookup(ctx, s.Store, id, press.Lookup{Source: "company", Subject: "1"}, &press.Company{Name: name})
			s.Must(err)
		}
	}
	statement := func(sql string) func() { return func() { s.Must(pg.Exec(ctx, s.Store, sql, pg.Args{"id": id})) } }
	const itsSite = `(SELECT site FROM outlets WHERE id = @id)`

	for _, step := range []struct {
		name, want string
		do         func()
	}{
		{"a poll that finds the same items", "", func() { s.Refresh("gazette", press.PartFeeds) }},
		{"a day of routine readings", "", func() { s.Advance(2 * press.Day); s.Run() }},
		{"a feed that fails", "gazette", answering(feedPath, http.StatusNotFound, press.PartFeeds)},
		{"a feed that recovers", "gazette", func() { s.publish("gazette", site, item) }},
		{"a page", "gazette", func() {
			s.call("PATCH /v1/media/gazette", `{"pages": {"legal": "`+site.URL("/legal")+`"}}`).want(http.StatusOK)
		}},
		{"a page's state", "gazette", statement(`UPDATE pages SET state = 'failed' WHERE outlet_id = @id`)},
		{"a company record", "gazette", company("Presses du Val")},
		{"the same record", "", company("Presses du Val")},
		{"a new record", "gazette", company("Presses du Mont")},
		{"a source's check", "gazette other", func() { s.Must(registerdb.DeclareSource(ctx, s.Store, "company", true, "A_KEY")) }},
		{"the state of mining", "gazette", statement(`UPDATE policy_files SET known_at = NULL WHERE site = ` + itsSite)},
		{"a refusal of pages", "gazette", statement(`INSERT INTO holds VALUES (` + itsSite + `, 'X1', 'pages', '', '', now() + '3 days')`)},
		{"its end", "gazette", func() { s.Advance(2 * press.Day); s.Must(store.Tidy(ctx, s.Store)) }},
		{"a refused feed", "gazette", answering(feedPath, http.StatusForbidden, press.PartFeeds)},
	} {
		equal(t, step.name, s.cardsLogged(step.do), step.want)
	}
}
