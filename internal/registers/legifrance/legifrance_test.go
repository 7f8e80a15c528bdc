package legifrance_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/legifrance"
	"github.com/kiosque/kiosque/internal/testkit/realfiles"
)

const (
	secret      = "s3cret+key"
	tokenPath   = "/api/oauth/token"
	searchPath  = "/lf/search"
	consultPath = "/lf/consult/juri"
	nothing     = `{"results": [], "totalResultNumber": 0}`
	decisionID  = "JURITEXT000000000001"
	bareHit     = `{"results": [{"titles": [{"id": "` + decisionID + `", "title": "Cour d'appel"}]}], "totalResultNumber": 1}`
)

// piste stands for the gateway and the API, and accepts only the last token that it gave.
type piste struct {
	*fakepress.Site
	t       *testing.T
	session *legifrance.Session
	now     time.Time
	tokens  atomic.Int32
}

func newPiste(t *testing.T) *piste {
	p := &piste{Site: fakepress.NewSite(), t: t, now: time.Now()}
	server := httptest.NewServer(p)
	t.Cleanup(server.Close)
	p.session = legifrance.New(server.Client(), legifrance.Config{
		BaseURL: server.URL + "/lf/", TokenURL: legifrance.TokenURL(server.URL + "/lf/"),
		ClientID: "an-application", ClientSecret: secret + "\n", Now: func() time.Time { return p.now },
	})
	p.Handle(tokenPath, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		want := url.Values{"grant_type": {"client_credentials"}, "scope": {"openid"}, "client_id": {"an-application"}, "client_secret": {secret}}
		if err := r.ParseForm(); err != nil || !cmp.Equal(r.PostForm, want) || r.URL.RawQuery != "" {
			t.Errorf("asked for a token at %s with %v", r.URL, r.PostForm)
		}
		fmt.Fprintf(w, `{"access_token": "token-%d", "token_type": "Bearer", "expires_in": 3600}`, p.tokens.Add(1))
	}))
	p.answerSearches(func(string, string, int) string { return nothing })
	return p
}

func (p *piste) answerSearches(answer func(collection, phrase string, page int) string) {
	p.Handle(searchPath, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != fmt.Sprint("Bearer token-", p.tokens.Load()) {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		var request struct {
			Fond      string
			Recherche struct {
				PageNumber int
				Sort       string
				Champs     []struct {
					Criteres []struct{ TypeRecherche, Valeur string }
				}
			}
		}
		err := json.NewDecoder(r.Body).Decode(&request)
		criterion := request.Recherche.Champs[0].Criteres[0]
		if err != nil || criterion.TypeRecherche != "EXACTE" || request.Recherche.Sort != "DATE_DESC" {
			p.t.Errorf("searched with %+v, %v", request, err)
		}
		fmt.Fprint(w, answer(request.Fond, criterion.Valeur, request.Recherche.PageNumber))
	}))
}

func (p *piste) answerJudicial(body string) {
	p.answerSearches(func(collection, _ string, _ int) string {
		return map[string]string{"JURI": body, "CETAT": nothing}[collection]
	})
}

func (p *piste) search(names ...string) ([]registers.SourceDecision, error) {
	return p.session.Search(p.t.Context(), names, func(reference string) bool { return reference == "JURITEXT000000000002" })
}

func day(year int, month time.Month, day int) press.Time {
	return press.Time{Time: time.Date(year, month, day, 0, 0, 0, 0, time.UTC)}
}

func TestSearch(t *testing.T) {
	p := newPiste(t)
	p.answerSearches(func(collection, phrase string, _ int) string {
		switch {
		case collection == "CETAT":
			return `{"totalResultNumber": 1, "results": [{"titles": [{"id": "CETATEXT000000000001_21-03-2024", "title": "Conseil d'État, 21/03/2024"}],
				"text": "la société <mark>Sablier</mark>", "solution": "Rejet", "date": null}]}`
		case phrase == "Sablier":
			return strings.Replace(bareHit, decisionID, "JURITEXT000000000002", 1)
		default:
			return nothing
		}
	})
	got, err := p.search("Sablier", " sablier", "", strings.Repeat("long", 200), `L'"Écluse"`)
	want := []registers.SourceDecision{
		{Reference: "JURITEXT000000000002", Title: "Cour d'appel", URL: "https://www.legifrance.gouv.fr/juri/id/JURITEXT000000000002", Mentions: []string{"Sablier"}},
		{
			Reference: "CETATEXT000000000001", Date: day(2024, 3, 21), Outcome: "Rejet", Title: "Conseil d'État, 21/03/2024",
			URL: "https://www.legifrance.gouv.fr/ceta/id/CETATEXT000000000001", Excerpt: "la société Sablier", Mentions: []string{"Sablier", `L'"Écluse"`},
		},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
	if p.Count(tokenPath) != 1 || p.Count(searchPath) != 4 || p.Count(consultPath) != 0 {
		t.Errorf("asked for %v", p.Paths())
	}
}

func TestPaging(t *testing.T) {
	for total, want := range map[int]int{0: 0, 100: 100, 130: 130, 5000: 300} {
		p := newPiste(t)
		p.answerSearches(func(collection, _ string, page int) string {
			var hits []string
			for i := (page - 1) * 100; i < min(page*100, total); i++ {
				hits = append(hits, fmt.Sprintf(`{"titles": [{"id": "%sTEXT%012d", "title": "Cour, 1er mai 2020"}], "solution": "Rejet"}`, collection, i))
			}
			return fmt.Sprintf(`{"totalResultNumber": %d, "results": [%s]}`, total, strings.Join(hits, ","))
		})
		if got, err := p.search("Sablier"); err != nil || len(got) != 2*want || p.Count(searchPath) != 2*max(1, (want+99)/100) {
			t.Errorf("%d in each collection: got %d in %d requests, %v", total, len(got), p.Count(searchPath), err)
		}
	}
}

func TestConsultGivesWhatAHitLacks(t *testing.T) {
	for written, want := range map[string]press.Time{
		"670204800000": day(1991, 3, 29), `"1991-03-29T00:00:00.000+0000"`: day(1991, 3, 29), "32472144000000": {}, "null": {},
	} {
		p := newPiste(t)
		p.answerJudicial(bareHit)
		p.Handle(consultPath, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			var request map[string]string
			_ = json.NewDecoder(r.Body).Decode(&request) // a bad one is answered with no id
			fmt.Fprintf(w, `{"text": {"id": %q, "dateTexte": %s, "solution": "Cassation"}}`, request["textId"], written)
		}))
		if got, err := p.search("Sablier"); err != nil || !got[0].Date.Equal(want.Time) || got[0].Outcome != "Cassation" {
			t.Errorf("%s: got %+v, %v", written, got, err)
		}
	}
}

func TestATokenIsReplacedWhenItEnds(t *testing.T) {
	p := newPiste(t)
	for _, step := range []struct {
		name             string
		before           func()
		tokens, searches int
	}{
		{"at first", func() {}, 1, 2},
		{"still valid", func() { p.now = p.now.Add(58 * time.Minute) }, 1, 4},
		{"about to end", func() { p.now = p.now.Add(90 * time.Second) }, 2, 6},
		{"revoked", func() { p.tokens.Add(1) }, 3, 9},
	} {
		step.before()
		if _, err := p.search("Sablier"); err != nil || p.Count(tokenPath) != step.tokens || p.Count(searchPath) != step.searches {
			t.Fatalf("%s: got %v after %v", step.name, err, p.Paths())
		}
	}
}

func TestFailuresNeverQuoteACredential(t *testing.T) {
	echo := func(code int) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { http.Error(w, secret+" token-1", code) }
	}
	cutOff := fakepress.WithHeader(fakepress.JSON(nothing), "Content-Length", "99999")
	for _, test := range []struct {
		path    string
		answer  http.Handler
		want    error
		message string
	}{
		{tokenPath, echo(400), registers.ErrCredentials, "client id"},
		{tokenPath, echo(401), registers.ErrCredentials, "client id"},
		{tokenPath, echo(503), nil, "HTTP 503"},
		{tokenPath, echo(200), registers.ErrFormat, "no token"},
		{tokenPath, fakepress.Redirect(302, "/%zz/"+url.QueryEscape(secret)), nil, "[secret]"},
		{searchPath, fakepress.Redirect(302, "/%zz/token-1"), nil, "[secret]"},
		{searchPath, echo(401), registers.ErrCredentials, "new token"},
		{searchPath, echo(429), nil, "HTTP 429"},
		{searchPath, echo(500), nil, "HTTP 500"},
		{searchPath, cutOff, io.ErrUnexpectedEOF, "cut off"},
		{searchPath, fakepress.HTML("<p>Maintenance"), registers.ErrFormat, "Sablier"},
		{searchPath, fakepress.JSON(`{"hits": []}`), registers.ErrFormat, "no total"},
		{searchPath, fakepress.JSON(`{"hits": [{}], "totalResultNumber": 1}`), registers.ErrFormat, "none of the results"},
		{searchPath, fakepress.JSON(`{"results": [{"id": "1"}], "totalResultNumber": 1}`), registers.ErrFormat, "no id"},
		{consultPath, echo(500), nil, "HTTP 500"},
		{consultPath, fakepress.JSON(`{"text": {"id": "JURITEXT000000000009"}}`), registers.ErrFormat, decisionID},
	} {
		p := newPiste(t)
		p.answerJudicial(bareHit)
		p.Handle(test.path, test.answer)
		_, err := p.search("Sablier")
		message := fmt.Sprint(err)
		if (test.want != nil && !errors.Is(err, test.want)) || !strings.Contains(message, test.message) ||
			strings.Contains(message, "s3cret") || strings.Contains(message, "token-") || p.Count(test.path) > 2 {
			t.Errorf("%s: got %v after %v, want %v and %q", test.path, err, p.Paths(), test.want, test.message)
		}
	}
}

func TestTokenURL(t *testing.T) {
	for base, want := range map[string]string{
		legifrance.DefaultURL: "https://oauth.piste.gouv.fr",
		"https://sandbox-api.piste.gouv.fr/dila/legifrance/lf-engine-app": "https://sandbox-oauth.piste.gouv.fr",
		"http://127.0.0.1:8000/lf":                                        "http://127.0.0.1:8000",
	} {
		if got := legifrance.TokenURL(base); got != want+tokenPath {
			t.Errorf("%s: got %s", base, got)
		}
	}
}

func sample(t *testing.T, name string) string {
	t.Helper()
	root := realfiles.Root(t)
	content, err := os.ReadFile(filepath.Join(root, "official", "legifrance", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestRealAnswers(t *testing.T) {
	p := newPiste(t)
	p.answerJudicial(sample(t, "search-juri.response.json"))
	got, err := p.search("bail commercial")
	if err != nil || len(got) != 1 || got[0].Reference != "JURITEXT000041975710" || got[0].Date != day(2020, 5, 28) ||
		got[0].Outcome != "Cassation partielle" || !strings.Contains(got[0].Excerpt, "de bail commercial") {
		t.Errorf("search: got %+v, %v", got, err)
	}

	p.answerJudicial(strings.Replace(bareHit, decisionID, "JURITEXT000007026394", 1))
	p.Handle(consultPath, fakepress.JSON(sample(t, "consult-juri-JURITEXT000007026394.json")))
	if got, err := p.search("association"); err != nil || got[0].Date != day(1991, 3, 29) || got[0].Outcome != "Rejet" {
		t.Errorf("consult: got %+v, %v", got, err)
	}

	unknown := sample(t, "consult-juri-unknown-id-400.json")
	p.Handle(consultPath, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { http.Error(w, unknown, http.StatusBadRequest) }))
	if got, err := p.search("association"); err != nil || len(got) != 1 {
		t.Errorf("unknown id: got %+v, %v", got, err)
	}
}
