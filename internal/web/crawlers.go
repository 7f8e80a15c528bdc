package web

import (
	"encoding/xml"
	"fmt"
	"net/http"
	"net/url"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/store/newsdb"
)

const (
	sitemapPath     = "/sitemap.xml"
	sitemapStories  = 200
	sitemapSubjects = 100
)

// robots keeps crawlers out of the desk, and out of the search, whose pages have no end.
func (s *site) robots(w http.ResponseWriter, r *http.Request) {
	const rules = "User-agent: *\nDisallow: /desk\nDisallow: /search\n\nSitemap: %s\n"
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = fmt.Fprintf(w, rules, s.pages.Origin(r)+sitemapPath) // fails only if the crawler has left
}

type urlSet struct {
	XMLName xml.Name     `xml:"http://www.sitemaps.org/schemas/sitemap/0.9 urlset"`
	URLs    []sitemapURL `xml:"url"`
}

type sitemapURL struct {
	Location string `xml:"loc"`
}

func (s *site) sitemap(w http.ResponseWriter, r *http.Request) {
	paths, err := s.indexablePaths(r)
	if err != nil {
		s.pages.Fail(w, r, err)
		return
	}
	var set urlSet
	for _, path := range paths {
		set.URLs = append(set.URLs, sitemapURL{s.pages.Origin(r) + path})
	}
	w.Header().Set("Content-Type", "application/xml; charset=utf-8")
	_, _ = fmt.Fprint(w, xml.Header) // these fail only if the crawler has left
	_ = xml.NewEncoder(w).Encode(set)
}

// indexablePaths lists the standing pages, every card and owner, and the most covered of the recent stories and subjects.
func (s *site) indexablePaths(r *http.Request) ([]string, error) {
	paths := []string{"/", "/stories", "/subjects", "/media", "/owners", "/sources", "/bot", "/docs"}
	outlets, err := store.Outlets(r.Context(), s.Store)
	if err != nil {
		return nil, err
	}
	for _, outlet := range outlets {
		paths = append(paths, "/media/"+outlet.Slug)
	}
	owners, err := carddb.Owners(r.Context(), s.Store)
	if err != nil {
		return nil, err
	}
	for _, owner := range owners {
		paths = append(paths, "/owners/"+url.PathEscape(owner.Slug))
	}
	recent := store.ArticleQuery{Since: s.Store.Now().Add(-news.StoryWindow)}
	stories, err := newsdb.Stories(r.Context(), s.Store, newsdb.StoryQuery{With: recent, MinOutlets: 2, Limit: sitemapStories})
	if err != nil {
		return nil, err
	}
	for _, story := range stories {
		paths = append(paths, fmt.Sprint("/stories/", story.ID))
	}
	subjects, err := newsdb.Subjects(r.Context(), s.Store, newsdb.SubjectQuery{With: recent, Limit: sitemapSubjects})
	for _, subject := range subjects {
		paths = append(paths, fmt.Sprint("/subjects/", subject.ID))
	}
	return paths, err
}
