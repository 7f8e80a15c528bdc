package store

import (
	"context"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/text"
)

// These parts of statements say what is under the argument @place.
const (
	outletsOfPlace = `SELECT id FROM outlets WHERE covers(@place, place)`

	// feedsOfPlace are those hosted there, and those of its outlets, present or merged into another.
	feedsOfPlace = `
		SELECT id FROM feeds
		WHERE covers(@place, place_of(url))
			OR outlet_id IN (` + outletsOfPlace + `)
			OR identity IN (SELECT identity FROM former_feeds WHERE covers(@place, home))`

	// requestOfPlace is the condition for a logged request to have gone there, or been made for its outlets.
	// The test on the host spares most rows the dearer test on the path.
	requestOfPlace = `(
		(covers(split_part(@place, '/', 1), host) AND covers(@place, host || path_of(url)))
		OR covers(@place, home || home_path)
		OR url IN (SELECT url FROM feeds WHERE id IN (` + feedsOfPlace + `)))`

	// articleOfPlace is the condition for an article to link there. It also needs @host, the place's
	// host, which spares most rows the dearer test on the path.
	articleOfPlace = `(strpos(lower(link), @host) > 0 AND covers(@place, place_of(link)))`
)

// coversAny is the condition for a row of exclusions or limitations to cover one of the places in
// an SQL array. Its first test finds the candidates by an index.
func coversAny(places string) string {
	return `bare_host = ANY(domains_of(` + places + `)) AND covers_any(domain, ` + places + `)`
}

// PlacesOf returns the places of some addresses, as an argument for [NotBarred].
func PlacesOf(addresses ...string) []press.Place {
	places := make([]press.Place, len(addresses))
	for i, address := range addresses {
		places[i] = press.PlaceOf(address)
	}
	return places
}

// selectAttemptPlaces selects all the places whose publishers have a say in an attempt: those in
// @places, and the former homes of the feeds in @identities.
const selectAttemptPlaces = `
	SELECT (SELECT @places::text[]) || array_agg(home) AS places, array_agg(site_url) AS former_homes
	FROM former_feeds WHERE identity = ANY((SELECT @identities::text[])::text[])`

// attemptPlaces returns where an attempt goes, and the home of the outlet that it is made for.
func attemptPlaces(attempt crawl.Attempt) []press.Place {
	return []press.Place{press.PlaceOf(attempt.URL), press.Place(attempt.Home + attempt.HomePath)}
}

// attemptIdentities returns the identities under which an attempt may be a feed's.
func attemptIdentities(attempt crawl.Attempt) []string {
	return []string{text.Identity(attempt.URL), text.Identity(attempt.Start)}
}

// CoveredOutlets returns the outlets that a place reaches, those whose home is there first.
func CoveredOutlets(ctx context.Context, db pg.Reader, place press.Place) ([]press.CoveredOutlet, error) {
	return pg.All[press.CoveredOutlet](ctx, db, `
		SELECT slug AS media, name, covers(@place, place) AS whole FROM outlets o
		WHERE CASE
			WHEN covers(@place, place) OR id IN (SELECT outlet_id FROM feeds WHERE id IN (`+feedsOfPlace+`)) THEN true
			-- The place may be a section of an outlet's site. Searching every other site's articles would be too slow.
			WHEN site = @site THEN EXISTS (SELECT FROM articles WHERE outlet_id = o.id AND `+articleOfPlace+`)
		END
		ORDER BY whole DESC, slug`,
		pg.Args{"place": place, "site": place.Site(), "host": place.Host()})
}

// RequestLog returns the requests to a place since a time, oldest first, with those made for
// its outlets to other hosts.
func RequestLog(ctx context.Context, db pg.Reader, place press.Place, since time.Time) ([]press.LoggedRequest, error) {
	return pg.All[press.LoggedRequest](ctx, db, `
		SELECT at, kind, url, sent, rule, detail, nullif(status, 0) AS status, bytes, duration_ms
		FROM requests WHERE at >= @since AND `+requestOfPlace+` ORDER BY id`,
		pg.Args{"place": place, "since": since})
}
