package store

import (
	"context"
	"fmt"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// PolicyFile returns our copy of a policy file, with no State if there is none.
func (l Ledger) PolicyFile(ctx context.Context, origin string, kind press.Kind) (crawl.PolicyFile, error) {
	file, err := pg.OrNone(pg.One[crawl.PolicyFile](ctx, l.db, `
		SELECT state, detail, body, crawl_delay_ns AS crawl_delay, failures, checked_at, known_at, trail,
			greatest(
				(SELECT nullif(crawl_delay_ns, f.crawl_delay_ns) FROM sites WHERE name = f.site),
				(SELECT crawl_delay_ns FROM policy_files WHERE origin = f.origin AND kind = 'robots' AND f.kind <> 'robots')
			) AS other_delay
		FROM policy_files f WHERE origin = @origin AND kind = @kind`,
		pg.Args{"origin": origin, "kind": kind}))
	file.Origin, file.Kind = origin, kind
	return file, err
}

// SavePolicyFile stores a copy, and lets the work that was waiting for it go on.
func (l Ledger) SavePolicyFile(ctx context.Context, file crawl.PolicyFile, signals []string) error {
	before, err := replacePolicyFile(ctx, l.db, file)
	if err == nil {
		err = resumeWaitingWork(ctx, l.db, file, before)
	}
	if err == nil {
		err = recordSignals(ctx, l.db, file.Origin, signals)
	}
	if err != nil {
		return fmt.Errorf("save the %s file of %s: %w", file.Kind, file.Origin, err)
	}
	return nil
}

// replacePolicyFile returns the state of the copy that it replaces. It gives the site the longest
// Crawl-delay of its origins. That of an outlet's own subdomain is left out, and slows that outlet alone (P1).
func replacePolicyFile(ctx context.Context, db pg.Writer, file crawl.PolicyFile) (crawl.FileState, error) {
	return pg.OrNone(pg.One[crawl.FileState](ctx, db, `
		WITH saved AS (
			INSERT INTO policy_files AS f
				(origin, kind, site, tenant, idle_at,
				 state, detail, body, crawl_delay_ns, failures, checked_at, known_at, trail)
			VALUES (@origin, @kind, @site, tenant_of(@site, @host), clock_timestamp(),
				@state, @detail, @body, @crawl_delay_ns, @failures, @checked_at, @known_at, @trail)
			ON CONFLICT (origin, kind) DO UPDATE
			SET (state, detail, body, crawl_delay_ns, failures, checked_at, known_at, trail)
					= (@state, @detail, @body, @crawl_delay_ns, @failures, @checked_at, @known_at, @trail),
				tenant = coalesce(nullif(excluded.tenant, ''), f.tenant),
				idle_at = CASE WHEN f.tenant <> '' AND f.crawl_delay_ns > 0 THEN f.idle_at ELSE excluded.idle_at END
			RETURNING tenant, crawl_delay_ns
		), longest AS (
			SELECT coalesce(max(crawl_delay_ns), 0) AS delay FROM (
				TABLE saved
				UNION ALL
				SELECT tenant, crawl_delay_ns FROM policy_files WHERE site = @site AND (origin, kind) <> (@origin, @kind)
			) AS files WHERE tenant = ''
		), slowed AS (
			UPDATE sites SET crawl_delay_ns = delay FROM longest WHERE name = @site AND crawl_delay_ns <> delay
		)
		SELECT state FROM policy_files WHERE origin = @origin AND kind = @kind`,
		pg.Args{
			"origin": file.Origin, "kind": file.Kind, "site": press.SiteOf(file.Origin), "host": press.HostOf(file.Origin),
			"state": file.State, "detail": file.Detail, "failures": file.Failures,
			"body": file.Body, "crawl_delay_ns": int64(file.CrawlDelay), "trail": trailJSON(file.Trail),
			"checked_at": pg.NullTime(file.CheckedAt), "known_at": pg.NullTime(file.KnownAt),
		}))
}

// resumeWaitingWork makes due the work that was withheld for want of a policy file that is now known.
func resumeWaitingWork(ctx context.Context, db pg.Writer, file crawl.PolicyFile, before crawl.FileState) error {
	site := press.SiteOf(file.Origin)
	switch {
	case file.Kind == press.KindTDMRep && !file.KnownAt.IsZero():
		return requeuePreviews(ctx, db, site, press.RuleTDMUnknown)
	case file.Kind == press.KindRobots && before == crawl.FileRefused && file.State != crawl.FileRefused:
		return Reconsider(ctx, db, site, press.RuleNoRobots)
	default:
		return nil
	}
}

// recordSignals notes the signals that were seen at an address.
func recordSignals(ctx context.Context, db pg.Writer, address string, signals []string) error {
	if len(signals) == 0 {
		return nil
	}
	return pg.Exec(ctx, db, `
		INSERT INTO signals (site, tenant, signal, seen_at)
		SELECT DISTINCT @site, tenant_of(@site, @host), left(signal, 300), @now::timestamptz
		FROM unnest(@signals::text[]) AS signal
		ON CONFLICT (site, signal, tenant) DO UPDATE SET seen_at = excluded.seen_at`,
		pg.Args{"site": press.SiteOf(address), "host": press.HostOf(address), "signals": signals, "now": db.Now()})
}
