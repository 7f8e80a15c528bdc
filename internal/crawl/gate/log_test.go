package gate_test

import (
	"errors"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

func TestX6_TheLogMatchesWhatTheSiteSawForNinetyDays(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site := w.outlet("gazette", 3)
	w.outlet("courrier", 1)
	site.Handle(robotsPath, fakepress.Text("User-agent: *\nDisallow: "+articlePath(1)))
	site.Handle(articlePath(2), fakepress.Redirect(http.StatusFound, "/moved"))
	site.Handle("/moved", fakepress.Status(http.StatusForbidden))
	w.Run()
	logAfter := func(d time.Duration) []press.LoggedRequest {
		w.Advance(d)
		w.Must(store.Tidy(t.Context(), w.Store))
		lines, err := store.RequestLog(t.Context(), w.Store, "gazette.example", time.Time{})
		w.Must(err)
		return lines
	}

	var seen, sent []string
	for _, request := range site.Requests() {
		seen = append(seen, fmt.Sprint(site.URL(request.Path), " ", request.Status))
	}
	withheld := map[string]press.Text{}
	for _, line := range logAfter(89 * press.Day) {
		if line.Sent {
			sent = append(sent, fmt.Sprint(line.URL, " ", *line.Status))
		} else {
			withheld[line.URL] = line.Rule
		}
	}
	wantPaths(t, seen, sent...)
	if withheld[site.URL(articlePath(1))] != "B1" || withheld[site.URL(articlePath(3))] != "X1" {
		t.Errorf("withheld %v, want the first article under B1 and the third under X1", withheld)
	}
	if lines := logAfter(2 * press.Day); len(lines) > 0 {
		t.Errorf("%d lines outlived 90 days", len(lines))
	}
}

func TestX6_NoDatabaseNoRequest(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site := w.newSite()
	pass := w.Gate.NewPass(press.SiteOfHost(site.Host()), 0)
	poll := func() error { return read(t, pass.Client(gate.Purpose{Kind: press.KindFeed}), site.URL(feedPath)) }
	wantFault := func() {
		if err := poll(); !errors.Is(err, gate.ErrLedger) {
			t.Errorf("got %v, want a fault of the ledger", err)
		}
	}
	w.Must(poll())

	_, err := w.DB.Pool().Exec(t.Context(), `ALTER TABLE requests ADD CONSTRAINT unwritable CHECK (false) NOT VALID`)
	w.Must(err)
	wantSilence(t, wantFault, site)
	w.Must(w.DB.Bun().Close())
	wantSilence(t, wantFault, site)
}
