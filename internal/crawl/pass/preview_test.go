package pass_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/expect"
)

func TestR2_VisitsOnlyForAGapAndFillsOnlyThatGap(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.read(p.complete("complet"), p.illustrated("image"), p.described("texte"), p.bare("nu"))
	p.poll()

	p.wantShown("complet", shown{feedImage, feedText, press.PreviewNotNeeded, ""})
	p.wantShown("image", shown{feedImage, pageText("image"), press.PreviewDone, ""})
	p.wantShown("texte", shown{pageImage("texte"), feedText, press.PreviewDone, ""})
	p.wantShown("nu", fromPage("nu"))
	for name, want := range map[string]int{"complet": 0, "image": 1, "texte": 1, "nu": 1} {
		expect.Equal(t, "visits to "+name, p.visits(name), want)
	}
	expect.Equal(t, "image from", p.Article(slug, "image").ImageFrom, press.FromFeed)
	expect.Equal(t, "description from", p.Article(slug, "image").DescriptionFrom, press.FromPreview)
}

func TestR2_ADroppedConnectionDoesNotRepeatAVisit(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.read(p.bare("avant"), p.served("pont", http.HandlerFunc(hangUp)))
	p.Refresh(slug, press.PartAll)
	p.poll()
	expect.Equal(t, "visits", p.visits("pont"), 1)
	p.wantShown("pont", shown{State: press.PreviewFailed})
}

func TestR2_AVisitOutlivesItsOutlet(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.read(p.bare("pont"))
	p.Must(p.Editor.Remove(t.Context(), slug, ""))
	p.Add(slug, p.site.URL("/"), p.site.URL(feedPath))
	p.poll()
	expect.Equal(t, "visits", p.visits("pont"), 1)
	expect.Equal(t, "rule", p.Article(slug, "pont").PreviewRule, "R2")
}

func TestR2_AVisitIsRecordedBeforeItIsSent(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	recorded := make(chan int, 1)
	p.read(p.served("pont", during(func() {
		var n int
		if err := p.DB.Pool().QueryRow(t.Context(), `SELECT count(*) FROM visits`).Scan(&n); err != nil {
			t.Error(err)
		}
		recorded <- n
	}, page("pont", nil))))
	expect.Equal(t, "visits on record as the request arrived", await(t, "the visit", recorded), 1)
}

func TestR2_TheHomePageIsNoArticle(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.site.Handle("/", page("accueil", nil))
	p.read(fakepress.Item{Title: "brève", Link: p.site.URL("/?utm_source=rss")})
	expect.Equal(t, "visits", p.site.Count("/?utm_source=rss"), 0)
	p.wantShown("brève", shown{State: press.PreviewNotNeeded})
}

func TestR3_AStallAfterTheHeadDoesNotDelayThePreview(t *testing.T) {
	t.Parallel()
	for _, end := range []string{"</head>", "<body>"} {
		t.Run(end, func(t *testing.T) {
			t.Parallel()
			// No timeout can come to the rescue: the bot has to hang up of its own accord.
			p := newPaper(t, timeout(time.Hour))
			cut := make(chan bool, 1)
			p.read(p.served("pont", streamed(openHead("pont")+end, func(_ http.ResponseWriter, r *http.Request) {
				select {
				case <-r.Context().Done():
					cut <- true
				case <-time.After(patience):
					cut <- false
				}
			})))
			expect.Equal(t, "the bot cut the transfer", <-cut, true)
			p.wantShown("pont", fromPage("pont"))
		})
	}
}

// tablesHolding returns the tables in which a text occurs, as text or as bytes.
func (p paper) tablesHolding(text string) string {
	p.T.Helper()
	var tables string
	p.Must(p.DB.Pool().QueryRow(p.T.Context(), `
		SELECT coalesce(string_agg(tablename, ' '), '') FROM pg_tables
		WHERE schemaname = current_schema() AND query_to_xml(
			format('SELECT t::text FROM %I.%I t', schemaname, tablename), false, false, '')::text ~ $1`,
		fmt.Sprintf("%s|%x", text, text)).Scan(&tables))
	return tables
}

func TestR3_NoArticleTextIsFoundInAnyTable(t *testing.T) {
	t.Parallel()
	const secret = "CorpsDuTexte"
	p := newPaper(t)
	article := fakepress.HTML(openHead("pont") + `<script type="application/ld+json">{"articleBody":"` + secret +
		`"}</script></head><body><p>` + secret + `</p></body></html>`)
	// Some sites answer any address with a page.
	p.site.Handle("/robots.txt", article)
	p.site.Handle(tdmrepPath, article)
	p.site.Handle(feedPath, rss(`<item><title>pont</title><link>`+p.served("pont", article).Link+`</link></item>`+
		`<item><title>port</title><description>`+strings.Repeat("Le début. ", 60)+secret+`</description></item>`))
	p.Run()

	expect.Mentions(t, "tables holding the description", press.Text(p.tablesHolding("chapeau de pont")), "articles")
	expect.Equal(t, "tables holding the text", p.tablesHolding(secret), "")
}

func TestR3_TakesWhatTheHeadHoldsAndNoMore(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	heavy := strings.Replace(openHead("lourd"), "<head>", "<head><style>"+strings.Repeat("a{}", 400<<10)+"</style>", 1)
	canonical := p.served("canon", fakepress.HTML(`<head><link rel="canonical" href="http://ailleurs.example/">`+
		`<meta property="og:url" content="http://ailleurs.example/"><meta property="og:image" content="/`+strings.Repeat("x", 9000)+
		`"><meta property="og:description" content="`+strings.Repeat("mot ", 9000)+`"></head>`))
	p.read(canonical,
		p.served("lourd", fakepress.HTML(heavy+"</head>")),
		p.served("meta", fakepress.HTML("<head><meta name=description content=\"Sim\x00ple\"></head>")),
		p.served("corps", fakepress.HTML(`<head><title>x</title></head><body><meta property="og:description" content="Tard">`)))

	p.wantShown("lourd", fromPage("lourd"))
	expect.Mentions(t, "meta description", p.Article(slug, "meta").Description, "ple")
	p.wantShown("corps", shown{State: press.PreviewDone})
	expect.Mentions(t, "detail", p.Article(slug, "corps").PreviewDetail, "nothing")
	a := p.Article(slug, "canon")
	expect.Equal(t, "link", string(a.Link), canonical.Link)
	expect.Equal(t, "enormous image address", a.Image, "")
	if n := utf8.RuneCountInString(string(a.Description)); n == 0 || n > 500 {
		t.Errorf("the description has %d characters", n)
	}
}

func TestARedirectGivesAPreviewOnlyIfItLeadsToTheArticle(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	elsewhere := p.Site()
	elsewhere.Handle("/offre", page("offre", nil))
	p.site.Handle("/consentement", page("mur", nil))
	p.site.Handle("/compte/login", page("mur", nil))
	p.site.Handle("/", page("accueil", nil))
	p.site.Handle("/2026/pont", page("pont", nil))
	items := []fakepress.Item{p.served("pont", fakepress.Redirect(http.StatusMovedPermanently, "/2026/pont"))}
	walls := map[string]string{
		"consent": "/consentement?retour=1", "login": "/compte/login", "home": "/", "another": elsewhere.URL("/offre"),
	}
	for name, target := range walls {
		items = append(items, p.served(name, fakepress.Redirect(http.StatusFound, target)))
	}
	p.read(items...)

	p.wantShown("pont", fromPage("pont"))
	for name := range walls {
		p.wantShown(name, shown{State: press.PreviewFailed})
		expect.Mentions(t, "detail", p.Article(slug, name).PreviewDetail, name)
		expect.Equal(t, "link", string(p.Article(slug, name).Link), p.site.URL(pagePath(name)))
	}
}

func TestALogoRepeatedOverManyPagesIsDropped(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	var items []fakepress.Item
	for name := range strings.FieldsSeq("a b c d e f") {
		items = append(items, p.served(name, fakepress.Page(fakepress.Article{Image: pageImage("logo"), Description: pageText(name)})))
	}
	p.read(append(items, p.bare("pont"))...)

	p.wantShown("pont", fromPage("pont"))
	for _, item := range items {
		p.wantShown(item.Title, shown{Description: pageText(item.Title), State: press.PreviewDone})
		expect.Mentions(t, "detail", p.Article(slug, item.Title).PreviewDetail, "repeats")
	}
}
