package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// LiftRefusals ends the refusals and pauses that bear on a domain or on its outlets' feeds, wherever
// those are hosted, and returns how many there were. What another outlet's own subdomain said stays.
// So does the count of refusals, which only a success clears (X1).
func LiftRefusals(ctx context.Context, db pg.Writer, domain string) (int, error) {
	sites, err := pg.All[string](ctx, db, `
		WITH own_feeds AS (
			SELECT f.site, identity FROM feeds f JOIN outlets o ON o.id = f.outlet_id WHERE covers($1, o.host)
		), lifted AS (
			DELETE FROM holds WHERE until > $3 AND CASE
				WHEN rule = 'P4' THEN site = $2 OR site IN (SELECT site FROM own_feeds)
				WHEN scope = 'feed' THEN covers($1, host_of('://' || address)) OR address IN (SELECT identity FROM own_feeds)
					OR (site = $2 AND tenant_of($2, $1) = '')
				ELSE site = $2 AND (tenant = '' OR covers($1, tenant)) END
			RETURNING site, rule, until
		), forgotten AS (
			-- A file that failed may have done so with the pause, and would go on closing its origin.
			UPDATE policy_files SET state = ''
			WHERE (state = 'refused' AND site = $2 AND (tenant = '' OR covers($1, tenant)))
				OR (state = 'failed' AND site IN (SELECT site FROM lifted WHERE rule = 'P4'))
			RETURNING site
		), woken AS (
			-- An official source that was paused is due when its pause ends.
			UPDATE sources SET due_at = $3 FROM lifted WHERE rule = 'P4' AND abs(extract(epoch FROM due_at - until)) < 0.001
		)
		SELECT site FROM lifted UNION ALL TABLE forgotten`,
		domain, press.SiteOfHost(domain), db.Now())
	if err != nil {
		return 0, fmt.Errorf("lift the holds on %s: %w", domain, err)
	}
	for _, site := range slices.Compact(slices.Sorted(slices.Values(sites))) {
		for _, rule := range []press.Rule{press.RuleNoRobots, press.RuleRefusal, press.RuleGone, press.RulePause} {
			if err := Reconsider(ctx, db, site, rule); err != nil {
				return 0, err
			}
		}
	}
	return len(sites), nil
}
