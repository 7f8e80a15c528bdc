package store

import (
	"context"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/text"
)

// These say what is under the place $1.
const (
	outletsOfPlace = `SELECT id FROM outlets WHERE covers($1, place)`
	// feedsOfPlace are those hosted there, and those of its outlets, present or merged into another.
	feedsOfPlace = `SELECT id FROM feeds WHERE covers($1, place_of(url)) OR outlet_id IN (` + outletsOfPlace + `)
		OR identity IN (SELECT identity FROM former_feeds WHERE covers($1, home))`
	// requestOfPlace is the condition for a logged request to have gone there, or been made for its outlets.
	requestOfPlace = `((covers(split_part($1, '/', 1), host) AND covers($1, host || path_of(url))) OR covers($1, home || home_path)
		OR url IN (SELECT url FROM feeds WHERE id IN (` + feedsOfPlace + `)))`
)

// PlacesOf returns the places of some addresses, for covers_any.
func PlacesOf(addresses ...string) []press.Place {
	places := make([]press.Place, len(addresses))
	for i, address := range addresses {
		places[i] = press.PlaceOf(address)
	}
	return places
}

// attemptPlaces selects, as places, all those whose publishers have a say in an attempt: where it
// goes, its outlet's home, and its feed's former homes. Its parameters come from placeArgs.
func attemptPlaces(places, identities string) string {
	return `SELECT (SELECT ` + places + `::text[]) || array_agg(home) AS places, array_agg(site_url) AS former_homes
		FROM former_feeds WHERE identity = ANY((SELECT ` + identities + `::text[])::text[])`
}

func placeArgs(attempt crawl.Attempt) (places []press.Place, identities []string) {
	places = append(PlacesOf(attempt.URL), press.Place(attempt.Home+attempt.HomePath))
	return places, []string{text.Identity(attempt.URL), text.Identity(attempt.Start)}
}

// CoveredOutlets returns the outlets that a place reaches, those whose home is there first.
func CoveredOutlets(ctx context.Context, db pg.Reader, place press.Place) ([]press.CoveredOutlet, error) {
	return pg.All[press.CoveredOutlet](ctx, db, `
		SELECT slug AS media, name, covers($1, place) AS whole FROM outlets o
		WHERE CASE
			WHEN covers($1, place) OR id IN (SELECT outlet_id FROM feeds WHERE id IN (`+feedsOfPlace+`)) THEN true
			-- A section of an outlet's site. The archives of other sites are too large to search at each look.
			WHEN site = $2 THEN EXISTS (SELECT FROM articles WHERE outlet_id = o.id AND strpos(lower(link), $3) > 0 AND covers($1, place_of(link)))
		END
		ORDER BY whole DESC, slug`, place, place.Site(), place.Host())
}

// RequestLog returns the requests to a place since a time, oldest first, with those made for
// its outlets to other hosts.
func RequestLog(ctx context.Context, db pg.Reader, place press.Place, since time.Time) ([]press.LoggedRequest, error) {
	return pg.All[press.LoggedRequest](ctx, db, `
		SELECT at, kind, url, sent, rule, detail, nullif(status, 0) AS status, bytes, duration_ms
		FROM requests WHERE at >= $2 AND `+requestOfPlace+` ORDER BY id`, place, since)
}
