package editor_test

import (
	"testing"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/profile"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/store/registerdb"
	"github.com/kiosque/kiosque/internal/testkit/expect"
	"github.com/kiosque/kiosque/internal/testkit/rig"
)

// twins returns a rig with the outlets doublon and gazette, on one site.
func twins(t *testing.T) (*rig.Rig, *fakepress.Site) {
	t.Helper()
	r := rig.New(t)
	site := r.Site()
	r.Add("doublon", site.URL("/bis/"))
	r.Add("gazette", site.URL("/"))
	return r, site
}

func TestAMergerKeepsVerdictsOnReadings(t *testing.T) {
	t.Parallel()
	for verdict, director := range map[press.ReadingState]string{press.ReadingAccepted: "Levant Communication", press.ReadingRejected: ""} {
		r, site := twins(t)
		ctx := t.Context()
		site.Handle("/ours", fakepress.HTML(`<h1>Mentions légales</h1><p>Directeur de la publication : Levant Communication, à Valmore`))
		for _, slug := range []string{"doublon", "gazette"} {
			r.Must(r.Editor.Edit(ctx, slug, editor.OutletEdit{Pages: editor.PagesEdit{Legal: new(site.URL("/ours"))}}))
		}
		r.Run()
		doubts, err := carddb.DoubtfulReadings(ctx, r.Store, carddb.ReadingQuery{Slug: "doublon"})
		r.Must(err)
		r.Must(r.Editor.JudgeReading(ctx, doubts[0].ID, verdict, ""))

		r.Must(r.Editor.Merge(ctx, "doublon", "gazette", ""))
		waiting, err := carddb.DoubtfulReadings(ctx, r.Store, carddb.ReadingQuery{State: press.ReadingWaiting})
		r.Must(err)
		expect.Equal(t, "the readings that wait", len(waiting), 0)
		expect.Equal(t, "the director", r.Card("gazette").Facts[press.FactDirector].Value.Text, director)
	}
}

func TestAMergerKeepsThePagesAndFeedsThatEditorsChose(t *testing.T) {
	t.Parallel()
	r, site := twins(t)
	ctx := t.Context()
	site.Handle("/", fakepress.HTML(`<link rel="alternate" type="application/rss+xml" href="/rss.xml">`))
	r.Must(r.Editor.AddFeed(ctx, "doublon", press.FeedDraft{URL: site.URL("/rss.xml")}))
	r.Must(r.Editor.RemoveFeed(ctx, "doublon", r.Card("doublon").Feeds[0].ID, ""))
	r.Must(r.Editor.Edit(ctx, "doublon", editor.OutletEdit{Pages: editor.PagesEdit{Legal: new(site.URL("/ours")), About: new(site.URL("/bis/nous"))}}))
	r.Must(r.Editor.Edit(ctx, "gazette", editor.OutletEdit{Pages: editor.PagesEdit{About: new(site.URL("/nous"))}}))
	stranger := r.Site()
	r.Add("ailleurs", stranger.URL("/"))
	r.Must(r.Editor.Edit(ctx, "ailleurs", editor.OutletEdit{Pages: editor.PagesEdit{Charter: new(stranger.URL("/charte"))}}))

	r.Must(r.Editor.Merge(ctx, "doublon", "gazette", ""))
	r.Must(r.Editor.Merge(ctx, "ailleurs", "gazette", ""))
	r.Run()
	card := r.Card("gazette")
	expect.Equal(t, "the legal notice", string(card.Pages.Legal.URL), site.URL("/ours"))
	expect.Equal(t, "the about page", string(card.Pages.About.URL), site.URL("/nous"))
	expect.Equal(t, "the charter", card.Pages.Charter.URL, "")
	expect.Equal(t, "the feeds", len(card.Feeds), 0)
}

func TestAMergerKeepsOutcomesAndCountsNoFineTwice(t *testing.T) {
	t.Parallel()
	r, site := twins(t)
	ctx := t.Context()
	ruling := registers.SourceDecision{Reference: "1", Title: "Arrêt", Outcome: "rejet", Mentions: []string{"doublon", "gazette"}}
	r.Must(registerdb.SaveDecisions(ctx, r.Store, press.SourceLegifrance, []registers.SourceDecision{ruling}, false))
	r.Must(profile.Update(ctx, r.Store))
	r.Must(r.Editor.ReviewDecision(ctx, "doublon", 1, editor.Review{State: press.AttributionConfirmed, Outcome: "cassation"}))
	for _, slug := range []string{"doublon", "gazette"} {
		r.Must(r.Editor.EnterDecision(ctx, slug, editor.NewDecision{
			Source: "CNIL", Reference: "SAN-2024-001", Date: "2024-01-31", Title: "Amende", FineEUR: new(int64(5000)), URL: site.URL("/"),
		}))
		r.Must(r.Editor.AddOwnershipNote(ctx, slug, editor.NewOwnershipNote{Text: "Un veto.", SourceURL: site.URL("/")}))
	}

	r.Must(r.Editor.Merge(ctx, "doublon", "gazette", ""))
	card := r.Card("gazette")
	if len(card.Decisions) != 2 || card.Decisions[1].Outcome != "cassation" {
		t.Errorf("the card has the decisions %+v", card.Decisions)
	}
	expect.Equal(t, "the notes", len(card.OwnershipNotes), 1)
}

func TestAMergerKeepsAChosenTitleUnlessTheOutletHasItsOwn(t *testing.T) {
	t.Parallel()
	r, _ := twins(t)
	ctx := t.Context()
	r.Add("phare", r.Site().URL("/"))
	r.Must(registerdb.ReplaceOwnershipData(ctx, r.Store, registers.OwnershipData{Media: []string{"Le Clairon", "Phare"}, Stakes: []press.Stake{
		{Owner: "Sablier", Owned: "Le Clairon", Relation: press.RelationControls}, {Owner: "Dune", Owned: "Phare", Relation: press.RelationControls},
	}}))
	r.Must(r.Editor.ChooseTitle(ctx, "doublon", editor.TitleChoice{Title: "Le Clairon"}))
	for _, merger := range [][3]string{{"doublon", "gazette", "Sablier"}, {"gazette", "phare", "Dune"}} {
		r.Must(r.Editor.Merge(ctx, merger[0], merger[1], ""))
		if main := r.Card(merger[1]).MainOwner; main == nil || main.Name != merger[2] {
			t.Errorf("%s has the main owner %+v, want %s", merger[1], main, merger[2])
		}
	}
}
