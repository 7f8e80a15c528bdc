package web

import (
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/crawl/botauth"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/crawl/policy"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/registerdb"
	"github.com/kiosque/kiosque/internal/testkit/rig"
	"github.com/kiosque/kiosque/internal/web/page/pagetest"
	"github.com/kiosque/kiosque/tdmrep"
)

func TestEachSettingChangesTheBotPage(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	strict := func(c *Config) { c.Conduct.Strict = true }
	usual := pagesOf(r)
	for _, test := range []struct {
		id              string
		change          func(*Config)
		english, french string
	}{
		{"user-agent", func(c *Config) { c.Conduct.BotName = "Vigie" }, "Vigie/1.0", "Vigie/1.0"},
		{"user-agent", func(c *Config) { c.Conduct.PublicURL = "https://k.test/" }, "(+https://k.test/bot;", "(+https://k.test/bot;"},
		{"operator", func(c *Config) { c.Conduct.Operator = "<b>Presse</b> SA" }, "<b>Presse</b> SA", "<b>Presse</b> SA"},
		{"requests", func(c *Config) { c.Conduct.Contact = "robot@k.test" }, "write to robot@k.test", "écrivez à robot@k.test"},
		{"addresses", func(c *Config) { c.Addresses = []netip.Prefix{netip.MustParsePrefix("192.0.2.0/24")} }, "192.0.2.0/24", "192.0.2.0/24"},
		{"identity", func(c *Config) { c.Thumbprints = []string{"new", "old"} }, "thumbprintnewOther published keyold", "signaturenewAutre clé publiéeold"},
		{"I3", func(c *Config) { c.Thumbprints = []string{"key"} }, "is signed", "est signée"},
		{"R1", func(c *Config) { c.Conduct.FeedInterval = 90 * time.Minute }, "1 hour 30 minutes", "1 heure 30 minutes"},
		{"R4", func(c *Config) { c.Conduct.FactsInterval = 60 * press.Day }, "60 days", "60 jours"},
		{"retention", func(c *Config) { c.Conduct.ArticleRetention = 365 * press.Day }, "after 365 days", "de 365 jours"},
		{"P1", func(c *Config) { c.Conduct.Spacing = 2500 * time.Millisecond }, "2.5 seconds of", "2,5 secondes de"},
		{"P1", func(c *Config) { c.Conduct.Spacing = time.Minute }, "at least 1 minute", "au moins 1 minute"},
		{"P2", func(c *Config) { c.Conduct.PagesPerDay = 1200 }, "1,200 page requests", "1 200 requêtes de pages"},
		{"P3", func(c *Config) { c.Conduct.Timeout = 7 * time.Second }, "7 seconds", "7 secondes"},
		{"B1", func(c *Config) { c.Conduct.PolicyInterval = 8 * time.Hour }, "8 hours", "8 heures"},
		{"B1", func(c *Config) { c.Conduct.PolicyInterval = 8 * time.Hour }, "over 2 hours", "dépasse 2 heures"},
		{"T1", func(c *Config) { c.Conduct.PolicyInterval = 8 * time.Hour }, "8 hours", "8 heures"},
		{"T1", func(c *Config) { c.Conduct.PolicyInterval = 8 * time.Hour }, "over 2 hours", "plus de 2 heures"},
		{"T2", func(c *Config) { c.Conduct.StopsImages = true }, "images alike", "comme images"},
		{"P2", strict, "tdmrep.json included", "tdmrep.json compris"},
		{"P4", strict, "whole site for 30 days", "tout le site pendant 30 jours"},
		{"B2", strict, "no request for 24 hours", "aucune requête pendant 24 heures"},
		{"B4", strict, "stops that feed", "arrête ce flux"},
		{"X1", strict, "whole site for 30 days", "tout le site pendant 30 jours"},
	} {
		changed := pagesOf(r, test.change)
		for target, want := range map[string]string{"/bot?lang=en": test.english, "/bot?lang=fr": test.french} {
			wantNoText(t, pagetest.Get(t, usual, target).ByID(test.id), want)
			wantText(t, pagetest.Get(t, changed, target).ByID(test.id), want)
		}
	}
}

func TestTheBotPageStatesEveryDocumentedRule(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	manual, err := os.ReadFile("../../docs/conduct.md")
	r.Must(err)
	rules := regexp.MustCompile(`(?m)^\| ([A-Z]\d+) \|`).FindAllStringSubmatch(string(manual), -1)
	if len(rules) == 0 {
		t.Fatal("the manual lists no rule")
	}
	bot := pagetest.Get(t, pagesOf(r, func(c *Config) { c.Thumbprints = []string{"key"} }), "/bot")
	for _, rule := range rules {
		if id := rule[1]; id != "R7" && bot.ByID(id).Text() == "" { // R7 shows only while a reading is on
			t.Errorf("rule %s is not stated", id)
		}
	}
	if link := bot.ByID("I3").All("a")[0].Attribute("href"); link != botauth.DirectoryPath {
		t.Errorf("the key directory is not at %s", link)
	}
}

func TestTheBotPageNamesTheOfficialSourcesInUse(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Must(registerdb.DeclareSource(t.Context(), r.Store, press.SourceCDJM, true, ""))
	r.Must(registerdb.DeclareSource(t.Context(), r.Store, press.SourceArcom, false, ""))
	r.Must(registerdb.DeclareSource(t.Context(), r.Store, press.SourcePappers, true, "PAPPERS_KEY"))
	if got := links(pagetest.Get(t, pagesOf(r), "/bot").ByID("official")); len(got) != 1 || got[0] != "/sources#cdjm" {
		t.Errorf("the page names %q", got)
	}
}

func TestContactLink(t *testing.T) {
	for contact, want := range map[string]string{
		"bot@example.org": "mailto:bot@example.org", "mailto:bot@example.org": "mailto:bot@example.org",
		"Robot <bot@example.org>": "mailto:bot@example.org", "https://example.org/contact": "https://example.org/contact",
		"01 99 00 00 00": "", "javascript:void": "",
	} {
		if got := contactLink(contact); got != want {
			t.Errorf("contactLink(%q) = %q, want %q", contact, got, want)
		}
	}
}

func TestRobotsLinesHaveTheStatedEffect(t *testing.T) {
	t.Parallel()
	const name, rest = "Vigie-Bot", "\n\nUser-agent: *\nDisallow: /compte/\n"
	bot := pagetest.Get(t, pagesOf(rig.New(t), func(c *Config) { c.Conduct.BotName, c.Conduct.Spacing = name, 45*time.Second }), "/bot?lang=en")
	wantText(t, bot.ByID("slower"), "wait 1 minute between")

	type effect struct {
		feed, article, section, feedsElsewhere bool
		delay                                  time.Duration
	}
	effectOn := func(agent, file string) effect {
		robots := policy.ParseRobots([]byte(file), agent)
		return effect{
			feed: robots.Feed(&url.URL{Path: "/rss.xml"}, false).Allowed, article: robots.Page(&url.URL{Path: "/une/pont"}).Allowed,
			section: robots.Page(&url.URL{Path: "/abonnes/pont"}).Allowed, feedsElsewhere: robots.BansByName().Allowed, delay: robots.CrawlDelay(),
		}
	}
	for id, want := range map[string]effect{
		"paste-stop":      {},
		"paste-feed-only": {feed: true},
		"paste-section":   {feed: true, article: true, feedsElsewhere: true},
		"paste-slow":      {feed: true, article: true, section: true, feedsElsewhere: true, delay: time.Minute},
	} {
		file := bot.ByID(id).RawText() + rest
		if got := effectOn(name, file); got != want {
			t.Errorf("%s: got %+v, want %+v", id, got, want)
		}
		if effectOn("OtherBot", file) != effectOn("OtherBot", rest) {
			t.Errorf("%s changes the rules of other bots", id)
		}
		if !policy.ParseRobots([]byte(file), name).Page(&url.URL{Path: "/compte/"}).Allowed == want.article {
			t.Errorf("%s does not replace the * group, as the page warns that it does", id)
		}
	}
}

func TestMiningLinesAreReadAsReservations(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	bot := pagetest.Get(t, pagesOf(r), "/bot")
	file, err := tdmrep.Parse(strings.NewReader(bot.ByID("paste-tdm-file").RawText()))
	r.Must(err)
	if got := file.Match(&url.URL{Path: "/une/pont"}).Reservation; got != tdmrep.Reserved {
		t.Errorf("the file leaves an article %s", got)
	}
	header := http.Header{}
	name, value, _ := strings.Cut(bot.ByID("paste-tdm-header").RawText(), ": ")
	if header.Set(name, value); tdmrep.FromHeader(header).Reservation != tdmrep.Reserved {
		t.Errorf("%v reserves nothing", header)
	}
}

// Each site pastes one line from the page, and the real bot then visits it.
func TestPastedLinesSteerTheBot(t *testing.T) {
	t.Parallel()
	for _, stopsImages := range []bool{false, true} {
		r := rig.New(t, func(c *gate.Config) { c.Conduct.StopsImages = stopsImages })
		bot := pagetest.Get(t, pagesOf(r), "/bot")
		type kept struct{ image, description bool }
		reserved := kept{image: !stopsImages}
		wants := map[string]kept{"nothing": {true, true}, "tdm-file": reserved, "tdm-header": reserved, "tdm-tag": reserved, "no-preview": {}, "feed-only": {}}
		sites := map[string]*fakepress.Site{}
		for line := range wants {
			sites[line] = siteThatPastes(r, line, bot.ByID("paste-"+line).RawText())
		}
		stopped := siteThatPastes(r, "stop", bot.ByID("paste-stop").RawText())
		r.Run()

		for line, want := range wants {
			article := r.Article(line, "Le pont rouvre")
			if got := (kept{article.Image != "", article.Description != ""}); got != want {
				t.Errorf("%s, stopping images %t: kept %+v, want %+v", line, stopsImages, got, want)
			}
		}
		if got := strings.Join(sites["feed-only"].Paths(), " "); got != "/robots.txt /rss.xml" {
			t.Errorf("the site that allows only its feed was asked for %s", got)
		}
		if got := strings.Join(stopped.Paths(), " "); got != "/robots.txt" {
			t.Errorf("the site that stops the bot was asked for %s", got)
		}
		if sent, shown := stopped.Requests()[0].Header.Get("User-Agent"), bot.ByID("user-agent").Text(); sent != shown {
			t.Errorf("the bot sends %q, and the page shows %q", sent, shown)
		}
	}
}

func siteThatPastes(r *rig.Rig, kind, line string) *fakepress.Site {
	site := r.Site()
	article := func(tag string) http.Handler {
		return fakepress.HTML(`<html><head><meta property="og:image" content="/pont.jpg">` +
			`<meta property="og:description" content="Il était fermé depuis un an.">` + tag + `</head><body></body></html>`)
	}
	page := article("")
	switch kind {
	case "stop", "feed-only":
		site.Handle("/robots.txt", fakepress.Text(line))
	case "tdm-file":
		site.Handle(tdmrep.Path, fakepress.JSON(line))
	case "tdm-header":
		name, value, _ := strings.Cut(line, ": ")
		page = fakepress.WithHeader(page, name, value)
	default:
		page = article(line)
	}
	site.Handle("/pont", page)
	site.Handle("/rss.xml", fakepress.Feed(kind, fakepress.Item{Title: "Le pont rouvre", Link: site.URL("/pont")}))
	r.Add(kind, site.URL("/"), site.URL("/rss.xml"))
	return site
}
