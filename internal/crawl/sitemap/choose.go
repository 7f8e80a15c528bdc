package sitemap

import (
	"net/url"
	"regexp"
	"slices"
)

var (
	aboutNews   = regexp.MustCompile(`(?i)news([^l]|$)|actu(s|alites?)?([^a-z]|$)`) // not newsletters
	aboutOffers = regexp.MustCompile(`(?i)abonn|subscri|(^|[^a-z])(abos?|offres?|offers?|tarifs?|formules?)([^a-z]|$)`)
)

// maxGuesses is how many sitemaps are tried when none is named as a news sitemap. The others are a site's archive.
const maxGuesses = 2

// LikelyNews returns, of the sitemaps that an index or a robots.txt lists, those worth reading for news.
func LikelyNews(addresses []string) []string {
	if named := matching(addresses, aboutNews); len(named) > 0 {
		return named
	}
	return addresses[:min(len(addresses), maxGuesses)]
}

// LikelyOffers returns the addresses that may show subscriptions, shortest first: an article about them has a longer one.
func LikelyOffers(addresses []string) []string {
	named := matching(addresses, aboutOffers)
	slices.SortStableFunc(named, func(a, b string) int { return len(a) - len(b) })
	return named
}

// matching leaves the host out, which may itself be "news" or "actu".
func matching(addresses []string, words *regexp.Regexp) []string {
	return slices.DeleteFunc(slices.Clone(addresses), func(address string) bool {
		u, err := url.Parse(address)
		return err != nil || !words.MatchString(u.RequestURI())
	})
}
