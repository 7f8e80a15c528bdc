package api_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/api"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
)

func march(day int) time.Time { return time.Date(2024, time.March, day, 12, 0, 0, 0, time.UTC) }

func TestArticlesAreSearchedInFrenchAndFiltered(t *testing.T) {
	t.Parallel()
	const ban, strike, heart = "Le préfet veut empêcher la fête", "Grève des cheminots", "Au cœur de l'État"
	s := newService(t)
	s.outlet("gazette",
		fakepress.Item{GUID: "a", Title: ban, Published: march(3)},
		fakepress.Item{GUID: "b", Title: strike, Description: "Le préfet réquisitionne.", Published: march(2)})
	s.outlet("courrier", fakepress.Item{GUID: "c", Title: heart, Published: march(1)})

	for query, want := range map[string][]string{
		"":                                  {ban, strike, heart},
		"q=empecher":                        {ban},
		"q=EMPÊCHÉ":                         {ban},
		"q=greves":                          {strike},
		"q=coeur+etat":                      {heart},
		"q=prefet":                          {ban, strike},
		"q=prefet+-greve":                   {ban},
		"q=fete+or+coeur":                   {ban, heart},
		`q="préfet veut"`:                   {ban},
		"q=');+DROP+TABLE+articles--":       {},
		"media=courrier":                    {heart},
		"media=courrier,gazette&q=cheminot": {strike},
		"since=2024-03-02":                  {ban, strike},
		"until=2024-03-02":                  {strike, heart},
		"since=2024-03-02T13:00:01+01:00":   {ban},
	} {
		values, err := url.ParseQuery(strings.ReplaceAll(query, ";", "%3B"))
		s.Must(err)
		equal(t, query, titles(get[api.List[press.Article]](s, "/v1/articles?"+values.Encode()).Items), strings.Join(want, " | "))
	}
}

func TestACursorSkipsAndRepeatsNothingWhileArticlesArrive(t *testing.T) {
	t.Parallel()
	s := newService(t)
	var items []fakepress.Item
	for i := range 7 { // all at one instant, so that only the id orders them
		items = append(items, fakepress.Item{GUID: fmt.Sprint("old-", i), Title: fmt.Sprint("old-", i), Published: march(1)})
	}
	site := s.outlet("gazette", items...)
	want := titles(get[api.List[press.Article]](s, "/v1/articles").Items)

	var seen []press.Article
	for cursor := press.Text(""); len(seen) == 0 || cursor != ""; {
		page := get[api.List[press.Article]](s, "/v1/articles?limit=3&cursor="+string(cursor))
		seen, cursor = append(seen, page.Items...), page.NextCursor
		s.publish("gazette", site, fakepress.Item{GUID: fmt.Sprint("new-", len(seen)), Title: "new", Published: march(2)})
	}
	equal(t, "the pages put together", titles(seen), want)
	equal(t, "their length", len(seen), len(items))
}

func TestAReadCanBeRevalidatedAndMadeFromAnySite(t *testing.T) {
	t.Parallel()
	s := newService(t)
	site := s.outlet("gazette", fakepress.Item{GUID: "a", Title: "Une"})
	first := s.call("GET /v1/articles", "").want(http.StatusOK)
	equal(t, "Cache-Control", first.header.Get("Cache-Control"), "public, max-age=60")
	equal(t, "the allowed origins", first.header.Get("Access-Control-Allow-Origin"), "*")
	s.call("GET /v1/articles", "", "If-None-Match", first.header.Get("ETag")).want(http.StatusNotModified)

	s.publish("gazette", site, fakepress.Item{GUID: "a", Title: "Une, corrigée"})
	s.call("GET /v1/articles", "", "If-None-Match", first.header.Get("ETag")).want(http.StatusOK)

	preflight := s.call("OPTIONS /v1/media", "").want(http.StatusNoContent)
	equal(t, "the methods open to other sites", preflight.header.Get("Access-Control-Allow-Methods"), "GET, HEAD")
	equal(t, "caching of an editor's read", s.asEditor().call("GET /v1/edits", "").header.Get("Cache-Control"), "no-store")
}

func TestABadReadGetsAProblemThatNamesTheCause(t *testing.T) {
	t.Parallel()
	s := newService(t)
	for _, c := range []struct {
		line   string
		status int
		cause  string
	}{
		{"GET /v1/media/nobody", http.StatusNotFound, "nobody"},
		{"GET /v1/articles?media=nobody", http.StatusNotFound, "nobody"},
		{"GET /v1/articles/12", http.StatusNotFound, "12"},
		{"GET /v1/articles?limit=5000", http.StatusUnprocessableEntity, "limit"},
		{"GET /v1/articles?since=hier", http.StatusUnprocessableEntity, "since"},
		{"GET /v1/articles?cursor=abc", http.StatusBadRequest, "cursor"},
		{"GET /v1/changes?cursor=abc", http.StatusBadRequest, "cursor"},
		{"GET /v1/articles?q=%00", http.StatusBadRequest, "NUL"},
		{"GET /v1/articles?q=%E9", http.StatusBadRequest, "UTF-8"},
		{"GET /v1/nothing", http.StatusNotFound, "openapi.json"},
		{"PUT /v1/articles", http.StatusMethodNotAllowed, "GET"},
	} {
		got := s.call(c.line, "")
		if got.status != c.status || !strings.Contains(got.body, c.cause) || got.header.Get("Content-Type") != "application/problem+json" {
			t.Errorf("%s: got %d %s %s, want a %d problem about %s", c.line, got.status, got.header.Get("Content-Type"), got.body, c.status, c.cause)
		}
	}
}
