package desk

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/store/newsdb"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

func TestAFactIsCorrectedBesideItsQuotation(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	gazette, _ := n.outlet("gazette")
	n.nameDirector(gazette, "legal", "Odile V", "Directrice : Odile V.")
	wantShown := func(want string) {
		t.Helper()
		if got := n.Card("gazette").Facts[press.FactDirector].Value.Text; got != want {
			t.Errorf("the card shows %q, want %q", got, want)
		}
	}
	facts := n.signedIn().get(gazettePath+"/facts").follow("Correct").says("Directrice : Odile V.").
		submit("value", " ").says("give a value").submit("value", "Odile Varnecourt").says("Entered by an editor")
	wantShown("Odile Varnecourt")
	facts = facts.follow("Suppress").submit().says("Suppressed")
	wantShown("")
	facts.follow("Withdraw the entry").submit()
	wantShown("Odile V")
}

func TestAPrivateValueIsShownButNotOffered(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	gazette, _ := n.outlet("gazette")
	n.nameDirector(gazette, "pappers", "Maëlle Tourvanne", "")
	c := n.signedIn()
	c.get(gazettePath+"/facts/publication_director").says("Private", "Maëlle Tourvanne").submit().says("give a value")
	site := c.get(sitePath("gazette.test")).follow("Record an agreement").submit("private_source", "pappers", "writing", "Contrat 12")
	if len(n.Card("gazette").Facts) != 1 {
		t.Error("the agreement published nothing")
	}
	if site.follow("End the agreement").submit().says("Ended"); len(n.Card("gazette").Facts) != 0 {
		t.Error("the value stayed public")
	}
}

func TestValuesAreReadAsTypedAndSurviveSaving(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	n.outlet("gazette")
	c := n.signedIn()
	for _, typed := range []struct {
		key                press.FactKey
		field, value, want string
	}{
		{press.FactCapital, "euros", "1\u202f250 000,50 €", "1250000.5"},
		{press.FactSIREN, "value", "000 411 009", "000411009"},
		{press.FactShareholders, "holders", "Groupe 3 (33,3330 %)\r\nStudio 54 : 10%\nSociété (SAS)\nCanal 2 5 %", "Groupe 3 (33.333 %); Studio 54 (10 %); Société (SAS); Canal 2 (5 %)"},
		{press.FactFunding, "funding", "ad_free", "ad_free"},
		{press.FactCharters, "entries", "Munich\n\nSNJ", "Munich; SNJ"},
		{press.FactOffers, "offers", "Numérique : 9,90 EUR P1M", "Numérique: 9.9 EUR P1M"},
	} {
		path := gazettePath + "/facts/" + string(typed.key)
		c.get(path).submit(typed.field, typed.value).hasStatus(http.StatusOK)
		c.get(path).submit().hasStatus(http.StatusOK)
		if got := n.Card("gazette").Facts[typed.key].Value.String(); got != typed.want {
			t.Errorf("%s is %q, want %q", typed.key, got, typed.want)
		}
	}
	for _, unclear := range []string{"37.000", "37,000", "1,250,000", "1e6", "NaN"} {
		c.get(gazettePath+"/facts/share_capital_eur").submit("euros", unclear).says("not a plain number")
	}
}

func TestDecisionsAreReviewed(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	n.outlet("gazette")
	n.Must(n.Editor.Edit(t.Context(), "gazette", editor.OutletEdit{Name: new("La Gazette de Valmore")}))
	n.mention("12", "Un arrêt", "La Gazette de Valmore")
	c := n.signedIn()
	wantPublished := func(want int) {
		t.Helper()
		if got := n.Card("gazette").Decisions; len(got) != want {
			t.Errorf("the card has %v, want %d decisions", got, want)
		}
	}
	review := c.get(homePath).says("Decisions to confirm 1").follow("Review").submit().says("either confirmed or rejected")
	wantPublished(0)
	list := review.submit("verdict", "confirmed").says("Published: confirmed", "rejet")
	wantPublished(1)
	list.follow("Review").submit("verdict", "rejected").says("Rejected")
	wantPublished(0)
	list.follow("Enter a decision").submit("authority", "Cour", "reference", "7", "date", "2024-01-31", "title", "Un jugement", "source_url", "http://court.test/7").says("31 January 2024")
	wantPublished(1)
}

func TestOwnersAreEdited(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	n.outlet("gazette")
	holders := press.Value{Holders: []press.Holder{{Name: "Sablier & Fils", Percent: new(60.0)}}}
	n.Must(n.Editor.EnterFact(t.Context(), "gazette", press.FactShareholders, editor.Entry{Value: holders}))
	n.signedIn().get(gazettePath+"/owners").says("Sablier & Fils holds 60% of gazette").
		follow("Withdraw").submit().says("No owner is known", "Links struck out").
		follow("Restore").submit().says("holds 60%").
		follow("Correct").submit("percent", "72,5", "source_url", "http://source.test/").says("holds 72.5%").omits("60%").
		follow("Enter an owner").submit("owner", "Ambrelle", "owned", "Sablier & Fils", "controls", "on", "source_url", "http://source.test/").
		says("Ambrelle controls Sablier & Fils")
}

func TestADoubtfulTitleIsConfirmedOrRejected(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	stake := press.Stake{Owner: "Groupe Sablier", Owned: "Gazette", Relation: press.RelationControls}
	n.Must(registerdb.ReplaceOwnershipData(t.Context(), n.Store, registers.OwnershipData{Media: []string{"Gazette"}, Stakes: []press.Stake{stake}}))
	n.Add("gazette", "http://www.gazette.sn/")
	c := n.signedIn()
	c.get(gazettePath+"/owners").says("No owner is known", "Gazette To confirm")
	owners := c.get(homePath).says("Owners to confirm 1").follow("Review").submit().says("choose a title").
		submit("listed_as", "Gazette").says("Groupe Sablier controls Gazette")
	c.post(owners.follow("Choose the title").url.Path, url.Values{"listed_as": {""}}).says("No owner is known", "Gazette Rejected")
	c.get(homePath).omits("Owners to confirm")
}

func TestStoriesAreSplitAndMerged(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	for _, slug := range []string{"gazette", "clairon"} {
		n.outlet(slug, "Le pont de Valmore rouvrira lundi aux piétons")
	}
	n.Run()
	n.Must(n.Worker.GroupStories(t.Context()))
	wantStories := func(want int) {
		t.Helper()
		if got, err := newsdb.Stories(t.Context(), n.Store, newsdb.StoryQuery{}); err != nil || len(got) != want {
			t.Fatalf("%d stories, want %d; error %v", len(got), want, err)
		}
	}
	list := n.signedIn().get(storiesPath+"?q=pont").follow("Split").submit().says("choose from 1").submit("articles", "1").says("is split")
	wantStories(2)
	merge := list.follow("Merge")
	merge.submit("story", merge.All("option")[1].Attribute("value")).says("2 articles")
	wantStories(1)
}

func TestStoriesSubjectsAndArticlesAreCurated(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	for _, slug := range []string{"gazette", "clairon"} {
		n.outlet(slug, "Le pont de Valmore rouvrira lundi aux piétons", "Crue de l’Aurette : 600 habitants évacués à Saint-Elvan")
	}
	n.Run()
	c := n.signedIn()
	c.get(storiesPath+"?q=pont").follow("Edit").submit("story_title", "Le pont rouvre", "pinned", "on").says("Pinned")
	c.get(storiesPath + "?chosen=1").says("Le pont rouvre")

	merge := c.get(storiesPath + "?q=pont").follow("File it under a subject")
	subjects := merge.submit("subject", merge.All("option")[1].Attribute("value")).says("4 articles")
	split := subjects.follow("Rename").submit("subject_name", "Vallée de l’Aurette").says("Vallée de l’Aurette").follow("Split")
	story := fmt.Sprint(*n.Articles("gazette")[0].StoryID)
	split.submit().says("choose from 1").submit("stories", story).says("No subject")

	c.get(articlesPath + "?q=pont").follow("Hide").submit().says("is hidden").
		follow("See the hidden articles").follow("Show again").submit().says("is shown again").
		follow("See the hidden articles").says("No article")
	c.get("/desk/history").says("Story pinned").says("Subjects merged").says("Subject renamed").says("Subject split").says("Article hidden")
}

func TestAPublishersRequestIsRecordedAndAnswered(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	n.outlet("gazette")
	c := n.signedIn()
	wantStatus := func(want press.Status) {
		t.Helper()
		if got := n.Card("gazette").Status; got != want {
			t.Errorf("the outlet is %s, want %s", got, want)
		}
	}
	record := func(kind string) screen {
		return c.get(sitePath("gazette.test")).follow("Record a request").submit("kind", kind, "message", "Moins vite").follow("Answer").says("Moins vite")
	}
	answer := record("limitation").submit("answer", "Entendu").says("has no limitation yet")
	wantStatus(press.StatusSuspended)
	answer.follow("The site’s file").follow("Set the limitation").submit("daily_cap", "0").says("whole number").
		submit("spacing", "30", "daily_cap", "20", "hours", "22h-6h").says("At least 30 seconds", "At most 20 requests", "22:00-06:00")
	answer.submit().follow("Read").says("Answer by Odile", "Entendu")
	wantStatus(press.StatusActive)

	list := record("withdrawal").submit("answer", "Entendu").says("gazette.test Excluded")
	wantStatus(press.StatusExcluded)
	list.follow("gazette.test").follow("Undo the exclusion").submit()
	wantStatus(press.StatusActive)
}
