package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/kiosque/kiosque/internal/crawl/dedupe"
	"github.com/kiosque/kiosque/internal/news/lookup"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

const (
	// sampledLinks is how many of an outlet's oldest links, and of its newest, show where it publishes.
	sampledLinks = 20
	// comparedLinks is how many of an outlet's newest links are compared with an address that no key finds.
	comparedLinks = 2000
)

// Match is the outlet that an address belongs to, and its article.
type Match struct {
	Slug      string
	ArticleID int64 // 0 if we hold none at that address
}

// heldLink is a stored article's link.
type heldLink struct {
	ID, OutletID int64
	Link         string
}

// Lookup finds the outlet and the article at an address, or returns press.ErrNotFound.
func Lookup(ctx context.Context, db pg.Reader, address lookup.Address) (Match, error) {
	candidates, err := outletsTiedTo(ctx, db, address.Site())
	if err != nil {
		return Match{}, fmt.Errorf("find the outlets of %s: %w", address.Site(), err)
	}
	publishers := address.AtHome(candidates)
	if len(publishers) == 0 && !address.Shared() {
		if err := sampleLinks(ctx, db, candidates); err != nil {
			return Match{}, fmt.Errorf("sample the links to %s: %w", address.Site(), err)
		}
		publishers = address.Publishing(candidates)
	}
	if len(publishers) > 0 {
		// A neighbour on the site may hold the article. An outlet elsewhere would only be quoting it.
		neighbours := slices.DeleteFunc(candidates, func(outlet lookup.Outlet) bool { return !address.SharesSiteWith(outlet) })
		candidates = slices.Concat(publishers, neighbours)
	}
	article, err := articleByKey(ctx, db, address, publishers, candidates)
	if err == nil && article.ID == 0 {
		article, err = articleByPath(ctx, db, address, publishers)
	}
	if err != nil {
		return Match{}, fmt.Errorf("find an article on %s: %w", address.Site(), err)
	}
	if holder := slices.IndexFunc(candidates, func(outlet lookup.Outlet) bool { return outlet.ID == article.OutletID }); holder >= 0 {
		return Match{Slug: candidates[holder].Slug, ArticleID: article.ID}, nil
	}
	if len(publishers) == 0 {
		return Match{}, press.NotFoundf("no outlet is known at that address on %s", address.Site())
	}
	return Match{Slug: publishers[0].Slug}, nil
}

// outletsTiedTo returns the outlets that have or had a home on a site, or that link to it, oldest first.
func outletsTiedTo(ctx context.Context, db pg.Reader, site string) ([]lookup.Outlet, error) {
	return pg.All[lookup.Outlet](ctx, db, `
		-- Each step skips to the next outlet in the index, so that a site's articles are not all read.
		WITH RECURSIVE linking (id) AS (
			SELECT 0::bigint
			UNION ALL
			SELECT outlet_id FROM linking, LATERAL (
				SELECT site, outlet_id FROM articles WHERE (site, outlet_id) > (@site, linking.id) ORDER BY site, outlet_id LIMIT 1
			) AS next WHERE site = @site
		), tied AS (
			TABLE linking
			UNION SELECT id FROM outlets WHERE site = (SELECT @site)
			UNION SELECT outlet_id FROM former_homes WHERE covers_host(@site, host)
		)
		SELECT id, slug, (
			SELECT json_agg(home) FROM (
				SELECT o.site_url AS url, false AS former, false AS merged WHERE o.site_url <> ''
				UNION ALL SELECT site_url, true, merged FROM former_homes WHERE outlet_id = tied.id
			) AS home) AS homes
		-- OFFSET 0 has each outlet read by its key, even if the table was small when this was planned.
		FROM tied, LATERAL (SELECT slug, site_url FROM outlets WHERE id = tied.id OFFSET 0) AS o
		ORDER BY id`, pg.Args{"site": site})
}

func idsOf(outlets []lookup.Outlet) []int64 {
	return pg.Column(outlets, func(outlet lookup.Outlet) int64 { return outlet.ID })
}

// sampleLinks gives each outlet its oldest links and its newest, which differ after a move.
func sampleLinks(ctx context.Context, db pg.Reader, outlets []lookup.Outlet) error {
	links, err := pg.All[heldLink](ctx, db, `
		SELECT sampled.* FROM unnest(@outlets::bigint[]) AS outlet, LATERAL (
			(SELECT id, outlet_id, link FROM articles WHERE outlet_id = outlet ORDER BY listed_at, id LIMIT @size)
			UNION (SELECT id, outlet_id, link FROM articles WHERE outlet_id = outlet ORDER BY listed_at DESC, id DESC LIMIT @size)
		) AS sampled`, pg.Args{"outlets": idsOf(outlets), "size": sampledLinks})
	byOutlet := map[int64][]string{}
	for _, held := range links {
		byOutlet[held.OutletID] = append(byOutlet[held.OutletID], held.Link)
	}
	for i := range outlets {
		outlets[i].Links = byOutlet[outlets[i].ID]
	}
	return err
}

// articleByKey returns the article of some holders whose link or GUID is a spelling of an address.
// Of a standing address, it returns the latest edition.
func articleByKey(ctx context.Context, db pg.Reader, address lookup.Address, publishers, holders []lookup.Outlet) (heldLink, error) {
	var linkKeys, guidKeys []int64
	for _, spelling := range address.Spellings(publishers) {
		links, guids := dedupe.AddressKeys(spelling)
		linkKeys, guidKeys = append(linkKeys, links...), append(guidKeys, guids...)
	}
	return pg.OrNone(pg.One[heldLink](ctx, db, `
		SELECT id, outlet_id, link FROM (
			SELECT id, outlet_id, link, listed_at, array_position(@link_keys::bigint[], link_key) AS spelling
			FROM articles WHERE outlet_id = ANY(@outlets::bigint[]) AND link_key = ANY(@link_keys)
			UNION ALL
			SELECT id, outlet_id, link, listed_at, array_position(@guid_keys::bigint[], guid_key)
			FROM articles WHERE outlet_id = ANY(@outlets) AND guid_key = ANY(@guid_keys)
		) AS found
		ORDER BY spelling, array_position(@outlets, outlet_id), split_part(link, '#', 2) = @anchor DESC, listed_at DESC, id DESC
		LIMIT 1`,
		pg.Args{"outlets": idsOf(holders), "link_keys": linkKeys, "guid_keys": guidKeys, "anchor": address.Anchor()}))
}

// articleByPath returns the one recent article that has an address's path. It finds a link to which
// the feed added parameters of its own.
func articleByPath(ctx context.Context, db pg.Reader, address lookup.Address, outlets []lookup.Outlet) (heldLink, error) {
	if !address.NamesOnePage() {
		return heldLink{}, nil
	}
	links, err := pg.All[heldLink](ctx, db, `
		SELECT DISTINCT recent.* FROM unnest(@outlets::bigint[]) AS outlet, LATERAL (
			SELECT id, outlet_id, link FROM articles WHERE outlet_id = outlet ORDER BY listed_at DESC, id DESC LIMIT @size
		) AS recent WHERE strpos(link, @slug) > 0`,
		pg.Args{"outlets": idsOf(outlets), "size": comparedLinks, "slug": address.Slug()})
	links = slices.DeleteFunc(links, func(held heldLink) bool { return !address.Resembles(held.Link) })
	if err != nil || len(links) != 1 {
		return heldLink{}, err
	}
	return links[0], nil
}
