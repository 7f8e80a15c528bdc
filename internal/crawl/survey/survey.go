// Package survey reads an address that an editor gave, to learn what it is before any outlet exists (R10).
package survey

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/kiosque/kiosque/feeds"
	"github.com/kiosque/kiosque/institutional"
	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/press"
)

// patience bounds the time that an editor waits for a site's turn.
const patience = time.Minute

// Surveyor reads addresses through a gate.
type Surveyor struct{ Gate *gate.Gate }

// Survey reads one document. With orHTTP, a host that does not answer over HTTPS is tried over HTTP.
// An address at which there is nothing is a press.ErrInvalid, and one that a rule closes is Unread.
func (s Surveyor) Survey(ctx context.Context, address string, orHTTP bool) (crawl.Survey, error) {
	found, err := s.readInTurn(ctx, address)
	if rest, secure := strings.CutPrefix(address, "https://"); secure && orHTTP && isSilence(err) {
		address = "http://" + rest
		found, err = s.readInTurn(ctx, address)
	}
	if err == nil {
		return found, nil
	}
	return explain(address, err)
}

// readInTurn waits for the site's turn, which a pass would give up.
func (s Surveyor) readInTurn(ctx context.Context, address string) (crawl.Survey, error) {
	pass, deadline := s.Gate.NewPass(press.SiteOf(address), 0), time.Now().Add(patience)
	defer pass.Done()
	purpose := purposeOf(address, s.Gate.Now())
	for {
		client := pass.Client(purpose)
		found, err := s.read(ctx, client, purpose, address)
		wait, ok := errors.AsType[*gate.Wait](err)
		if !ok || time.Until(deadline) < wait.Delay {
			return found, err
		}
		purpose.Trail = client.Resume()
		select {
		case <-ctx.Done():
			return found, ctx.Err()
		case <-time.After(wait.Delay):
		}
	}
}

// purposeOf chooses the rules for an address that is not yet known. Spelling decides only this:
// whatever may be an article is asked for as a page, and once.
func purposeOf(address string, now time.Time) gate.Purpose {
	purpose := gate.Purpose{Kind: press.KindHome, Home: press.RootOf(address), AskedAt: now}
	if press.SharedHost(address) {
		purpose.Home = address
	}
	if press.LooksLikeFeed(address) {
		purpose.Kind = press.KindFeed
	} else {
		purpose.Once = !press.IsRoot(address) && (!press.SharedHost(address) || press.LooksLikeArticle(address))
	}
	return purpose
}

// isSilence reports whether a host gave no usable answer, not even for its robots.txt.
func isSilence(err error) bool {
	stop, ok := errors.AsType[*gate.Stop](err)
	return ok && stop.Rule == press.RuleNoRobots && !stop.Until.IsZero()
}

// explain turns a failure into what an editor is told.
func explain(address string, err error) (crawl.Survey, error) {
	unread := crawl.Survey{URL: address, Landing: address, Detail: crawl.Detail(err.Error())}
	stop, stopped := errors.AsType[*gate.Stop](err)
	if stopped {
		unread.Rule, unread.Detail = stop.Rule, crawl.Detail(stop.Reason)
	}
	_, waiting := errors.AsType[*gate.Wait](err)
	switch {
	case errors.Is(err, gate.ErrLedger), errors.Is(err, context.Canceled):
		return crawl.Survey{}, err
	case isSilence(err):
		return crawl.Survey{}, press.Invalidf("%s does not answer: check its spelling, or try again later (%s)", press.HostOf(address), unread.Detail)
	case stopped, waiting, errors.Is(err, errWall):
		return unread, nil
	case statusOf(err) != 0:
		return crawl.Survey{}, press.Invalidf("%.200s answers with the error %d: check the address", address, statusOf(err))
	default:
		return crawl.Survey{}, press.Invalidf("%.200s cannot be read as a page or as a feed (%s)", address, unread.Detail)
	}
}

func statusOf(err error) int {
	if status, ok := errors.AsType[*feeds.StatusError](err); ok {
		return status.Code
	}
	if status, ok := errors.AsType[*institutional.StatusError](err); ok {
		return status.Code
	}
	return 0
}
