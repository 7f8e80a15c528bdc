package registerdb

import (
	"context"
	"fmt"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// serviceRow is an online service, with what the matches and the exclusions say of it.
type serviceRow struct {
	Entry press.Registration
	// Matched is the slug of an outlet that is this service, and Candidate that of one that may be.
	Matched, Candidate string
	Allowed            bool
}

// Catalog returns the CPPAP's online services of political and general information or, if all is
// set, every one. It returns press.ErrConflict until the list has been read.
func Catalog(ctx context.Context, db pg.Reader, all bool) (press.Catalog, error) {
	rows, err := pg.All[serviceRow](ctx, db, `
		SELECT entry, coalesce(matched, '') AS matched, coalesce(candidate, '') AS candidate, `+store.NotBarred("places")+` AS allowed
		FROM (
			SELECT DISTINCT ON (id) id, entry, ARRAY[place_of(entry ->> 'site_url')] AS places FROM registrations
			WHERE entry @> '{"registered": true}' AND NOT entry @> '{"print": true}' ORDER BY id, `+bestEntryFirst+`
		) AS r LEFT JOIN (
			SELECT title AS id, min(slug) FILTER (WHERE state IN ('exact', 'confirmed')) AS matched,
				min(slug) FILTER (WHERE state = 'candidate') AS candidate
			FROM title_matches JOIN outlets o ON o.id = outlet_id WHERE source = @source GROUP BY title
		) AS m USING (id)
		ORDER BY lower(entry ->> 'title'), id`, pg.Args{"source": press.SourceCPPAP})
	if err != nil {
		return nil, fmt.Errorf("read the catalogue: %w", err)
	}
	if len(rows) == 0 {
		return nil, press.Conflictf("the CPPAP's list has not been read yet: run kiosque sync cppap")
	}
	homes, err := KnownHomes(ctx, db)
	if err != nil {
		return nil, err
	}
	catalog, listed := press.Catalog{}, map[string]bool{}
	for _, row := range rows {
		home := press.HomeOf(row.Entry.Address)
		if (all || row.Entry.Qualification == press.GeneralNews) && (home == "" || !listed[home]) {
			listed[home] = true
			catalog = append(catalog, row.service(homes))
		}
	}
	return catalog, nil
}

func (row serviceRow) service(homes map[string]string) press.CatalogService {
	slug, known := homes[press.HomeOf(row.Entry.Address)]
	state := press.CatalogNew
	switch {
	case row.Matched != "":
		state, slug = press.CatalogFollowed, row.Matched
	case slug != "":
		state = press.CatalogFollowed
	case row.Entry.Address == "":
		state = press.CatalogNoSite
	case !row.Allowed:
		state = press.CatalogExcluded
	case known:
		state = press.CatalogRemoved
	case row.Candidate != "":
		state, slug = press.CatalogAwaiting, row.Candidate
	}
	return press.CatalogService{Registration: row.Entry, State: state, Media: press.Text(slug)}
}

// KnownHomes returns outlets' slugs by their addresses, as press.HomeOf spells them: present and former
// ones, and those among their aliases. The slug is "" for the address of an outlet that was removed.
func KnownHomes(ctx context.Context, db pg.Reader) (map[string]string, error) {
	rows, err := pg.All[struct{ Address, Slug string }](ctx, db, `
		SELECT address, slug FROM (
			SELECT place AS address, '' AS slug, 0 AS weight FROM removed_outlets
			UNION ALL SELECT unnest(aliases || name), slug, 1 FROM outlets
			UNION ALL SELECT h.site_url, slug, 2 FROM former_homes h JOIN outlets o ON o.id = outlet_id
			UNION ALL SELECT site_url, slug, 3 FROM outlets
		) AS known ORDER BY weight, slug DESC`, nil)
	if err != nil {
		return nil, fmt.Errorf("read the outlets' addresses: %w", err)
	}
	homes := make(map[string]string, len(rows))
	for _, row := range rows {
		if home := press.HomeOf(row.Address); home != "" {
			homes[home] = row.Slug
		}
	}
	return homes, nil
}
