package notice

import (
	"strings"
	"testing"
)

func TestAReadingThatMayBeWrongIsDoubtful(t *testing.T) {
	for body, want := range map[string][2]string{ // sure, then doubtful
		`<p>Hébergeur : Nuagerie Pages Nuagerie, Inc.`:                                                    {"", "Nuagerie Pages Nuagerie"},
		`<h2>Éditeur</h2><p>Veuillez Patienter`:                                                           {"", "Veuillez Patienter"},
		`<p>Directeur de la publication : Rivage Communication`:                                           {"", "Rivage Communication"},
		`<p>Éditeur : Rivage SA<p>Adresse : 4 quai Bas 29200 Brest Le site est protégé`:                   {"Rivage|SA", "4 quai Bas 29200 Brest Le site est protégé"},
		`<p>Éditeur : Rivage SA<p>Adresse : 4 quai Bas, 92000 Paris La Défense Cedex 2`:                   {"Rivage|SA|4 quai Bas, 92000 Paris La Défense Cedex 2", ""},
		`<p>Éditeur : Anne Roy<p>Le domaine est enregistré auprès de Brumes SAS, RCS Paris 123 456 782.`:  {"Anne Roy", "SAS|123456782"},
		`<h2>Éditeur</h2><p>Anne Roy<p>Nuagerie<br>SAS au capital de 500 €`:                               {"", "Nuagerie|SAS|500"},
		`<h2>Données personnelles</h2><p>Brumes, SAS au capital de 500 €`:                                 {"", "Brumes|SAS|500"},
		`<h2>Réalisation</h2><p>Brumes, RCS Paris 123 456 782<p>Directeur de la publication : Marc Oriol`: {"", "Marc Oriol"},
	} {
		facts := readHTML(t, heading+body, phare)
		var doubtful []string
		for _, fact := range facts.all() {
			if fact.Doubtful {
				doubtful = append(doubtful, fact.Value)
			}
		}
		if got := [2]string{summary(facts), strings.Join(doubtful, "|")}; got != want {
			t.Errorf("%s\n got %q\nwant %q", body, got, want)
		}
	}
}

func TestALabelIsReadInAnyLayout(t *testing.T) {
	checkNotices(t, phare, map[string]string{
		`<p>Éditeur :<p>- **Raison sociale** : Rivage<p>Hébergeur :<p>• Nom : [Nuagerie](https://nuagerie.test)`: "Rivage|Nuagerie",
		`<p>Éditeur – Rivage<p>Hébergeur – Nuagerie SAS, capital de 500 €`:                                       "Rivage|Nuagerie",
		`<p>Ce site est hébergé par&amp;#8239;:<p>Nuagerie`:                                                      "Nuagerie",
		`<p>Rivage Presse<br>SAS au capital de 9 €`:                                                              "Rivage Presse|SAS|9",
		`<p>Raison sociale : Rivage Forme juridique : SAS Hébergeur : Nuagerie`:                                  "Rivage|SAS|Nuagerie",
		`<p>Propriétaire : Anne Roy – 123 456 782 00010`:                                                         "Anne Roy|123456782",
		`<p>L'édition et la direction de la publication du site sont assurées par Mme Anne Roy.`:                 "Anne Roy|Anne Roy",
		`<p>Ce site est édité par Anne Roy, membre de la coopérative Brumes, SIREN 123 456 782.`:                 "Anne Roy",
	})
}
