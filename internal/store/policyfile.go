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
		SELECT state, detail, body, crawl_delay_ns AS crawl_delay, failures, checked_at, known_at, trail
		FROM policy_files WHERE origin = $1 AND kind = $2`, origin, kind))
	file.Origin, file.Kind = origin, kind
	return file, err
}

// SavePolicyFile stores a copy, and lets the work that was waiting for it go on.
func (l Ledger) SavePolicyFile(ctx context.Context, file crawl.PolicyFile, signals []string) error {
	site := press.SiteOf(file.Origin)
	before, err := replacePolicyFile(ctx, l.db, file)
	switch {
	case err != nil:
	case file.Kind == press.KindTDMRep && !file.KnownAt.IsZero():
		err = requeuePreviews(ctx, l.db, site, press.RuleTDMUnknown)
	case file.Kind == press.KindRobots && before == crawl.FileRefused && file.State != crawl.FileRefused:
		err = Reconsider(ctx, l.db, site, press.RuleNoRobots)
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
// Crawl-delay of its origins, but for its tenants', which each slow one outlet (P1).
func replacePolicyFile(ctx context.Context, db pg.Writer, file crawl.PolicyFile) (crawl.FileState, error) {
	return pg.OrNone(pg.One[crawl.FileState](ctx, db, `
		WITH saved AS (
			INSERT INTO policy_files AS f
				(origin, kind, site, state, detail, body, crawl_delay_ns, failures, checked_at, known_at, trail, tenant, idle_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, tenant_of($3, $12), clock_timestamp())
			ON CONFLICT (origin, kind) DO UPDATE
			SET (state, detail, body, crawl_delay_ns, failures, checked_at, known_at, trail) = ($4, $5, $6, $7, $8, $9, $10, $11),
				tenant = coalesce(nullif(excluded.tenant, ''), f.tenant),
				idle_at = CASE WHEN f.tenant <> '' AND f.crawl_delay_ns > 0 THEN f.idle_at ELSE excluded.idle_at END
			RETURNING tenant, crawl_delay_ns
		), longest AS (
			SELECT coalesce(max(crawl_delay_ns), 0) AS delay FROM (
				TABLE saved UNION ALL SELECT tenant, crawl_delay_ns FROM policy_files WHERE site = $3 AND (origin, kind) <> ($1, $2)
			) AS files WHERE tenant = ''
		), slowed AS (
			UPDATE sites SET crawl_delay_ns = delay FROM longest WHERE name = $3 AND crawl_delay_ns <> delay
		)
		SELECT state FROM policy_files WHERE origin = $1 AND kind = $2`,
		file.Origin, file.Kind, press.SiteOf(file.Origin), file.State, file.Detail, file.Body, int64(file.CrawlDelay), file.Failures,
		pg.NullTime(file.CheckedAt), pg.NullTime(file.KnownAt), trailJSON(file.Trail), press.HostOf(file.Origin)))
}

// recordSignals notes the signals that were seen at an address.
func recordSignals(ctx context.Context, db pg.Writer, address string, signals []string) error {
	if len(signals) == 0 {
		return nil
	}
	return pg.Exec(ctx, db, `
		INSERT INTO signals (site, tenant, signal, seen_at)
		SELECT DISTINCT $1, tenant_of($1, $2), left(signal, 300), $4::timestamptz FROM unnest($3::text[]) AS signal
		ON CONFLICT (site, signal, tenant) DO UPDATE SET seen_at = excluded.seen_at`,
		press.SiteOf(address), press.HostOf(address), signals, db.Now())
}
