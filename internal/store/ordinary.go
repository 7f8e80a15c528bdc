package store

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// PostgreSQL sets up every part of a statement at each run, even those that touch no row. Most
// requests meet no exclusion, limitation or refusal, so the ledger first tries the short statements
// of this file. Each checks for itself that the request is so ordinary, and otherwise does nothing.

// noSlowTenant is the condition for neither the attempt's host nor its home to have a Crawl-delay of its own.
const noSlowTenant = `NOT EXISTS (SELECT FROM policy_files WHERE site = @site AND tenant IN (@host, @home) AND ` + slowTenant + `)`

// nothingAsked is the condition for no publisher to have asked anything that may bear on an attempt.
// It goes by hosts alone, and leaves paths and former homes to the full statements.
const nothingAsked = `NOT EXISTS (SELECT FROM former_feeds WHERE identity = ANY((SELECT @identities::text[])::text[]))
	AND NOT EXISTS (SELECT FROM exclusions WHERE bare_host = ANY((SELECT @domains::text[])::text[]))
	AND NOT EXISTS (SELECT FROM limitations WHERE bare_host = ANY((SELECT @domains::text[])::text[]))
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
	args["identities"], args["domains"] = attemptIdentities(attempt), domainsOf(press.HostOf(attempt.URL), attempt.Home)
	row, err := pg.One[T](ctx, db, ordinary, args)
	if !errors.Is(err, press.ErrNotFound) {
		return row, err
	}
	delete(args, "domains")
	args["places"] = attemptPlaces(attempt)
	return pg.One[T](ctx, db, full, args)
}

// domainsOf lists some hosts and every domain above them, as the SQL function domains_of does.
func domainsOf(hosts ...string) []string {
	var domains []string
	for _, host := range slices.Compact(hosts) {
		for host = strings.ToLower(host); host != ""; _, host, _ = strings.Cut(host, ".") {
			domains = append(domains, host)
		}
	}
	return domains
}
