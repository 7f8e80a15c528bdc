package gate

import (
	"fmt"
	"io"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kiosque/kiosque/internal/press"
)

var (
	refusalStatuses = []int{
		http.StatusUnauthorized, http.StatusPaymentRequired, http.StatusForbidden, http.StatusUnavailableForLegalReasons,
	}
	pauseStatuses = []int{http.StatusTooManyRequests, http.StatusServiceUnavailable}
	// challengeStatuses are the others under which vendors serve a challenge. No reader would look at their body.
	challengeStatuses = []int{
		http.StatusAccepted, http.StatusMethodNotAllowed, http.StatusPreconditionRequired,
		http.StatusTooManyRequests, http.StatusServiceUnavailable,
	}
)

// judgeAnswer returns an error for an answer that no reader should see.
func (x *exchange) judgeAnswer(resp *http.Response) error {
	status := strings.TrimSpace(fmt.Sprintf("HTTP %d %s", resp.StatusCode, http.StatusText(resp.StatusCode)))
	var pause *Stop
	if slices.Contains(pauseStatuses, resp.StatusCode) {
		pause = x.pause(status, resp)
	}
	vendor := challengeInHeader(resp)
	if vendor == "" && slices.Contains(challengeStatuses, resp.StatusCode) {
		// What arrives is enough to judge by; a fault in an error page changes nothing.
		page, _ := io.ReadAll(io.LimitReader(x.body, challengeWindow))
		x.answer.Bytes += int64(len(page))
		vendor = x.scanner.scan(page)
	}
	switch {
	case vendor != "":
		return x.refuse("anti-bot challenge (" + vendor + "), " + status)
	case x.hop.Kind == press.KindKeyedAPI && (resp.StatusCode == http.StatusUnauthorized || resp.StatusCode == http.StatusForbidden):
		return nil // the key is refused, not the bot, and the source's client handles that
	case slices.Contains(refusalStatuses, resp.StatusCode):
		return x.refuse(status)
	case x.hop.Kind == press.KindFeed && resp.StatusCode == http.StatusGone:
		return x.feedGone(status)
	case pause != nil:
		return pause
	case resp.StatusCode >= 500 || resp.StatusCode == http.StatusRequestTimeout:
		return &Failure{Transient: true, Err: fmt.Errorf("the server failed: %s", status)}
	case resp.StatusCode == http.StatusProxyAuthRequired:
		// The site was never reached, so this must not pass for its having no robots.txt.
		return &Failure{Transient: true, Err: fmt.Errorf("the proxy wants a valid name and password: %s", status)}
	case resp.StatusCode == http.StatusAccepted:
		return &Failure{Err: fmt.Errorf("no document: %s", status)}
	}
	return checkEncoding(resp)
}

// hold queues a hold for the release, and returns the Stop that reports it.
func (x *exchange) hold(hold press.Hold) *Stop {
	x.answer.Holds = append(x.answer.Holds, hold)
	stop := holdStop(hold)
	stop.Sent = true
	return stop
}

// pause applies rule P4.
func (x *exchange) pause(status string, resp *http.Response) *Stop {
	g := x.client.pass.gate
	now := g.now()
	stop := x.hold(press.Hold{
		Site: x.hop.Site, Rule: press.RulePause, Scope: press.ScopeSite,
		Reason: status + " on " + x.hop.URL, Until: now.Add(min(retryAfter(resp.Header, now), press.MaxPause)),
	})
	if g.conduct.Strict && resp.StatusCode == http.StatusTooManyRequests {
		return x.closeSite(status)
	}
	return stop
}

// retryAfter returns how long a pause a site has asked for.
func retryAfter(header http.Header, now time.Time) time.Duration {
	value := strings.TrimSpace(header.Get("Retry-After"))
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds >= 0 {
		return time.Duration(min(math.Ceil(seconds), math.MaxInt32)) * time.Second
	}
	date, err := http.ParseTime(value)
	if err != nil {
		return press.DefaultPause
	}
	// If the server's clock is behind ours, the pause that it means is longer than it looks.
	if sent, err := http.ParseTime(header.Get("Date")); err == nil && now.Sub(sent) > time.Second {
		return date.Sub(sent)
	}
	return date.Sub(now)
}
