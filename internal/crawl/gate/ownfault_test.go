package gate_test

import (
	"context"
	"log/slog"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

// slowLedger is the real one, whose answers about previews and reservation headers come late.
type slowLedger struct {
	store.Ledger
	admit, sighting time.Duration
}

func (l slowLedger) Admit(ctx context.Context, attempt crawl.Attempt, turn int64, hold time.Duration) (crawl.Ticket, bool, error) {
	if attempt.Kind == press.KindPreview {
		defer time.Sleep(l.admit)
	}
	return l.Ledger.Admit(ctx, attempt, turn, hold)
}

func (l slowLedger) RecordSighting(ctx context.Context, sighting crawl.Sighting) error {
	if sighting.Via == crawl.ViaHeader {
		defer time.Sleep(l.sighting)
	}
	return l.Ledger.RecordSighting(ctx, sighting)
}

func (w *world) gateOver(ledger gate.Ledger) *gate.Gate {
	w.T.Helper()
	config := gate.Config{Conduct: w.Gate.Conduct(), Now: w.Now, Logger: slog.New(slog.NewTextHandler(w.T.Output(), nil))}
	for _, option := range w.options {
		option(&config)
	}
	g, err := gate.New(config, ledger)
	w.Must(err)
	return g
}

// logged returns the log's lines about an address.
func (w *world) logged(address string) (lines []press.LoggedRequest) {
	w.T.Helper()
	all, err := store.RequestLog(w.T.Context(), w.Store, press.Place(press.SiteOf(address)), time.Time{})
	w.Must(err)
	for _, line := range all {
		if line.URL == address {
			lines = append(lines, line)
		}
	}
	return lines
}

func TestP3_ASlowDatabaseTakesNoneOfARequestsTime(t *testing.T) {
	t.Parallel()
	const limit = 4 * time.Second
	for name, ledger := range map[string]slowLedger{
		"a lease that has lapsed when it comes": {admit: limit + 2500*time.Millisecond},
		"a reservation that is slow to record":  {sighting: limit + 500*time.Millisecond},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, timeout(limit))
			site := w.outlet("gazette", 0)
			site.Handle(articlePath(1), answer(http.StatusOK, strings.Repeat("mot ", 20_000), "Tdm-Reservation", "1"))
			ledger.Ledger = store.NewLedger(w.Store)
			g := w.gateOver(ledger)

			wantFetch(t, g, press.KindPreview, site, articlePath(1), allowed)
			if lines := w.logged(site.URL(articlePath(1))); len(lines) != 1 || lines[0].Detail != "" {
				t.Errorf("the log has %+v, want one request that went well", lines)
			}
			wantSame(t, "the site's mining", w.Card("gazette").TDM.State, string(press.TDMReserved))
			wantFetch(t, g, press.KindPreview, site, articlePath(1), press.RuleOnce)
		})
	}
}

func TestP3_ADownloadThatWeStopIsNoTimeout(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site := w.newSite()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	site.Handle("/data.zip", http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		stop()
		<-r.Context().Done()
	}))
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, site.URL("/data.zip"), nil)
	w.Must(err)
	resp, err := w.Gate.NewPass(press.SiteOfHost(site.Host()), 0).Client(gate.Purpose{Kind: press.KindFeed, Bulk: true}).Do(req)
	if err == nil {
		w.Must(resp.Body.Close())
	}
	wantError(t, err, "the bot stopped")
}
