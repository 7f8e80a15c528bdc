package pass

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/kiosque/kiosque/institutional"
	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/carddb"
)

// errMoved marks an address that answers, but not with its page.
var errMoved = errors.New("the address no longer leads to the page")

// readOwnPage reads a legal notice, a charter or an about page (R4).
func (p *pass) readOwnPage(ctx context.Context, task crawl.Task) error {
	client := p.client(task)
	raw, err := p.obtain(ctx, task, client)
	var reading press.PageReading
	if err == nil {
		reading, err = p.parseOwnPage(ctx, task, raw)
	}
	if err != nil {
		return p.handleReadError(ctx, task, client.Resume(), err, func(result crawl.Result) error {
			if isBroken(err) {
				return carddb.SaveBrokenPage(uncancelled(ctx), p.Store, task, result, p.conduct.FactsInterval)
			}
			return carddb.SavePage(uncancelled(ctx), p.Store, task, pageState(result), result)
		})
	}
	result := p.routine(task, press.OutcomeRead)
	if err := carddb.SavePageFacts(uncancelled(ctx), p.Store, task, raw, reading, result); err != nil {
		return err
	}
	p.report(task, result)
	return nil
}

// obtain requests a page, unless it has just been read for another purpose: one page may be both
// charter and about page, or the notice of all a group's titles, and is still read only once.
func (p *pass) obtain(ctx context.Context, task crawl.Task, client *gate.Client) (crawl.RawPage, error) {
	now := p.Store.Now()
	since := slices.MaxFunc([]time.Time{now.Add(-p.conduct.FactsInterval), task.UrgentSince, task.DoneAt}, time.Time.Compare)
	raw, err := carddb.RawPage(uncancelled(ctx), p.Store, task.URL, since)
	if !errors.Is(err, press.ErrNotFound) {
		return raw, gate.LedgerError(err)
	}
	document, err := institutional.Fetch(ctx, client, task.URL)
	return crawl.RawPage{URL: document.URL, ContentType: document.ContentType, Body: document.Body, ReadAt: p.Store.Now()}, err
}

func (p *pass) parseOwnPage(ctx context.Context, task crawl.Task, raw crawl.RawPage) (reading press.PageReading, err error) {
	if isHome(task, raw.URL) && !isHome(task, task.URL) {
		return reading, fmt.Errorf("%w: it redirects to %s", errMoved, raw.URL)
	}
	if err := p.checkLanding(ctx, task, raw.URL); err != nil {
		return reading, errors.Join(err, p.forgetFactsFrom(ctx, task, raw.URL))
	}
	document := institutional.Document{URL: raw.URL, ContentType: raw.ContentType, Body: raw.Body}
	if err := checkNoWall(task, document); err != nil {
		return reading, err
	}
	page, err := institutional.Parse(document)
	if err != nil {
		return reading, err
	}
	if err := p.noteMetaTag(ctx, task.Kind, raw.URL, page.Reservation(), true); err != nil {
		return reading, err
	}
	reading = Reading(page, raw.URL, namesOf(task.Outlet)...)
	opposed := page.MiningOpposition() != ""
	if reading.IsEmpty() && !opposed {
		if err := p.expectNothing(ctx, task); err != nil {
			return reading, err
		}
	}
	return reading, p.Gate.Record(ctx, writtenOpposition(task, raw.URL, opposed))
}

// expectNothing returns an error if a page that now states nothing used to. That is far more
// often an error page served with a 200 than a publisher withdrawing every mention.
func (p *pass) expectNothing(ctx context.Context, task crawl.Task) error {
	current, err := carddb.CurrentFacts(uncancelled(ctx), p.Store, task.Outlet.ID)
	if slices.ContainsFunc(current, func(o press.Observation) bool { return o.Source == string(task.Kind) }) {
		return fmt.Errorf("%w: it states none of the facts that it did, which are kept", errMoved)
	}
	return gate.LedgerError(err)
}

func isBroken(err error) bool {
	status, ok := errors.AsType[*institutional.StatusError](err)
	return errors.Is(err, errMoved) || (ok && (status.Code == http.StatusNotFound || status.Code == http.StatusGone))
}

// pageState returns what a visit that brought nothing says of its page, or "" if nothing.
func pageState(result crawl.Result) press.PageState {
	refusals := []press.Rule{press.RuleRefusal, press.RuleRobots, press.RuleBan}
	// These two also stop a visit for a while only, at a closed hour or during an outage.
	refusalsIfLasting := []press.Rule{press.RuleLimitation, press.RuleNoRobots}
	switch {
	case slices.Contains(refusals, result.Rule), slices.Contains(refusalsIfLasting, result.Rule) && result.Period > 0:
		return press.PageRefused
	case result.Outcome == press.OutcomeFailed, result.Rule == press.RuleNoRobots, result.Rule == press.RulePrivateHost:
		return press.PageFailed
	default:
		return ""
	}
}
