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

// SavePolicyFile stores a copy, and gives the site the longest Crawl-delay of its origins.
func (s *Store) SavePolicyFile(ctx context.Context, file press.PolicyFile, signals []string) error {
	site := press.SiteOf(file.Origin)
	err := s.exec(ctx, `
		WITH saved AS (
			INSERT INTO policy_files (origin, kind, site, state, detail, body, crawl_delay_ns, failures, checked_at, known_at, trail)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)
			ON CONFLICT (origin, kind) DO UPDATE
			SET (state, detail, body, crawl_delay_ns, failures, checked_at, known_at, trail) = ($4, $5, $6, $7, $8, $9, $10, $11)
		), longest AS (
			SELECT greatest($7, max(crawl_delay_ns)) AS delay FROM policy_files WHERE site = $3 AND (origin, kind) <> ($1, $2)
		)
		UPDATE sites SET crawl_delay_ns = delay FROM longest WHERE name = $3 AND crawl_delay_ns <> delay`,
		file.Origin, file.Kind, site, file.State, file.Detail, file.Body, int64(file.CrawlDelay), file.Failures,
		nullTime(file.CheckedAt), nullTime(file.KnownAt), trailJSON(file.Trail))
	if err == nil && file.Kind == press.KindTDMRep && !file.KnownAt.IsZero() {
		err = s.requeuePreviews(ctx, site, press.RuleTDMUnknown)
	}
	if err == nil {
		err = s.recordSignals(ctx, site, signals)
	}
	if err != nil {
		return fmt.Errorf("save the %s file of %s: %w", file.Kind, file.Origin, err)
	}
	return nil
}

func (s *Store) recordSignals(ctx context.Context, site string, signals []string) error {
	if len(signals) == 0 {
		return nil
	}
	return s.exec(ctx, `
		INSERT INTO signals SELECT DISTINCT $1, left(signal, 300), $3::timestamptz FROM unnest($2::text[]) AS signal
		ON CONFLICT (site, signal) DO UPDATE SET seen_at = excluded.seen_at`, site, signals, s.now())
}
