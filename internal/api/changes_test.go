package api_test

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/api"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// mirror knows only what the changes stream has told it.
type mirror struct {
	service
	cursor   press.Text
	articles map[int64]string
	cards    map[string]string // the last action on each
}

func newMirror(s service) *mirror {
	return &mirror{service: s, articles: map[int64]string{}, cards: map[string]string{}}
}

func (m *mirror) follow() {
	for more := true; more; {
		changes := get[api.Changes](m.service, "/v1/changes?limit=2&cursor="+string(m.cursor))
		m.cursor, more = changes.NextCursor, changes.HasMore
		for _, change := range changes.Items {
			switch {
			case change.ArticleID == nil:
				m.cards[string(change.Media)] = change.Action
			case change.Article == nil:
				delete(m.articles, *change.ArticleID)
			default:
				m.articles[*change.ArticleID] = change.Article.Title
			}
		}
	}
}

func (m *mirror) titles() string { return strings.Join(slices.Sorted(maps.Values(m.articles)), " | ") }

// until follows the stream, which other tests' transactions on the same server hold back. Its limit only ends a hang.
func (m *mirror) until(reached func() bool) {
	m.T.Helper()
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(20 * time.Millisecond) {
		if m.follow(); reached() {
			return
		}
		if time.Now().After(deadline) {
			m.T.Fatalf("the mirror stays at %q and %v", m.titles(), m.cards)
		}
	}
}

func (m *mirror) untilTitles(want string) {
	m.T.Helper()
	m.until(func() bool { return m.titles() == want })
}

func TestAMirrorFollowsAdditionsEditsAndWithdrawals(t *testing.T) {
	t.Parallel()
	s := newService(t).asEditor()
	m := newMirror(s)
	gazette := s.outlet("gazette", fakepress.Item{GUID: "a", Title: "A"}, fakepress.Item{GUID: "b", Title: "B"})
	courrier := s.outlet("courrier", fakepress.Item{GUID: "c", Title: "C"})
	m.untilTitles("A | B | C")

	s.publish("gazette", gazette, fakepress.Item{GUID: "a", Title: "A, corrigé"})
	m.untilTitles("A, corrigé | B | C")

	s.call("PUT /v1/domains/"+courrier.Host()+"/exclusion?purge=true", "").want(http.StatusOK)
	m.untilTitles("A, corrigé | B")

	clear(m.cards)
	s.call("PUT /v1/media/gazette/facts/issn", `{"value": "0000-0019"}`).want(http.StatusOK)
	m.until(func() bool { return m.cards["gazette"] == "edited" })

	s.call("DELETE /v1/media/gazette", "").want(http.StatusNoContent)
	m.until(func() bool { return m.titles() == "" && m.cards["gazette"] == "withdrawn" })

	// What was purged does not show to a mirror that starts from the beginning.
	if body := s.call("GET /v1/changes?limit=1000", "").want(http.StatusOK).body; strings.Contains(body, "Un résumé") {
		t.Errorf("the stream still holds a withdrawn article:\n%s", body)
	}
}

func TestAMirrorDoesNotMissAChangeThatCommitsAfterALaterOne(t *testing.T) {
	t.Parallel()
	s := newService(t)
	m := newMirror(s)
	s.outlet("gazette", fakepress.Item{GUID: "a", Title: "A"})
	courrier := s.outlet("courrier")
	m.untilTitles("A")

	gazette := s.Card("gazette")
	s.Must(s.Store.InTx(t.Context(), func(tx *pg.Tx) error {
		err := store.DeleteOutlet(t.Context(), tx, gazette.ID)
		s.publish("courrier", courrier, fakepress.Item{GUID: "b", Title: "B"})
		m.follow()
		return err
	}))
	m.untilTitles("B")
}

func TestACursorOlderThanTheStreamIsRefused(t *testing.T) {
	t.Parallel()
	s := newService(t)
	m := newMirror(s)
	site := s.outlet("gazette", fakepress.Item{GUID: "a", Title: "A"})
	m.untilTitles("A")
	behind := m.cursor
	s.publish("gazette", site, fakepress.Item{GUID: "b", Title: "B"})
	m.untilTitles("A | B")

	s.Advance(press.ChangeRetention + time.Hour)
	s.Must(store.Tidy(t.Context(), s.Store))
	s.call("GET /v1/changes?cursor="+string(behind), "").want(http.StatusGone)
	s.call("GET /v1/changes?cursor="+string(get[api.Changes](s, "/v1/changes?cursor=now").NextCursor), "").want(http.StatusOK)
}
