package gate

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/policy"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
	"github.com/kiosque/kiosque/tdmrep"
)

type fileKey struct {
	origin string
	kind   press.Kind
}

// policyFile is our copy of a policy file, with its rules if it is a robots.txt.
type policyFile struct {
	crawl.PolicyFile
	rules *policy.Robots
}

func filePath(kind press.Kind) string {
	if kind == press.KindRobots {
		return "/robots.txt"
	}
	return tdmrep.Path
}

// policyFile returns a fresh copy of a file. With a *Stop or a *Wait it returns the stale one.
func (c *Client) policyFile(ctx context.Context, key fileKey) (*policyFile, error) {
	if file := c.pass.files[key]; file != nil && c.isFresh(file.PolicyFile) {
		return file, nil
	}
	g := c.pass.gate
	stored, err := g.ledger.PolicyFile(context.WithoutCancel(ctx), key.origin, key.kind)
	if err != nil {
		return nil, LedgerError(err)
	}
	file := &policyFile{PolicyFile: stored, rules: policy.ParseRobots(stored.Body, g.conduct.BotName)}
	if !c.isFresh(stored) {
		err := c.refetch(ctx, file)
		if errors.Is(err, errOvertaken) {
			return c.policyFile(ctx, key)
		}
		if err != nil {
			return file, err
		}
	}
	c.pass.files[key] = file
	return file, nil
}

func (c *Client) isFresh(file crawl.PolicyFile) bool {
	g := c.pass.gate
	askedAgain := c.purpose.Kind == press.KindPolicy || (file.State == crawl.FileFailed && !g.conduct.Strict)
	if file.State == "" || (askedAgain && file.CheckedAt.Before(c.purpose.AskedAt) && !g.closesOrigin(file)) {
		return false
	}
	return g.now().Before(g.staleAt(file))
}

// closesOrigin reports whether the file is a failed robots.txt that, in strict conduct, stops every request for a day.
func (g *Gate) closesOrigin(file crawl.PolicyFile) bool {
	return g.conduct.Strict && file.Kind == press.KindRobots && file.State == crawl.FileFailed
}

// staleAt returns when a file is to be requested again.
func (g *Gate) staleAt(file crawl.PolicyFile) time.Time {
	life := g.conduct.PolicyInterval
	// A copy that went stale within one long spacing would leave no turn for anything else.
	if spacing := max(g.conduct.SpacingFor(press.SiteOf(file.Origin)), file.CrawlDelay, file.OtherDelay); spacing > maxWait {
		life = max(life, press.PolicyTurns*spacing)
	}
	switch {
	case g.closesOrigin(file):
		life = press.Day
	case file.State == crawl.FileFailed:
		delay, ok := press.RetryDelay(file.Failures)
		if !ok {
			delay = g.conduct.FeedInterval
		}
		life = min(life, delay)
	}
	return file.CheckedAt.Add(life)
}

// PolicyStaleAt returns when the first of the two files that CheckPolicy has just read for a home
// is to be requested again, or zero if it read neither.
func (p *Pass) PolicyStaleAt(home string) (first time.Time) {
	origin := originOf(home)
	for _, kind := range []press.Kind{press.KindRobots, press.KindTDMRep} {
		if file := p.files[fileKey{origin, kind}]; file != nil {
			if at := p.gate.staleAt(file.PolicyFile); first.IsZero() || at.Before(first) {
				first = at
			}
		}
	}
	return first
}

// refetch requests a file and records what came of it.
func (c *Client) refetch(ctx context.Context, file *policyFile) error {
	g := c.pass.gate
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, file.Origin+filePath(file.Kind), nil)
	if err != nil {
		return &Failure{Err: err}
	}
	fetcher := c.pass.Client(Purpose{
		Kind: file.Kind, Trail: file.Trail,
		Source: c.purpose.Source, Home: c.purpose.Home, Feed: c.purpose.Feed, AskedAt: c.purpose.AskedAt,
	})
	fetcher.replaces = &file.PolicyFile
	resp, err := fetcher.Do(req)
	if err == nil {
		// The lease is kept until the file is saved, so that no request slips in under a new Crawl-delay.
		defer func() { _ = resp.Body.Close() }()
		err = c.readPolicyFile(ctx, file, resp)
	}
	file.Trail = crawl.Trail{}
	stop, stopped := errors.AsType[*Stop](err)
	_, waiting := errors.AsType[*Wait](err)
	switch {
	case errors.Is(err, ErrLedger), errors.Is(err, errOvertaken):
		return err
	case fetcher.unsent && len(fetcher.Resume().Hops) == 0:
		return err
	case waiting, stopped && stop.Rule == press.RuleLimitation && !stop.Until.IsZero():
		// A wait, even for one publisher's allowed hours, is no failure of a file that others may share.
		// Only then are the redirects kept: after any other stop, the origin is asked again from the start.
		file.Trail = fetcher.Resume()
		return errors.Join(err, g.save(ctx, file))
	case stopped && stop.Sent && stop.Rule == press.RuleRefusal:
		file.setOutcome(g.now(), crawl.FileRefused, stop.Reason)
	case stopped:
		file.setOutcome(g.now(), crawl.FileFailed, stop.Reason)
	case err != nil:
		file.setOutcome(g.now(), crawl.FileFailed, err.Error())
	}
	if err := g.save(ctx, file); err != nil {
		return err
	}
	if stopped && stop.Sent && stop.Scope == press.ScopeSite {
		withheld := *stop
		withheld.Sent = false
		return &withheld
	}
	return nil
}

func (g *Gate) save(ctx context.Context, file *policyFile) error {
	err := persist(ctx, func(ctx context.Context) error {
		return g.ledger.SavePolicyFile(ctx, file.PolicyFile, file.rules.Signals())
	})
	return LedgerError(err)
}

// setOutcome notes how the request for the file ended.
func (f *policyFile) setOutcome(now time.Time, state crawl.FileState, detail string) {
	f.State, f.Detail, f.CheckedAt = state, text.Truncate(text.Clean(detail), 300), now
	f.Failures++
	if state != crawl.FileFailed {
		f.Failures = 0
	}
	if state == crawl.FileRead || state == crawl.FileAbsent {
		f.KnownAt = now
	}
}

// readPolicyFile reads an answer that was neither a refusal nor a transient failure.
func (c *Client) readPolicyFile(ctx context.Context, file *policyFile, resp *http.Response) error {
	limit := int64(policy.MaxRobotsBytes)
	if file.Kind == press.KindTDMRep {
		limit = tdmrep.MaxBytes
	}
	var body []byte
	state := crawl.FileAbsent
	switch resp.StatusCode / 100 {
	case 2:
		var err error
		if body, err = io.ReadAll(io.LimitReader(resp.Body, limit+1)); err != nil {
			return err
		}
		state = crawl.FileRead
	case 4:
	default:
		return fmt.Errorf("HTTP %d", resp.StatusCode)
	}
	if file.Kind == press.KindTDMRep {
		return c.readTDMRep(ctx, file, body)
	}
	file.rules = policy.ParseRobots(body, c.pass.gate.conduct.BotName)
	file.Body, file.CrawlDelay = nil, file.rules.CrawlDelay()
	if file.rules.HasRecords() { // a page served in its place is not ours to keep
		file.Body = body
	}
	file.setOutcome(c.pass.gate.now(), state, "")
	return nil
}

func (c *Client) readTDMRep(ctx context.Context, file *policyFile, body []byte) error {
	g := c.pass.gate
	sighting := crawl.Sighting{Site: press.SiteOf(file.Origin), Host: press.HostOf(file.Origin), Via: crawl.ViaFile, Source: file.Origin}
	state := crawl.FileAbsent
	// Many sites answer any unknown address with an ordinary page.
	if body != nil && !looksLikeHTML(body) {
		parsed, err := tdmrep.Parse(bytes.NewReader(body))
		if err != nil {
			file.setOutcome(g.now(), crawl.FileUnclear, err.Error())
			return nil // An unclear file is a state, and keeps what was known (T3).
		}
		signal, reserved := parsed.AnyReservation()
		state = crawl.FileRead
		sighting.Reserved, sighting.PolicyURL = reserved, signal.Policy
	}
	if err := g.Record(ctx, sighting); err != nil {
		return err
	}
	file.setOutcome(g.now(), state, "")
	return nil
}

// Record notes a reservation, or that its source was read without one.
func (g *Gate) Record(ctx context.Context, sighting crawl.Sighting) error {
	// An invalid policy address is dropped; the reservation stands without it.
	sighting.PolicyURL, _ = text.Address(nil, sighting.PolicyURL)
	err := persist(ctx, func(ctx context.Context) error { return g.ledger.RecordSighting(ctx, sighting) })
	return LedgerError(err)
}

func looksLikeHTML(body []byte) bool {
	return strings.HasPrefix(http.DetectContentType(bytes.TrimPrefix(body, []byte("\uFEFF"))), "text/html")
}
