package pass

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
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
	var facts []press.Observation
	if err == nil {
		facts, err = p.parseOwnPage(ctx, task, raw)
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
	if err := carddb.SavePageFacts(uncancelled(ctx), p.Store, task, raw, facts, result); err != nil {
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

func (p *pass) parseOwnPage(ctx context.Context, task crawl.Task, raw crawl.RawPage) ([]press.Observation, error) {
	if isHome(task, raw.URL) && !isHome(task, task.URL) {
		return nil, fmt.Errorf("%w: it redirects to %s", errMoved, raw.URL)
	}
	if err := p.checkLanding(ctx, task, raw.URL); err != nil {
		return nil, errors.Join(err, p.forgetFactsFrom(ctx, task, raw.URL))
	}
	document := institutional.Document{URL: raw.URL, ContentType: raw.ContentType, Body: raw.Body}
	if err := checkNoWall(task, document); err != nil {
		return nil, err
	}
	page, err := institutional.Parse(document)
	if err != nil {
		return nil, err
	}
	if err := p.noteMetaTag(ctx, task.Kind, raw.URL, page.Reservation(), true); err != nil {
		return nil, err
	}
	outlet := task.Outlet
	facts := Observations(page.Facts(append([]string{outlet.Name, press.HostOf(outlet.SiteURL)}, outlet.Aliases...)...), raw.URL)
	opposed := page.MiningOpposition() != ""
	if len(facts) == 0 && !opposed {
		if err := p.expectNothing(ctx, task); err != nil {
			return nil, err
		}
	}
	return facts, p.Gate.Record(ctx, writtenOpposition(task, raw.URL, opposed))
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

// Observations gathers a page's facts by key, the entries of a list into one value.
func Observations(facts []institutional.Fact, sourceURL string) []press.Observation {
	var observations []press.Observation
	for _, fact := range facts {
		key := press.FactKey(fact.Key)
		i := slices.IndexFunc(observations, func(o press.Observation) bool { return o.Key == key })
		if i < 0 {
			i, observations = len(observations), append(observations, press.Observation{Key: key, SourceURL: press.Text(sourceURL)})
		}
		observation := &observations[i]
		addEntry(&observation.Value, key, fact)
		if quoted := string(observation.Quote); !strings.Contains(quoted, fact.Quote) {
			observation.Quote = press.Text(strings.TrimPrefix(quoted+" […] "+fact.Quote, " […] "))
		}
	}
	return slices.DeleteFunc(observations, func(o press.Observation) bool { return o.Value.IsZero() })
}

func addEntry(value *press.Value, key press.FactKey, fact institutional.Fact) {
	switch {
	case key.Spec().Shape == press.ShapeHolders:
		holder := press.Holder{Name: fact.Value}
		if fact.Percent > 0 {
			holder.Percent = &fact.Percent
		}
		value.Holders = append(value.Holders, holder)
	case key.IsList():
		value.List = append(value.List, fact.Value)
	case key.Spec().Shape == press.ShapeEuros:
		if euros, err := strconv.ParseFloat(fact.Value, 64); err == nil {
			value.Number = &euros
		}
	default:
		value.Text = fact.Value
	}
}
