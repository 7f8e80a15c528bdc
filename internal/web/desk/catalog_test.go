package desk

import (
	"fmt"
	"testing"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/profile"
	"github.com/kiosque/kiosque/internal/store/registerdb"
	"github.com/kiosque/kiosque/internal/testkit/expect"
)

// register stores a CPPAP list with a printed title that resembles the outlet gazette, and a service that nobody follows.
func (n *newsroom) register(publisher string) {
	n.Must(registerdb.ReplaceRegistrations(n.T.Context(), n.Store, []press.Registration{
		{ID: "90001-la-gazette", Title: "LA GAZETTE", Publisher: press.Text(publisher), Print: true, Registered: true},
		{
			ID: "90002-dune-test", Title: "dune.test", Address: "dune.test", SiteURL: "http://dune.test/",
			Publisher: press.Text(publisher), Registered: true, Qualification: "IPG",
		},
	}))
	n.Must(profile.Update(n.T.Context(), n.Store))
}

func TestAnEditorChoosesRowsAndAddsTheCatalog(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	n.outlet("gazette")
	c := n.signedIn()
	c.get(catalogPath).says("has not been read yet")
	n.register("SABLIER")

	c.get(homePath).says("CPPAP entries to confirm", "LA GAZETTE")
	c.get("/desk/outlets/gazette/registration").follow("Choose").says("SABLIER").submit().says("The entry is on the card")
	expect.Equal(t, "the publisher", n.Card("gazette").Facts[press.FactPublisher].Value.Text, "SABLIER")
	c.get("/desk/outlets/gazette/registration?q=dune+(").says("No entry has all these words")
	c.get("/desk/outlets/gazette/registration?q=dune").says("dune.test")

	c.get(catalogPath).follow("Add 1 outlet").submit().says("Followed").omits("Not followed yet")
	expect.Equal(t, "the site", n.Card("dune").SiteURL, "http://dune.test/")

	stake := press.Stake{Owner: "Groupe Sablier", Owned: "Le Clairon", Relation: press.RelationControls}
	n.Must(registerdb.ReplaceOwnershipData(t.Context(), n.Store, registers.OwnershipData{Media: []string{"Le Clairon"}, Stakes: []press.Stake{stake}}))
	c.get("/desk/outlets/dune/owners").follow("Choose the title").submit("other_title", "Le Clairon").says("Groupe Sablier")
}

func TestAllOfALongCatalogCanBeSeen(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	services := []press.Registration{{ID: "lettre", Title: "Une lettre", Registered: true}}
	for i := range pageSize + 1 {
		host := fmt.Sprintf("titre%02d.test", i)
		services = append(services, press.Registration{ID: host, Title: host, Address: host, SiteURL: press.Text("http://" + host), Registered: true})
	}
	n.Must(registerdb.ReplaceRegistrations(t.Context(), n.Store, services))
	first := n.signedIn().get(catalogPath + "?scope=all").says("Une lettre").follow("See all 51")
	expect.Equal(t, "the groups", len(first.All("section")), 1)
	first.omits("titre50.test").follow("Next page").isAt(catalogPath).says("titre50.test")
}
