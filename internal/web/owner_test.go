package web

import (
	"testing"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/rig"
	"github.com/kiosque/kiosque/internal/web/page/pagetest"
)

func TestAnOwnersPageHasItsOwnOutletsOnly(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	pages := pagesOf(r)
	for slug, stakes := range map[string][]editor.NewStake{
		"phare":   {{Owner: "Jean Martin", Percent: new(80.0)}},
		"clairon": {{Owner: "Jean Martin", Percent: new(50.0)}, {Owner: "Ambrelle", Percent: new(50.0)}},
		"gazette": {{Owner: "Jean Martin-Lefèvre", Controls: true}},
		"vigie":   {{Kind: press.OwnerReaders}},
	} {
		r.Add(slug, r.Site().URL("/"))
		for _, stake := range stakes {
			stake.SourceURL, stake.AsOf = "https://registre.test/1", "2025-03-01"
			r.Must(r.Editor.EnterOwner(t.Context(), slug, stake))
		}
	}
	owner := pagetest.Get(t, pages, "/owners/jean-martin?lang=en")
	wantLinks(t, owner.ByID("controls"), "/media/phare")
	wantLinks(t, owner.ByID("stakes"), "/media/clairon")
	wantNoText(t, owner, "gazette")
	wantNoText(t, pagetest.Get(t, pages, "/media?owner=jean-martin"), "gazette")
	wantText(t, pagetest.Get(t, pages, "/media?owner=martin"), "gazette", "phare")
	wantLinks(t, pagetest.Get(t, pages, "/owners").ByID("owners"), "/owners/jean-martin", "/owners/jean-martin-lefevre")
	for slug, claim := range map[string]string{
		"phare": "Controlled by Jean Martin", "clairon": "No known main owner", "vigie": "Belongs to its readers",
	} {
		wantText(t, pagetest.Get(t, pages, "/media/"+slug+"?lang=en").ByID("main-owner"), claim, "data of 1 March 2025")
	}
}
