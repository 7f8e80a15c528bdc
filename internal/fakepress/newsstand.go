package fakepress

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"net/http"
	"time"
)

// Outlet is one of the demo's invented outlets.
type Outlet struct {
	Slug, Name, SiteURL string
	Feeds               []string
	Aliases             []string
	Shows               string // the behaviour that it shows, in one line
	Masthead            Masthead
}

//go:embed newsstand.json
var newsstandJSON []byte

// strikeJSON holds, by outlet, the articles of a subject that runs for five days. Four outlets end it with one wire story.
//
//go:embed strike.json
var strikeJSON []byte

// script is an outlet's entry in newsstand.json: what it publishes, and how it treats bots.
type script struct {
	Slug, Name, Host, Tagline, Shows string
	Aliases                          []string

	FeedPath         string
	FeedDescriptions bool
	FeedImages       bool

	Robots     string
	TDMRep     json.RawMessage
	Headers    map[string]string // on pages
	Meta       map[string]string // on articles
	PageStatus int               // replaces every article's page, if not zero

	Stories []story

	Masthead `json:"-"` // from mastheads.json
}

type story struct {
	Slug, Title, Description string
	Folder                   string // under which its publisher files it, if any
	MinutesAgo               int
}

// Path returns the story's address on its site.
func (s story) Path() string { return "/" + cmp.Or(s.Folder, "articles") + "/" + s.Slug }

// Newsstand installs the demo's outlets on p, with articles from the days before now.
// Their people, companies and towns are fictional. Their images are served by p itself.
func Newsstand(p *Proxy, now time.Time) []Outlet {
	var scripts []script
	var mastheads map[string]Masthead
	var strike map[string][]story
	err := errors.Join(json.Unmarshal(newsstandJSON, &scripts), json.Unmarshal(mastheadsJSON, &mastheads), json.Unmarshal(strikeJSON, &strike))
	if err != nil {
		panic(err) // only a mistake in an embedded file can cause it
	}
	outlets := make([]Outlet, 0, len(scripts))
	for _, s := range scripts {
		s.Masthead, s.Stories = mastheads[s.Slug], append(s.Stories, strike[s.Slug]...)
		site := p.Site(s.Host)
		s.installPolicies(site)
		site.Handle(s.FeedPath, siteFeed(s.Name, site.URL("/"), s.installArticles(site, p.URL()+imagesPath, now)))
		s.installOwnPages(p)
		outlets = append(outlets, Outlet{
			Slug: s.Slug, Name: s.Name, Aliases: s.Aliases, Shows: s.Shows, Masthead: s.Masthead,
			SiteURL: site.URL("/"), Feeds: []string{site.URL(s.FeedPath)},
		})
	}
	return outlets
}

func (s script) installPolicies(site *Site) {
	if s.Robots != "" {
		site.Handle("/robots.txt", Text(s.Robots))
	}
	if s.TDMRep != nil {
		site.Handle("/.well-known/tdmrep.json", JSON(string(s.TDMRep)))
	}
}

// installArticles serves the articles, and returns what the outlet lists of them.
func (s script) installArticles(site *Site, images string, now time.Time) []Item {
	var items []Item
	for _, story := range s.Stories {
		path, image := story.Path(), images+s.Slug+"/"+story.Slug+".svg"
		site.Handle(path, s.guard(Page(Article{
			Title: story.Title, Description: story.Description, Image: image, Meta: s.Meta,
			Body: render("body.txt", s),
		})))
		item := Item{
			GUID: story.Slug, Title: story.Title, Link: site.URL(path),
			Published: now.Add(-time.Duration(story.MinutesAgo) * time.Minute),
		}
		if s.FeedDescriptions {
			item.Description = story.Description
		}
		if s.FeedImages {
			item.Image = image
		}
		items = append(items, item)
	}
	return items
}

// guard puts an article's page behind the outlet's refusal or headers.
func (s script) guard(page http.Handler) http.Handler {
	if s.PageStatus != 0 {
		return Status(s.PageStatus)
	}
	return s.withHeaders(page)
}

func (s script) withHeaders(page http.Handler) http.Handler {
	for name, value := range s.Headers {
		page = WithHeader(page, name, value)
	}
	return page
}
