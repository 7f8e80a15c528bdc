package api_test

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/kiosque/kiosque/internal/api"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
)

// outletAt adds an outlet whose home and links are anywhere. Only its feed, on loopback, is ever
// requested. Each article's title is its link.
func (s service) outletAt(slug, home string, links ...string) {
	s.T.Helper()
	items := make([]fakepress.Item, len(links))
	for i, link := range links {
		items[i] = fakepress.Item{GUID: slug + link, Title: link, Link: link, Image: "http://images.example/a", Description: "Un résumé."}
	}
	site := s.Site()
	site.Handle(feedPath, fakepress.Feed(slug, items...))
	s.Add(slug, site.URL("/"), site.URL(feedPath))
	s.Refresh(slug, press.PartFeeds)
	s.call("PATCH /v1/media/"+slug, `{"paused": true, "site_url": "`+home+`"}`).want(http.StatusOK)
}

func TestLookupFindsTheOutletAndTheArticleAtAnyOfTheirAddresses(t *testing.T) {
	t.Parallel()
	const (
		bridge  = "https://www.gazette.test/ville/le-pont-rouvre.html"
		tracked = "https://www.gazette.test/sport/finale-perdue?origine=rss"
		script  = "https://www.gazette.test/article.php?id=5"
		early   = "https://ancien.test/2020/7/"
		merged  = "https://absorbe.test/?p=12"
		video   = "https://www.youtube.com/watch?v=abc"
		quoted  = "https://etranger.test/une-longue-enquete"
	)
	s := newService(t).asEditor()
	s.outletAt("gazette", "https://www.gazette.test/", bridge, tracked, script, quoted)
	s.outletAt("etudiant", "https://etudiant.gazette.test/")
	s.outletAt("revue", "https://revue.test/index.php", "https://www.gazette.test/cite", "https://revue.test/a")
	s.outletAt("alice", "https://alice.blogs.test/")
	s.outletAt("dan", "https://tribunes.test/@dan", "https://tribunes.test/p/1", "https://tribunes.test/p/2")
	s.outletAt("chaine", "https://www.youtube.com/", video, video+"d")
	s.outletAt("demenage", "https://ancien.test/", early)
	s.call("PATCH /v1/media/demenage", `{"site_url": "https://nouveau.test/"}`).want(http.StatusOK)
	s.outletAt("absorbe", "https://absorbe.test/", merged)
	s.call("POST /v1/media/absorbe/merge", `{"into": "demenage"}`).want(http.StatusOK)
	s.outletAt("ailleurs", "https://vitrine.test/", "https://articles.test/1", "https://articles.test/2")

	for address, want := range map[string][2]string{
		bridge:         {"gazette", bridge},
		"gazette.test": {"gazette"},
		"HTTP://Gazette.TEST/ville/le-pont-rouvre.html?utm_source=x&fbclid=y#xtor=1":  {"gazette", bridge},
		"https://m.gazette.test/ville/le-pont-rouvre.html?partage=app&de=moi":         {"gazette", bridge},
		"https://amp.gazette.test/ville/le-pont-rouvre.amp.html":                      {"gazette", bridge},
		"https://www.google.com/amp/s/www.gazette.test/amp/ville/le-pont-rouvre.html": {"gazette", bridge},
		"https://www.gazette.test/sport/finale-perdue/":                               {"gazette", tracked},
		script + "&ref=lettre":                      {"gazette", script},
		"https://www.gazette.test/article.php?id=6": {"gazette"},
		"https://www.gazette.test/article.php":      {"gazette"},
		"https://www.gazette.test/cite":             {"gazette"},
		"https://abonnes.gazette.test/compte":       {"gazette"},
		"https://m.etudiant.gazette.test/bac":       {"etudiant"},
		"https://revue.test/b":                      {"revue"},
		"https://www.alice.blogs.test/billet":       {"alice"},
		"https://tribunes.test/%40dan/billet":       {"dan"},
		"https://tribunes.test/p/2":                 {"dan", "https://tribunes.test/p/2"},
		"https://m.youtube.com/watch?v=abc&t=4":     {"chaine", video},
		early:                                       {"demenage", early},
		"https://ancien.test/contact":               {"demenage"},
		"https://www.nouveau.test/2020/7":           {"demenage", early},
		merged:                                      {"demenage", merged},
		"https://nouveau.test/?p=12":                {"demenage"},
		"https://articles.test/3":                   {"ailleurs"},
		quoted:                                      {"gazette", quoted},
	} {
		found := get[api.Lookup](s, "/v1/lookup?url="+url.QueryEscape(address))
		got := [2]string{found.Media.Slug}
		if found.Article != nil {
			got[1] = found.Article.Title
		}
		equal(t, address, got, want)
	}
	for _, address := range []string{
		"https://bob.blogs.test/", "https://blogs.test/", "https://tribunes.test/@daniel", "https://www.youtube.com/watch?v=other",
		"https://etranger.test/autre", "https://lagazette.test/", "https://gazette.test.evil.test/",
	} {
		s.call("GET /v1/lookup?url="+url.QueryEscape(address), "").want(http.StatusNotFound)
	}
	for _, address := range []string{"", "ftp://gazette.test/", "https://", "deux mots"} {
		s.call("GET /v1/lookup?url="+url.QueryEscape(address), "").want(http.StatusUnprocessableEntity)
	}
}

func TestAMergedSlugLeadsToTheOutletThatTookItIn(t *testing.T) {
	t.Parallel()
	s := newService(t).asEditor()
	for _, slug := range []string{"a", "b", "c"} {
		s.outlet(slug, fakepress.Item{GUID: slug, Title: slug})
	}
	s.call("POST /v1/media/a/merge", `{"into": "b"}`).want(http.StatusOK)
	s.call("POST /v1/media/b/merge", `{"into": "c"}`).want(http.StatusOK)

	moved := s.unfollowed("/v1/media/a/history?key=siren").want(http.StatusMovedPermanently)
	equal(t, "the location", moved.header.Get("Location"), "/v1/media/c/history?key=siren")
	equal(t, "the card", get[press.Card](s, "/v1/media/b").Slug, "c")
	equal(t, "the articles", len(get[api.List[press.Article]](s, "/v1/articles?media=a").Items), 3)
	s.call("DELETE /v1/media/a", "").want(http.StatusNotFound)

	s.outlet("a")
	equal(t, "a slug taken back", get[press.Card](s, "/v1/media/a").Slug, "a")
	s.call("DELETE /v1/media/a", "").want(http.StatusNoContent)
	s.call("GET /v1/media/a", "").want(http.StatusNotFound)
}

// unfollowed returns the status and headers of a read, even if it redirects.
func (s service) unfollowed(path string) answer {
	s.T.Helper()
	req, err := http.NewRequestWithContext(s.T.Context(), http.MethodGet, s.url+path, nil)
	s.Must(err)
	resp, err := http.DefaultTransport.RoundTrip(req)
	s.Must(err)
	defer resp.Body.Close()
	return answer{t: s.T, asked: path, status: resp.StatusCode, header: resp.Header}
}
