package pass_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/testkit/expect"
)

var (
	reservingFile = fakepress.JSON(`[{"location":"/archives/","tdm-reservation":1}]`)
	reservingTag  = map[string]string{"tdm-reservation": "1"}
)

func reserving(h http.Handler) http.Handler { return fakepress.WithHeader(h, "tdm-reservation", "1") }

func imageOnly(name string, rule press.Rule) shown {
	return shown{Image: pageImage(name), State: press.PreviewDone, Rule: rule}
}

func TestT1_TheFileIsReadBeforeTheFirstPageAndAgainWhenADayOld(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.read(p.bare("un"))
	p.read(p.bare("deux"))
	paths := p.site.Paths()
	if i := slices.Index(paths, tdmrepPath); i < 0 || i > slices.Index(paths, pagePath("un")) {
		t.Errorf("requests came in this order: %v", paths)
	}
	expect.Equal(t, "readings within a day", p.site.Count(tdmrepPath), 1)

	p.site.Handle(tdmrepPath, reservingFile)
	p.Advance(press.Day)
	p.read(p.bare("trois"))
	expect.Equal(t, "readings after a day", p.site.Count(tdmrepPath), 2)
	p.wantShown("trois", imageOnly("trois", press.RuleReserved))
}

func TestT1_TheFileIsReadWhenADayOldWithNoPageDue(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.read(p.complete("pont"))
	expect.Equal(t, "state", p.Card(slug).TDM.State, "none")
	p.site.Handle(tdmrepPath, reservingFile)
	p.Advance(press.Day + time.Minute)
	p.Run()
	expect.Equal(t, "readings of robots.txt", p.site.Count("/robots.txt"), 2)
	expect.Equal(t, "state a day later", p.Card(slug).TDM.State, "reserved")
}

func TestT1_TheDayRunsFromTheLastReadingWhateverMadeIt(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.read(p.complete("pont"))
	p.Advance(press.Day + time.Minute)
	p.Refresh(slug, press.PartFacts)
	expect.Equal(t, "readings, the second for the home page", p.site.Count(tdmrepPath), 2)
	for _, readings := range []int{2, 3} {
		p.Advance(12*time.Hour + time.Minute)
		p.Run()
		expect.Equal(t, "readings half a day later", p.site.Count(tdmrepPath), readings)
	}
}

func TestT2_AnyReservationStopsAndErasesPreviewDescriptions(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		via, path string
		answer    http.Handler
	}{
		"file":                      {"file", tdmrepPath, reservingFile},
		"header on robots.txt":      {"header", "/robots.txt", reserving(http.NotFoundHandler())},
		"header on the page":        {"header", pagePath("pont"), reserving(page("pont", nil))},
		"tag after the description": {"meta", pagePath("pont"), page("pont", reservingTag)},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newPaper(t)
			p.read(p.bare("avant"), p.described("flux"))
			p.wantShown("avant", fromPage("avant"))
			pont := p.bare("pont")
			p.site.Handle(c.path, c.answer)
			p.Advance(press.Day)
			p.read(pont)
			p.read(p.bare("après"), p.illustrated("inutile"))

			for _, name := range []string{"avant", "pont", "après"} {
				p.wantShown(name, imageOnly(name, press.RuleReserved))
			}
			p.wantShown("flux", shown{pageImage("flux"), feedText, press.PreviewDone, ""})
			p.wantShown("inutile", shown{feedImage, "", press.PreviewWithheld, press.RuleReserved})
			expect.Equal(t, "visits for a description alone", p.visits("inutile"), 0)
			expect.Equal(t, "via", string(p.Card(slug).TDM.Via), c.via)
			expect.Equal(t, "tables holding a page's description", p.tablesHolding("Le chapeau"), "")
		})
	}
}

func TestT2_AReservationRecordedWhileAPageIsReadWithholdsIt(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	elsewhere, item := p.Twin(), p.illustrated("pont")
	p.site.Handle(pagePath("pont"), during(func() {
		sighting := crawl.Sighting{Site: p.site.Host(), Via: crawl.ViaFile, Source: "another origin", Reserved: true}
		if err := store.RecordSighting(t.Context(), elsewhere.Store, sighting); err != nil {
			t.Error(err)
		}
	}, page("pont", nil)))
	p.read(item)
	expect.Equal(t, "visits", p.visits("pont"), 1)
	p.wantShown("pont", shown{feedImage, "", press.PreviewWithheld, press.RuleReserved})
}

func TestT2_CanStopPreviewImagesToo(t *testing.T) {
	t.Parallel()
	p := newPaper(t, stopsImages)
	p.read(p.bare("avant"), p.illustrated("flux"))
	p.wantShown("avant", fromPage("avant"))
	p.read(p.served("pont", page("pont", reservingTag)))
	p.read(p.bare("après"))

	for _, name := range []string{"avant", "pont", "après"} {
		p.wantShown(name, shown{State: press.PreviewWithheld, Rule: press.RuleReserved})
	}
	p.wantShown("flux", shown{feedImage, "", press.PreviewWithheld, press.RuleReserved})
	expect.Equal(t, "visits once reserved", p.visits("après"), 0)
}

func TestT2_StoppingImagesErasesThoseTakenBefore(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.read(p.served("pont", page("pont", reservingTag)))
	p.wantShown("pont", imageOnly("pont", press.RuleReserved))
	p.Twin(stopsImages).Run()
	p.wantShown("pont", shown{State: press.PreviewWithheld, Rule: press.RuleReserved})
}

func TestT3_AnUnreadableFileKeepsTheLastKnownState(t *testing.T) {
	t.Parallel()
	for name, unreadable := range map[string]http.Handler{
		"refused":       fakepress.Status(http.StatusForbidden),
		"failing":       fakepress.Status(http.StatusInternalServerError),
		"unknown shape": fakepress.JSON(`{"mining":"perhaps"}`),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newPaper(t)
			for _, step := range []struct {
				known http.Handler
				state string
				want  shown
			}{
				{unreadable, "unknown", imageOnly("unknown", press.RuleTDMUnknown)},
				{http.NotFoundHandler(), "none", fromPage("none")},
				{reservingFile, "reserved", imageOnly("reserved", press.RuleReserved)},
			} {
				p.site.Handle(tdmrepPath, step.known)
				p.Refresh(slug, press.PartPolicy)
				p.site.Handle(tdmrepPath, unreadable)
				p.Advance(press.Day)
				p.read(p.bare(step.state))
				expect.Equal(t, "state", p.Card(slug).TDM.State, step.state)
				p.wantShown(step.state, step.want)
			}
		})
	}
}

func TestT3_AHeadCutOffGivesNoDescription(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.read(p.served("coupé", streamed(openHead("coupé"), hangUp)),
		p.served("court", fakepress.HTML(openHead("court"))),
		p.served("infini", streamed(openHead("infini"), endless)))
	for _, name := range []string{"coupé", "court", "infini"} {
		p.wantShown(name, imageOnly(name, press.RuleTDMUnknown))
	}

	item := p.served("illustré", streamed(openHead("illustré"), hangUp))
	item.Image = feedImage
	p.read(item)
	p.Refresh(slug, press.PartPolicy)
	p.Run()
	p.wantShown("illustré", shown{feedImage, "", press.PreviewFailed, press.RuleTDMUnknown})
}

func TestT3_AVisitWithheldForDoubtIsMadeOnceTheFileIsRead(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.site.Handle(tdmrepPath, fakepress.Status(http.StatusInternalServerError))
	p.read(p.illustrated("pont"))
	expect.Equal(t, "visits in doubt", p.visits("pont"), 0)
	p.site.Handle(tdmrepPath, http.NotFoundHandler())
	p.poll()
	p.Run()
	p.wantShown("pont", shown{feedImage, pageText("pont"), press.PreviewDone, ""})
}

func TestT4_AFileReservationLapsesWhenTheFileIsReadWithoutIt(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.site.Handle(tdmrepPath, reservingFile)
	p.read(p.bare("un"))
	p.site.Handle(tdmrepPath, http.NotFoundHandler())
	p.read(p.bare("deux"))
	p.wantShown("deux", imageOnly("deux", press.RuleReserved))
	p.Advance(press.Day)
	p.read(p.bare("trois"))
	p.wantShown("trois", fromPage("trois"))
}

func TestT4_APageReservationLapsesAfterThirtyDaysOfPagesWithoutIt(t *testing.T) {
	t.Parallel()
	for via, reserved := range map[string]http.Handler{"meta": page("pont", reservingTag), "header": reserving(page("pont", nil))} {
		t.Run(via, func(t *testing.T) {
			t.Parallel()
			p := newPaper(t)
			p.read(p.served("pont", reserved))
			for _, step := range []struct {
				wait  time.Duration
				item  fakepress.Item
				state string
			}{
				{90 * press.Day, p.complete("no-page-read"), "reserved"},
				{0, p.bare("first-without"), "reserved"},
				{20 * press.Day, p.served("seen-again", reserved), "reserved"},
				{20 * press.Day, p.bare("first-without-again"), "reserved"},
				{29 * press.Day, p.bare("too-soon"), "reserved"},
				{press.Day, p.bare("long-enough"), "none"},
			} {
				p.Advance(step.wait)
				p.read(step.item)
				expect.Equal(t, step.item.Title, p.Card(slug).TDM.State, step.state)
			}
		})
	}
}

func TestT4_AConsentPageWithoutTheTagLiftsNothing(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.read(p.served("pont", page("pont", reservingTag)))
	p.site.Handle("/consent", page("mur", nil))
	for _, name := range []string{"un", "deux"} {
		p.Advance(31 * press.Day)
		p.read(p.served(name, fakepress.Redirect(http.StatusFound, "/consent?from="+name)))
	}
	expect.Equal(t, "consent pages read", p.site.Count("/consent"), 2)
	expect.Equal(t, "state", p.Card(slug).TDM.State, "reserved")
}
