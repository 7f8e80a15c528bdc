package desk

import (
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/store/registerdb"
	"github.com/kiosque/kiosque/internal/web/page"
	"github.com/kiosque/kiosque/internal/web/page/pagetest"
)

const markup = `"'></textarea><marquee onstart=x()>`

func TestMessagesAreComplete(t *testing.T) { pagetest.CheckMessages(t, pagesConfig(Config{})) }

// The audit of the messages cannot see these keys, which templates compute.
func TestEveryFactKeyHasALabel(t *testing.T) {
	pages := page.Must(page.New(pagesConfig(Config{})))
	locale := pages.Locale(httptest.NewRequestWithContext(t.Context(), http.MethodGet, homePath, nil))
	for _, key := range press.FactKeys {
		labels := []string{"key." + string(key)}
		for _, choice := range key.Spec().Choices {
			labels = append(labels, string(key)+"."+choice)
		}
		for _, label := range labels {
			if !locale.Has(label) { // the audit holds the other language to the same keys
				t.Errorf("no message %q", label)
			}
		}
	}
}

// A translation is found by its English format, so rewording an error would silently lose it.
func TestEveryTranslatedFaultExists(t *testing.T) {
	var source strings.Builder
	for _, folder := range []string{".", "../../editor", "../../editor/*", "../../crawl/survey", "../../press", "../../store", "../../store/*", "../../text"} {
		names, _ := filepath.Glob(folder + "/*.go")
		for _, name := range names {
			content, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			source.Write(content)
		}
	}
	verbs := regexp.MustCompile(`%[.\d]*([a-z%])`)
	for _, table := range []map[string]string{frenchFaults().Formats, frenchFaults().Terms} {
		for english, french := range table {
			if !strings.Contains(source.String(), `"`+english+`"`) {
				t.Errorf("no error says %q any more", english)
			}
			if !slices.EqualFunc(verbs.FindAllStringSubmatch(english, -1), verbs.FindAllStringSubmatch(french, -1), func(a, b []string) bool { return a[1] == b[1] }) {
				t.Errorf("%q and %q take different values", english, french)
			}
		}
	}
}

// fillWithMarkup puts markup in every kind of text that the desk shows.
func fillWithMarkup(n *newsroom) {
	ctx := n.T.Context()
	title := "Le pont de Valmore rouvrira lundi aux piétons " + html.EscapeString(markup)
	gazette, site := n.outlet("gazette", title)
	n.outlet("clairon", title)
	n.proxy.Site("www.ferme.test").Handle("/rss.xml", fakepress.Status(http.StatusForbidden))
	n.Add("ferme", "http://www.ferme.test/", "http://www.ferme.test/rss.xml")
	_, busy := n.outlet("rapide", "Un")
	n.Add("vide", "http://www.vide.test/")
	site.Handle("/robots.txt", fakepress.Text("User-agent: *\nDisallow: /prive # "+markup))
	n.Must(n.Editor.AddFeed(ctx, "gazette", press.FeedDraft{URL: site.URL("/absent?" + markup), Title: markup}))
	n.Must(n.Editor.Edit(ctx, "gazette", editor.OutletEdit{
		Name: new("Gazette " + markup), Aliases: &[]string{"Gazette de Valmore", markup}, Pages: editor.PagesEdit{Legal: new(site.URL("/?" + markup))}, Reason: markup,
	}))
	n.Run()
	n.Must(n.Worker.GroupStories(ctx))
	curateWithMarkup(n)
	n.misread("vigie", html.EscapeString(markup))
	n.Refresh("gazette", press.PartAll)
	n.overflow("rapide", busy, "Deux")
	n.Must(n.Editor.SetPaused(ctx, "clairon", true, markup))
	n.nameDirector(gazette, "legal", "Avant "+markup, markup)
	n.nameDirector(gazette, "legal", "Après "+markup, markup)
	n.nameDirector(gazette, "pappers", "Autre "+markup, markup)
	n.Must(n.Editor.EnterFact(ctx, "gazette", press.FactCharters, editor.Entry{Value: press.Value{List: []string{markup}}, Quote: markup}))
	n.Must(n.Editor.EnterOwner(ctx, "gazette", editor.NewStake{Owner: markup, Percent: new(51.0), SourceURL: site.URL("/?" + markup)}))
	n.Must(n.Editor.AddOwnershipNote(ctx, "gazette", editor.NewOwnershipNote{Text: markup, About: markup, SourceURL: site.URL("/?" + markup)}))
	for _, card := range []string{"gazette", "clairon"} {
		stake := press.Stake{Relation: press.RelationControls, SourceURL: press.Text(site.URL("/"))}
		n.Must(registerdb.EnterStake(ctx, n.Store, press.EnteredStake{Owner: card + markup, Owned: markup, Stake: &stake, EnteredOn: card}))
	}
	n.Must(registerdb.ReplaceOwnershipData(ctx, n.Store, registers.OwnershipData{Media: []string{markup, "Gazette de Valmore"}}))
	n.mention("1", markup, "Gazette de Valmore")
	n.register(markup)
	n.Must(registerdb.SaveListedDecisions(ctx, n.Store, press.SourceArcom, []registers.SourceDecision{{Reference: markup, Title: markup}}, false))
	n.Must(n.Editor.EnterDecision(ctx, "gazette", editor.NewDecision{Source: markup, Reference: markup, Date: "2024-01-31", Title: markup, URL: site.URL("/")}))
	for _, kind := range []press.RequestKind{press.RequestQuestion, press.RequestCorrection} {
		_, err := n.Editor.RecordRequest(ctx, editor.Received{Domain: "gazette.test", Kind: kind, Sender: markup, Message: markup})
		n.Must(err)
	}
	_, err := n.Editor.AnswerRequest(ctx, 1, editor.Reply{Answer: markup})
	n.Must(err)
	_, err = n.Editor.Exclude(ctx, "exclu.test", false, markup)
	n.Must(err)
	// The allowed hours surround the present, whatever time it is: outside them, every explanation would cite them.
	now := n.Now().In(press.Paris)
	hours := press.Hours(now.Add(-6*time.Hour).Format("15:04-") + now.Add(6*time.Hour).Format("15:04"))
	_, err = n.Editor.Limit(ctx, "gazette.test", press.Limitation{SpacingSeconds: 0.001, DailyCap: 500, Hours: hours, Paths: []string{"/" + markup}}, markup)
	n.Must(err)
	_, err = n.Editor.RecordAgreement(ctx, editor.Consent{Source: press.SourceOffers, Domain: "gazette.test", Reference: markup})
	n.Must(err)
}

func TestEveryPageIsLinkedAndKeepsMarkupAsText(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	fillWithMarkup(n)
	c := n.signedIn()
	unseen, patterns := map[string]bool{}, http.NewServeMux()
	for _, route := range routes() {
		unseen[route.path] = true
		patterns.Handle(route.path, http.NotFoundHandler())
	}
	queue := []string{homePath + "/", "/desk/outlets?q=" + url.QueryEscape(markup), "/desk/history?subject=" + url.QueryEscape(markup)}
	queue = append(queue, confirmPath+"?address="+url.QueryEscape(markup)) // only a form leads there
	queue = append(queue, c.get(importPath).upload("média;site\nFaux;ftp://"+markup+"\n").url.Path)
	showing := 0
	for i := 0; i < len(queue); i++ {
		address, err := url.Parse(queue[i])
		n.Must(err)
		_, pattern := patterns.Handler(&http.Request{Method: http.MethodGet, URL: address})
		delete(unseen, pattern)
		for _, language := range []string{"fr", "en"} {
			c.header.Set("Accept-Language", language)
			s := c.get(queue[i]).hasStatus(http.StatusOK)
			if strings.Contains(pattern, "/export/") {
				continue
			}
			checkInert(t, s)
			if strings.Contains(s.Text(), markup) {
				showing++
			}
			for _, element := range s.All("*") {
				link, _, _ := strings.Cut(element.Attribute("href")+element.Attribute("action"), "#")
				if strings.HasPrefix(link, homePath) && !slices.Contains(queue, link) {
					queue = append(queue, link)
				}
			}
		}
	}
	if len(unseen) > 0 || showing < 40 {
		t.Errorf("no link leads to %v, and %d pages show the markup", unseen, showing)
	}
	checkInert(t, c.get("/desk/outlets/-/explain").submit("url", "http://www.gazette.test/prive?"+markup).says("line 2"))
	checkInert(t, c.get("/desk/publishers/exclude").submit("domain", markup, "reason", markup).says("<marquee"))
}

func checkInert(t *testing.T, s screen) {
	t.Helper()
	for _, element := range s.All("*") {
		inline := element.Data == "style" || element.Attribute("style") != "" || (element.Data == "script" && element.Attribute("src") == "")
		if inline || element.Data == "marquee" || element.Attribute("onstart") != "" {
			t.Errorf("%s has an element %s %v", s.url, element.Data, element.Attr)
		}
	}
	if policy := s.header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("%s has the policy %q", s.url, policy)
	}
	if s.header.Get("Cache-Control") != "no-store" {
		t.Errorf("%s may be cached", s.url)
	}
}

func TestBadInputIsNeverAServerError(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	fillWithMarkup(n)
	c := n.signedIn()
	for _, route := range routes() {
		path := examplePath(route.path)
		for _, target := range []string{path + "?q=%00", path + "?page=-1&before=1e99&sort=x&done=x", strings.ReplaceAll(path, "/1", "/99999999999999999999")} {
			if s := c.get(target); s.status >= 500 {
				t.Errorf("GET %s: %d", target, s.status)
			}
		}
		s := c.get(path)
		if s.ByID("submit").Node == nil || path == "/desk/sign-out" {
			continue
		}
		_, known := formValues(s.Document)
		for _, junk := range []string{"", "\x00\xff", "-1e400", strings.Repeat("é", 25_000)} {
			values := url.Values{}
			for name := range known {
				if name != "confirmed" {
					values.Set(name, junk)
				}
			}
			if s := c.post(path, values); s.status >= 500 {
				t.Errorf("POST %s with %.10q: %d", path, junk, s.status)
			}
		}
	}
	c.post("/desk/outlets/-/add", url.Values{"address": {strings.Repeat("a", 2<<20)}}).says("over the limit of 1 MiB")
	c.get("/desk/outlets/absent").hasStatus(http.StatusNotFound)
	c.header.Set("Accept-Language", "fr")
	c.get("/desk/publishers/sites/ferme.test/lift").submit().says("il manque le motif de la levée du refus")
}

func TestAttentionListsWhatWaits(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	gazette, site := n.outlet("gazette", "Un")
	n.Run()
	c := n.signedIn()
	c.get(homePath).says("Nothing for now")

	site.Handle("/rss.xml", fakepress.Feed("gazette", fakepress.Item{Title: "Deux", Link: site.URL("/2"), Description: "Deux", Image: site.URL("/a.jpg")}))
	n.Refresh("gazette", press.PartFeeds)
	c.get(homePath).says("1 thing waits", "Possible gap")

	_, err := n.Editor.RecordRequest(t.Context(), editor.Received{Domain: "gazette.test", Kind: press.RequestQuestion})
	n.Must(err)
	c.get(homePath).says("Answer due on").omits("Overdue")
	n.Advance(press.SilentAfter + press.Day)
	for slug, status := range map[string]int{"panne": http.StatusNotFound, "ferme": http.StatusForbidden} {
		_, site := n.outlet(slug)
		site.Handle("/rss.xml", fakepress.Status(status))
	}
	n.Run()
	n.nameDirector(gazette, "legal", "Firmin Aubrelac", "")
	n.nameDirector(gazette, "legal", "Odile Varnecourt", "")
	n.nameDirector(gazette, "company", "Maëlle Tourvanne", "")
	c.signIn(testEditor, testPassword).says("7 things wait", "Overdue", "ferme Refused", "gazette Silent", "panne Broken", "The site refused the bot",
		"Before: Firmin Aubrelac", "Now: Odile Varnecourt", "Conflicting facts 1", "Maëlle Tourvanne")

	c.post("/desk/notices/1/dismiss", nil).omits("Changed facts").follow("Settle").submit("value", "Odile Varnecourt")
	c.get(homePath).says("5 things wait").omits("Conflicting")
}

func addThousand(n *newsroom) {
	var file strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&file, "Écho %04d,http://www.echo%[1]d.test/,http://www.echo%[1]d.test/rss.xml\n", i)
	}
	_, err := n.Editor.Import(n.T.Context(), strings.NewReader("outlet,site,feed\n"+file.String()))
	n.Must(err)
}

func TestAThousandOutletsAreSearchedSortedAndPaged(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	addThousand(n)
	n.outlet("zenith")
	n.Must(n.Editor.SetPaused(t.Context(), "echo-0007", true, ""))
	c := n.signedIn()
	c.get(outletsPath).says("1,001 outlets", "Page 1 of 21", "Écho 0049").omits("Écho 0050").follow("Next page").says("Écho 0050").omits("Écho 0049")
	c.get(outletsPath+"?page=99").says("Page 21 of 21", "zenith").omits("Next page")
	c.get(outletsPath + "?sort=created").says("zenith")
	c.get(outletsPath+"?q=ECHO+00").says("109 of 1,001", "Page 1 of 3").follow("Next page").says("Page 2 of 3")
	c.get(outletsPath+"?status=paused").says("1 of 1,001", "Écho 0007")
	c.get(outletsPath + "?q=absent").says("No outlet matches")
	c.get("/desk/history").says("Paused").follow("Older").omits("Paused")
}

func BenchmarkPagesOfAThousandOutlets(b *testing.B) {
	n := newNewsroom(b)
	addThousand(n)
	c := n.signedIn()
	for name, path := range map[string]string{"attention": homePath, "list": outletsPath + "?q=echo&sort=ailing&page=10"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				c.get(path).hasStatus(http.StatusOK)
			}
		})
	}
}

// curateWithMarkup leaves a retitled story in a named subject of two parts, and a hidden article.
func curateWithMarkup(n *newsroom) {
	ctx, first := n.T.Context(), n.Articles("gazette")[0]
	_, err := n.Editor.SplitStory(ctx, *first.StoryID, []int64{first.ID}, markup)
	n.Must(err)
	n.Must(n.Editor.EditStory(ctx, *first.StoryID, editor.StoryEdit{Title: new(markup), Pinned: new(true)}))
	n.Must(n.Editor.RenameSubject(ctx, *first.SubjectID, markup, ""))
	n.outlet("phare", "Une comète visible à l’œil nu", "Une comète visible à l’œil nu ce soir", "Sans rapport "+html.EscapeString(markup))
	n.Run()
	n.Must(n.Editor.SetArticleHidden(ctx, n.Article("phare", "Sans rapport "+markup).ID, true, ""))
}
