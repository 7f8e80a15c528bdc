package store

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// Ledger is the gate's memory in PostgreSQL.
type Ledger struct{ db pg.Writer }

// NewLedger returns the ledger of a database.
func NewLedger(db pg.Writer) Ledger { return Ledger{db} }

// RecordSighting is [RecordSighting], for the gate.
func (l Ledger) RecordSighting(ctx context.Context, sighting crawl.Sighting) error {
	return RecordSighting(ctx, l.db, sighting)
}

func visitKey(attempt crawl.Attempt) pgtype.UUID {
	sum := sha256.Sum256([]byte(attempt.Visit))
	return pgtype.UUID{Bytes: [16]byte(sum[:16]), Valid: attempt.Visit != ""}
}

// slowTenant is the condition for a policy file to hold the Crawl-delay of one outlet's subdomain (P1).
const slowTenant = `tenant <> '' AND crawl_delay_ns > 0`

// SiteState returns what bears on an attempt, from one snapshot.
func (l Ledger) SiteState(ctx context.Context, attempt crawl.Attempt, limit crawl.DailyCap) (crawl.SiteState, error) {
	places, identities := placeArgs(attempt)
	standing, err := pg.One[crawl.SiteState](ctx, l.db, `
		SELECT s.turn, s.in_flight, s.crawl_delay_ns AS crawl_delay,
			(extract(epoch FROM clock_timestamp() - coalesce(s.idle_at, 'epoch')) * 1e9)::bigint AS idle,
			(SELECT jsonb_agg(h ORDER BY until DESC) FROM holds h WHERE site = $1 AND tenant IN ('', $9, $10) AND until > $5) AS holds,
			slow_tenant, tenant_wait,
			EXISTS (SELECT FROM visits WHERE address = (SELECT $4::uuid)) AS visited,
			EXISTS (SELECT FROM reservations WHERE site IN ($1, $2) AND tenant IN ('', $9, $10)) AS reserved,
			(SELECT at FROM requests
			 WHERE (SELECT $6 > 0) AND site = $1 AND at > $5 - interval '24 hours' AND sent AND ($7::text[] IS NULL OR kind = ANY($7))
			 ORDER BY at DESC OFFSET greatest($6 - 1, 0) LIMIT 1) AS cap_reached_at,
			(SELECT to_jsonb(e) FROM exclusions e WHERE covers_any(domain, places) ORDER BY rule LIMIT 1) AS exclusion,
			`+limitsOn("$5")+` AS limits, to_jsonb(former_homes) AS former_homes
		FROM (`+attemptPlaces("$3", "$8")+`) AS attempt LEFT JOIN sites s ON s.name = $1
			LEFT JOIN (
				SELECT tenant AS slow_tenant, (extract(epoch FROM idle_at - clock_timestamp()) * 1e9)::bigint + crawl_delay_ns AS tenant_wait
				FROM policy_files WHERE site = $1 AND tenant IN ($9, $10) AND `+slowTenant+` ORDER BY tenant_wait DESC LIMIT 1
			) AS slowest ON true`,
		attempt.Site, press.SiteOfHost(attempt.Home), places, visitKey(attempt), l.db.Now(), limit.Requests, limit.Kinds, identities,
		attempt.Host, attempt.Home)
	if err != nil {
		return standing, fmt.Errorf("read the standing of %s: %w", attempt.Site, err)
	}
	return standing, nil
}

// Admit takes a site's lease, records the visit and logs the request, or does none of these.
func (l Ledger) Admit(ctx context.Context, attempt crawl.Attempt, turn int64, hold time.Duration) (crawl.Ticket, bool, error) {
	places, identities := placeArgs(attempt)
	request, err := pg.One[int64](ctx, l.db, `
		WITH attempt AS (`+attemptPlaces("$4", "$11")+`), `+lockLimits("$6")+`, leased AS (
			INSERT INTO sites (name, turn, in_flight, idle_at)
			SELECT $1, $2::bigint + 1, true, clock_timestamp() + $3::interval FROM attempt
			WHERE `+NotBarred("places")+` AND NOT EXISTS (SELECT FROM limits WHERE NOT ready)
			ON CONFLICT (name) DO UPDATE SET turn = excluded.turn, in_flight = true, idle_at = excluded.idle_at
			WHERE sites.turn = $2
			RETURNING name
		), tenant_leased AS (
			UPDATE policy_files SET idle_at = clock_timestamp() + $3::interval
			WHERE site = $1 AND tenant IN ($7, $8) AND `+slowTenant+` AND EXISTS (TABLE leased)
		), visit AS (
			INSERT INTO visits SELECT $5 FROM leased WHERE $5::uuid IS NOT NULL
		), logged AS (
			INSERT INTO requests (at, site, host, home, home_path, kind, url, sent)
			SELECT $6, name, $7, $8, $12, $9, $10, true FROM leased
			RETURNING id
		), `+leaseLimits("$6", "$3")+`
		SELECT id FROM logged`,
		attempt.Site, turn, hold, places, visitKey(attempt), l.db.Now(), attempt.Host, attempt.Home, attempt.Kind, attempt.URL,
		identities, attempt.HomePath)
	if errors.Is(err, press.ErrNotFound) {
		return crawl.Ticket{}, false, nil
	}
	if err != nil {
		return crawl.Ticket{}, false, fmt.Errorf("lease %s: %w", attempt.Site, err)
	}
	return crawl.Ticket{Kind: attempt.Kind, Site: attempt.Site, Turn: turn + 1, Request: request}, true, nil
}

// Release ends a lease. It may be called again after a failure.
func (l Ledger) Release(ctx context.Context, ticket crawl.Ticket, answer crawl.Answer) error {
	holds, err := json.Marshal(pg.NotNull(answer.Holds))
	if err != nil {
		return err
	}
	err = pg.Exec(ctx, l.db, `
		WITH held AS (
			INSERT INTO holds (site, rule, scope, address, reason, until, tenant)
			SELECT DISTINCT ON (site, rule, scope, address) site, rule, scope, address, reason, until, tenant_of(site, tenant)
			FROM jsonb_populate_recordset(NULL::holds, $4)
			ON CONFLICT (site, rule, scope, address, tenant) DO UPDATE
			SET until = greatest(holds.until, excluded.until), reason = excluded.reason
		), logged AS (
			UPDATE requests SET status = $5, bytes = $6, duration_ms = $7, rule = $8, detail = $9 WHERE id = $3 RETURNING host, home
		), tenant_released AS (
			UPDATE policy_files SET idle_at = clock_timestamp() FROM logged
			WHERE site = $1 AND tenant IN (host, home) AND `+slowTenant+`
		), forgiven AS (
			DELETE FROM strikes WHERE site = $10 AND subject = $12 AND tenant = (SELECT tenant_of($10, $11))
		), `+releaseLimits("$3")+`
		UPDATE sites SET turn = turn + 1, in_flight = false, idle_at = clock_timestamp()
		FROM (SELECT count(*) FROM freed) AS first -- Admit too locks limitations before the site
		WHERE name = $1 AND turn = $2`,
		ticket.Site, ticket.Turn, ticket.Request, holds,
		answer.Status, answer.Bytes, answer.Duration.Milliseconds(), answer.Rule, answer.Detail,
		answer.Served.Site, answer.Served.Host, answer.Served.Subject)
	if err != nil {
		return fmt.Errorf("release %s: %w", ticket.Site, err)
	}
	return nil
}

// LogWithheld logs a request that a rule kept from being sent.
func (l Ledger) LogWithheld(ctx context.Context, attempt crawl.Attempt, rule press.Rule, reason string) error {
	return pg.Exec(ctx, l.db, `
		INSERT INTO requests (at, site, host, home, kind, url, sent, rule, detail, home_path)
		VALUES ($1, $2, $3, $4, $5, $6, false, $7, $8, $9)`,
		l.db.Now(), attempt.Site, attempt.Host, attempt.Home, attempt.Kind, attempt.URL, rule, reason, attempt.HomePath)
}
