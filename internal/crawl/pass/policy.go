package pass

import (
	"context"
	"errors"
	"fmt"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

// checkPolicy reads an outlet's two policy files, even when no page calls for them (T1).
func (p *pass) checkPolicy(ctx context.Context, task crawl.Task) error {
	save := func(result crawl.Result) error { return store.FinishTask(uncancelled(ctx), p.Store, task, result) }
	err := p.gate.CheckPolicy(ctx, task.URL, task.UrgentSince)
	// On a closed site, robots.txt alone is the whole check.
	if stop, ok := errors.AsType[*gate.Stop](err); err != nil && (!ok || stop.Rule != press.RuleBan) {
		return p.handleReadError(ctx, task, crawl.Trail{}, err, save)
	}
	result := p.routine(task, press.OutcomeRead)
	if err == nil {
		// A page may have had the files read hours ago, and the interval runs from then.
		result.NextAt = p.gate.PolicyStaleAt(task.URL)
	}
	if stop := p.gate.RobotsObjection(task.URL); stop != nil {
		result.Outcome, result.Rule, result.Detail = press.OutcomeRefused, stop.Rule, crawl.Detail(stop.Reason)
	}
	bans, err := p.feedBans(ctx, task, result.Rule == press.RuleBan)
	if err != nil {
		return err
	}
	if err := store.SavePolicyCheck(uncancelled(ctx), p.Store, task, bans, result); err != nil {
		return err
	}
	p.report(task, result)
	return nil
}

// feedBans judges an outlet's feeds by the robots.txt that was just read, so that a ban shows before
// their next poll. That file bears on feeds at other origins only if it closes the site.
func (p *pass) feedBans(ctx context.Context, task crawl.Task, closed bool) ([]store.FeedBan, error) {
	feeds, err := store.FeedsInUse(uncancelled(ctx), p.Store, task.Outlet.ID)
	if err != nil {
		return nil, err
	}
	var bans []store.FeedBan
	for _, feed := range feeds {
		if !closed && press.RootOf(feed.URL) != press.RootOf(task.URL) {
			continue
		}
		err := p.gate.JudgeFeed(ctx, task.URL, feed.URL)
		stop, stopped := errors.AsType[*gate.Stop](err)
		switch {
		case errors.Is(err, gate.ErrLedger):
			return nil, err
		case err == nil:
			bans = append(bans, store.FeedBan{FeedID: feed.ID})
		case stopped && stop.Rule == press.RuleBan:
			bans = append(bans, store.FeedBan{FeedID: feed.ID, Line: crawl.Detail(stop.Reason)})
		}
	}
	return bans, nil
}

// writtenOpposition returns what one of an outlet's own pages says of mining. It speaks for the
// outlet, and for the whole site if it is on another of the site's hosts, as a platform's terms are.
func writtenOpposition(task crawl.Task, address string, opposed bool) crawl.Sighting {
	home := task.Outlet.SiteURL
	sighting := crawl.Sighting{
		Site: press.SiteOf(home), Via: crawl.ViaLegalNotice, Source: fmt.Sprint(task.Kind, " ", task.Outlet.ID),
		Reserved: opposed, PolicyURL: address,
	}
	if press.SiteOf(address) != sighting.Site || press.HostOf(address) == press.HostOf(home) {
		sighting.Host = press.HostOf(home)
	}
	return sighting
}
