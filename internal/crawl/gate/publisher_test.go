package gate_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
)

func (w *world) limit(site *fakepress.Site, limitation press.Limitation) {
	w.T.Helper()
	_, err := w.Editor.Limit(w.T.Context(), site.Host(), limitation, "the publisher asked")
	w.Must(err)
}

func (w *world) receive(site *fakepress.Site, kind press.RequestKind) int64 {
	w.T.Helper()
	request, err := w.Editor.RecordRequest(w.T.Context(), editor.Received{Domain: site.Host(), Kind: kind})
	w.Must(err)
	return request.ID
}

func (w *world) reply(id int64, reply editor.Reply) error {
	reply.Answer = "C'est fait."
	_, err := w.Editor.AnswerRequest(w.T.Context(), id, reply)
	return err
}

func wantRequests(t *testing.T, site *fakepress.Site, want int) {
	t.Helper()
	if got := site.Paths(); len(got) != want {
		t.Errorf("the site got %v, want %d requests", got, want)
	}
}

func TestX3_ALongerSpacingIsKept(t *testing.T) {
	t.Parallel()
	const asked = 150 * time.Millisecond
	w := newWorld(t)
	site := w.outlet("lent", 2)
	w.limit(site, press.Limitation{SpacingSeconds: asked.Seconds()})
	w.Run()

	wantCount(t, site, articlePath(2), 1)
	requests := site.Requests()
	for i := 1; i < len(requests); i++ {
		if gap := requests[i].Start.Sub(requests[i-1].Start); gap < asked {
			t.Errorf("%s came %s after the request before", requests[i].Path, gap)
		}
	}
}

func TestX3_TheDailyCapCountsEveryRequest(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site := w.outlet("compte", 5)
	w.limit(site, press.Limitation{DailyCap: 5})
	w.Run()
	w.runAfter(12 * time.Hour)
	w.Refresh("compte", press.PartFeeds)
	wantRequests(t, site, 5)

	w.runAfter(13 * time.Hour)
	wantRequests(t, site, 10)
}

func TestX3_NothingIsSentOutsideTheAllowedHours(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site := w.outlet("nuit", 1)
	hour := w.Now().In(press.Paris).Hour()
	w.limit(site, press.Limitation{Hours: press.Hours(fmt.Sprintf("%dh-%dh", (hour+3)%24, (hour+8)%24))})
	w.Run()
	wantRequests(t, site, 0)

	w.runAfter(5 * time.Hour)
	wantCount(t, site, articlePath(1), 1)
}

func TestX3_AnExcludedPathWaitsForTheLimitationToEnd(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site := w.outlet("chemin", 2)
	w.limit(site, press.Limitation{Paths: []string{"/*/1$", "/robots"}})
	w.Run()
	wantCount(t, site, robotsPath, 1)
	wantCount(t, site, articlePath(1), 0)
	wantCount(t, site, articlePath(2), 1)

	w.limit(site, press.Limitation{})
	w.Run()
	wantCount(t, site, articlePath(1), 1)
}

func TestX4_OnlyARequestToWithdrawOrLimitSuspends(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	for _, kind := range []press.RequestKind{press.RequestWithdrawal, press.RequestLimitation, press.RequestCorrection, press.RequestQuestion} {
		site := w.outlet(string(kind), 0)
		w.receive(site, kind)
		w.Run()
		suspended, silent := w.Card(string(kind)).Status == press.StatusSuspended, len(site.Requests()) == 0
		if want := kind == press.RequestWithdrawal || kind == press.RequestLimitation; suspended != want || silent != want {
			t.Errorf("after a %s: suspended %t, requests %v", kind, suspended, site.Paths())
		}
	}
}

func TestX4_AnAnsweredWithdrawalBecomesAnExclusion(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site := w.outlet("retrait", 2)
	w.Run()
	sent := len(site.Requests())

	w.Must(w.reply(w.receive(site, press.RequestWithdrawal), editor.Reply{Purge: true}))
	w.runAfter(press.Day)
	wantRequests(t, site, sent)
	if card := w.Card("retrait"); card.Status != press.StatusExcluded || card.ArticleCount != 0 {
		t.Errorf("the outlet is %s, with %d articles", card.Status, card.ArticleCount)
	}
}

func TestX4_ASuspensionEndsWithTheLastAnswerAndALimitationInPlace(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site := w.outlet("limite", 2)
	limitation, withdrawal := w.receive(site, press.RequestLimitation), w.receive(site, press.RequestWithdrawal)
	if err := w.reply(limitation, editor.Reply{}); !errors.Is(err, press.ErrConflict) {
		t.Fatalf("answering with no limitation in place: %v", err)
	}
	w.limit(site, press.Limitation{Paths: []string{"/article/"}})
	w.Must(w.reply(limitation, editor.Reply{}))
	w.Run()
	wantRequests(t, site, 0)

	w.Must(w.reply(withdrawal, editor.Reply{Resume: true}))
	w.Run()
	wantCount(t, site, feedPath, 1)
	wantCount(t, site, articlePath(1), 0)
}
