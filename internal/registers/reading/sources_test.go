package reading_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/store/registerdb"
	"github.com/kiosque/kiosque/internal/testkit/expect"
	"github.com/kiosque/kiosque/internal/testkit/rig"
)

const (
	gazetteSIREN = "000000018"
	otherSIREN   = "000000026"
	pappersKey   = "a-secret-key"
)

// registry is a rig with one host that stands for the official sources.
type registry struct {
	*rig.Rig
	host *fakepress.Site
}

func newRegistry(t *testing.T) registry {
	t.Helper()
	r := registry{Rig: rig.New(t)}
	r.host = r.Site()
	r.Worker.Sources = registers.Setup{Values: registers.Values{
		"CDJM_URL": r.host.URL("/cdjm.json"), "CPPAP_URL": r.host.URL("/cppap.csv"),
		"COMPANY_URL": r.host.URL(""), "PAPPERS_URL": r.host.URL("/v2"), "PAPPERS_KEY": pappersKey,
	}}
	r.host.Handle("/cppap.csv", fakepress.Content("text/csv",
		"editeur;siret;nom_du_titre_de_presse;statut_inscription;numero_cppap;date_expiration_inscription;qualification;url_spel\n"+
			"GAZETTE EDITIONS;"+gazetteSIREN+"00000;La Gazette;Inscrit;2512345;2099-01-31;IPG;www.gazette.test\n"))
	r.host.Handle("/search", http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		fmt.Fprintf(w, `{"results": [{"siren": %q, "nom_raison_sociale": "SOCIETE %[1]s", "nom_complet": "SOCIETE %[1]s", "nature_juridique": "5710"}], "total_results": 1}`,
			req.URL.Query().Get("q"))
	}))
	return r
}

func (r registry) outlet(slug, name string, aliases ...string) {
	r.T.Helper()
	_, err := r.Editor.Add(r.T.Context(), press.Draft{Slug: slug, Name: name, Named: true, Aliases: aliases, SiteURL: "http://www." + slug + ".test/"})
	r.Must(err)
}

// opinions serves one founded opinion about each of some outlets.
func (r registry) opinions(media ...string) {
	var rows []string
	for i, medium := range media {
		rows = append(rows, fmt.Sprintf(`{"id": "24-%03d", "publie": "oui", "medium": %q, "topic": "Un reportage", "status": "3- Saisine fondée", "date_decision": "2024-05-06"}`, i+1, medium))
	}
	r.host.Handle("/cdjm.json", fakepress.JSON(`{"avis": [`+strings.Join(rows, ",")+`]}`))
}

func (r registry) wantDecisions(slug string, n int, check press.SourceState) {
	r.T.Helper()
	if card := r.Card(slug); len(card.Decisions) != n || card.Checks[press.SourceCDJM].State != check {
		r.T.Errorf("%s has %+v and the check %+v, want %d and %s", slug, card.Decisions, card.Checks[press.SourceCDJM], n, check)
	}
}

func (r registry) candidates() []press.DecisionMatch {
	r.T.Helper()
	matches, err := registerdb.Matches(r.T.Context(), r.Store, registerdb.MatchQuery{State: press.AttributionCandidate})
	r.Must(err)
	return matches
}

func TestOnlyAnExactAndSoleNamePublishesADecision(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	r.outlet("canal", "Canal Un", "Canal")
	r.wantDecisions("canal", 0, press.SourceNotConfigured)
	r.opinions("Canal Un", "Canal Alsace", "Radio Deux")
	r.Sync(press.SourceCDJM)
	r.wantDecisions("canal", 1, press.SourceOK)

	r.outlet("radio", "Radio Deux")
	r.wantDecisions("radio", 1, press.SourceOK)

	r.outlet("tele", "Télé Deux", "radio deux")
	r.wantDecisions("radio", 0, press.SourceAwaitingReview)
	id := r.candidates()[0].ID
	r.Must(r.Editor.ReviewDecision(t.Context(), "radio", id, editor.Review{State: press.AttributionConfirmed}))
	r.Must(r.Editor.ReviewDecision(t.Context(), "tele", id, editor.Review{State: press.AttributionRejected}))
	r.Sync(press.SourceCDJM)
	r.wantDecisions("radio", 1, press.SourceOK)

	// The rejection outlives the opinion's absence, and the end of the ambiguity.
	r.opinions("Canal Un")
	r.Sync(press.SourceCDJM)
	r.wantDecisions("radio", 0, press.SourceOK)
	r.Must(r.Editor.Remove(t.Context(), "radio", ""))
	r.opinions("Canal Un", "Canal Alsace", "Radio Deux")
	r.Sync(press.SourceCDJM)
	r.wantDecisions("tele", 0, press.SourceOK)
}

func TestAFailedSourceKeepsItsDataAndSaysSo(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		answer  http.Handler
		retryIn time.Duration
	}{
		"empty":   {fakepress.JSON(`{"avis": []}`), press.Day},
		"changed": {fakepress.HTML("<p>Bientôt de retour"), press.Day},
		"cut off": {fakepress.Status(http.StatusOK, "Content-Length", "5000"), time.Minute},
		"401":     {fakepress.Status(http.StatusUnauthorized), press.Day},
		"429":     {fakepress.Status(http.StatusTooManyRequests, "Retry-After", "7200"), 2 * time.Hour},
		"500":     {fakepress.Status(http.StatusInternalServerError), time.Minute},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRegistry(t)
			r.outlet("canal", "Canal Un")
			r.opinions("Canal Un")
			r.Sync(press.SourceCDJM)
			r.host.Handle("/cdjm.json", test.answer)

			expect.Equal(t, "next reading", r.Sync(press.SourceCDJM).NextAt.Sub(r.Now()).Round(time.Minute), test.retryIn)
			r.wantDecisions("canal", 1, press.SourceFailed)
			sources, err := registerdb.Sources(t.Context(), r.Store)
			r.Must(err)
			cdjm := sources[slices.IndexFunc(sources, func(s press.Source) bool { return s.Name == press.SourceCDJM })]
			if cdjm.State != press.SourceFailed || cdjm.Detail == "" || cdjm.LastReadAt.IsZero() {
				t.Errorf("the source shows %+v", cdjm)
			}
		})
	}
}

func TestACardFillsFromItsAddressOnScheduleAndFollowsACorrection(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	r.Worker.Sources.Scheduled = []press.SourceName{press.SourceCPPAP, press.SourceCompany, press.SourceLegifrance}
	r.outlet("gazette", "La Gazette")
	syncDue := func() press.Card {
		_, err := r.Worker.SyncDue(t.Context())
		r.Must(err)
		return r.Card("gazette")
	}
	card := syncDue()
	expect.Equal(t, "SIREN", card.Facts[press.FactSIREN].Value.Text, gazetteSIREN)
	expect.Equal(t, "legal form", card.Facts[press.FactLegalForm].Value.Text, "SAS")
	expect.Equal(t, "check", card.Checks[press.SourceCompany].State, press.SourceOK)
	expect.Mentions(t, "a source with no key", card.Checks[press.SourceLegifrance].Detail, "PISTE_CLIENT_ID")
	sent := len(r.host.Requests())
	syncDue()
	expect.Equal(t, "requests of a second run", len(r.host.Requests()), sent)

	r.Must(r.Editor.EnterFact(t.Context(), "gazette", press.FactSIREN, editor.Entry{Value: press.Value{Text: otherSIREN}}))
	expect.Equal(t, "records of the former company", len(r.Card("gazette").Companies), 0)
	expect.Equal(t, "publisher", syncDue().Facts[press.FactPublisher].Value.Text, "SOCIETE "+otherSIREN)
}

func TestAKeyGoesOnlyToItsHostAndItsDataStaysPrivate(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	r.outlet("gazette", "La Gazette")
	r.Sync(press.SourceCPPAP)
	r.host.Handle("/robots.txt", fakepress.Text("User-agent: *\nDisallow: /\n"))
	r.Advance(2 * press.Day)
	elsewhere := r.Site()
	for _, answer := range []http.Handler{fakepress.Redirect(http.StatusFound, elsewhere.URL("/")), fakepress.Status(http.StatusUnauthorized)} {
		r.host.Handle("/v2/entreprise", answer)
		expect.Equal(t, "state", r.Sync(press.SourcePappers).State, press.SourceFailed)
	}
	expect.Equal(t, "requests to another host", len(elsewhere.Requests()), 0)

	r.host.Handle("/v2/entreprise", fakepress.JSON(`{"siren": "`+gazetteSIREN+`", "nom_entreprise": "CONFIDENTIELLE", "capital": 1000}`))
	expect.Equal(t, "state after a 401", r.Sync(press.SourcePappers).State, press.SourceOK)
	log, err := store.RequestLog(t.Context(), r.Store, press.Place(r.host.Host()), time.Time{})
	r.Must(err)
	shown, err := json.Marshal(r.Card("gazette"))
	r.Must(err)
	if all := string(shown) + fmt.Sprint(log); strings.Contains(all, "CONFIDENTIELLE") || strings.Contains(all, pappersKey) {
		t.Errorf("private data or the key shows in %s", all)
	}
	_, err = r.Editor.RecordAgreement(t.Context(), editor.Consent{Source: press.SourcePappers, Reference: "contrat"})
	r.Must(err)
	expect.Equal(t, "records once cleared", len(r.Card("gazette").Companies), 1)
}

func TestEditorsEnterAndWithdrawOwnersAndDecisions(t *testing.T) {
	t.Parallel()
	r, ctx := newRegistry(t), t.Context()
	r.outlet("gazette", "La Gazette")
	const source = "https://example.org/annonce"
	r.Must(r.Editor.EnterOwner(ctx, "gazette", editor.NewStake{Owner: "Groupe Sablier", Percent: new(60.0), SourceURL: source}))
	r.Must(r.Editor.EnterOwner(ctx, "gazette", editor.NewStake{Owner: "Famille Écluse", Owned: "Groupe Sablier", Percent: new(50.0), SourceURL: source}))
	if final := r.Card("gazette").FinalOwners; len(final) != 1 || final[0].Name != "Famille Écluse" || *final[0].Percent != 30 {
		t.Errorf("final owners = %+v", final)
	}
	for owner, want := range map[string]int{"ecluse": 1, "Groupe Sablier": 1, "sable": 0} {
		cards, err := carddb.Cards(ctx, r.Store, carddb.CardQuery{Owner: owner})
		r.Must(err)
		expect.Equal(t, "outlets of "+owner, len(cards), want)
	}
	r.Must(r.Editor.WithdrawOwner(ctx, "gazette", "groupe sablier", "", ""))
	expect.Equal(t, "links", len(r.Card("gazette").Ownership), 0)

	r.Must(r.Editor.EnterDecision(ctx, "gazette", editor.NewDecision{
		Source: "Tribunal de Valmore", Reference: "24/1", Date: "2024-02-01", Outcome: "relaxe", Title: "Diffamation", URL: source,
	}))
	decision := r.Card("gazette").Decisions[0]
	expect.Equal(t, "outcome", decision.Outcome, "relaxe")
	r.Must(r.Editor.ReviewDecision(ctx, "gazette", decision.ID, editor.Review{State: press.AttributionRejected}))
	expect.Equal(t, "decisions", len(r.Card("gazette").Decisions), 0)
}
