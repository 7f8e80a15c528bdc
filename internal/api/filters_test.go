package api_test

import (
	"compress/gzip"
	"html"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/api"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// threePositions has an outlet in each state of reservation. Two of them report one event.
func threePositions(t *testing.T) service {
	t.Helper()
	s := newService(t).asEditor()
	s.outlet("reserved", fakepress.Item{GUID: "a", Title: flood[0]})
	s.outlet("open", fakepress.Item{GUID: "b", Title: flood[1]})
	s.Run()
	s.outlet("unknown", fakepress.Item{GUID: "c", Title: "Concert annulé"})
	s.Must(pg.Exec(t.Context(), s.Store, `
		DELETE FROM policy_files WHERE kind = 'tdmrep' AND site = (SELECT site FROM outlets WHERE slug = 'unknown')`, nil))
	s.Must(s.Worker.GroupStories(t.Context()))
	s.call("PUT /v1/media/reserved/reservation", `{"reserved": true}`).want(http.StatusOK)
	return s
}

func (s service) outletsListed(query string) string {
	s.T.Helper()
	articles := get[api.List[press.Article]](s, "/v1/articles?"+query).Items
	slugs := pg.Column(articles, func(article press.Article) string { return article.Media })
	slices.Sort(slugs)
	return strings.Join(slugs, " ")
}

func TestArticlesAreFilteredByOutletsOwnerSectionAndReservation(t *testing.T) {
	t.Parallel()
	s := threePositions(t)
	s.call("PUT /v1/media/reserved/facts/shareholders", `{"value": [{"name": "Fonds du Val", "percent": 51}]}`).want(http.StatusOK)
	s.Must(pg.Exec(t.Context(), s.Store, `UPDATE articles SET section = CASE WHEN title LIKE 'Concert%' THEN 'culture' ELSE '' END`, nil))
	for query, want := range map[string]string{
		"media=open&media=unknown":                 "open unknown",
		"media=open,unknown":                       "open unknown",
		"media=&media=open,unknown&media=reserved": "open reserved unknown",
		"owner=fonds+du+val":                       "reserved",
		"owner=fond":                               "",
		"owner=val&media=open":                     "",
		"section=culture":                          "unknown",
		"tdm=none":                                 "open",
		"tdm=none&owner=val":                       "",
	} {
		equal(t, query, s.outletsListed(query), want)
	}
	for path, want := range map[string]bool{
		"/v1/stories?owner=val": true, "/v1/stories?section=culture": false,
		"/v1/coverage?q=resume&owner=val": true, "/v1/coverage?q=resume&tdm=none": false,
	} {
		equal(t, path, strings.Contains(s.call("GET "+path, "").want(http.StatusOK).body, `"media":"reserved"`), want)
	}
	s.call("GET /v1/articles?section=cuisine", "").want(http.StatusUnprocessableEntity)
	s.call("GET /v1/articles?tdm=reserved", "").want(http.StatusUnprocessableEntity)

	count, err := store.CountArticles(t.Context(), s.Store, store.ArticleQuery{Unreserved: true})
	s.Must(err)
	equal(t, "the count", count, store.ArticleCount{Count: 1})
}

func TestEveryAnswerWithAReservedOutletsTextSaysSo(t *testing.T) {
	t.Parallel()
	s := threePositions(t)
	for slug, want := range map[string]press.TDMState{"reserved": press.TDMReserved, "open": press.TDMNone, "unknown": press.TDMUnknown} {
		equal(t, slug, s.Articles(slug)[0].TDM, want)
	}
	m := newMirror(s)
	m.until(func() bool { return len(m.articles) == 3 })
	for path, want := range map[string]string{
		"/v1/articles": "1", "/v1/articles/1": "1", "/v1/articles.atom": "1", "/v1/changes?limit=1000": "1",
		"/v1/stories/1": "1", "/v1/stories/1/articles.atom": "1", "/v1/coverage?q=resume": "1",
		"/v1/media": "1", "/v1/media/reserved": "1", "/v1/media/reserved/history": "1",
		"/v1/lookup?url=" + string(s.Articles("reserved")[0].Link): "1",

		"/v1/articles?tdm=none": "", "/v1/articles/2": "", "/v1/articles.atom?media=open,unknown": "", "/v1/media/open": "",
		"/v1/media/open/history": "", "/v1/stories?tdm=none&min_outlets=1": "", "/v1/stories.atom?tdm=none&min_outlets=1": "",
	} {
		got := s.call("GET "+path, "").want(http.StatusOK)
		equal(t, path, got.header.Get("tdm-reservation"), want)
		equal(t, "exposed", got.header.Get("Access-Control-Expose-Headers"), "ETag, Retry-After, tdm-reservation")
	}

	const feed = "GET /v1/articles.atom"
	tag := s.call(feed, "").header.Get("ETag")
	equal(t, "on a 304", s.call(feed, "", "If-None-Match", tag).want(http.StatusNotModified).header.Get("tdm-reservation"), "1")
	s.call("PUT /v1/media/reserved/reservation", `{"reserved": false}`).want(http.StatusOK)
	equal(t, "once lifted", s.call(feed, "", "If-None-Match", tag).want(http.StatusOK).header.Get("tdm-reservation"), "")
}

func TestAStorysFeedDeclaresTheReservationOfItsTitle(t *testing.T) {
	t.Parallel()
	s := threePositions(t)
	lead := get[struct{ Lead press.Article }](s, "/v1/stories/1").Lead
	s.call("PUT /v1/media/reserved/reservation", `{"reserved": false}`).want(http.StatusOK)
	s.call("PUT /v1/media/"+lead.Media+"/reservation", `{"reserved": true}`).want(http.StatusOK)
	s.Must(pg.Exec(t.Context(), s.Store, `UPDATE articles SET listed_at = listed_at - interval '1 hour' WHERE id = @id`, pg.Args{"id": lead.ID}))

	feed := s.call("GET /v1/stories/1/articles.atom?limit=1", "").want(http.StatusOK)
	head, entry, _ := strings.Cut(html.UnescapeString(feed.body), "<entry>")
	equal(t, "whether the feed bears the reserved title", strings.Contains(head, lead.Title), true)
	equal(t, "whether its entry does", strings.Contains(entry, lead.Title), false)
	equal(t, "the header", feed.header.Get("tdm-reservation"), "1")
}

func TestAMergerDoesNotLiftAReservation(t *testing.T) {
	t.Parallel()
	s := threePositions(t)
	s.call("POST /v1/media/reserved/merge", `{"into": "open"}`).want(http.StatusOK)
	equal(t, "what may be mined", titles(get[api.List[press.Article]](s, "/v1/articles?tdm=none").Items), flood[1])
	equal(t, "the state", s.Article("open", flood[0]).TDM, press.TDMReserved)
}

func TestTheDirectoryIsLightAndCompressed(t *testing.T) {
	t.Parallel()
	s := threePositions(t)
	first := get[api.List[press.CardSummary]](s, "/v1/media?view=summary&limit=2")
	equal(t, "the second outlet's state", first.Items[1].TDM.State, "reserved")
	equal(t, "its status", first.Items[1].Status, press.StatusActive)
	equal(t, "its articles", first.Items[1].ArticleCount, 1)
	rest := s.call("GET /v1/media?view=summary&cursor="+string(first.NextCursor), "").want(http.StatusOK)
	equal(t, "the next page", decode[api.List[press.CardSummary]](rest).Items[0].Slug, "unknown")
	equal(t, "has feeds", strings.Contains(rest.body, "feeds"), false)

	plain := s.call("GET /v1/media", "", "Accept-Encoding", "identity").want(http.StatusOK)
	packed := s.call("GET /v1/media", "", "Accept-Encoding", "gzip").want(http.StatusOK)
	reader, err := gzip.NewReader(strings.NewReader(packed.body))
	s.Must(err)
	unpacked, err := io.ReadAll(reader)
	s.Must(err)
	equal(t, "the body", string(unpacked), plain.body)
	again := s.call("GET /v1/media", "", "Accept-Encoding", "gzip", "If-None-Match", packed.header.Get("ETag")).want(http.StatusNotModified)
	equal(t, "Vary", again.header.Get("Vary"), "Accept-Encoding")
}
