package main

import (
	"net/http"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/kiosque/kiosque/internal/api"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
)

// gazette is a site whose home page advertises a feed of one bare article.
func gazette(s *shell) *fakepress.Site {
	site := s.proxy.Site("www.gazette.test")
	site.Handle("/", fakepress.HTML(`<!doctype html><head><meta property="og:site_name" content="La Gazette">
		<link rel="alternate" type="application/rss+xml" href="/feed/" title="La Gazette">
		<link rel="alternate" type="application/rss+xml" href="/comments/feed/" title="Flux des commentaires"></head>`))
	site.Handle("/feed/", fakepress.Feed("La Gazette", fakepress.Item{Title: "Le pont rouvre", Link: site.URL("/pont")}))
	site.Handle("/pont", fakepress.Page(fakepress.Article{Description: "Lundi, enfin.", Image: site.URL("/pont.jpg")}))
	return site
}

func TestASiteIsAddedReadAndRemoved(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	site := gazette(s)

	wantText(t, s.run("add", site.URL("/")), "Added La Gazette (gazette), with 1 feed.")
	wantText(t, s.run("run"), "1 feed read", "1 new article", "1 preview")
	articles := runJSON[[]press.Article](s, "articles", "gazette")
	if len(articles) != 1 || articles[0].Description != "Lundi, enfin." || articles[0].ImageFrom != press.FromPreview {
		t.Errorf("articles = %+v", articles)
	}
	sent := len(site.Requests())
	wantText(t, s.run("run"), "Nothing was due.")
	wantText(t, s.run("add", site.URL("/")), "Kept La Gazette")
	if len(site.Requests()) != sent {
		t.Errorf("a second run and add sent %v", site.Paths()[sent:])
	}
	wantText(t, s.run("refresh", "gazette", "--only", "feeds"), "unchanged")
	wantText(t, s.run("list"), "gazette", "active", "1/1")
	wantText(t, s.run("show", "gazette"), site.URL("/feed/"))
	wantText(t, s.run("log", "gazette.test"), "/robots.txt", "/pont", "304")

	s.run("pause", "gazette")
	if p := s.start("refresh", "gazette"); p.wait() != exitFailure || !strings.Contains(p.stderr.String(), "paused") {
		t.Errorf("refreshing a paused outlet: %s", p.stderr.String())
	}
	s.run("resume", "gazette")
	s.run("remove", "gazette")
	s.run("add", site.URL("/feed/"))
	s.run("run")
	if n := site.Count("/pont"); n != 1 {
		t.Errorf("the article was visited %d times across a removal", n)
	}
}

func TestAddKeepsAnOutletThatRefusesItsHomePage(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	site := gazette(s)
	site.Handle("/", fakepress.Status(http.StatusForbidden))

	wantText(t, s.run("add", site.URL("/")), "Added", "rule X1", "403", "--feed")
	sent := len(site.Requests())
	s.with("KIOSQUE_CONTACT=").run("add", site.URL("/"), "--feed", site.URL("/feed/"))
	if len(site.Requests()) != sent {
		t.Errorf("add --feed sent %v", site.Paths()[sent:])
	}
	wantText(t, s.run("run"), "1 new article", "not sent: rule X1")
	s.run("lift", "gazette.test", "--reason", "the publisher wrote that it was a mistake")
	site.Handle("/", fakepress.HTML("<p>Bonjour"))
	wantText(t, s.run("run"), "1 preview")
}

func TestRefreshOnlyFeedsLeavesPreviewsAndOtherOutlets(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	site, other := gazette(s), s.proxy.Site("www.autre.test")
	s.run("add", site.URL("/"), "--feed", site.URL("/feed/"))
	s.run("add", other.URL("/"), "--feed", other.URL("/feed/"))

	s.run("refresh", "gazette", "--only", "feeds")
	if got, want := site.Paths(), []string{"/robots.txt", "/feed/"}; !slices.Equal(got, want) || len(other.Requests()) > 0 {
		t.Errorf("requests = %v and %v, want only %v", got, other.Paths(), want)
	}
	wantText(t, s.run("refresh", "--all"), "1 preview", "404")
}

func TestImportNamesBadRowsAndExportComesBack(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	file := s.file("medias.csv", "\uFEFFNos médias;\r\n\r\nMÉDIA;Flux\r\n=La Gazette;http://www.gazette.test/feed/\r\n"+
		"Le Faux;javascript:alert(1)\r\nL’Écho;http://www.echo.test/rss.xml\r\n")

	first := runJSON[editor.Imported](s, "import", file)
	if first.OutletsAdded != 2 || len(first.Problems) != 1 || first.Problems[0].Line != 5 {
		t.Errorf("first import = %+v", first)
	}
	before := s.run("list", "--json")
	exported := s.run("export", "--format", "csv")
	if strings.Contains(exported, ",=La") {
		t.Errorf("a name became a formula:\n%s", exported)
	}
	for _, again := range []string{file, s.file("back.csv", exported), s.file("back.opml", s.run("export"))} {
		s.run("import", again)
		if after := s.run("list", "--json"); after != before {
			t.Errorf("importing %s changed the outlets:\n%s", again, after)
		}
	}
	if paths := s.proxy.Site("www.gazette.test").Paths(); len(paths) > 0 {
		t.Errorf("import sent %v", paths)
	}
}

func TestExplainGivesTheRuleAndLine(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	site := gazette(s)
	site.Handle("/robots.txt", fakepress.Text("User-agent: *\nDisallow: /feed\n"))
	site.Handle("/.well-known/tdmrep.json", fakepress.JSON(`[{"location": "/", "tdm-reservation": 1}]`))

	feed := runJSON[gate.Explanation](s, "explain", site.URL("/feed/"))
	if !feed.Feed.Allowed || feed.Feed.Rule != "B4" || feed.Page.Allowed || !strings.Contains(string(feed.Page.Reason), "line 2") {
		t.Errorf("explanation of the feed = %+v", feed)
	}
	if page := runJSON[gate.Explanation](s, "explain", site.URL("/pont")); !page.Page.Allowed || page.Description.Rule != "T2" {
		t.Errorf("explanation of the article = %+v", page)
	}
	if site.Count("/pont")+site.Count("/feed/") > 0 {
		t.Errorf("explain requested %v", site.Paths())
	}
}

func TestExitStatuses(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	page := s.file("page.xml", "<!doctype html><html><body>Bonjour")
	for _, test := range []struct {
		args   []string
		status int
		says   string
	}{
		{[]string{"fly"}, exitMisuse, "fly"},
		{[]string{"run", "--contact", ""}, exitMisuse, "rule I1"},
		{[]string{"run", "--spacing", "3"}, exitMisuse, "--spacing"},
		{[]string{"run", "--feed-interval", "0s"}, exitMisuse, "--feed-interval"},
		{[]string{"refresh"}, exitMisuse, "--all"},
		{[]string{"lift", "gazette.test"}, exitMisuse, "--reason"},
		{[]string{"add", "javascript:alert(1)"}, exitMisuse, "javascript"},
		{[]string{"add", "gazette.test", "--siren", "123456789"}, exitMisuse, "checksum"},
		{[]string{"exclude", "fr"}, exitMisuse, "domain"},
		{[]string{"show", "nobody"}, exitFailure, "nobody"},
		{[]string{"import", "missing.csv"}, exitFailure, "missing.csv"},
		{[]string{"inspect", "feed", page}, exitFailure, "HTML"},
	} {
		p := s.start(test.args...)
		if status := p.wait(); status != test.status || !strings.Contains(p.stderr.String(), test.says) || p.stdout.String() != "" {
			t.Errorf("kiosque %v: exit %d, want %d and %q in:\n%s", test.args, status, test.status, test.says, p.stderr.String())
		}
	}
}

func TestServeSharesItsEmbeddedDatabaseAndDoesNotPollAgainAfterARestart(t *testing.T) {
	t.Parallel()
	s := bareShell(t).with("KIOSQUE_DATA_DIR=" + t.TempDir())
	site := gazette(s)

	server := s.start("serve", "--starter", "--add", site.URL("/"))
	url := server.url()
	eventually(t, "the preview is served", func() bool { return strings.Contains(get(t, url+"/v1/articles?media=gazette"), "Lundi") })
	cards := runJSON[[]press.Card](s, "list")
	if len(cards) < 40 {
		t.Fatalf("the starter list gave %d outlets", len(cards))
	}
	s.run("remove", cards[0].Slug)
	if status := server.stop(syscall.SIGINT); status != 0 {
		t.Fatalf("exit %d:\n%s", status, server.stderr.String())
	}

	url = s.start("serve", "--starter", "--add", site.URL("/")).url()
	s.run("refresh", "gazette", "--only", "policy")
	if after := decode[api.List[press.Card]](t, get(t, url+"/v1/media?limit=1000")); len(after.Items) != len(cards)-1 {
		t.Errorf("%d outlets after the restart, want %d", len(after.Items), len(cards)-1)
	}
	if n := site.Count("/feed/"); n != 1 {
		t.Errorf("the feed was polled %d times", n)
	}
}

func TestServeReadsTheAddressesThatItAdds(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	site := gazette(s)
	site.Handle("/export/une.php", fakepress.Feed("La Gazette"))

	server := s.start("serve", "--add", site.URL("/absent.xml"), "--add", site.URL("/export/une.php"))
	cards := decode[api.List[press.Card]](t, get(t, server.url()+"/v1/media")).Items
	if len(cards) != 1 || len(cards[0].Feeds) != 1 || cards[0].Feeds[0].URL != site.URL("/export/une.php") {
		t.Errorf("the cards are %+v", cards)
	}
	if log := server.stderr.String(); !strings.Contains(log, "absent.xml answers with the error 404") {
		t.Errorf("the log does not name the address that was left out:\n%s", log)
	}
}

func TestDemoShowsEachBehaviour(t *testing.T) {
	t.Parallel()
	url := bareShell(t).with("KIOSQUE_CONTACT=").start("demo").url()
	eventually(t, "the demo has read everything", func() bool {
		media := get(t, url+"/v1/media")
		for _, card := range decode[struct{ Items []press.Card }](t, media).Items {
			// The previews of an outlet that has refused stay pending until its hold ends.
			if card.Status != press.StatusRefused && strings.Contains(get(t, url+"/v1/articles?limit=1000&media="+card.Slug), `"pending"`) {
				return false
			}
		}
		return !strings.Contains(media, `"pending"`)
	})
	wantText(t, get(t, url+"/v1/media"), `"via":"file"`, `"via":"header"`, `"via":"meta"`, `"rule":"B3"`, `"rule":"X1"`)
	wantText(t, get(t, url+"/v1/articles?limit=1000"), `"not_needed"`, `"description_from":"preview"`, `"preview_rule":"T2"`)
}
