package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/api"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/realfiles"
)

func TestTheRealSamplesFillCardsAndASecondSyncChangesNothing(t *testing.T) {
	t.Parallel()
	corpus := realfiles.Root(t)
	s := newShell(t)
	host := s.proxy.Site("samples.test")
	files, err := filepath.Glob(filepath.Join(corpus, "official/*/*.*"))
	for _, file := range files {
		content, readErr := os.ReadFile(file)
		if err != nil || readErr != nil {
			t.Fatal(err, readErr)
		}
		host.Handle("/"+filepath.Base(file), fakepress.Content("application/octet-stream", string(content)))
	}
	s = s.with("KIOSQUE_CPPAP_URL="+host.URL("/publications-extract-2026-08.csv"), "KIOSQUE_OWNERSHIP_URL="+host.URL("/"),
		"KIOSQUE_CDJM_URL="+host.URL("/cdjm-data-2022-12-reduced.json"))

	s.run("add", "https://www.bfmtv.com/", "--feed", "https://www.bfmtv.com/rss", "--name", "BFMTV", "--alias", "BFM TV", "--alias", "BFM")
	wantText(t, s.run("sync", "cppap", "ownership", "cdjm", "legifrance"), "ok", "not_configured")
	s.run("add", "https://www.lefigaro.fr/", "--feed", "https://www.lefigaro.fr/rss", "--name", "Le Figaro")

	figaro := runJSON[press.Card](s, "show", "le-figaro")
	if figaro.Facts[press.FactSIREN].Value.Text != "542077755" ||
		!slices.ContainsFunc(figaro.FinalOwners, func(o press.FinalOwner) bool { return strings.Contains(o.Name, "Dassault") }) {
		t.Errorf("Le Figaro has the SIREN %v and the owners %+v", figaro.Facts[press.FactSIREN].Value, figaro.FinalOwners)
	}
	if bfm := runJSON[press.Card](s, "show", "bfmtv"); len(bfm.Decisions) == 0 {
		t.Error("BFMTV has no opinion")
	}
	wantText(t, s.run("show", "le-figaro"), "Ownership", "Dassault")
	wantText(t, s.run("owners"), "famille-dassault")
	wantText(t, s.run("owners", "famille-dassault"), "Controls", "Le Figaro (100 %)")

	undated := func() string {
		return regexp.MustCompile(`"checked_at": "[^"]+"`).ReplaceAllString(s.run("list", "--json"), "")
	}
	before := undated()
	if s.run("sync", "cppap", "ownership", "cdjm"); undated() != before {
		t.Errorf("a second sync changed the cards from:\n%s", before)
	}
	owned := decode[api.List[press.Card]](t, get(t, s.start("serve").url()+"/v1/media?owner=dassault"))
	if len(owned.Items) != 1 || owned.Items[0].Slug != "le-figaro" {
		t.Errorf("Dassault's outlets = %+v", owned.Items)
	}
}

func TestMentionsWaitForAnEditorAndAFailureShowsWithoutItsCredentials(t *testing.T) {
	t.Parallel()
	const secret = "a-piste-secret"
	s := newShell(t)
	piste, regulator := s.proxy.Site("piste.test"), s.proxy.Site("regulator.test")
	piste.Handle("/api/oauth/token", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.PostFormValue("client_secret") == secret {
			fmt.Fprint(w, `{"access_token": "a-token", "expires_in": 3600}`)
		}
	}))
	piste.Handle("/search", fakepress.JSON(`{"totalResultNumber": 1, "results": [
		{"titles": [{"id": "JURITEXT000000000001", "title": "Cour d'appel, 3 mai 2024"}], "solution": "Rejet"}]}`))
	// Synthetic: no real page of the listing was available.
	regulator.Handle("/se-documenter/espace-juridique/decisions", fakepress.HTML(`<div class="views-row">
		<div class="card-infos"><ul class="tag-list"><li>04 mai 2026</ul></div>
		<h2 class="card-title"><a href="decisions/midi">Émission de midi : Canal Un mise en garde</a></h2>
		<div class="card-footer"><ul class="tag-list"><li>Mise en garde</ul></div></div>`))
	regulator.Handle("/se-documenter/espace-juridique/decisions/midi", fakepress.HTML(`<main><p>L’Arcom a décidé de mettre en garde l’éditeur du service Canal Un.</p></main>`))
	s = s.with("KIOSQUE_LEGIFRANCE_URL="+piste.URL(""), "KIOSQUE_ARCOM_URL="+regulator.URL(""),
		"KIOSQUE_PISTE_CLIENT_ID=an-application", "KIOSQUE_PISTE_CLIENT_SECRET="+secret)
	s.run("add", "http://canal.test/", "--feed", "http://canal.test/rss", "--name", "Canal Un")

	s.run("sync", "arcom", "legifrance")
	card := runJSON[press.Card](s, "show", "canal-un")
	for _, source := range []press.SourceName{press.SourceArcom, press.SourceLegifrance} {
		if check := card.Checks[source]; check.State != press.SourceAwaitingReview || len(card.Decisions) != 0 {
			t.Errorf("%s: the card has %+v and the check %+v", source, card.Decisions, check)
		}
	}

	elsewhere := s.proxy.Site("elsewhere.test")
	piste.Handle("/api/oauth/token", fakepress.Redirect(http.StatusTemporaryRedirect, elsewhere.URL("/?"+secret)))
	shown := s.run("sync", "legifrance") + s.run("log", "piste.test")
	url := s.start("serve").url()
	page := get(t, url+"/sources") + get(t, url+"/v1/sources")
	wantText(t, page, "Lecture en échec", "redirect to elsewhere.test not followed")
	if shown += page; strings.Contains(shown, secret) || strings.Contains(shown, "a-token") || len(elsewhere.Requests()) > 0 {
		t.Errorf("a credential went to %v, or shows in:\n%s", elsewhere.Paths(), shown)
	}
}
