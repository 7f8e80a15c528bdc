package listing

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

// column is what a CSV column holds.
type column int

const (
	columnIgnored column = iota
	columnSlug
	columnOutlet
	columnSite
	columnFeed
	columnFeedTitle
	columnSIREN
	columnAliases
	columnTitle   // the outlet's name, unless another column gives it
	columnAddress // a site or a feed
)

// headings are written as heading returns them.
var headings = map[column][]string{
	columnSlug: {"slug"},
	columnOutlet: {
		"outlet", "media", "journal", "publication", "outletname", "medianame", "sitename",
		"nommedia", "nomjournal", "nomsite", "titrepresse",
	},
	columnTitle: {"name", "nom", "title", "titre"},
	columnSite: {
		"site", "siteurl", "htmlurl", "siteweb", "siteinternet", "website", "websiteurl", "web", "homepage",
		"home", "accueil", "urlsite", "adressesite", "liensite", "domain", "domaine",
	},
	columnFeed: {
		"feed", "flux", "rss", "atom", "feedurl", "xmlurl", "rssurl", "rssfeed", "rssfeedurl", "feedaddress", "feedlink",
		"fluxrss", "filrss", "fluxurl", "urlflux", "urlrss", "urlfluxrss", "adresseflux", "adressefluxrss",
		"lienflux", "lienrss",
	},
	columnFeedTitle: {"feedtitle", "feedname", "titreflux", "nomflux", "rubrique", "section"},
	columnSIREN:     {"siren", "siret", "nsiren", "nosiren", "numerosiren", "sirennumber"},
	columnAliases:   {"alias", "aliases", "autresnoms", "othernames"},
	columnAddress:   {"url", "link", "lien", "address", "adresse", "adresseweb"},
}

// heading reduces "URL du flux 2" to "urlflux".
func heading(cell string) string {
	words := slices.DeleteFunc(strings.Split(text.Slug(cell), "-"), func(word string) bool {
		return word == "du" || word == "de" || word == "des"
	})
	return strings.TrimRight(strings.Join(words, ""), "0123456789")
}

func columnOf(cell string) column {
	name := heading(cell)
	for kind, names := range headings {
		if slices.Contains(names, name) || slices.Contains(names, strings.TrimSuffix(name, "s")) {
			return kind
		}
	}
	return columnIgnored
}

// header gives the meaning of each cell of a row.
type header []column

// parseHeader returns nil unless the cells name a column of addresses.
func parseHeader(cells []string) header {
	h := make(header, len(cells))
	for i, cell := range cells {
		h[i] = columnOf(cell)
	}
	site, feed := slices.Contains(h, columnSite), slices.Contains(h, columnFeed)
	if !site && !feed && !slices.Contains(h, columnAddress) || slices.ContainsFunc(cells, isAddress) {
		return nil
	}
	for i, kind := range h {
		switch {
		case kind == columnTitle && slices.Contains(h, columnOutlet):
			h[i] = columnFeedTitle
		case kind == columnTitle:
			h[i] = columnOutlet
		case kind == columnAddress && site && feed:
			h[i] = columnIgnored
		}
	}
	return h
}

// known counts the columns that have a meaning.
func (h header) known() int {
	count := 0
	for _, kind := range h {
		if kind != columnIgnored {
			count++
		}
	}
	return count
}

var errTooManyCells = press.Invalidf("more cells than the header has: put text that holds the separator in quotation marks")

func (h header) entry(cells []string) (entry, error) {
	if len(cells) > len(h) && slices.ContainsFunc(cells[len(h):], isFilled) {
		return entry{}, errTooManyCells
	}
	var e entry
	for i, cell := range cells {
		if cell == "" {
			continue
		}
		if err := h.fill(&e, h[i], cell); err != nil {
			return entry{}, err
		}
	}
	return e, nil
}

func (h header) fill(e *entry, kind column, cell string) error {
	switch kind {
	case columnSlug:
		e.slug = cell
	case columnOutlet:
		e.name = cmp.Or(e.name, cell)
	case columnSite:
		e.site = cmp.Or(e.site, cell)
	case columnFeed:
		e.feeds = append(e.feeds, splitFeeds(cell)...)
	case columnFeedTitle:
		e.feedTitle = cell
	case columnSIREN:
		e.siren = cmp.Or(e.siren, cell)
	case columnAliases:
		e.aliases = append(e.aliases, splitAliases(cell)...)
	case columnAddress:
		return h.fillAddress(e, cell)
	case columnIgnored, columnTitle:
	}
	return nil
}

// fillAddress takes a plain "url" column for the kind of address that no other column holds.
func (h header) fillAddress(e *entry, cell string) error {
	switch {
	case slices.Contains(h, columnFeed):
		return h.fill(e, columnSite, cell)
	case slices.Contains(h, columnSite):
		return h.fill(e, columnFeed, cell)
	}
	return e.addAddress(cell)
}

// guessEntry reads a row of a file with no header: addresses, and at most a name.
func guessEntry(cells []string) (entry, error) {
	var e entry
	for _, cell := range cells {
		switch {
		case cell == "":
		case isAddress(cell), resemblesAddress(cell):
			if err := e.addAddress(cell); err != nil {
				return entry{}, err
			}
		case e.name != "":
			return entry{}, press.Invalidf("no telling which cell is the outlet's name: add a header row such as outlet,site,feed")
		default:
			e.name = cell
		}
	}
	return e, nil
}

// resemblesAddress tells a mistyped address from a name or a title.
func resemblesAddress(cell string) bool {
	return !strings.Contains(cell, " ") && (scheme.MatchString(cell) || strings.Contains(cell, "//"))
}
