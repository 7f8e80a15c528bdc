package page

import (
	"net/http"
	"net/url"
	"strings"
)

// Origin returns the address at which the world reaches the site, with no final slash.
func (s *Set) Origin(r *http.Request) string {
	if s.config.PublicURL == "" {
		return "http://" + r.Host
	}
	return strings.TrimRight(s.config.PublicURL, "/")
}

// canonical returns a page's address with only the parameters that choose what it shows.
func (s *Set) canonical(r *http.Request) string {
	given, kept := r.URL.Query(), url.Values{}
	for _, name := range s.config.Parameters {
		if value := given.Get(name); value != "" {
			kept.Set(name, value)
		}
	}
	address := url.URL{Path: r.URL.Path, RawQuery: kept.Encode()}
	return s.Origin(r) + address.RequestURI()
}
