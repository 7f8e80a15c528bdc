package desk

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/profile"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

const ownerSource = "http://source.test/"

// twoSisters gives gazette and clairon one group, of which Fonds du Val holds 60 %.
func twoSisters(t *testing.T) (*newsroom, *client) {
	t.Helper()
	n := newNewsroom(t)
	data := registers.OwnershipData{Media: []string{"Gazette", "Clairon"}}
	for owned, owner := range map[string]string{"Gazette": "Groupe Sablier", "Clairon": "Groupe Sablier", "Groupe Sablier": "Fonds du Val"} {
		data.Stakes = append(data.Stakes, press.Stake{Owner: owner, Owned: owned, Relation: press.RelationHolds, Percent: new(60.0)})
	}
	n.Must(registerdb.ReplaceOwnershipData(t.Context(), n.Store, data))
	for _, slug := range []string{"gazette", "clairon"} {
		n.Add(slug, "http://www."+slug+".fr/")
		n.Must(n.Editor.Edit(t.Context(), slug, editor.OutletEdit{Aliases: &[]string{strings.ToUpper(slug)}}))
	}
	return n, n.signedIn()
}

func linkPath(action, owner, owned string) string {
	return gazettePath + "/owners/" + action + "?" + url.Values{"owner": {owner}, "owned": {owned}}.Encode()
}

func (n *newsroom) wantFinalOwners(slug, want string) {
	n.T.Helper()
	var got []string
	for _, owner := range n.Card(slug).FinalOwners {
		got = append(got, fmt.Sprintf("%s %t", press.Value{Holders: []press.Holder{{Name: owner.Name, Percent: owner.Percent}}}, owner.Controls))
	}
	if strings.Join(got, "; ") != want {
		n.T.Errorf("%s is owned by %q, want %q", slug, got, want)
	}
}

func TestACorrectionReplacesALinkOnEveryCard(t *testing.T) {
	t.Parallel()
	n, c := twoSisters(t)
	c.get(linkPath("link", "Fonds du Val", "Groupe Sablier")).says("also changes on these cards: clairon").
		submit("owner", "Ambrelle", "percent", "30", "controls", "on", "source_url", ownerSource).says("Ambrelle controls Groupe Sablier (30%)")
	n.wantFinalOwners("clairon", "Ambrelle (18 %) true")
	n.Must(n.Editor.Remove(t.Context(), "gazette", ""))
	n.wantFinalOwners("clairon", "Ambrelle (18 %) true")
}

func TestAWithdrawalWarnsAndStands(t *testing.T) {
	t.Parallel()
	n, c := twoSisters(t)
	form := c.get(linkPath("unlink", "Groupe Sablier", "")).says("leave the card too: Fonds du Val")
	form.submit()
	owners := form.submit().says("No owner is known")
	n.wantFinalOwners("clairon", "Fonds du Val (36 %) true")
	owners.follow("Restore").submit().says("Fonds du Val holds 60%")
}

func TestACompanyNamedLikeItsOutletHasOwners(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	n.outlet("gazette")
	c := n.signedIn()
	c.get(gazettePath+"/owners/link").submit("owner", "Gazette", "percent", "80", "source_url", ownerSource).
		follow("Enter an owner").submit("owned", "Gazette", "owner_kind", "staff", "source_url", ownerSource)
	n.wantFinalOwners("gazette", "Les salariés (Gazette) true")
	if main := n.Card("gazette").MainOwner; main == nil || main.Kind != press.OwnerStaff {
		t.Errorf("the main owner is %+v", main)
	}
}

func TestANoteOnAnOwnerIsOnAllItsCards(t *testing.T) {
	t.Parallel()
	n, c := twoSisters(t)
	wantNotes := func(gazette, clairon int) {
		t.Helper()
		if a, b := n.Card("gazette").OwnershipNotes, n.Card("clairon").OwnershipNotes; len(a) != gazette || len(b) != clairon {
			t.Errorf("the notes are %v and %v", a, b)
		}
	}
	form := c.get(gazettePath + "/owners/note")
	form.submit("note", "Incessible", "note_about", "Fonds du Val").says("source is missing")
	for range 2 {
		form.submit("note", "Incessible", "note_about", "Fonds du Val", "source_url", ownerSource)
	}
	form.submit("note", "Droit de veto", "source_url", ownerSource)
	wantNotes(2, 1)
	c.get(fmt.Sprintf("%s/owners/notes/%d/remove", gazettePath, n.Card("clairon").OwnershipNotes[0].ID)).submit()
	wantNotes(1, 0)
}

func TestConflictingLinksWaitForAnEditor(t *testing.T) {
	t.Parallel()
	n, c := twoSisters(t)
	for card, percent := range map[string]float64{"gazette": 70, "clairon": 20} {
		stake := press.Stake{Relation: press.RelationHolds, Percent: &percent, SourceURL: ownerSource}
		n.Must(registerdb.EnterStake(t.Context(), n.Store, press.EnteredStake{Owner: "Fonds du Val", Owned: "Groupe Sablier", Stake: &stake, EnteredOn: card}))
	}
	n.Must(profile.Update(t.Context(), n.Store))
	n.wantFinalOwners("gazette", "Fonds du Val false")
	c.get(homePath).says("Conflicting owners 1", "holds 70%", "holds 20%").follow("Settle").submit("right_card", "gazette").omits("Conflicting owners")
	n.wantFinalOwners("clairon", "Fonds du Val (42 %) true")
}
