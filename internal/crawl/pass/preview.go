package pass

import (
	"context"
	"errors"
	"fmt"
	"net/url"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/dedupe"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/crawl/policy"
	"github.com/kiosque/kiosque/internal/crawl/walls"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/text"
	"github.com/kiosque/kiosque/preview"
	"github.com/kiosque/kiosque/tdmrep"
)

const restoredDetail = "the database was restored from a backup, and this page may have been requested since that backup"

// completePreview makes an article's one visit (R2, R3).
func (p *pass) completePreview(ctx context.Context, task crawl.Task) error {
	if task.BeforeRestore {
		result := crawl.Result{Outcome: press.OutcomeNotSent, Rule: press.RuleOnce, Detail: restoredDetail}
		return store.SavePreview(uncancelled(ctx), p.Store, task, crawl.Preview{State: press.PreviewWithheld}, result)
	}
	if p.Store.Now().Sub(task.FirstSeenAt) >= press.PreviewPatience {
		return p.savePreview(ctx, task, crawl.Preview{State: press.PreviewExpired}, crawl.Result{
			Outcome: press.OutcomeNotSent, Rule: press.RuleDailyCap, Detail: press.PreviewReason(press.RuleDailyCap),
		})
	}
	if isHome(task, task.URL) {
		return p.savePreview(ctx, task, crawl.Preview{State: press.PreviewNotNeeded}, crawl.Result{
			Outcome: press.OutcomeNotSent, Detail: "the link is the home page",
		})
	}
	client := p.client(task)
	head, readErr := preview.Fetch(ctx, client, task.URL)
	if stop, ok := errors.AsType[*gate.Stop](readErr); ok && stop.Rule == press.RuleOnce {
		// Another outlet lists the same address, and what its visit brought serves both.
		twin, err := store.TwinPreview(uncancelled(ctx), p.Store, task)
		if err == nil {
			return p.savePreview(ctx, task, twin, crawl.Result{Outcome: press.OutcomeRead})
		}
		if !errors.Is(err, press.ErrNotFound) {
			return err
		}
	}
	page, astray := landing(task, head)
	// A tag counts wherever it is found, but its absence from a consent page says nothing (T4).
	if err := p.noteMetaTag(ctx, task.Kind, head.URL, head.TDM, head.Complete && astray == nil); err != nil {
		return err
	}
	// A head that was cut off may still have given its image; a challenge page gives nothing.
	if _, stopped := errors.AsType[*gate.Stop](readErr); readErr != nil && (stopped || head.Image == "") {
		return p.abandonPreview(ctx, task, client.Resume(), readErr)
	}
	if astray != nil {
		return p.abandonPreview(ctx, task, crawl.Trail{}, astray)
	}
	kept, result := keep(task.Gaps, head, client.Evidence(page))
	if readErr != nil {
		result.Detail = crawl.Detail("the head was cut off: " + readErr.Error())
	}
	return p.savePreview(ctx, task, kept, result)
}

func (p *pass) savePreview(ctx context.Context, task crawl.Task, kept crawl.Preview, result crawl.Result) error {
	if err := store.SavePreview(uncancelled(ctx), p.Store, task, kept, result); err != nil {
		return err
	}
	p.report(task, result)
	return nil
}

// abandonPreview ends a preview that brought nothing, unless its page has yet to be requested
// and only has to wait.
func (p *pass) abandonPreview(ctx context.Context, task crawl.Task, trail crawl.Trail, cause error) error {
	stop, _ := errors.AsType[*gate.Stop](cause)
	return p.handleReadError(ctx, task, trail, cause, func(result crawl.Result) error {
		state := press.PreviewFailed
		if stop != nil && !stop.Sent && stop.Rule != press.RuleOnce {
			if previewWaits(task, stop) {
				return store.FinishTask(uncancelled(ctx), p.Store, task, result)
			}
			state = press.PreviewWithheld
		}
		return store.SavePreview(uncancelled(ctx), p.Store, task, crawl.Preview{State: state}, result)
	})
}

// noteMetaTag records a page's reservation tag or, if its whole head had none, that absence (T1, T4).
func (p *pass) noteMetaTag(ctx context.Context, kind press.Kind, address string, tag tdmrep.Signal, complete bool) error {
	reserved := tag.Reservation == tdmrep.Reserved
	if !reserved && !complete {
		return nil
	}
	return p.Gate.Record(ctx, crawl.Sighting{
		Site: press.SiteOf(address), Host: press.HostOf(address), Via: crawl.ViaMeta, Source: string(kind),
		Reserved: reserved, PolicyURL: tag.Policy,
	})
}

// landing returns the page that a visit ended on, or why that is not the article.
func landing(task crawl.Task, head preview.Head) (*url.URL, error) {
	page, err := url.Parse(head.URL)
	if err != nil {
		return nil, err
	}
	redirected := text.Identity(head.URL) != text.Identity(task.URL)
	// An article may be about subscriptions, or about cookies.
	titled := dedupe.Resemble(task.Title, head.Title)
	switch {
	case redirected && !samePublisher(head.URL, task.URL) && !samePublisher(head.URL, task.Outlet.SiteURL):
		return nil, fmt.Errorf("the link leads to another site, %s", press.SiteOf(head.URL))
	case walls.Any.Redirected(task.URL, head.URL), !titled && walls.Any.Announced(head.Title, head.Description):
		return nil, fmt.Errorf("the link leads to a consent or login page, or to another wall, %s", page.Host+page.EscapedPath())
	case redirected && isHome(task, head.URL):
		return nil, errors.New("the link leads to the home page")
	case redirected && head.Title != "" && !titled && !walls.KeepsName(task.URL, head.URL):
		return nil, fmt.Errorf("the link leads to a page with another title, %s", page.Host+page.EscapedPath())
	}
	return page, nil
}

// isHome reports whether an address is a home page, whose logo and slogan describe no article.
func isHome(task crawl.Task, address string) bool {
	identity := text.Identity(address)
	return identity == text.Identity(press.RootOf(address)) || identity == text.Identity(task.Outlet.SiteURL)
}

// keep returns what a head may add to its article.
func keep(gaps crawl.Gaps, head preview.Head, evidence policy.Evidence) (crawl.Preview, crawl.Result) {
	limits := HeadLimits(head, evidence)
	image, description := limits.Apply(head.Image, head.Description)
	kept := crawl.Preview{State: press.PreviewDone, Until: limits.Until, Signals: limits.Signals}
	if head.License != "" {
		kept.Signals = append(kept.Signals, "rsl="+head.License)
	}
	result := crawl.Result{Outcome: press.OutcomeRead}
	if gaps.Image {
		kept.Image, result.Rule = image, press.Rule(limits.NoImage)
	}
	if gaps.Description {
		kept.Description = description
		if limits.NoDescription != "" {
			result.Rule = press.Rule(limits.NoDescription)
		}
	}
	if result.Rule != "" {
		result.Detail = press.PreviewReason(result.Rule)
	}
	switch {
	case kept.Image != "" || kept.Description != "":
	case result.Rule == "":
		result.Detail = "the page's head has nothing that the feed lacks"
	case result.Rule == press.RuleTDMUnknown && !head.Complete:
		// Not withheld, which would queue it again once tdmrep.json is read: it has had its visit.
		kept.State, result.Detail = press.PreviewFailed, "the page ends inside its head"
	default:
		kept.State = press.PreviewWithheld
	}
	return kept, result
}

// HeadLimits adds a page's own signals to what is known of its site, and applies rules T2, T3 and T5.
func HeadLimits(head preview.Head, evidence policy.Evidence) policy.Limits {
	evidence.Header, evidence.CutOff = head.Header, !head.Complete
	for _, directive := range head.Robots {
		evidence.Meta = append(evidence.Meta, policy.Meta(directive))
	}
	if head.TDM.Reservation == tdmrep.Reserved {
		evidence.TDM = policy.TDMReserved
	}
	return policy.PreviewLimits(evidence)
}
