package store

import (
	"context"
	"fmt"

	"github.com/kiosque/kiosque/internal/press"
)

// PolicyFile returns our copy of a policy file, with no State if there is none.
func (s *Store) PolicyFile(ctx context.Context, origin string, kind press.Kind) (press.PolicyFile, error) {
	file, err := orNone(one[press.PolicyFile](ctx, s, `
		SELECT state, detail, body, crawl_delay_ns AS crawl_delay, failures, checked_at, known_at, trail
		FROM policy_files WHERE origin = $1 AND kind = $2`, origin, kind))
	file.Origin, file.Kind = origin, kind
	return file, err
}

// SavePolicyFile stores a copy, and lets the work that was waiting for it go on.
func (s *Store) SavePolicyFile(ctx context.Context, file press.PolicyFile, signals []string) error {
	site := press.SiteOf(file.Origin)
	before, err := s.replacePolicyFile(ctx, file)
	switch {
	case err != nil:
	case file.Kind == press.KindTDMRep && !file.KnownAt.IsZero():
		err = s.requeuePreviews(ctx, site, press.RuleTDMUnknown)
	case file.Kind == press.KindRobots && before == press.FileRefused && file.State != press.FileRefused:
		err = s.Reconsider(ctx, site, press.RuleNoRobots)
	}
	if err == nil {
		err = s.recordSignals(ctx, file.Origin, signals)
	}
	if err != nil {
		return fmt.Errorf("save the %s file of %s: %w", file.Kind, file.Origin, err)
	}
	return nil
}

// replacePolicyFile returns the state of the copy that it replaces. It gives the site the longest
// Crawl-delay of its origins, but for its tenants', which each slow one outlet (P1).
func (s *Store) replacePolicyFile(ctx context.Context, file press.PolicyFile) (press.FileState, error) {
	return orNone(one[press.FileState](ctx, s, `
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
		nullTime(file.CheckedAt), nullTime(file.KnownAt), trailJSON(file.Trail), press.HostOf(file.Origin)))
}

// recordSignals notes the signals that were seen at an address.
func (s *Store) recordSignals(ctx context.Context, address string, signals []string) error {
	if len(signals) == 0 {
		return nil
	}
	return s.exec(ctx, `
		INSERT INTO signals (site, tenant, signal, seen_at)
		SELECT DISTINCT $1, tenant_of($1, $2), left(signal, 300), $4::timestamptz FROM unnest($3::text[]) AS signal
		ON CONFLICT (site, signal, tenant) DO UPDATE SET seen_at = excluded.seen_at`,
		press.SiteOf(address), press.HostOf(address), signals, s.now())
}
