package store

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// Ledger is the gate's memory in PostgreSQL. SiteState, Admit and Release run for every request.
// Each tries a short statement that serves an ordinary request, and then one that serves any.
type Ledger struct{ db pg.Writer }

// NewLedger returns the ledger of a database.
func NewLedger(db pg.Writer) Ledger { return Ledger{pg.Frequent(db)} }

// RecordSighting is [RecordSighting], for the gate.
func (l Ledger) RecordSighting(ctx context.Context, sighting crawl.Sighting) error {
	return RecordSighting(ctx, l.db, sighting)
}

// visitKey returns the key under which an article's one visit is recorded, or NULL for any other request.
func visitKey(attempt crawl.Attempt) pgtype.UUID {
	sum := sha256.Sum256([]byte(attempt.Visit))
	return pgtype.UUID{Bytes: [16]byte(sum[:16]), Valid: attempt.Visit != ""}
}

// slowTenant is the condition for a policy file to hold the Crawl-delay of one outlet's subdomain (P1).
const slowTenant = `tenant <> '' AND crawl_delay_ns > 0`

// siteColumns are the columns of a crawl.SiteState that every request needs, given its site s.
const siteColumns = `s.turn, s.in_flight, s.crawl_delay_ns AS crawl_delay,
	(extract(epoch FROM clock_timestamp() - coalesce(s.idle_at, 'epoch')) * 1e9)::bigint AS idle,
	EXISTS (SELECT FROM visits WHERE address = (SELECT @visit::uuid)) AS visited,
	EXISTS (SELECT FROM reservations WHERE site IN (@site, @home_site) AND tenant IN ('', @host, @home)) AS reserved,
	(SELECT at FROM requests
	 WHERE (SELECT @cap > 0) AND site = @site AND at > ` + dayAgo + ` AND sent
		AND (@capped_kinds::text[] IS NULL OR kind = ANY(@capped_kinds))
	 ORDER BY at DESC OFFSET greatest(@cap - 1, 0) LIMIT 1) AS cap_reached_at`

// holdsInForce are the holds that bind an attempt.
const holdsInForce = `holds h WHERE site = @site AND tenant IN ('', @host, @home) AND until > @now`

var selectSiteState = `
	SELECT ` + siteColumns + `, slow_tenant, tenant_wait,
		(SELECT jsonb_agg(h ORDER BY until DESC) FROM ` + holdsInForce + `) AS holds,
		(SELECT to_jsonb(e) FROM exclusions e WHERE ` + coversAny("places") + ` ORDER BY rule LIMIT 1) AS exclusion,
		(` + selectLimits + `) AS limits,
		to_jsonb(former_homes) AS former_homes
	FROM (` + selectAttemptPlaces + `) AS attempt
		LEFT JOIN sites s ON s.name = @site
		LEFT JOIN (
			SELECT tenant AS slow_tenant,
				(extract(epoch FROM idle_at - clock_timestamp()) * 1e9)::bigint + crawl_delay_ns AS tenant_wait
			FROM policy_files WHERE site = @site AND tenant IN (@host, @home) AND ` + slowTenant + `
			ORDER BY tenant_wait DESC LIMIT 1
		) AS slowest ON true`

// SiteState returns what bears on an attempt, from one snapshot.
func (l Ledger) SiteState(ctx context.Context, attempt crawl.Attempt, dailyCap crawl.DailyCap) (crawl.SiteState, error) {
	state, err := askOfAttempt[crawl.SiteState](ctx, l.db, attempt, selectOrdinarySiteState, selectSiteState, pg.Args{
		"site": attempt.Site, "host": attempt.Host, "visit": visitKey(attempt),
		"home": attempt.Home, "home_site": press.SiteOfHost(attempt.Home),
		"cap": dailyCap.Requests, "capped_kinds": dailyCap.Kinds,
		"now": l.db.Now(),
	})
	if err != nil {
		return state, fmt.Errorf("read the state of %s: %w", attempt.Site, err)
	}
	return state, nil
}

// These parts of statements follow one named leased, which gives the site's name if its lease was granted.
const (
	recordVisit = `INSERT INTO visits SELECT @visit FROM leased WHERE @visit::uuid IS NOT NULL`
	logRequest  = `
		INSERT INTO requests (at, site, host, home, home_path, kind, url, sent)
		SELECT @now, name, @host, @home, @home_path, @kind, @url, true FROM leased
		RETURNING id`
)

var admitRequest = `
	WITH attempt AS (` + selectAttemptPlaces + `
	), limits AS (` + lockLimits + `
	), leased AS (
		INSERT INTO sites (name, turn, in_flight, idle_at)
		SELECT @site, @turn::bigint + 1, true, clock_timestamp() + @hold::interval FROM attempt
		WHERE ` + NotBarred("places") + ` AND NOT EXISTS (SELECT FROM limits WHERE NOT ready)
		ON CONFLICT (name) DO UPDATE SET turn = excluded.turn, in_flight = true, idle_at = excluded.idle_at
		WHERE sites.turn = @turn
		RETURNING name
	), tenant_leased AS (
		UPDATE policy_files SET idle_at = clock_timestamp() + @hold::interval
		WHERE site = @site AND tenant IN (@host, @home) AND ` + slowTenant + ` AND EXISTS (TABLE leased)
	), visit AS (` + recordVisit + `
	), logged AS (` + logRequest + `
	), limits_leased AS (` + leaseLimits + `
	)
	SELECT id FROM logged`

// Admit takes a site's lease, records the visit and logs the request, or does none of these.
func (l Ledger) Admit(ctx context.Context, attempt crawl.Attempt, turn int64, hold time.Duration) (crawl.Ticket, bool, error) {
	request, err := askOfAttempt[int64](ctx, l.db, attempt, admitOrdinaryRequest, admitRequest, pg.Args{
		"site": attempt.Site, "turn": turn, "hold": hold,
		"kind": attempt.Kind, "url": attempt.URL, "host": attempt.Host, "visit": visitKey(attempt),
		"home": attempt.Home, "home_path": attempt.HomePath,
		"now": l.db.Now(),
	})
	if errors.Is(err, press.ErrNotFound) {
		return crawl.Ticket{}, false, nil
	}
	if err != nil {
		return crawl.Ticket{}, false, fmt.Errorf("lease %s: %w", attempt.Site, err)
	}
	return crawl.Ticket{Kind: attempt.Kind, Site: attempt.Site, Turn: turn + 1, Request: request}, true, nil
}

const (
	endLease  = `UPDATE sites SET turn = turn + 1, in_flight = false, idle_at = clock_timestamp()`
	logAnswer = `
		UPDATE requests SET status = @status, bytes = @bytes, duration_ms = @duration_ms, rule = @rule, detail = @detail
		WHERE id = @request`
)

const releaseRequest = `
	WITH held AS (
		INSERT INTO holds (site, rule, scope, address, reason, until, tenant)
		SELECT DISTINCT ON (site, rule, scope, address) site, rule, scope, address, reason, until, tenant_of(site, tenant)
		FROM jsonb_populate_recordset(NULL::holds, @holds::jsonb)
		ON CONFLICT (site, rule, scope, address, tenant) DO UPDATE
		SET until = greatest(holds.until, excluded.until), reason = excluded.reason
	), logged AS (` + logAnswer + ` RETURNING host, home
	), tenant_released AS (
		UPDATE policy_files SET idle_at = clock_timestamp() FROM logged
		WHERE site = @site AND tenant IN (host, home) AND ` + slowTenant + `
	), strikes_cleared AS (
		DELETE FROM strikes
		WHERE site = @served_site AND subject = @served_subject AND tenant = (SELECT tenant_of(@served_site, @served_host))
	), limits_released AS (` + releaseLimits + `
	)
	` + endLease + `
	FROM (SELECT count(*) FROM limits_released) AS first -- locks the limitations before the site, as Admit does
	WHERE name = @site AND turn = @turn`

// Release ends a lease. It may be called again after a failure.
func (l Ledger) Release(ctx context.Context, ticket crawl.Ticket, answer crawl.Answer) error {
	args := pg.Args{
		"site": ticket.Site, "turn": ticket.Turn, "request": ticket.Request,
		"status": answer.Status, "bytes": answer.Bytes, "duration_ms": answer.Duration.Milliseconds(),
		"rule": answer.Rule, "detail": answer.Detail,
		"served_site": answer.Served.Site, "served_subject": answer.Served.Subject,
	}
	var (
		released int
		err      error
	)
	if len(answer.Holds) == 0 {
		released, err = pg.Count(ctx, l.db, releaseOrdinaryRequest, args)
	}
	if err == nil && released == 0 {
		args["holds"], args["served_host"] = pg.NotNull(answer.Holds), answer.Served.Host
		err = pg.Exec(ctx, l.db, releaseRequest, args)
	}
	if err != nil {
		return fmt.Errorf("release %s: %w", ticket.Site, err)
	}
	return nil
}

// Cancel ends a lease that was not used, and takes back its log line and its visit. A publisher's
// daily cap still counts it, which errs on the publisher's side.
func (l Ledger) Cancel(ctx context.Context, attempt crawl.Attempt, ticket crawl.Ticket) error {
	if err := l.Release(ctx, ticket, crawl.Answer{}); err != nil {
		return err
	}
	return pg.Exec(ctx, l.db, `
		WITH unlogged AS (DELETE FROM requests WHERE id = @request)
		DELETE FROM visits WHERE address = @visit`,
		pg.Args{"request": ticket.Request, "visit": visitKey(attempt)})
}

// LogWithheld logs a request that a rule kept from being sent.
func (l Ledger) LogWithheld(ctx context.Context, attempt crawl.Attempt, rule press.Rule, reason string) error {
	return pg.Exec(ctx, l.db, `
		INSERT INTO requests (at, site, host, home, home_path, kind, url, sent, rule, detail)
		VALUES (@now, @site, @host, @home, @home_path, @kind, @url, false, @rule, @reason)`,
		pg.Args{
			"now": l.db.Now(), "site": attempt.Site, "host": attempt.Host,
			"home": attempt.Home, "home_path": attempt.HomePath,
			"kind": attempt.Kind, "url": attempt.URL, "rule": rule, "reason": reason,
		})
}
