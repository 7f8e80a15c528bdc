package lookup

import (
	"regexp"
	"slices"
	"strings"
)

// Outlet is what tells whether an address is an outlet's.
type Outlet struct {
	ID    int64
	Slug  string
	Homes []Home
	// Links are a sample of its articles' links.
	Links []string
}

// Home is the address of an outlet's site, now or before.
type Home struct {
	URL    string `json:"url"`
	Former bool   `json:"former"`
	// Merged says that it was the home of another outlet, which this one took in.
	Merged bool `json:"merged"`
}

// frontPage matches the end of a home's path when it names a page, and not a part of the site.
var frontPage = regexp.MustCompile(`(?i)/(index\.\w+|(accueil|home)(\.\w+)?/?)$`)

// address returns the home as the root of all that is below it. It has no host if the URL is unusable.
func (h Home) address() Address {
	address, _ := Parse(h.URL)
	if len(address.parameters) == 0 {
		address.path = frontPage.ReplaceAllString(address.path, "/")
	}
	return address
}

// covers reports whether an address is at or below a home.
func (a Address) covers(other Address) bool {
	host, path := a.plainHost(), strings.ToLower(a.plainPath())
	if path != "" || len(a.parameters) > 0 {
		lacks := func(parameter string) bool { return !slices.Contains(other.parameters, parameter) }
		below := strings.HasPrefix(strings.ToLower(other.plainPath())+"/", path+"/")
		return host == other.plainHost() && below && !slices.ContainsFunc(a.parameters, lacks)
	}
	if a.Shared() && host == a.Site() {
		// The front page of a platform says nothing of its tenants.
		return host == other.plainHost() && other.plainPath() == ""
	}
	return a.Site() == other.Site() && strings.HasSuffix("."+other.host, "."+host)
}

// closeness ranks the homes that cover an address: the narrowest first, then present before former.
func (a Address) closeness(home Home) []int {
	root := home.address()
	if !root.covers(a) {
		return nil
	}
	return []int{len(root.plainHost()), len(root.plainPath()), len(root.parameters), rank(root.port == a.port), rank(!home.Former)}
}

func rank(better bool) int {
	if better {
		return 1
	}
	return 0
}

// AtHome returns the outlets whose home covers the address most closely. Several may share a home.
func (a Address) AtHome(outlets []Outlet) []Outlet {
	var (
		closest []Outlet
		best    []int
	)
	for _, outlet := range outlets {
		for _, home := range outlet.Homes {
			closeness := a.closeness(home)
			switch order := slices.Compare(closeness, best); {
			case order > 0:
				closest, best = []Outlet{outlet}, closeness
			case order == 0 && closeness != nil:
				closest = append(closest, outlet)
			}
		}
	}
	return closest
}

// Publishing returns the outlet whose own articles are on the address's host, though no home of
// its is known there. It returns none if several are, since the host is then a platform.
func (a Address) Publishing(outlets []Outlet) []Outlet {
	publishing := slices.DeleteFunc(slices.Clone(outlets), func(outlet Outlet) bool { return !a.hosts(outlet) })
	if len(publishing) != 1 {
		return nil
	}
	return publishing
}

// hosts reports whether most of an outlet's links are on the address's host. Fewer may be a press review's.
func (a Address) hosts(outlet Outlet) bool {
	host := a.plainHost()
	// A home on this host that does not cover the address makes the outlet one tenant among others.
	if slices.ContainsFunc(outlet.Homes, func(home Home) bool { return home.address().plainHost() == host }) {
		return false
	}
	here := 0
	for _, link := range outlet.Links {
		if address, err := Parse(link); err == nil && address.plainHost() == host {
			here++
		}
	}
	return here >= 2 && 2*here >= len(outlet.Links)
}

// SharesSiteWith reports whether an outlet has, or had, a home on the address's site.
func (a Address) SharesSiteWith(outlet Outlet) bool {
	return slices.ContainsFunc(outlet.Homes, func(home Home) bool { return home.address().Site() == a.Site() })
}

// SharesHostWith reports whether an outlet has, or had, a home on some version of the address's host.
func (a Address) SharesHostWith(outlet Outlet) bool {
	return slices.ContainsFunc(outlet.Homes, func(home Home) bool { return home.address().plainHost() == a.plainHost() })
}
