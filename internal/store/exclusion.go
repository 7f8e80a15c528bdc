package store

import (
	"context"
	"fmt"
	"strconv"

	"github.com/kiosque/kiosque/internal/press"
)

// Exclude stops every request to a domain from the moment that it commits.
func (s *Store) Exclude(ctx context.Context, exclusion press.Exclusion) error {
	return s.exec(ctx, `
		INSERT INTO exclusions (domain, rule, reason, created_at) VALUES ($1, $2, $3, $4)
		ON CONFLICT (domain, rule) DO UPDATE SET reason = coalesce(nullif($3, ''), exclusions.reason)`,
		exclusion.Domain, exclusion.Rule, exclusion.Reason, s.now())
}

// Unexclude undoes an exclusion, and reports whether there was one.
func (s *Store) Unexclude(ctx context.Context, domain string, rule press.Rule) (bool, error) {
	n, err := s.count(ctx, `DELETE FROM exclusions WHERE domain = $1 AND rule = $2`, domain, rule)
	if err != nil || n == 0 {
		return false, err
	}
	return true, s.Reconsider(ctx, domain, rule)
}

// keepCovered remembers whose some feeds were, if their outlet is excluded or suspended. It comes
// before they are deleted or given another address. Either id may be 0.
func (s *Store) keepCovered(ctx context.Context, outletID, feedID int64) error {
	return s.exec(ctx, `
		INSERT INTO former_feeds SELECT unnest(ARRAY[identity, first_identity]), host FROM feeds f JOIN outlets o ON o.id = outlet_id
		WHERE (o.id = $1 OR f.id = $2) AND EXISTS (SELECT FROM exclusions WHERE covers(domain, host))
		ON CONFLICT DO NOTHING`, outletID, feedID)
}

// formerlyOfDomain is the condition for a feed to have belonged to an outlet under the domain $1.
const formerlyOfDomain = `identity IN (SELECT identity FROM former_feeds WHERE covers($1, home))`

// carryFormerHomes follows a WITH. It keeps feed $1 covered when it takes the identity $3.
const carryFormerHomes = `carried AS (
	INSERT INTO former_feeds SELECT $3, home FROM former_feeds JOIN feeds USING (identity) WHERE id = $1 ON CONFLICT DO NOTHING
)`

// LiftRefusals ends the refusals recorded on a domain's site, and on the feeds that its outlets
// host elsewhere. It returns how many there were.
func (s *Store) LiftRefusals(ctx context.Context, domain string) (int, error) {
	n, err := one[int](ctx, s, `
		WITH lifted AS (
			DELETE FROM holds WHERE rule = 'X1' AND until > $3 AND (site = $2 OR address IN (
				SELECT identity FROM feeds f JOIN outlets o ON o.id = f.outlet_id WHERE covers($1, o.host)))
			RETURNING site
		), forgotten AS (
			UPDATE policy_files SET state = '' WHERE site = $2 AND state = 'refused' RETURNING site
		)
		SELECT (SELECT count(*) FROM lifted) + (SELECT count(*) FROM forgotten)`,
		domain, press.SiteOfHost(domain), s.now())
	if err != nil || n == 0 {
		return 0, err
	}
	if err := s.Reconsider(ctx, domain, press.RuleNoRobots); err != nil {
		return 0, err
	}
	return n, s.Reconsider(ctx, domain, press.RuleRefusal)
}

// Purge deletes what was taken from a domain, and returns how many articles that was. The outlets
// themselves stay, to show the exclusion; so do the request log and the record of visits.
func (s *Store) Purge(ctx context.Context, domain string) (int, error) {
	outlets, err := all[int64](ctx, s, `SELECT id FROM outlets WHERE covers($1, host) ORDER BY id FOR NO KEY UPDATE`, domain)
	if err != nil {
		return 0, err
	}
	n, err := s.bury(ctx, `outlet_id = ANY($2) OR covers($1, host_of(link))
		OR feed_id IN (SELECT id FROM feeds WHERE covers($1, host_of(url)) OR `+formerlyOfDomain+`)`, domain, outlets)
	if err == nil {
		err = s.exec(ctx, `
			WITH copies AS (
				DELETE FROM raw_pages WHERE covers($1, host_of(url)) OR covers($1, host_of('://' || identity))
			), noticed AS (
				DELETE FROM notices WHERE outlet_id = ANY($2)
			), unread AS (
				-- Or the card would say that a notice was read, and states nothing.
				UPDATE pages SET (state, rule, detail, checked_at) = ('not_checked', 'X2', '', NULL)
				WHERE outlet_id = ANY($2) OR covers($1, host_of(url))
			), marked AS (
				UPDATE exclusions SET purged = true WHERE domain = $1 AND rule = 'X2'
			)
			DELETE FROM facts WHERE origin = 'page' AND (outlet_id = ANY($2) OR covers($1, host_of(source_url)))`, domain, outlets)
	}
	if err != nil {
		return 0, fmt.Errorf("purge %s: %w", domain, err)
	}
	return n, nil
}

// bury deletes the articles that meet a condition, and leaves their tombstones.
func (s *Store) bury(ctx context.Context, condition string, args ...any) (int, error) {
	return one[int](ctx, s, `
		WITH deleted AS (
			DELETE FROM articles WHERE `+condition+` RETURNING outlet_id, guid_key, link_key
		), buried AS (
			INSERT INTO tombstones
			SELECT DISTINCT key, outlet_id, $`+strconv.Itoa(len(args)+1)+`::timestamptz
			FROM deleted, unnest(ARRAY[guid_key, link_key]) AS key WHERE key IS NOT NULL
			ON CONFLICT (key, outlet_id) DO UPDATE SET buried_at = excluded.buried_at
		)
		SELECT count(*) FROM deleted`, append(args, s.now())...)
}

// Exclusions returns the domains that are excluded or suspended.
func (s *Store) Exclusions(ctx context.Context) ([]press.Exclusion, error) {
	return all[press.Exclusion](ctx, s, `SELECT domain, rule, reason FROM exclusions ORDER BY domain, rule`)
}
