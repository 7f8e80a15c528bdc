package api_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/api"
	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/profile"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

func TestATokenIsStoredHashed(t *testing.T) {
	t.Parallel()
	s := newService(t).asEditor()
	var stored string
	s.Must(s.DB.Bun().QueryRowContext(t.Context(), `SELECT (SELECT string_agg(t::text, '') FROM tokens t) || (SELECT string_agg(e::text, '') FROM edits e)`).Scan(&stored))
	if secret := strings.TrimPrefix(s.token, "kq_"); strings.Contains(stored, secret) || strings.Contains(stored, fmt.Sprintf("%x", secret)) {
		t.Errorf("the token is in the database: %s", stored)
	}
	s.call("GET /v1/edits", "").want(http.StatusOK)
}

func TestAnOutletIsAddedEditedMergedAndRemovedOnTheRecord(t *testing.T) {
	t.Parallel()
	s := newService(t).asEditor()
	s.outlet("doublon", fakepress.Item{GUID: "a", Title: "Une"})
	site := s.Site()
	draft := fmt.Sprintf(`{"url": %q, "feeds": [%q], "name": "La Gazette", "slug": "gazette"}`, site.URL("/"), site.URL(feedPath))
	equal(t, "Location", s.call("POST /v1/media", draft).want(http.StatusCreated).header.Get("Location"), "/v1/media/gazette")
	s.call("POST /v1/media", draft).want(http.StatusOK)

	card := decode[press.Card](s.call("POST /v1/media/gazette/feeds", fmt.Sprintf(`{"url": %q}`, site.URL("/sport.xml"))).want(http.StatusCreated))
	feed := fmt.Sprint("/v1/media/gazette/feeds/", card.Feeds[1].ID)
	s.call("PATCH "+feed, `{"paused": true}`).want(http.StatusOK)
	s.call("DELETE "+feed, "").want(http.StatusNoContent)

	card = decode[press.Card](s.call("PATCH /v1/media/gazette", `{"name": "La Gazette du Val", "paused": true}`).want(http.StatusOK))
	equal(t, "the edited card", card.Name+" "+string(card.Status), "La Gazette du Val paused")
	s.call("POST /v1/media/gazette/refresh", "").want(http.StatusConflict)

	card = decode[press.Card](s.call("POST /v1/media/doublon/merge", `{"into": "gazette"}`).want(http.StatusOK))
	equal(t, "feeds after the merge", len(card.Feeds), 2)
	equal(t, "articles after the merge", titles(get[api.List[press.Article]](s, "/v1/articles?media=gazette").Items), "Une")

	s.call("DELETE /v1/media/gazette?reason=closed", "").want(http.StatusNoContent)
	equal(t, "outlets left", len(get[api.List[press.Card]](s, "/v1/media").Items), 0)
	equal(t, "requests to the site", len(site.Requests()), 0)

	var actions []string
	for _, edit := range get[api.List[press.Edit]](s, "/v1/edits?subject=gazette").Items {
		equal(t, "the author of "+edit.Action, edit.Author, editorName)
		actions = append(actions, edit.Action)
	}
	for _, action := range []string{"add", "pause feed", "remove feed", "edit", "pause", "merge", "remove"} {
		if !slices.Contains(actions, action) {
			t.Errorf("%q is not on the record: %q", action, actions)
		}
	}
}

func TestAnAddressIsReadBeforeItsOutletIsAdded(t *testing.T) {
	t.Parallel()
	s := newService(t).asEditor()
	add := func(address string) answer { return s.call("POST /v1/media", fmt.Sprintf(`{"url": %q}`, address)) }
	site := s.Site()
	site.Handle("/", fakepress.HTML(`<meta property="og:site_name" content="La Gazette"><link rel="alternate" type="application/rss+xml" href="/rss.xml">`))
	site.Handle("/les-flux-migratoires_456.html", fakepress.HTML(`<title>Les flux migratoires</title>`))
	site.Handle("/export/une.php", fakepress.Feed("La Gazette - À la une"))

	if refused := add(site.URL("/absent")).want(http.StatusUnprocessableEntity); !strings.Contains(refused.body, "404") {
		t.Errorf("the cause is not named: %s", refused.body)
	}
	equal(t, "outlets after a refusal", len(get[api.List[press.Card]](s, "/v1/media").Items), 0)

	card := decode[press.Card](add(site.URL("/les-flux-migratoires_456.html")).want(http.StatusCreated))
	equal(t, "the outlet", card.Name+" "+string(card.SiteURL)+" "+card.Feeds[0].URL, "La Gazette "+site.URL("/")+" "+site.URL(feedPath))
	equal(t, "the outlet of its home", decode[press.Card](add(site.URL("/")).want(http.StatusOK)).Slug, card.Slug)
	equal(t, "feeds with one more", len(decode[press.Card](add(site.URL("/export/une.php")).want(http.StatusOK)).Feeds), 2)
	equal(t, "requests for the home page", site.Count("/"), 1)
}

func TestAFactIsCorrectedSuppressedAndHandedBack(t *testing.T) {
	t.Parallel()
	s := newService(t).asEditor()
	s.outlet("gazette")
	const fact, history = "/v1/media/gazette/facts/shareholders", "/v1/media/gazette/history?key=shareholders"

	s.call("PUT "+fact, `{"value": ["Société des lecteurs"]}`).want(http.StatusOK)
	s.call("PUT "+fact, `{"value": [{"name": "Fonds du Val", "percent": 51}], "source_url": "https://example.org/acte"}`).want(http.StatusOK)
	shown := get[press.Card](s, "/v1/media/gazette").Facts[press.FactShareholders]
	equal(t, "the fact", fmt.Sprint(shown.Value, " ", shown.Origin, " ", shown.SourceURL), "Fonds du Val (51 %) editor https://example.org/acte")
	equal(t, "its history", len(get[api.List[press.Observation]](s, history).Items), 2)

	s.call("PUT "+fact, `{"value": null}`).want(http.StatusOK)
	equal(t, "facts once it is suppressed", len(get[press.Card](s, "/v1/media/gazette").Facts), 0)
	equal(t, "its public history", len(get[api.List[press.Observation]](s, history).Items), 0)

	s.call("DELETE "+fact, "").want(http.StatusNoContent)
	s.call("DELETE "+fact, "").want(http.StatusNotFound)

	s.call("PUT "+fact, `{"value": [{"name": "Fonds du Val"}]}`).want(http.StatusOK)
	s.call("PUT /v1/media/gazette/facts/offers", `{"value": [{"name": "Au numéro", "price": 2, "currency": "EUR"}]}`).want(http.StatusOK)
}

func TestAnImpossibleValueIsRefused(t *testing.T) {
	t.Parallel()
	s := newService(t).asEditor()
	s.outlet("gazette")
	enter := func(key, value string) answer {
		return s.call("PUT /v1/media/gazette/facts/"+key, `{"value": `+value+`}`)
	}
	for _, c := range []struct{ key, value, cause string }{
		{"shareholders", `[{"name": "A", "percent": 80}, {"name": "B", "percent": 70}]`, "150 %"},
		{"issn", `"1234-5678"`, "checksum"},
		{"issn", `"1234"`, "eight"},
		{"cppap", `"abc"`, "five digits"},
		{"cppap", `"1327 Y 95488"`, "month"},
		{"funding", `["zzz"]`, "zzz"},
		{"funding", `"advertising"`, "list"},
		{"funding", `["ad_free", "advertising"]`, "both advertising and ad_free"},
	} {
		if got := enter(c.key, c.value).want(http.StatusUnprocessableEntity); !strings.Contains(got.body, c.cause) {
			t.Errorf("%s %s: got %s, want a problem about %s", c.key, c.value, got.body, c.cause)
		}
	}
	for _, c := range []struct{ key, value, want string }{
		{"shareholders", `[{"name": "A", "percent": 66.7}, {"name": "B", "percent": 33.4}]`, "A (66.7 %); B (33.4 %)"},
		{"issn", `"2434 561x"`, "2434-561X"},
		{"cppap", `"0927y95488"`, "0927 Y 95488"},
		{"funding", `["subscription", "free_access"]`, "subscription; free_access"},
	} {
		equal(t, c.key, decode[press.Card](enter(c.key, c.value).want(http.StatusOK)).Facts[press.FactKey(c.key)].Value.String(), c.want)
	}

	const link = `{"owner": %q, "owned": "A", "percent": %d, "source_url": "https://example.org/acte"}`
	s.call("POST /v1/media/gazette/owners", fmt.Sprintf(link, "C", 70)).want(http.StatusOK)
	s.call("POST /v1/media/gazette/owners", fmt.Sprintf(link, "C", 80)).want(http.StatusOK)
	s.call("POST /v1/media/gazette/owners", fmt.Sprintf(link, "D", 70)).want(http.StatusUnprocessableEntity)
}

func TestATitleIsListedAndChosen(t *testing.T) {
	t.Parallel()
	s := newService(t).asEditor()
	s.Add("gazette", "http://www.gazette.sn/")
	if body := s.call("GET /v1/media/gazette/titles", "").want(http.StatusOK).body; !strings.Contains(body, "[]") {
		t.Errorf("with no data, the titles are %s", body)
	}
	stake := press.Stake{Owner: "Groupe Sablier", Owned: "Gazette", Relation: press.RelationControls}
	s.Must(registerdb.ReplaceOwnershipData(t.Context(), s.Store, registers.OwnershipData{Media: []string{"Gazette"}, Stakes: []press.Stake{stake}}))
	s.Must(profile.Update(t.Context(), s.Store))
	equal(t, "the title", get[api.List[press.TitleMatch]](s, "/v1/media/gazette/titles").Items[0],
		press.TitleMatch{Media: "gazette", Title: "Gazette", State: press.AttributionCandidate})
	s.call("PUT /v1/media/gazette/title", `{"title": "Clairon"}`).want(http.StatusUnprocessableEntity)
	equal(t, "links", len(decode[press.Card](s.call("PUT /v1/media/gazette/title", `{"title": "Gazette"}`).want(http.StatusOK)).Ownership), 1)
}

func TestARowOfTheCPPAPIsFoundAndChosen(t *testing.T) {
	t.Parallel()
	s := newService(t).asEditor()
	s.Add("gazette", "http://www.gazette.test/")
	s.call("POST /v1/catalog", "").want(http.StatusConflict)
	s.Must(registerdb.ReplaceRegistrations(t.Context(), s.Store, []press.Registration{
		{ID: "90001-clairon", Title: "CLAIRON", Print: true, Registered: true},
		{ID: "90002-dune-test", Title: "dune.test", Address: "dune.test", SiteURL: "http://dune.test/", Registered: true},
	}))
	id := get[api.List[press.Registration]](s, "/v1/registrations?q=clairon").Items[0].ID
	card := decode[press.Card](s.call("PUT /v1/media/gazette/registration", `{"id": "`+id+`"}`).want(http.StatusOK))
	equal(t, "the entry", card.Registration.Title, "CLAIRON")
	equal(t, "its state", get[api.List[press.RegistrationMatch]](s, "/v1/media/gazette/registrations").Items[0].State, press.AttributionConfirmed)
	s.call("POST /v1/catalog?all=true", "").want(http.StatusOK)
	equal(t, "the service's outlet", get[api.List[press.CatalogService]](s, "/v1/catalog?all=true").Items[0].Media, "dune")
}

func TestABadWriteNamesItsCauseAndChangesNothing(t *testing.T) {
	t.Parallel()
	s := newService(t).asEditor()
	s.outlet("gazette")
	state := func() string { return s.call("GET /v1/media", "").body + s.call("GET /v1/edits", "").body }
	before := state()
	for _, c := range []struct{ line, body, cause string }{
		{"POST /v1/media", `{"url": "ftp://example.org/"}`, "ftp"},
		{"POST /v1/media", `{"url": `, "JSON"},
		{"POST /v1/media", `{"address": "https://example.org/"}`, "address"},
		{"PATCH /v1/media/gazette", `{"name": "Autre", "siren": "123456789"}`, "123456789"},
		{"PATCH /v1/media/gazette", `{"name": "Autre", "pages": {"legal": "javascript:alert(1)"}}`, "javascript"},
		{"PUT /v1/media/gazette/facts/mood", `{"value": "good"}`, "mood"},
		{"PUT /v1/media/gazette/facts/share_capital_eur", `{"value": "beaucoup"}`, "number"},
		{"PUT /v1/media/gazette/facts/shareholders", `{"value": [{"name": "A", "percent": 120}]}`, "120"},
		{"POST /v1/media/gazette/merge", `{"into": "gazette"}`, "gazette"},
		{"POST /v1/media/gazette/refresh", `{"only": "everything"}`, "feeds"},
		{"PUT /v1/domains/example.org/limitation", `{"spacing": 30}`, "spacing"},
		{"DELETE /v1/media/gazette/feeds/999", "", "999"},
	} {
		if got := s.call(c.line, c.body); got.status/100 != 4 || !strings.Contains(got.body, c.cause) {
			t.Errorf("%s %s: got %d %s, want a problem about %s", c.line, c.body, got.status, got.body, c.cause)
		}
	}
	equal(t, "the cards and the record", state(), before)
}

func TestRepeatedRefreshesMergeAndTheirLocationTellsTheOutcome(t *testing.T) {
	t.Parallel()
	s := newService(t).asEditor()
	site := s.outlet("gazette")
	refresh := func() string {
		return s.call("POST /v1/media/gazette/refresh", `{"only": "feeds"}`).want(http.StatusAccepted).header.Get("Location")
	}
	outcome := func(location string) string {
		s.Must(s.Worker.Drain(t.Context(), crawl.Selection{Urgent: true}))
		done := get[press.Refresh](s, location)
		return fmt.Sprint(done.State, ", ", done.Steps[0].Summary)
	}

	site.Handle(feedPath, fakepress.Status(http.StatusForbidden))
	location := refresh()
	equal(t, "a second click's Location", refresh(), location)
	equal(t, "before a worker takes it", get[press.Refresh](s, location).State, press.RefreshQueued)
	equal(t, "the outcome", outcome(location), "done, refused: rule X1")
	equal(t, "the next one's", outcome(refresh()), "done, not sent: rule X1")
	equal(t, "polls in all", site.Count(feedPath), 2)
}
