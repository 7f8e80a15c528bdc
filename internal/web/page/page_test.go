package page_test

import (
	"bytes"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/kiosque/kiosque/internal/web/page"
	"github.com/kiosque/kiosque/internal/web/page/pagetest"
)

// files returns a small set, with some files replaced or added as name and content in turn.
func files(more ...string) fstest.MapFS {
	set := fstest.MapFS{}
	for pair := range slices.Chunk(append([]string{
		"templates/hello.html", `{{define "title"}}Hello{{end}}{{define "main"}}<p id="hello">{{t "hello" "name" .}}</p>{{end}}`,
		"messages/en.toml", "hello = '<b>Hello</b> {name}!'\nnews = { one = '{count} story', other = '{count} stories' }",
		"messages/fr.toml", "hello = '<b>Bonjour</b> {name} !'\nnews = { one = '{count} sujet', other = '{count} sujets' }",
		"static/own.css", "p { margin: 0 }",
	}, more...), 2) {
		set[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return set
}

func mount(config page.Config) *http.ServeMux {
	set, mux := page.Must(page.New(config)), http.NewServeMux()
	mux.HandleFunc("GET /hello/{name}", func(w http.ResponseWriter, r *http.Request) {
		set.Render(w, r, http.StatusOK, "hello", r.PathValue("name"))
	})
	set.MountAssets(mux)
	set.MountNotFound(mux)
	return mux
}

func send(t *testing.T, handler http.Handler, method, target string, header http.Header) *httptest.ResponseRecorder {
	request, answer := httptest.NewRequestWithContext(t.Context(), method, target, nil), httptest.NewRecorder()
	request.Header = header
	handler.ServeHTTP(answer, request)
	return answer
}

func TestLanguageGoesByAddressThenCookieThenBrowser(t *testing.T) {
	mux := mount(page.Config{Files: files()})
	for _, test := range []struct{ query, cookie, accept, want, remembered string }{
		{want: "fr"},
		{accept: "de, en-GB;q=0.8, fr;q=0.5", want: "en"},
		{accept: ";;;", want: "fr"},
		{cookie: "lang=fr", accept: "en", want: "fr"},
		{query: "?lang=en", cookie: "lang=fr", want: "en", remembered: "lang=en"},
		{query: "?lang=de", cookie: "lang=it", accept: "en", want: "en"},
	} {
		header := send(t, mux, http.MethodGet, "/hello/a"+test.query, http.Header{"Cookie": {test.cookie}, "Accept-Language": {test.accept}}).Header()
		remembered, _, _ := strings.Cut(header.Get("Set-Cookie"), ";")
		if got := header.Get("Content-Language"); got != test.want || remembered != test.remembered {
			t.Errorf("%+v: answered in %s, and set %q", test, got, remembered)
		}
	}
}

func TestValuesStayText(t *testing.T) {
	hello := pagetest.Get(t, mount(page.Config{Files: files()}), "/hello/%3Ci%3E%7Bname%7D").ByID("hello")
	if hello.RawText() != "Bonjour <i>{name}\u00a0!" || len(hello.All("b")) != 1 || len(hello.All("i")) != 0 {
		t.Errorf("got %q with %d elements", hello.RawText(), len(hello.All("*")))
	}
}

func TestLinksKeepTheQueryAndMarkTheSection(t *testing.T) {
	nav := []page.Link{{Path: "/", Label: "nav.api"}, {Path: "/hell", Label: "nav.sources"}, {Path: "/hello", Label: "nav.bot"}}
	var current []string
	for _, link := range pagetest.Get(t, mount(page.Config{Files: files(), Nav: nav}), "/hello/a?q=pont&lang=en").All("a") {
		if link.Attribute("aria-current") != "" {
			current = append(current, link.Attribute("href"))
		}
	}
	if want := []string{"?lang=en&q=pont", "/hello"}; !slices.Equal(current, want) {
		t.Errorf("current links %q, want %q", current, want)
	}
}

func TestEveryAnswerHasAStrictPolicy(t *testing.T) {
	mux := mount(page.Config{Files: files()})
	for _, test := range []struct {
		method, target string
		status         int
	}{
		{http.MethodGet, "/hello/a", http.StatusOK},
		{http.MethodGet, "/nowhere", http.StatusNotFound},
		{http.MethodPost, "/hello/a", http.StatusMethodNotAllowed},
	} {
		answer := send(t, mux, test.method, test.target, http.Header{})
		policy := answer.Header().Get("Content-Security-Policy")
		if answer.Code != test.status || !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%+v: status %d, policy %q", test, answer.Code, policy)
		}
	}
}

func TestAFailedTemplateSendsNoneOfItself(t *testing.T) {
	var log bytes.Buffer
	broken := files("templates/hello.html", `{{define "title"}}{{end}}{{define "main"}}half a page {{t "hello"}}{{end}}`)
	answer := send(t, mount(page.Config{Files: broken, Logger: slog.New(slog.NewTextHandler(&log, nil))}), http.MethodGet, "/hello/secret", http.Header{})
	if body := answer.Body.String(); answer.Code != http.StatusInternalServerError || strings.Contains(body, "half a page") || strings.Contains(body, "no value") {
		t.Errorf("status %d: %s", answer.Code, body)
	}
	if !strings.Contains(log.String(), "has no value for {name}") || strings.Contains(log.String(), "secret") {
		t.Errorf("the log should give the cause and not the path: %s", &log)
	}
}

func TestAnAssetsAddressFollowsItsContent(t *testing.T) {
	stylesheet := func(mux *http.ServeMux) string {
		links := pagetest.Get(t, mux, "/hello/a").All("link")
		return links[len(links)-1].Attribute("href")
	}
	mux, edited := mount(page.Config{Files: files()}), page.Config{Files: files("static/own.css", "p { margin: 1em }")}
	page.Must(page.New(edited)).MountAssets(mux) // a second set, with the same shared files
	for address, want := range map[string]string{stylesheet(mux): "p { margin: 0 }", stylesheet(mount(edited)): "p { margin: 1em }"} {
		answer := send(t, mux, http.MethodGet, address, http.Header{})
		if answer.Body.String() != want || !strings.HasPrefix(answer.Header().Get("Content-Type"), "text/css") {
			t.Errorf("%s: %v %q", address, answer.Header(), answer.Body)
		}
	}
	if stylesheet(mux) == stylesheet(mount(edited)) {
		t.Error("two contents share an address")
	}
}

func TestAudit(t *testing.T) {
	pagetest.CheckMessages(t, page.Config{Files: files()})
	got := page.Must(page.New(page.Config{Nav: []page.Link{{Label: "nav.lost"}}, Files: files(
		"messages/en.toml", "hello = 'Hello {who}'\nnews.other = '{count} stories'",
		"templates/rare.html", `{{define "main"}}{{if .}}{{else}}{{with (t "typo")}}{{end}}{{end}}{{end}}`,
	)})).Audit()
	want := []string{
		`en lacks "nav.lost"`, `en lacks "news.one"`, `en lacks "typo"`, `fr lacks "nav.lost"`, `fr lacks "typo"`,
		`the placeholders of "hello" differ between languages`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestABadFileIsNamed(t *testing.T) {
	for name, content := range map[string]string{"messages/fr.toml": "hello = 3", "templates/hello.html": "{{if}}"} {
		if _, err := page.New(page.Config{Files: files(name, content)}); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
