package reading_test

import (
	"testing"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/profile"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

// owned stores open data in which each title has an owner of its own.
func (r registry) owned(titles ...string) {
	r.T.Helper()
	data := registers.OwnershipData{Media: titles}
	for _, title := range titles {
		data.Stakes = append(data.Stakes, press.Stake{Owner: "Groupe " + title, Owned: title, Relation: press.RelationControls})
	}
	r.Must(registerdb.ReplaceOwnershipData(r.T.Context(), r.Store, data))
}

func (r registry) wantOwner(slug, owner string, awaiting bool) {
	r.T.Helper()
	card, got := r.Card(slug), ""
	if len(card.FinalOwners) > 0 {
		got = card.FinalOwners[0].Name
	}
	if check := card.Checks[press.SourceOwnership]; got != owner || (check.State == press.SourceAwaitingReview) != awaiting {
		r.T.Errorf("%s has the owner %q and the check %+v, want %q and awaiting %t", slug, got, check, owner, awaiting)
	}
}

func TestANameOnceSharedWaitsForAnEditor(t *testing.T) {
	t.Parallel()
	r, ctx := newRegistry(t), t.Context()
	r.owned("Le Phare")
	r.outlet("nord", "Le Phare")
	r.outlet("sud", "Le Phare")
	r.opinions("Le Phare")
	r.Sync(press.SourceCDJM)
	r.Must(r.Editor.Remove(ctx, "nord", ""))
	r.wantDecisions("sud", 0, press.SourceAwaitingReview)
	r.wantOwner("sud", "", true)

	// The doubt covers later opinions too, and follows the name through a merger.
	r.opinions("Le Phare", "Le Phare")
	r.Sync(press.SourceCDJM)
	r.outlet("est", "La Vigie")
	r.Must(r.Editor.Merge(ctx, "sud", "est", ""))
	r.wantDecisions("est", 0, press.SourceAwaitingReview)
	r.wantOwner("est", "", true)

	r.Must(r.Editor.ReviewDecision(ctx, "est", r.candidates()[0].ID, editor.Review{State: press.AttributionConfirmed}))
	r.Must(r.Editor.ChooseTitle(ctx, "est", editor.TitleChoice{Title: "Le Phare"}))
	r.wantDecisions("est", 1, press.SourceAwaitingReview)
	r.wantOwner("est", "Groupe Le Phare", false)
}

func TestANameThatAnUnreadSiteMayBearWaits(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	_, err := r.Editor.Add(t.Context(), press.Draft{Slug: "unread", SiteURL: "http://www.lephare.test/"})
	r.Must(err)
	r.outlet("sud", "Le Phare")
	r.owned("Le Phare")
	r.opinions("Le Phare")
	r.Sync(press.SourceCDJM)
	r.wantDecisions("sud", 0, press.SourceAwaitingReview)
	r.wantOwner("sud", "", true)

	r.Must(r.Editor.Edit(t.Context(), "unread", editor.OutletEdit{Name: new("Phares et balises")}))
	r.wantOwner("sud", "Groupe Le Phare", false)
}

func TestAnOutletAbroadIsNotMatchedByItsNameAlone(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	r.owned("Phare")
	r.Add("phare", "http://www.phare.sn/")
	r.opinions("Phare")
	r.Sync(press.SourceCDJM)
	r.wantDecisions("phare", 0, press.SourceAwaitingReview)
	r.wantOwner("phare", "", true)

	r.Must(r.Editor.ChooseTitle(t.Context(), "phare", editor.TitleChoice{}))
	r.wantOwner("phare", "", false)
	r.Must(r.Editor.Edit(t.Context(), "phare", editor.OutletEdit{SiteURL: new("http://www.phare.test/")}))
	r.wantOwner("phare", "", false)
}

func TestAnOutletsOwnNameComesBeforeItsAliases(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	r.owned("Le Phare", "Phare Magazine", "Canal Un", "Canal Deux")
	r.outlet("phare", "Le Phare", "Phare Magazine")
	r.wantOwner("phare", "Groupe Le Phare", false)
	r.Must(r.Editor.ChooseTitle(t.Context(), "phare", editor.TitleChoice{}))
	r.wantOwner("phare", "", true)

	r.outlet("canal", "Les Canaux", "Canal Un", "Canal Deux")
	r.wantOwner("canal", "", true)
	r.Must(r.Editor.ChooseTitle(t.Context(), "canal", editor.TitleChoice{Title: "Canal Deux"}))
	r.wantOwner("canal", "Groupe Canal Deux", false)
}

func TestAnOutletsStaffOrReadersAreNoOtherOutletsOwner(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	r.outlet("phare", "Le Phare")
	for holder, owner := range map[string]string{
		"salariés":                       "Salariés (Le Phare)",
		"Société des lecteurs":           "Société des lecteurs (Le Phare)",
		"Société des lecteurs du Levant": "Société des lecteurs du Levant",
	} {
		stated := []press.Observation{{Key: press.FactShareholders, Value: press.Value{Holders: []press.Holder{{Name: holder}}}}}
		r.Must(carddb.ReplaceFacts(t.Context(), r.Store, r.Card("phare").ID, press.OriginPage, "legal", stated, r.Now()))
		r.Must(profile.Update(t.Context(), r.Store))
		r.wantOwner("phare", owner, false)
	}
}
