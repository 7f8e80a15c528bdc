package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// LiftRefusals ends the refusals and pauses that bear on a domain or on its outlets' feeds, wherever
// those are hosted, and returns how many there were. A refusal by another outlet's own subdomain
// stays. So does the count of refusals, which only a success clears (X1).
func LiftRefusals(ctx context.Context, tx *pg.Tx, domain string) (int, error) {
	sites, err := pg.All[string](ctx, tx, `
		WITH own_feeds AS (
			SELECT f.site, identity FROM feeds f JOIN outlets o ON o.id = f.outlet_id WHERE covers(@domain, o.host)
		), lifted AS (
			DELETE FROM holds WHERE until > @now AND CASE
				WHEN rule = 'P4' THEN site = @site OR site IN (SELECT site FROM own_feeds)
				WHEN scope = 'feed' THEN covers(@domain, host_of('://' || address))
					OR address IN (SELECT identity FROM own_feeds)
					OR (site = @site AND tenant_of(@site, @domain) = '')
				ELSE site = @site AND (tenant = '' OR covers(@domain, tenant)) END
			RETURNING site, rule, until
		), forgotten AS (
			-- Policy files are asked for again: one that failed because of the pause would still block its origin.
			UPDATE policy_files SET state = ''
			WHERE (state = 'refused' AND site = @site AND (tenant = '' OR covers(@domain, tenant)))
				OR (state = 'failed' AND site IN (SELECT site FROM lifted WHERE rule = 'P4'))
			RETURNING site
		), woken AS (
			-- An official source that was paused is due when its pause ends.
			UPDATE sources SET due_at = @now FROM lifted WHERE rule = 'P4' AND abs(extract(epoch FROM due_at - until)) < 0.001
		)
		SELECT site FROM lifted UNION ALL TABLE forgotten`,
		pg.Args{"domain": domain, "site": press.SiteOfHost(domain), "now": tx.Now()})
	if err != nil {
		return 0, fmt.Errorf("lift the holds on %s: %w", domain, err)
	}
	for _, site := range slices.Compact(slices.Sorted(slices.Values(sites))) {
		for _, rule := range []press.Rule{press.RuleNoRobots, press.RuleRefusal, press.RuleGone, press.RulePause} {
			if err := Reconsider(ctx, tx, site, rule); err != nil {
				return 0, err
			}
		}
	}
	return len(sites), nil
}
