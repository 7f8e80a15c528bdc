package institutional_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kiosque/kiosque/institutional"
)

func values(facts []institutional.Fact, key institutional.Key) []string {
	var found []string
	for _, fact := range facts {
		if fact.Key == key {
			found = append(found, fact.Value)
		}
	}
	return found
}

func checkClaims(t *testing.T, key institutional.Key, cases map[string][]string) {
	t.Helper()
	for markup, want := range cases {
		if got := values(parseHTML(t, markup).Facts("La Vigie"), key); !slices.Equal(got, want) {
			t.Errorf("%s\n got %q, want %q", markup, got, want)
		}
	}
}

func TestFunding(t *testing.T) {
	checkClaims(t, institutional.Funding, map[string][]string{
		"La Vigie est financée par ses abonnés et par la publicité.":        {"subscription", "advertising"},
		"Nous ne vivons que des dons de nos lecteurs.":                      {"donations"},
		"Ni publicité ni subvention.":                                       {"ad_free", "no_public_funding"},
		"Sans publicité, le journal vit de ses abonnements.":                {"subscription", "ad_free"},
		"Nous ne recevons aucune aide publique et n’acceptons pas de dons.": {"no_donations", "no_public_funding"},
		"Nous percevons des aides à la presse.":                             {"public_funding"},
		"Vos dons nous font vivre.":                                         {"donations"},
		"Tous nos articles sont en accès libre.":                            {"free_access"},
		"Nous ne sommes pas financés par la publicité.":                     {"ad_free"},
		"La plupart des journaux sont financés par la publicité.":           nil,
		"Nous enquêtons sur les associations financées par des dons.":       nil,
		"Le site est accessible gratuitement à tout utilisateur.":           nil,
		"Le Phare vit de la publicité.":                                     nil,
		"Sans dons, La Vigie ne peut pas paraître.":                         nil,
		"Notre site est sans publicité ciblée.":                             nil,
		"Abonnez-vous et lisez notre site sans publicité.":                  nil,
		"Notre site est financé par la publicité : acceptez les cookies.":   nil,
		"Sommes-nous financés par la publicité ?":                           nil,
		"Le journal était financé par la publicité.":                        nil,
		"<a href=/abo>S’abonner</a>":                                        nil,
		"Nous vivons de la publicité. Un journal sans publicité.":           nil,
	})
}

func TestCharters(t *testing.T) {
	checkClaims(t, institutional.Charters, map[string][]string{
		"Nous suivons la charte de Munich et la Charte d’éthique mondiale.": {"Charte de Munich", "Charte d’éthique mondiale des journalistes (FIJ)"},
		"La Vigie adhère au CDJM.":                    {"Conseil de déontologie journalistique et de médiation (CDJM)"},
		"La Vigie n’est pas membre du CDJM.":          nil,
		"La Vigie n’adhère pas au CDJM.":              nil,
		"Nous n’avons pas signé la charte de Munich.": nil,
		"Notre correspondant écrit de Munich.":        nil,
	})
}

func TestDistinctions(t *testing.T) {
	checkClaims(t, institutional.Distinctions, map[string][]string{
		"La Vigie a reçu le prix de la Hune 2029 pour son enquête.": {"Prix de la Hune 2029"},
		"<h2>Nos distinctions</h2><li>2029 : Prix de la Hune":       {"Prix de la Hune"},
		"Nous sommes certifiés JTI.":                                {"Certification Journalism Trust Initiative (JTI)"},
		"Nous ne sommes pas encore certifiés JTI.":                  nil,
		"Notre fondatrice a reçu le prix de la Hune.":               nil,
		"Le Phare a remporté le prix de la Hune.":                   nil,
		"<h2>Abonnement</h2><p>Prix au numéro":                      nil,
	})
}

func TestALongSentenceIsQuotedWhereItStatesTheFact(t *testing.T) {
	facts := parseHTML(t, "Nous suivons, "+strings.Repeat("jour après jour, ", 35)+"la charte de Munich.").Facts()
	if len(facts) != 1 || !strings.Contains(facts[0].Quote, "charte de Munich") || len([]rune(facts[0].Quote)) > 300 {
		t.Errorf("got %+v", facts)
	}
}

const linkedData = `<script type="application/ld+json">{"@graph": [
	{"@type": "NewsMediaOrganization", "name": "Le Phare", "legalName": "Phare Presse"},
	{"@type": ["NewsMediaOrganization"], "name": "La Vigie", "legalName": "Hune Médias", "taxID": "000000019", "vatID": "FR12000000018",
	 "address": {"streetAddress": "1 quai Neuf", "postalCode": "99100", "addressLocality": "Valmore"},
	 "parentOrganization": {"name": "Groupe Misaine"}, "award": ["Prix A", "Prix B"]}]}</script>`

func TestLinkedData(t *testing.T) {
	want := []institutional.Fact{
		{Key: institutional.PublisherName, Value: "Hune Médias", Quote: `"legalName": "Hune Médias"`},
		{Key: institutional.SIREN, Value: "000000018", Quote: `"vatID": "FR12000000018"`},
		{Key: institutional.Address, Value: "1 quai Neuf, 99100 Valmore", Quote: `"address": {"streetAddress":"1 quai Neuf","postalCode":"99100","addressLocality":"Valmore"}`},
		{Key: institutional.Shareholders, Value: "Groupe Misaine", Quote: `"parentOrganization": {"name":"Groupe Misaine"}`},
		{Key: institutional.Distinctions, Value: "Prix A", Quote: `"award": "Prix A"`},
		{Key: institutional.Distinctions, Value: "Prix B", Quote: `"award": "Prix B"`},
	}
	if diff := cmp.Diff(want, parseHTML(t, linkedData).Facts("La Vigie")); diff != "" {
		t.Error(diff)
	}
	checkClaims(t, institutional.PublisherName, map[string][]string{
		linkedData + "<p>Le site est édité par la société Artimon, SAS au capital de 1 000 euros.": {"Artimon"},
	})
}
