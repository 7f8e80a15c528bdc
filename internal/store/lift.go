package store

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
)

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
