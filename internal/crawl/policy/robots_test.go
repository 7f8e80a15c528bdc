package policy_test

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/crawl/policy"
)

const (
	everyone = "User-agent: *\n"
	us       = "User-agent: KiosqueBot\n"
	cdn      = everyone + "Content-Signal: search=yes,ai-train=no\nAllow: /\n"
)

func parse(body string) *policy.Robots { return policy.ParseRobots([]byte(body), "KiosqueBot") }

func brief(v policy.Verdict) string {
	word := map[bool]string{true: "yes", false: "no"}[v.Allowed]
	if v.Rule == "" {
		return word
	}
	return fmt.Sprintf("%s %s:%d", word, v.Rule, v.Line)
}

func TestVerdicts(t *testing.T) {
	feed := &url.URL{Path: "/blog/feed"}
	for _, tc := range []struct{ name, body, page, feed, strict, closed, byName string }{
		{"B1 no rules", "", "yes", "yes", "yes", "yes", "yes"},
		{"B1 named group replaces star", everyone + "Disallow: /\n" + us + "Disallow:", "yes", "yes", "yes", "yes", "yes"},
		{"B1 odd agent opens a group", everyone + "Disallow: /x\nUser-agent: 7eRue\nDisallow: /", "yes", "yes", "yes", "yes", "yes"},
		{"B1 bad line skipped", "\ufeff" + everyone + "???\r\nDisallow /blog # non", "no B1:3", "yes B4:3", "no B1:3", "yes", "yes"},
		{"B1 tie in our group", us + "Disallow: /\nAllow: /", "yes", "yes", "yes", "yes", "yes"},
		{"B1 delay ends no group", us + "Crawl-delay: 5\nUser-agent: b\nDisallow: /blog", "no B1:4", "no B3:4", "no B3:4", "yes", "yes"},
		{"B3 star", everyone + "Disallow: /\nUser-agent: Googlebot\nAllow: /", "no B3:2", "no B3:2", "no B3:2", "no B3:2", "yes"},
		{"B3 slash star", everyone + "Disallow: /*", "no B3:2", "no B3:2", "no B3:2", "no B3:2", "yes"},
		{"B3 behind a CDN", cdn + everyone + "Disallow: /", "no B3:5", "no B3:5", "no B3:5", "no B3:5", "yes"},
		{"B3 path rule hides no ban", everyone + "Disallow: /blog/feed\nDisallow: /", "no B3:3", "no B3:3", "no B3:3", "no B3:3", "yes"},
		{"B3 wildcard Allow is not narrower", everyone + "Allow: /*\nDisallow: /", "no B3:3", "no B3:3", "no B3:3", "no B3:3", "yes"},
		{"B3 narrower Allow", everyone + "Disallow: /\nAllow: /blog/", "yes", "yes", "yes", "no B3:2", "yes"},
		{"B3 by name", cdn + us + "Disallow: /", "no B3:5", "no B3:5", "no B3:5", "no B3:5", "no B3:5"},
		{"B3 by name in a second group", us + "Allow: /\n" + us + "Disallow: /", "no B3:4", "no B3:4", "no B3:4", "no B3:4", "no B3:4"},
		{"B3 feed by name", us + "Disallow: /*/feed", "no B1:2", "no B3:2", "no B3:2", "yes", "yes"},
		{"B4 feed address", cdn + everyone + "Disallow: */feed$", "no B1:5", "yes B4:5", "no B1:5", "yes", "yes"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			r := parse(tc.body)
			got := []string{brief(r.Page(feed)), brief(r.Feed(feed, false)), brief(r.Feed(feed, true)), brief(r.Closed()), brief(r.BansByName())}
			if want := []string{tc.page, tc.feed, tc.strict, tc.closed, tc.byName}; !slices.Equal(got, want) {
				t.Errorf("page, feed, strict feed, closed, by name:\n got %q\nwant %q", got, want)
			}
		})
	}
}

func TestB1PolicyFilesAreExempt(t *testing.T) {
	robots, tdm := &url.URL{Path: "/robots.txt"}, &url.URL{Path: "/.well-known/tdmrep.json"}
	if r := parse(everyone + "Disallow: /*."); !r.Page(robots).Allowed || !r.Page(tdm).Allowed {
		t.Error("a path rule stopped a policy file")
	}
	want := policy.Verdict{Rule: "B3", Line: 2, Text: "Disallow: /"}
	if r := parse(everyone + "Disallow: / # tout"); !r.Page(robots).Allowed || r.Page(tdm) != want {
		t.Errorf("closed site: robots.txt %+v, tdmrep.json %+v", r.Page(robots), r.Page(tdm))
	}
}

func TestB1AgentNames(t *testing.T) {
	for _, tc := range []struct {
		bot, written string
		want         bool
	}{
		{"MonJournal-Bot", "monjournal-bot/1.0 (+https://a.test)", true},
		{"MonJournal-Bot", "MonJournal", false},
		{"MonJournal", "MonJournal-Bot", false},
		{"KiosqueBot", "AutreBot, KiosqueBot", true},
		{"MédiaBot", "MediaBot", true},
		{"MediaBot", "MÉDIABOT", true},
		{"Actu24Bot", "Actu24Bot", true},
		{"Actu24Bot", "Actu", false},
		{"", "", false},
	} {
		r := policy.ParseRobots([]byte("User-agent: "+tc.written+"\nDisallow: /"), tc.bot)
		if got := !r.BansByName().Allowed; got != tc.want {
			t.Errorf("%q names %q: got %t", tc.written, tc.bot, got)
		}
	}
}

func TestP1CrawlDelay(t *testing.T) {
	for body, want := range map[string]time.Duration{
		everyone + "Crawl-delay: 30\nUser-agent: b\nCrawl-delay: 5": 30 * time.Second,
		"User-agent: b\nCrawl-delay: 60\n" + everyone + "Allow: /":  0,
		everyone + "Crawl-delay: 60\nAllow: /\n" + us + "Allow: /":  0,
		"Crawl-delay: 10s\n" + everyone:                             10 * time.Second,
		us + "Crawl-delay: 4,5":                                     4500 * time.Millisecond,
		us + "Crawl-delay: 1e999":                                   24 * time.Hour,
		us + "Crawl-delay: -3\nCrawl-delay: NaN":                    0,
	} {
		if got := parse(body).CrawlDelay(); got != want {
			t.Errorf("%q: got %v, want %v", body, got, want)
		}
	}
}

func TestLineCutByTheLimitIsDropped(t *testing.T) {
	const first, kept = everyone + "Disallow: /a\n#", "\nDisallow: /"
	r := parse(first + strings.Repeat("-", policy.MaxRobotsBytes-len(first+kept)) + kept + "prive\nDisallow: /b\n")
	if r.Page(&url.URL{Path: "/a"}).Allowed || !r.Page(&url.URL{Path: "/b"}).Allowed {
		t.Error("want the rules before the limit, and those alone")
	}
}

func TestSitemapsAndSignals(t *testing.T) {
	r := parse("License: https://a.test/all.xml\nSitemap: /relative\n" + cdn + "License: https://a.test/rsl.xml\n" +
		"User-agent: b\nContent-Usage: ai-use=n\nSitemap: https://a.test/news.xml")
	if got := r.Sitemaps(); !slices.Equal(got, []string{"https://a.test/news.xml"}) {
		t.Errorf("sitemaps: %q", got)
	}
	if got := r.Signals(); !slices.Equal(got, []string{"ai-train=no", "rsl=https://a.test/rsl.xml"}) {
		t.Errorf("signals: %q", got)
	}
}

func TestHasRecords(t *testing.T) {
	for body, want := range map[string]bool{
		"": false, "# rien": false, "<html><script>x = {\nuserAgent: ua,\n}</script>": false,
		"User-agent: b\nDisallow:": true, "<br>Warning\n" + everyone + "Disallow: /": true,
	} {
		if got := parse(body).HasRecords(); got != want {
			t.Errorf("%q: got %t", body, got)
		}
	}
}

func TestNoRobotsMeansNoRules(t *testing.T) {
	u := &url.URL{Path: "/a"}
	for _, r := range []*policy.Robots{nil, {}} {
		allowed := r.Page(u).Allowed && r.Feed(u, true).Allowed && r.Closed().Allowed && r.BansByName().Allowed
		if !allowed || r.CrawlDelay() != 0 || r.Sitemaps() != nil || r.Signals() != nil || r.HasRecords() {
			t.Errorf("%v has rules", r)
		}
	}
}

func FuzzRobots(f *testing.F) {
	f.Add(cdn+everyone+"Disallow: /\nAllow: /*.xml$\nCrawl-delay: 1e30", "/a.xml")
	f.Add("\xff\xfeU\x00\r"+us+"Content-Usage: /a search=n\nDisallow: /%", "/%")
	f.Fuzz(func(t *testing.T, body, path string) {
		r, u := parse(body), &url.URL{Path: path}
		if v := r.Page(u); !v.Allowed && (v.Rule == "" || v.Line == 0 || v.Text == "") {
			t.Errorf("refusal without a reason: %+v", v)
		}
		if r.Feed(u, true).Allowed && !r.Feed(u, false).Allowed {
			t.Error("strict conduct allows more")
		}
		if d := r.CrawlDelay(); d < 0 || d > 24*time.Hour {
			t.Errorf("delay out of bounds: %v", d)
		}
	})
}

func ExampleRobots_Feed() {
	robots := policy.ParseRobots([]byte("User-agent: *\nDisallow: /feed\n"), "KiosqueBot")
	fmt.Printf("%+v\n", robots.Feed(&url.URL{Path: "/feed"}, false))
	// Output: {Allowed:true Rule:B4 Line:2 Text:Disallow: /feed}
}
