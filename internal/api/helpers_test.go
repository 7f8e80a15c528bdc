package api_test

import (
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/api"
	"github.com/kiosque/kiosque/internal/crawl/survey"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/rig"
)

const (
	feedPath   = "/rss.xml"
	editorName = "night desk"
)

// service is the API on loopback, over a database and a worker of its own.
type service struct {
	*rig.Rig
	url   string
	token string // sent with each call, unless it is empty
}

func newService(t *testing.T) service {
	t.Helper()
	r := rig.New(t)
	mux := http.NewServeMux()
	logger := slog.New(slog.NewTextHandler(t.Output(), nil))
	api.Mount(mux, api.Config{Store: r.Store, Editors: r.Editors, Surveyor: survey.Surveyor{Gate: r.Gate}, Logger: logger, Version: "1.0.0"})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return service{Rig: r, url: server.URL}
}

// asEditor returns the service as the holder of a new token sees it.
func (s service) asEditor() service {
	s.T.Helper()
	var err error
	s.token, err = s.Editor.CreateToken(s.T.Context(), editorName)
	s.Must(err)
	return s
}

// outlet adds an outlet on a site of its own, and reads its feed.
func (s service) outlet(slug string, items ...fakepress.Item) *fakepress.Site {
	s.T.Helper()
	site := s.Site()
	s.Add(slug, site.URL("/"), site.URL(feedPath))
	s.publish(slug, site, items...)
	return site
}

// publish replaces a feed's items, which need no preview, and reads it.
func (s service) publish(slug string, site *fakepress.Site, items ...fakepress.Item) {
	s.T.Helper()
	for i := range items {
		items[i].Link, items[i].Image = site.URL("/"+items[i].GUID), "http://images.example/"+items[i].GUID
		items[i].Description += " Un résumé."
	}
	site.Handle(feedPath, fakepress.Feed(slug, items...))
	s.Refresh(slug, press.PartFeeds)
}

type answer struct {
	t      testing.TB
	asked  string
	status int
	header http.Header
	body   string
}

// call sends a request such as "GET /v1/media". Headers are given as name, value.
func (s service) call(line, body string, headers ...string) answer {
	s.T.Helper()
	method, path, _ := strings.Cut(line, " ")
	req, err := http.NewRequestWithContext(s.T.Context(), method, s.url+path, strings.NewReader(body))
	s.Must(err)
	if body != "" {
		req.Header.Set("Content-Type", "application/json")
	}
	if s.token != "" {
		req.Header.Set("Authorization", "Bearer "+s.token)
	}
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	resp, err := http.DefaultClient.Do(req)
	s.Must(err)
	defer resp.Body.Close()
	content, err := io.ReadAll(resp.Body)
	s.Must(err)
	return answer{t: s.T, asked: line, status: resp.StatusCode, header: resp.Header, body: string(content)}
}

func (a answer) want(status int) answer {
	a.t.Helper()
	if a.status != status {
		a.t.Fatalf("%s: got %d, want %d\n%s", a.asked, a.status, status, a.body)
	}
	return a
}

func decode[T any](a answer) (value T) {
	a.t.Helper()
	if err := json.Unmarshal([]byte(a.body), &value); err != nil {
		a.t.Fatalf("%s: %v in\n%s", a.asked, err, a.body)
	}
	return value
}

func get[T any](s service, path string) T {
	s.T.Helper()
	return decode[T](s.call("GET "+path, "").want(http.StatusOK))
}

func titles(articles []press.Article) string {
	var all []string
	for _, article := range articles {
		all = append(all, article.Title)
	}
	return strings.Join(all, " | ")
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
