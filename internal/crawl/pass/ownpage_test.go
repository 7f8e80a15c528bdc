package pass_test

import (
	"errors"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/testkit/expect"
	"github.com/kiosque/kiosque/internal/testkit/rig"
)

const (
	legalPath   = "/mentions-legales"
	charterPath = "/charte"
	aboutPath   = "/qui-sommes-nous"

	// month is just past the interval between two visits.
	month = 31*press.Day + time.Hour
)

func document(body string) http.Handler {
	return fakepress.HTML(`<!doctype html><html lang="fr"><head><title>La Gazette</title></head><body>` + body + `</body></html>`)
}

func home(legal string) http.Handler {
	return document(`<main><a href="/articles/une">À la une</a></main><footer>
		<a href="/annonces-legales">Annonces légales</a> <a href="/charte-des-commentaires">Charte des commentaires</a>
		<a href="` + legal + `">Mentions légales</a> <a href="` + charterPath + `">Charte de déontologie</a>
		<a href="` + aboutPath + `">Qui sommes-nous ?</a></footer>`)
}

func legalNotice(director, more string) http.Handler {
	return document(`<h1>Mentions légales</h1>
		<p>Le site est édité par la société Éditions du Levant, SAS au capital de 150 000 euros.</p>
		<p>Directrice de la publication : ` + director + `</p><p>` + more + `</p>
		<p>Voir aussi nos <a href="/cgu">conditions d'utilisation</a>.</p>`)
}

// newPublisher is a paper with a home page and its three own pages, none of them read yet.
func newPublisher(t *testing.T, options ...rig.Option) paper {
	t.Helper()
	p := newPaper(t, options...)
	p.publish()
	p.site.Handle("/", home(legalPath))
	p.site.Handle(legalPath, legalNotice("Hélène Varnier", ""))
	p.site.Handle(charterPath, document(`<p>La rédaction respecte la Charte de Munich.</p>`))
	p.site.Handle(aboutPath, document(`<p>La Gazette est financée par ses abonnés.</p>`))
	return p
}

// pagesAsked returns the paths requested other than the feed and the policy files, in order.
func (p paper) pagesAsked() []string {
	return slices.DeleteFunc(p.site.Paths(), func(path string) bool {
		return path == feedPath || path == tdmrepPath || path == "/robots.txt"
	})
}

func (p paper) wantAsked(paths ...string) {
	p.T.Helper()
	got, want := slices.Sorted(slices.Values(p.pagesAsked())), slices.Sorted(slices.Values(paths))
	if !slices.Equal(got, want) {
		p.T.Errorf("the site was asked for %q, want %q", got, want)
	}
}

func (p paper) director() string { return p.Card(slug).Facts[press.FactDirector].Value.Text }

func (p paper) later(d time.Duration) {
	p.T.Helper()
	p.Advance(d)
	p.Run()
}

func (p paper) notices() []press.FactChange {
	p.T.Helper()
	notices, err := carddb.FactChanges(p.T.Context(), p.Store, 0, 100)
	p.Must(err)
	return notices
}

func TestR4_OnlyTheHomePageAndThreePagesAreReadAndNotAgainFor31Days(t *testing.T) {
	t.Parallel()
	p := newPublisher(t)
	p.Run()
	p.wantAsked("/", legalPath, charterPath, aboutPath)

	fact := p.Card(slug).Facts[press.FactDirector]
	expect.Equal(t, "the director", fact.Value.Text, "Hélène Varnier")
	expect.Equal(t, "the source", string(fact.SourceURL), p.site.URL(legalPath))
	expect.Mentions(t, "the quotation", fact.Quote, "Directrice de la publication")

	for range 3 {
		p.later(31*press.Day/3 - time.Minute)
	}
	p.wantAsked("/", legalPath, charterPath, aboutPath)

	// The three addresses work, so the home page has nothing more to give.
	p.later(time.Hour)
	p.wantAsked("/", legalPath, charterPath, aboutPath, legalPath, charterPath, aboutPath)
}

func TestR4_AddressesGivenByAnEditorSpareTheHomePage(t *testing.T) {
	t.Parallel()
	p := newPublisher(t)
	p.Must(p.Editor.Edit(t.Context(), slug, editor.OutletEdit{Pages: editor.PagesEdit{
		Legal: new(p.site.URL(legalPath)), Charter: new(p.site.URL(aboutPath)), About: new(p.site.URL(aboutPath)),
	}}))
	p.Run()
	p.wantAsked(legalPath, aboutPath)
	expect.Equal(t, "the charter, read from the about page's copy", p.Card(slug).Pages.Charter.State, press.PageRead)
}

func TestR4_ABrokenAddressIsLookedUpOnTheHomePage(t *testing.T) {
	t.Parallel()
	p := newPublisher(t)
	p.Run()
	p.site.Handle(legalPath, fakepress.Status(http.StatusNotFound))
	p.site.Handle("/", home("/legal"))
	p.site.Handle("/legal", legalNotice("Odile Ferrand", ""))
	p.later(month)
	expect.Equal(t, "visits of the home page", p.site.Count("/"), 2)
	expect.Equal(t, "visits of the new address", p.site.Count("/legal"), 1)
	expect.Equal(t, "the director", p.director(), "Odile Ferrand")
}

func TestR4_ANoticeOnAnotherSiteIsReadUnderThatSitesRules(t *testing.T) {
	t.Parallel()
	p := newPublisher(t)
	group := p.Site()
	group.Handle("/robots.txt", fakepress.Text("User-agent: *\nDisallow: /mentions"))
	group.Handle(legalPath, legalNotice("Odile Ferrand", ""))
	p.site.Handle("/", home(group.URL(legalPath)))
	p.Run()
	expect.Equal(t, "visits of the forbidden notice", group.Count(legalPath), 0)
	expect.Equal(t, "its state", p.Card(slug).Pages.Legal.State, press.PageRefused)

	group.Handle("/robots.txt", fakepress.Text(""))
	p.later(month)
	expect.Equal(t, "the director", p.director(), "Odile Ferrand")
}

func TestR5_AnEditorsRefreshVisitsSoonerAndIsRecorded(t *testing.T) {
	t.Parallel()
	p := newPublisher(t)
	p.Run()
	p.site.Handle(legalPath, legalNotice("Odile Ferrand", ""))
	expect.Equal(t, "the refresh", p.Refresh(slug, press.PartFacts).State, press.RefreshDone)
	p.wantAsked("/", legalPath, charterPath, aboutPath, legalPath, charterPath, aboutPath)
	expect.Equal(t, "the director", p.director(), "Odile Ferrand")

	edits, err := store.Edits(t.Context(), p.Store, slug, 0, 1)
	p.Must(err)
	expect.Equal(t, "the last edit", edits[0].Author+" "+edits[0].Action, rig.Author+" refresh")
}

func TestR5_ARefreshDoesNotOverrideARefusal(t *testing.T) {
	t.Parallel()
	p := newPublisher(t)
	p.site.Handle("/", fakepress.Status(http.StatusForbidden))
	p.Run()
	refresh := p.Refresh(slug, press.PartFacts)
	expect.Equal(t, "the outcome", refresh.Steps[0].Summary, "not sent: rule X1")
	p.wantAsked("/")
}

func TestR6_CopiesOfPagesAreGoneWithin30Days(t *testing.T) {
	t.Parallel()
	p := newPublisher(t)
	p.Run()
	kept, err := carddb.RawPage(t.Context(), p.Store, p.site.URL(legalPath), time.Time{})
	p.Must(err)
	expect.Mentions(t, "the copy", press.Text(kept.Body), "Hélène Varnier")

	p.later(press.RawPageRetention - time.Minute)
	if _, err := carddb.RawPage(t.Context(), p.Store, p.site.URL(legalPath), time.Time{}); !errors.Is(err, press.ErrNotFound) {
		t.Errorf("looking for the copy gave %v, want it gone", err)
	}
	expect.Equal(t, "the director", p.director(), "Hélène Varnier")
}

func TestP2_OwnPagesComeBeforeArticles(t *testing.T) {
	t.Parallel()
	p := newPublisher(t, func(config *gate.Config) { config.Conduct.PagesPerDay = 4 })
	p.publish(p.bare("une"), p.bare("deux"))
	p.Run()
	p.wantAsked("/", legalPath, charterPath, aboutPath)
}

func TestAFailedVisitLeavesTheCardWhole(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		answer http.Handler
		state  press.PageState
	}{
		"server error":      {fakepress.Status(http.StatusInternalServerError), press.PageFailed},
		"gone":              {fakepress.Status(http.StatusGone), press.PageFailed},
		"refusal":           {fakepress.Status(http.StatusForbidden), press.PageRefused},
		"redirect home":     {fakepress.Redirect(http.StatusFound, "/"), press.PageFailed},
		"error page as 200": {document("<p>Cette page est introuvable.</p>"), press.PageFailed},
		"cut off":           {streamed("<html><body><p>Directrice de la publication : Odile Fer", hangUp), press.PageFailed},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newPublisher(t)
			p.Run()
			before := p.Card(slug).Facts
			p.site.Handle(legalPath, c.answer)
			p.Refresh(slug, press.PartFacts)

			card := p.Card(slug)
			expect.Equal(t, "the notice's state", card.Pages.Legal.State, c.state)
			expect.Equal(t, "how many facts", len(card.Facts), len(before))
			for _, key := range []press.FactKey{press.FactPublisher, press.FactCapital, press.FactDirector} {
				if before[key].Value.IsZero() || !reflect.DeepEqual(card.Facts[key], before[key]) {
					t.Errorf("%s went from %+v to %+v", key, before[key], card.Facts[key])
				}
			}
			expect.Equal(t, "notices to editors", len(p.notices()), 0)
		})
	}
}

func TestACardTellsNotPublishedFromNotCheckedFromRefused(t *testing.T) {
	t.Parallel()
	p := newPublisher(t)
	p.site.Handle("/robots.txt", fakepress.Text("User-agent: *\nDisallow: "+aboutPath))
	p.site.Handle("/", document(`<a href="`+legalPath+`">Mentions légales</a> <a href="`+aboutPath+`">Qui sommes-nous ?</a>`))
	if card := p.Card(slug); card.Pages.Charter.State != press.PageNotChecked || card.Mentions != nil {
		t.Errorf("before any visit, the charter is %s and the mentions %v", card.Pages.Charter.State, card.Mentions)
	}
	p.Run()
	card := p.Card(slug)
	expect.Equal(t, "the legal notice", card.Pages.Legal.State, press.PageRead)
	expect.Equal(t, "the charter", card.Pages.Charter.State, press.PageNotPublished)
	expect.Equal(t, "the about page", card.Pages.About.State, press.PageRefused)
	if found := card.Mentions; !slices.Contains(found.Found, press.FactDirector) || !slices.Contains(found.NotFound, press.FactHost) {
		t.Errorf("the required mentions are %+v", found)
	}
}

func TestAPublishersDailyCapIsNoRefusalOnTheCard(t *testing.T) {
	t.Parallel()
	p := newPublisher(t)
	_, err := p.Editor.Limit(t.Context(), p.site.Host(), press.Limitation{DailyCap: 2}, "")
	p.Must(err)
	p.Run()
	expect.Equal(t, "the legal notice", p.Card(slug).Pages.Legal.State, press.PageNotChecked)
}

func TestAChangeOnThePageGoesIntoHistoryAndIsReported(t *testing.T) {
	t.Parallel()
	p := newPublisher(t)
	p.Run()
	p.later(month)
	expect.Equal(t, "notices after two like readings", len(p.notices()), 0)

	p.site.Handle(legalPath, legalNotice("Odile Ferrand", ""))
	p.later(month)
	notices := p.notices()
	if len(notices) != 1 || notices[0].Before.Text != "Hélène Varnier" || notices[0].After.Text != "Odile Ferrand" {
		t.Errorf("the notices are %+v", notices)
	}
	history, err := carddb.FactHistory(t.Context(), p.Store, p.Card(slug).ID, press.FactDirector, 0, 10)
	p.Must(err)
	if len(history) != 2 || !history[0].EndedAt.IsZero() || history[1].EndedAt.IsZero() {
		t.Errorf("the history is %+v", history)
	}
}

func TestACorrectionAndASuppressionOutliveLaterVisits(t *testing.T) {
	t.Parallel()
	p := newPublisher(t)
	p.Run()
	p.Must(p.Editor.EnterFact(t.Context(), slug, press.FactDirector, editor.Entry{Value: press.Value{Text: "Hélène Varnier-Roux"}}))
	p.Must(p.Editor.EnterFact(t.Context(), slug, press.FactCapital, editor.Entry{}))
	p.site.Handle(legalPath, legalNotice("Odile Ferrand", ""))
	p.later(month)

	facts := p.Card(slug).Facts
	if fact := facts[press.FactDirector]; fact.Value.Text != "Hélène Varnier-Roux" || fact.Origin != press.OriginEditor || !fact.Disputed {
		t.Errorf("the director is %+v, want the correction, disputed", fact)
	}
	if capital, shown := facts[press.FactCapital]; shown {
		t.Errorf("the suppressed capital is back: %+v", capital)
	}
	expect.Equal(t, "notices to editors", len(p.notices()), 1)

	p.Must(p.Editor.WithdrawFact(t.Context(), slug, press.FactDirector, ""))
	expect.Equal(t, "the director, once the correction is withdrawn", p.director(), "Odile Ferrand")
}

const opposition = "L'éditeur s'oppose à toute opération de fouille de textes et de données."

func TestT2_AnOppositionInTheLegalNoticeErasesDescriptionsUntilItIsGone(t *testing.T) {
	t.Parallel()
	p := newPublisher(t)
	first := p.bare("une")
	p.read(first)
	p.wantShown("une", fromPage("une"))

	p.site.Handle(legalPath, legalNotice("Hélène Varnier", opposition))
	p.Refresh(slug, press.PartFacts)
	expect.Equal(t, "the description", p.Article(slug, "une").Description, "")
	expect.Equal(t, "the reservation's source", p.Card(slug).TDM.Via, "legal_notice")
	p.read(first, p.illustrated("deux"))
	expect.Equal(t, "visits of a page that lacks only a description", p.visits("deux"), 0)

	// T4: only a reading of the notice without it lifts it.
	p.site.Handle(legalPath, fakepress.Status(http.StatusInternalServerError))
	p.later(month)
	expect.Equal(t, "after a failed visit", p.Card(slug).TDM.State, "reserved")
	p.site.Handle(legalPath, legalNotice("Hélène Varnier", ""))
	p.later(month)
	expect.Equal(t, "after a reading without it", p.Card(slug).TDM.State, "none")
}

func TestT2_AnEditorsEntryReservesButCannotLiftThePublishersOwn(t *testing.T) {
	t.Parallel()
	p := newPublisher(t)
	p.read(p.bare("une"))
	p.Must(p.Editor.SetReserved(t.Context(), slug, true, "", "the terms of use say so"))
	expect.Equal(t, "the description", p.Article(slug, "une").Description, "")

	p.site.Handle(legalPath, legalNotice("Hélène Varnier", opposition))
	p.Refresh(slug, press.PartFacts)
	p.Must(p.Editor.SetReserved(t.Context(), slug, false, "", ""))
	expect.Equal(t, "the state", p.Card(slug).TDM.State, "reserved")
}

func TestT2_ANoticeThatOpposesMiningIsReadBeforeTheFirstArticle(t *testing.T) {
	t.Parallel()
	p := newPublisher(t)
	p.site.Handle(legalPath, legalNotice("Hélène Varnier", opposition))
	p.read(p.illustrated("une"))
	if asked := p.pagesAsked(); slices.ContainsFunc(asked, func(path string) bool { return strings.HasPrefix(path, pagePath("")) }) {
		t.Errorf("an article was requested: %q", asked)
	}
}
