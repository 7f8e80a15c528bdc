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
	if err := save(result); err != nil {
		return err
	}
	p.report(task, result)
	return nil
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
