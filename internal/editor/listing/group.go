package listing

import (
	"cmp"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

// grouping gathers rows into outlets.
type grouping struct {
	outlets []*press.Draft
	bySlug  map[string]*press.Draft
	byName  map[string]*press.Draft
	byFeed  map[string]*press.Draft
	bySite  map[string]*press.Draft // nil where several named outlets share the site
	aliases map[outletAlias]bool
}

type outletAlias struct {
	outlet *press.Draft
	alias  string
}

// group merges rows by the outlet that they name, else by their site.
func group(rows []press.Draft, reject func(line int, cause error)) []press.Draft {
	g := grouping{
		bySlug: map[string]*press.Draft{}, byName: map[string]*press.Draft{},
		byFeed: map[string]*press.Draft{}, bySite: map[string]*press.Draft{},
		aliases: map[outletAlias]bool{},
	}
	// Named rows go first, so that the others find their outlet wherever it stands in the file.
	for _, named := range []bool{true, false} {
		for _, row := range rows {
			if row.Named != named {
				continue
			}
			if err := g.place(row); err != nil {
				reject(row.Line, err)
			}
		}
	}
	var outlets []press.Draft
	for _, outlet := range g.outlets {
		if !outlet.Named {
			outlet.Name = nameFromTitles(*outlet)
		}
		outlets = append(outlets, *outlet)
	}
	slices.SortStableFunc(outlets, func(a, b press.Draft) int { return cmp.Compare(a.Line, b.Line) })
	return outlets
}

func (g *grouping) place(row press.Draft) error {
	outlet := g.find(row)
	if err := g.conflict(outlet, row); err != nil {
		return err
	}
	if outlet == nil {
		outlet = &press.Draft{Named: row.Named, Line: row.Line}
		g.outlets = append(g.outlets, outlet)
	}
	g.merge(outlet, row)
	g.index(outlet, row)
	return nil
}

// find returns the outlet that a row belongs to, or nil if it starts one.
func (g *grouping) find(row press.Draft) *press.Draft {
	if !row.Named {
		for _, feed := range row.Feeds {
			if outlet := g.byFeed[text.Identity(feed.URL)]; outlet != nil {
				return outlet
			}
		}
		return g.bySite[siteKey(row)]
	}
	if outlet := g.bySlug[row.Slug]; outlet != nil {
		return outlet
	}
	// Namesakes with different slugs are different outlets.
	if outlet := g.byName[text.Fold(row.Name)]; outlet != nil && (row.Slug == "" || outlet.Slug == "") {
		return outlet
	}
	return nil
}

func (g *grouping) conflict(outlet *press.Draft, row press.Draft) error {
	if outlet != nil && outlet.SIREN != "" && row.SIREN != "" && outlet.SIREN != row.SIREN {
		return press.Invalidf("SIREN %s contradicts %s, given for the outlet of line %d", row.SIREN, outlet.SIREN, outlet.Line)
	}
	if outlet != nil && row.Named && outlet.SiteURL != "" && row.SiteURL != "" && press.SiteOf(outlet.SiteURL) != press.SiteOf(row.SiteURL) {
		return press.Invalidf("line %d gives this outlet another site, %s", outlet.Line, outlet.SiteURL)
	}
	for _, feed := range row.Feeds {
		if owner := g.byFeed[text.Identity(feed.URL)]; owner != nil && owner != outlet {
			return press.Invalidf("the feed already belongs to the outlet of line %d", owner.Line)
		}
	}
	return nil
}

func (g *grouping) merge(outlet *press.Draft, row press.Draft) {
	outlet.Slug = cmp.Or(outlet.Slug, row.Slug)
	outlet.Name = cmp.Or(outlet.Name, row.Name)
	outlet.SiteURL = cmp.Or(outlet.SiteURL, row.SiteURL)
	outlet.SIREN = cmp.Or(outlet.SIREN, row.SIREN)
	for _, alias := range row.Aliases {
		if key := (outletAlias{outlet, alias}); !g.aliases[key] {
			g.aliases[key] = true
			outlet.Aliases = append(outlet.Aliases, alias)
		}
	}
	for _, feed := range row.Feeds {
		if key := text.Identity(feed.URL); g.byFeed[key] == nil {
			g.byFeed[key] = outlet
			outlet.Feeds = append(outlet.Feeds, feed)
		}
	}
}

func (g *grouping) index(outlet *press.Draft, row press.Draft) {
	if row.Slug != "" {
		g.bySlug[row.Slug] = outlet
	}
	if row.Name != "" {
		g.byName[text.Fold(row.Name)] = outlet
	}
	site := siteKey(row)
	switch owner, taken := g.bySite[site]; {
	case !taken, owner == nil && !outlet.Named:
		g.bySite[site] = outlet
	case owner != outlet && row.Named:
		g.bySite[site] = nil
	}
}

// siteKey is equal for rows of one site. On a shared host, only for the very same row.
func siteKey(row press.Draft) string {
	if home := homeOf(row); !press.SharedHost(home) {
		return press.SiteOf(home)
	}
	if len(row.Feeds) > 0 {
		return text.Identity(row.Feeds[0].URL)
	}
	return text.Identity(row.SiteURL)
}

// homeOf returns the address that best tells whose outlet it is.
func homeOf(outlet press.Draft) string {
	if outlet.SiteURL != "" || len(outlet.Feeds) == 0 {
		return outlet.SiteURL
	}
	return outlet.Feeds[0].URL
}
