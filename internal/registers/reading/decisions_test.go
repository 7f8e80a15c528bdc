package reading_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/assemblee"
	"github.com/kiosque/kiosque/internal/store/registerdb"
	"github.com/kiosque/kiosque/internal/testkit/expect"
)

const arcomPath = "/se-documenter/espace-juridique/decisions"

// fines serves a SYNTHETIC listing with one fine on each page, whose own page alone names Canal Un.
func (r registry) fines(n, brokenPage int) {
	r.Worker.Sources.Values["ARCOM_URL"] = r.host.URL("")
	r.host.Handle(arcomPath, http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if req.FormValue("page") == strconv.Itoa(brokenPage) {
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
		fmt.Fprintf(w, `<div class="views-row"><div class="card-infos"><ul class="tag-list"><li>04 mai 2024</ul></div>
			<h2 class="card-title"><a href="%s/d%s">Sanction de l’éditeur du service</a></h2>
			<div class="card-footer"><ul class="tag-list"><li>Sanctions pécuniaires</ul></div></div><a href="?page=%d">Fin</a>`,
			arcomPath, req.FormValue("page"), n-1)
	}))
	for i := range n {
		r.host.Handle(fmt.Sprint(arcomPath, "/d", i), fakepress.HTML(fmt.Sprintf(
			"<main><h1>Sanction</h1><p>Le service Canal Un reçoit une sanction de 1 000 euros.<p>Décision n° 2024-10%d du 3 mai 2024", i)))
	}
}

func (r registry) wantArcom(state press.SourceState, shown, waiting int) press.DecisionSummary {
	r.T.Helper()
	card := r.Card("canal")
	summary := card.DecisionSummaries[0]
	if check := card.Checks[press.SourceArcom]; check.State != state || summary.Source != "arcom" || summary.Total != shown || summary.Waiting != waiting {
		r.T.Errorf("got %+v and %+v, want %s with %d shown and %d waiting", check, summary, state, shown, waiting)
	}
	return summary
}

func (r registry) confirmAll() {
	reviews := editor.Reviews{State: press.AttributionConfirmed}
	for _, match := range r.candidates() {
		reviews.Matches = append(reviews.Matches, editor.MatchChoice{Media: match.Media, ID: match.ID})
	}
	r.Must(r.Editor.ReviewDecisions(r.T.Context(), reviews))
}

func TestArcomIsOKOnlyOnceEveryPageIsReadAndNothingWaits(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	r.outlet("canal", "Canal Un")
	r.host.Handle("/rss/decisions", fakepress.Status(http.StatusInternalServerError))
	r.fines(7, 4)
	r.host.Handle(arcomPath+"/d1", fakepress.Status(http.StatusBadGateway))
	r.Sync(press.SourceArcom)
	r.wantArcom(press.SourceFailed, 0, 5)

	r.fines(7, -1)
	expect.Equal(t, "state", r.Sync(press.SourceArcom).State, press.SourceOK)
	r.wantArcom(press.SourceAwaitingReview, 0, 7)
	r.confirmAll()
	summary := r.wantArcom(press.SourceOK, 7, 0)
	expect.Equal(t, "summary", fmt.Sprint(summary.Outcomes, summary.FinesEUR, summary.Names), "[{Sanctions pécuniaires 7}] 7000 [Canal Un]")

	listed := r.host.Count(arcomPath)
	r.Sync(press.SourceArcom)
	expect.Equal(t, "pages of the listing, with nothing new", r.host.Count(arcomPath)-listed, 3)
	expect.Equal(t, "requests for a decision's page", r.host.Count(arcomPath+"/d0"), 1)
}

func TestAStoredDecisionWhosePageIsGoneWaitsForAnEditor(t *testing.T) {
	t.Parallel()
	r, ctx := newRegistry(t), t.Context()
	r.outlet("canal", "Canal Un")
	r.fines(1, -1)
	r.Sync(press.SourceArcom)
	r.confirmAll()
	old := registers.SourceDecision{Reference: "ancienne", Title: "Intervention", URL: r.host.URL(arcomPath + "/ancienne")}
	r.Must(registerdb.SaveListedDecisions(ctx, r.Store, press.SourceArcom, []registers.SourceDecision{old}, false))
	r.wantArcom(press.SourceNotConfigured, 1, 0)
	r.Sync(press.SourceArcom)
	r.wantArcom(press.SourceFailed, 1, 0)

	unmatched, err := registerdb.Decisions(ctx, r.Store, registerdb.DecisionQuery{Unmatched: true, Limit: 5})
	r.Must(err)
	if len(unmatched) != 1 || !unmatched[0].Unread {
		t.Fatalf("unmatched: %+v", unmatched)
	}
	r.Must(r.Editor.MarkDecisionRead(ctx, unmatched[0].ID, ""))
	r.Sync(press.SourceArcom)
	r.wantArcom(press.SourceOK, 1, 0)
}

func TestAnEnteredDecisionIsNeverDoubled(t *testing.T) {
	t.Parallel()
	r, ctx := newRegistry(t), t.Context()
	r.outlet("canal", "Canal Un")
	fine := editor.NewDecision{Source: "L’Arcom", Reference: "n° 2024-100", Date: "2024-05-03", Title: "Amende", URL: "https://journal.test/a"}
	opinion := editor.NewDecision{Source: "CDJM", Reference: "24-001", Date: "2024-05-06", Title: "Avis", URL: "https://journal.test/b"}
	for _, entry := range []editor.NewDecision{fine, fine, opinion} {
		r.Must(r.Editor.EnterDecision(ctx, "canal", entry))
	}
	r.fines(2, -1)
	r.opinions("Canal Un")
	r.Sync(press.SourceArcom)
	r.Sync(press.SourceCDJM)
	expect.Equal(t, "the source's amount", r.wantArcom(press.SourceAwaitingReview, 1, 1).FinesEUR, 1000)
	r.wantDecisions("canal", 2, press.SourceOK)

	opinion.Reference = "23-900"
	r.Must(r.Editor.CorrectDecision(ctx, "canal", r.Card("canal").Decisions[0].ID, opinion))
	r.wantDecisions("canal", 3, press.SourceOK)

	opinion.Date = r.Now().In(press.Paris).AddDate(0, 0, 1).Format(time.DateOnly)
	if err := r.Editor.EnterDecision(ctx, "canal", opinion); !errors.Is(err, press.ErrInvalid) {
		t.Errorf("dated tomorrow: got %v", err)
	}
}

func TestAShortPauseIsSatOutAndAForbiddenKeyHoldsNothing(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	r.outlet("gazette", "La Gazette")
	r.Sync(press.SourceCPPAP)
	r.host.Handle("/v2/entreprise", fakepress.Status(http.StatusForbidden))
	expect.Mentions(t, "a 403", r.Sync(press.SourcePappers).Detail, "credentials")

	var asked atomic.Int32
	r.host.Handle("/v2/entreprise", http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if asked.Add(1) == 1 {
			fakepress.Status(http.StatusTooManyRequests, "Retry-After", "1").ServeHTTP(w, req)
			return
		}
		fmt.Fprintf(w, `{"siren": %q, "nom_entreprise": "GAZETTE"}`, gazetteSIREN)
	}))
	expect.Equal(t, "state", r.Sync(press.SourcePappers).State, press.SourceOK)
	expect.Equal(t, "requests", asked.Load(), 2)
}

// cutWriter drops the connection once it has sent some bytes.
type cutWriter struct {
	http.ResponseWriter
	left int
}

func (w *cutWriter) Write(p []byte) (int, error) {
	n, _ := w.ResponseWriter.Write(p[:min(len(p), w.left)])
	if w.left -= n; n < len(p) {
		return n, io.ErrShortWrite
	}
	return n, nil
}

func TestAnArchiveResumesAfterEachCut(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	var content bytes.Buffer
	writer := zip.NewWriter(&content)
	for i := range 10 {
		_, err := writer.Create(fmt.Sprint("json/", i, ".txt"))
		r.Must(err)
	}
	r.Must(writer.Close())
	const cuts = 8 // more than the failures in a row that stop a pass
	r.host.Handle("/a.zip", http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		w.Header().Set("ETag", `"1"`)
		http.ServeContent(&cutWriter{w, content.Len()/(cuts+1) + 1}, req, "a.zip", time.Time{}, bytes.NewReader(content.Bytes()))
	}))
	address := r.host.URL("/a.zip")
	client := r.Gate.NewPass(press.SiteOf(address), 0).SourceClient(gate.Purpose{Kind: press.KindOpenData, Source: press.SourceAssemblee, Bulk: true})
	archive, err := assemblee.Download(t.Context(), client, address, "")
	r.Must(err)
	r.Must(archive.Close())
	expect.Equal(t, "requests", r.host.Count("/a.zip"), cuts+1)
}
