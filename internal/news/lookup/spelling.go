package lookup

import (
	"slices"
	"strings"
)

// maxDroppedParameters bounds the spellings of an address with a long query.
const maxDroppedParameters = 8

// Spellings returns the links under which a feed may have given the page, the likeliest first.
// The outlets are those that the address belongs to.
func (a Address) Spellings(outlets []Outlet) []string {
	var links []string
	hosts := a.hostSpellings(outlets)
	for _, query := range a.querySpellings() {
		for _, path := range a.pathSpellings() {
			if query == "" && path == "/" {
				continue // a front page is no article, even if a feed links to it
			}
			for _, host := range hosts {
				links = append(links, "https://"+host+path+query)
			}
		}
	}
	return links
}

// hostSpellings returns the versions of the address's host, and the hosts that the page may have moved from or to.
func (a Address) hostSpellings(outlets []Outlet) []string {
	plain := a.plainHost()
	hosts := []string{a.host + a.port, plain + a.port}
	for _, label := range versionLabels {
		hosts = append(hosts, label+"."+plain+a.port)
	}
	for _, outlet := range outlets {
		moved := slices.ContainsFunc(outlet.Homes, func(home Home) bool { return !home.Merged && home.address().plainHost() == plain })
		for _, home := range outlet.Homes {
			// On two sites that were merged, /?p=12 is two articles.
			if root := home.address(); a.hasWordySlug() || (moved && !home.Merged) {
				hosts = append(hosts, root.plainHost()+root.port)
			}
		}
	}
	return distinct(hosts)
}

func (a Address) pathSpellings() []string {
	withoutAMP := strings.TrimRight(ampMarks.ReplaceAllString(a.path, "$1$2"), "/")
	paths := []string{a.path}
	for _, path := range []string{withoutAMP, a.plainPath()} {
		paths = append(paths, path+"/")
		if path != "" {
			paths = append(paths, path)
		}
	}
	return distinct(paths)
}

// querySpellings returns the query, then the query less its last parameters or less any one, then
// none. Sites invent tracking parameters of their own, and add them at the end.
func (a Address) querySpellings() []string {
	queries := []string{queryOf(a.parameters)}
	for i := min(len(a.parameters), maxDroppedParameters) - 1; i >= 0; i-- {
		queries = append(queries, queryOf(slices.Delete(slices.Clone(a.parameters), i, i+1)), queryOf(a.parameters[:i]))
	}
	return distinct(queries)
}

func queryOf(parameters []string) string {
	if len(parameters) == 0 {
		return ""
	}
	return "?" + strings.Join(parameters, "&")
}

// distinct drops repeated values, and keeps the order.
func distinct(values []string) []string {
	var kept []string
	for _, value := range values {
		if !slices.Contains(kept, value) {
			kept = append(kept, value)
		}
	}
	return kept
}

// NamesOnePage reports whether the path alone names a page, unlike that of a script such as /article.php.
func (a Address) NamesOnePage() bool { return strings.ContainsAny(a.Slug(), "-0123456789") }

// Resembles reports whether a link of the same outlet has the address's path, and no parameter that contradicts it.
func (a Address) Resembles(link string) bool {
	other, err := Parse(link)
	if err != nil || other.plainPath() != a.plainPath() {
		return false
	}
	contradicts := func(parameter string) bool {
		name, _, _ := strings.Cut(parameter, "=")
		sameName := func(ours string) bool { return strings.HasPrefix(ours, name+"=") }
		return slices.ContainsFunc(a.parameters, sameName) && !slices.Contains(a.parameters, parameter)
	}
	return (a.hasWordySlug() || other.plainHost() == a.plainHost()) && !slices.ContainsFunc(other.parameters, contradicts)
}

// Anchor returns what follows the #, by which the entries of a live page differ.
func (a Address) Anchor() string { return a.anchor }
