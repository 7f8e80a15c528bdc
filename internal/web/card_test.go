package web

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers/catalogue"
	"github.com/kiosque/kiosque/internal/registers/profile"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/store/registerdb"
	"github.com/kiosque/kiosque/internal/testkit/rig"
	"github.com/kiosque/kiosque/internal/web/page"
	"github.com/kiosque/kiosque/internal/web/page/pagetest"
)

func TestCard(t *testing.T) {
	t.Parallel()
	const slug = "courrier-du-levant"
	r := newsstand(t)
	ctx, pages := t.Context(), pagesOf(r)
	card := func(t *testing.T) pagetest.Document { return pagetest.Get(t, pages, "/media/"+slug+"?lang=en") }

	t.Run("every fact of every outlet has its source and date", func(t *testing.T) {
		outlets, err := store.Outlets(ctx, r.Store)
		r.Must(err)
		for _, outlet := range outlets {
			sheet := pagetest.Get(t, pages, "/media/"+outlet.Slug)
			for key, fact := range r.Card(outlet.Slug).Facts {
				line := sheet.ByID(string(key))
				wantText(t, line, fact.Value.Text, strings.Join(strings.Fields(string(fact.Quote)), " "))
				wantLinks(t, line, string(fact.SourceURL))
				if len(line.All("time")) != 1 {
					t.Errorf("%s: %s has no date", outlet.Slug, key)
				}
			}
		}
		wantText(t, card(t), "Odile Varnecourt", "€2,400,000", "Public funding", "Charte de Munich", "Prix de la Plume côtière")
		wantLinks(t, card(t).ByID("correction"), "mailto:bot@example.org")
	})
	t.Run("a correction replaces a fact, and a suppression removes it", func(t *testing.T) {
		r.Must(r.Editor.EnterFact(ctx, slug, press.FactDirector, editor.Entry{Value: press.Value{Text: "Inès Morvanelle"}, Reason: "a private reason"}))
		r.Must(r.Editor.EnterFact(ctx, slug, press.FactISSN, editor.Entry{}))
		wantText(t, card(t).ByID(string(press.FactDirector)), "Inès Morvanelle", "Entered by our editors", "Another source differs")
		wantNoText(t, card(t), "a private reason", "9990-1013")
	})
	t.Run("the chain is drawn, and each link has its source", func(t *testing.T) {
		r.Must(r.Editor.EnterOwner(ctx, slug, editor.NewStake{
			Owner: "Famille Sarmantel", Owned: "Groupe Tramontel", Percent: new(50.0), SourceURL: "https://registre.test/1", AsOf: "2025-03-01",
		}))
		sheet := card(t)
		if got := sheet.ByID("diagram").All("li")[0].Text(); got != "72% Groupe Tramontel 50% Famille Sarmantel" {
			t.Errorf("the first branch is %q", got)
		}
		wantText(t, sheet.ByID("final-owners"), "Famille Sarmantel (36%)")
		wantText(t, sheet.ByID("stakes"), "1 March 2025")
		wantLinks(t, sheet.ByID("stakes"), "https://registre.test/1")
		if got := sheet.ByID("chain-sources").All("li"); len(got) != 2 {
			t.Errorf("%d sources for the notice's two links and the editor's one", len(got))
		}
		wantText(t, sheet, "Main known ultimate owner: Famille Sarmantel (36%)")
		wantNoText(t, sheet, "Controlled by")
	})
	t.Run("an offer has its price and period", func(t *testing.T) {
		offers := press.Value{Offers: []press.Offer{{Name: "Numérique", Price: 9.9, Currency: "EUR", Period: "P1M"}}}
		r.Must(r.Editor.EnterFact(ctx, slug, press.FactOffers, editor.Entry{Value: offers}))
		_, err := r.Editor.RecordAgreement(ctx, editor.Consent{Source: press.SourceOffers, Domain: "courrier-du-levant.test", Reference: "letter of 3 May"})
		r.Must(err)
		wantText(t, card(t).ByID("model"), "Numérique: €9.90 a month")
	})
	t.Run("a register's entry shows", func(t *testing.T) {
		r.Must(registerdb.ReplaceRegistrations(ctx, r.Store, []press.Registration{{
			Address: "courrier-du-levant.test", Title: "Le Levant", Registered: true, Qualification: "IPG",
			ExpiresAt: press.Time{Time: time.Date(2029, 12, 31, 0, 0, 0, 0, time.UTC)},
		}}))
		r.Must(profile.Update(ctx, r.Store))
		wantText(t, card(t).ByID("registers"), "Registered with the CPPAP (political and general news)", "online service “Le Levant”", "31 December 2029")
	})
	t.Run("no decision is not a clean record", func(t *testing.T) {
		wantText(t, card(t).ByID("decisions"), "not a clean record", "Not consulted")
		r.Must(r.Editor.EnterDecision(ctx, slug, editor.NewDecision{
			Source: "Tribunal de Valmore", Reference: "25/114", Date: "2025-06-02", Outcome: "relaxe", Title: "Diffamation", URL: "https://tribunal.test/114",
		}))
		wantText(t, card(t).ByID("decisions"), "Tribunal de Valmore", "25/114", "2 June 2025", "Outcome: relaxe", "Not consulted")
	})
	t.Run("a reservation and an exclusion show, but not their reasons", func(t *testing.T) {
		wantText(t, card(t).ByID("mining"), "No reservation found")
		r.Must(r.Editor.SetReserved(ctx, slug, true, "", "a private letter"))
		_, err := r.Editor.Exclude(ctx, "courrier-du-levant.test", false, "a private letter")
		r.Must(err)
		wantText(t, card(t), "Rights reserved", "We no longer read this outlet")
		wantNoText(t, card(t), "a private letter")
	})
}

func TestX5PrivateDataWaitsForAnAgreement(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	ctx, pages, outlet := t.Context(), pagesOf(r), r.Add("phare", r.Site().URL("/"))
	r.Must(r.Editor.EnterFact(ctx, "phare", press.FactSIREN, editor.Entry{Value: press.Value{Text: "000411009"}}))
	company := press.Company{
		Source: press.SourcePappers, SourceURL: "https://registre.test/1", SIREN: "000411009", Name: "Discrète Éditions",
		Officers: []press.Officer{{Name: "Odile Varnecourt"}}, BeneficialOwners: []press.Holder{{Name: "Côme Estravel"}},
		Finances: []press.Accounts{{Year: 2024, Revenue: new(int64(1250000)), NetIncome: new(int64(0))}},
	}
	_, err := registerdb.SaveLookup(ctx, r.Store, outlet.ID, press.Lookup{Source: company.Source, Subject: company.SIREN, CheckedAt: press.Time{Time: r.Now()}}, &company)
	r.Must(err)
	r.Must(carddb.ReplaceFacts(ctx, r.Store, outlet.ID, press.OriginRegistry, string(company.Source), company.Facts(), r.Now()))

	private := []string{"Discrète Éditions", "Odile Varnecourt", "Côme Estravel", "Revenue in 2024: €1,250,000", "Net income in 2024: €0"}
	for _, target := range []string{"/media/phare?lang=en", "/media?lang=en", "/search?q=phare&lang=en"} {
		wantNoText(t, pagetest.Get(t, pages, target), private...)
	}
	_, err = r.Editor.RecordAgreement(ctx, editor.Consent{Source: press.SourcePappers, Reference: "letter of 3 May"})
	r.Must(err)
	wantText(t, pagetest.Get(t, pages, "/media/phare?lang=en"), private...)
}

func TestMarkupStaysText(t *testing.T) {
	t.Parallel()
	const markup = `"><marquee onstart=x>{name}</marquee>`
	r := newsstand(t)
	ctx := t.Context()
	// The readers and the editor clean what they store, so this goes in behind them.
	for _, statement := range []string{
		`UPDATE articles SET title = ?0, description = ?0, link = 'javascript:' || ?0, image = 'javascript:' || ?0`,
		`UPDATE outlets SET name = ?0, site_url = 'javascript:' || ?0`,
		`UPDATE facts SET quote = ?0, source_url = 'javascript:' || ?0, value = CASE
			WHEN key = 'shareholders' THEN jsonb_build_array(jsonb_build_object('name', ?0))
			WHEN jsonb_typeof(value) = 'array' THEN jsonb_build_array(?0) ELSE to_jsonb(?0::text) END`,
	} {
		_, err := r.DB.Bun().ExecContext(ctx, statement, markup)
		r.Must(err)
	}
	r.Must(r.Editor.EnterDecision(ctx, "courrier-du-levant", editor.NewDecision{
		Source: markup, Reference: markup, Date: "2025-06-02", Outcome: markup, Title: markup, URL: "https://tribunal.test/",
	}))
	pages, query := pagesOf(r, func(c *Config) { c.Conduct.Contact, c.Conduct.Operator = markup, markup }), url.QueryEscape(markup)
	story := links(pagetest.Get(t, pages, "/").ByID("stories"))[0]
	for _, target := range []string{"/", story, "/search", "/search?q=" + query, "/media", "/media?q=" + query, "/media/courrier-du-levant", "/bot"} {
		document := pagetest.Get(t, pages, target)
		wantText(t, document, markup)
		for _, element := range document.All("*") {
			foreignScript := element.Data == "script" && !strings.HasPrefix(element.Attribute("src"), "/static/")
			if element.Data == "marquee" || foreignScript || strings.HasPrefix(element.Attribute("href")+element.Attribute("src"), "javascript:") {
				t.Errorf("%s has <%s %v>", target, element.Data, element.Attr)
			}
		}
	}
}

// The audit of the messages cannot see keys that a template computes.
func TestEveryCodeHasWords(t *testing.T) {
	keys := []string{"bot.R7.sitemaps", "bot.R7.offers"}
	add := func(form string, codes ...any) {
		for _, code := range codes {
			keys = append(keys, fmt.Sprintf(form, code))
		}
	}
	for _, key := range press.FactKeys {
		add("fact.%s", key)
		for _, choice := range key.Spec().Choices {
			add(string(key)+".%s", choice)
		}
	}
	for _, source := range catalogue.All() {
		add("source.title.%s", source.Name)
	}
	for _, form := range []string{"status.%s.label", "status.%s.text"} {
		add(form, press.StatusPaused, press.StatusSuspended, press.StatusRefused, press.StatusExcluded)
	}
	add("origin.%s", press.OriginEditor, press.OriginRegistry, press.OriginPage)
	add("page_state.%s", press.PageNotChecked, press.PageRead, press.PageNotPublished, press.PageRefused, press.PageFailed)
	add("source.state.%s", press.SourceOK, press.SourcePending, press.SourceNotConfigured, press.SourceFailed, press.SourceAwaitingReview)
	add("stake.%s", press.RelationHolds, press.RelationMoreThan, press.RelationLessThan, press.RelationControls)
	add("tdm.via.%s", crawl.ViaFile, crawl.ViaHeader, crawl.ViaMeta, crawl.ViaLegalNotice, crawl.ViaEditor)
	french := localeOf(t, page.French) // the audit holds English to the same keys
	for _, key := range keys {
		if !french.Has(key) {
			t.Errorf("no message %q", key)
		}
	}
}

func TestPrice(t *testing.T) {
	french := wording{Locale: localeOf(t, page.French)}
	for amount, want := range map[float64]string{9.9: "9,90 €", 9.99: "9,99 €", 12: "12 €", -1250.5: "-1 250,50 €"} {
		if got, err := french.price(amount, "EUR"); err != nil || strings.Join(strings.Fields(string(got)), " ") != want {
			t.Errorf("%v: got %q, %v", amount, got, err)
		}
	}
}

func TestDiagram(t *testing.T) {
	var outline func([]branch) string
	outline = func(branches []branch) string {
		var parts []string
		for _, b := range branches {
			switch {
			case b.Repeated:
				parts = append(parts, b.Owner+"…")
			case b.Final():
				parts = append(parts, b.Owner)
			default:
				parts = append(parts, b.Owner+"("+outline(b.Owners)+")")
			}
		}
		return strings.Join(parts, " ")
	}
	for _, test := range []struct{ name, chain, want string }{
		{"nothing", "", ""},
		{"spellings differ", "A> B> Y>a Z>B", "A(Y) B(Z)"},
		{"a shared holding", "A> B> H>A H>B Z>H", "A(H(Z)) B(H…)"},
		{"a shared person", "A> Z> Z>A", "A(Z) Z"},
		{"a cycle", "A> B>A A>B", "A(B(A…))"},
		{"a company with the outlet's name", "Phare> B> Z>Phare", "Phare(Z) B"},
	} {
		var chain []press.Stake
		for link := range strings.FieldsSeq(test.chain) {
			owner, owned, _ := strings.Cut(link, ">") // nothing follows if the outlet itself is owned
			chain = append(chain, press.Stake{Owner: owner, OwnerSlug: press.OwnerSlug(owner), OwnedSlug: press.Text(press.OwnerSlug(owned))})
		}
		if got := outline(diagramOf(chain).Owners); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}
