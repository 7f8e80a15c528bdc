package store

import (
	"context"
	"errors"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// PostgreSQL sets up every part of a statement at each run, even those that touch no row. Most
// requests meet no exclusion, limitation or refusal, so the ledger first tries the short statements
// of this file. Each checks for itself that the request is so ordinary, and otherwise does nothing.

// noSlowTenant is the condition for neither the attempt's host nor its home to have a Crawl-delay of its own.
const noSlowTenant = `NOT EXISTS (SELECT FROM policy_files WHERE site = @site AND tenant IN (@host, @home) AND ` + slowTenant + `)`

// coversAttempt is coversAny for an attempt's own places, whose domains the program has listed.
const coversAttempt = `bare_host = ANY((SELECT @domains::text[])::text[]) AND covers_any(domain, @places)`

// nothingAsked is the condition for no publisher to have asked anything that may bear on an attempt.
// A feed that has former homes is left to the full statements.
const nothingAsked = `NOT EXISTS (SELECT FROM former_feeds WHERE identity = ANY((SELECT @identities::text[])::text[]))
	AND NOT EXISTS (SELECT FROM exclusions WHERE ` + coversAttempt + `)
	AND NOT EXISTS (SELECT FROM limitations WHERE ` + coversAttempt + `)
	AND ` + noSlowTenant

const selectOrdinarySiteState = `
	SELECT ` + siteColumns + ` FROM sites s
	WHERE name = @site AND NOT EXISTS (SELECT FROM ` + holdsInForce + `) AND ` + nothingAsked

const admitOrdinaryRequest = `
	WITH leased AS (
		UPDATE sites SET turn = turn + 1, in_flight = true, idle_at = clock_timestamp() + @hold::interval
		WHERE name = @site AND turn = @turn AND ` + nothingAsked + `
		RETURNING name
	), visit AS (` + recordVisit + `
	)` + logRequest

// releaseOrdinaryRequest serves an answer that brings no hold.
const releaseOrdinaryRequest = `
	WITH released AS (
		` + endLease + `
		WHERE name = @site AND turn = @turn
			AND NOT EXISTS (SELECT FROM limitations WHERE request = @request)
			AND NOT EXISTS (SELECT FROM policy_files WHERE site = @site AND ` + slowTenant + `)
			AND NOT EXISTS (SELECT FROM strikes WHERE site = @served_site AND subject = @served_subject)
		RETURNING name
	)` + logAnswer + ` AND EXISTS (TABLE released)`

// askOfAttempt returns the row of the ordinary statement or, if that gives none, of the full one.
// It adds to args those that say whose publishers have a say in the attempt.
func askOfAttempt[T any](ctx context.Context, db pg.Writer, attempt crawl.Attempt, ordinary, full string, args pg.Args) (T, error) {
	places := attemptPlaces(attempt)
	var domains []string
	for _, place := range places {
		domains = append(domains, press.Domains(place.Host())...)
	}
	args["places"], args["domains"], args["identities"] = places, domains, attemptIdentities(attempt)
	row, err := pg.One[T](ctx, db, ordinary, args)
	if !errors.Is(err, press.ErrNotFound) {
		return row, err
	}
	delete(args, "domains")
	return pg.One[T](ctx, db, full, args)
}
