package notice

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/kiosque/kiosque/institutional/internal/prose"
)

var phare = Outlet{Names: []string{"Le Phare"}, Host: "www.lephare.test"}

func readHTML(t rapid.TB, markup string, outlet Outlet) Facts {
	t.Helper()
	root, err := html.Parse(strings.NewReader(markup))
	if err != nil {
		t.Skip(err)
	}
	return Read(prose.FromHTML(root), outlet)
}

// summary lists the sure values, in the order of the fields.
func summary(facts Facts) string {
	var values []string
	for _, fact := range facts.all() {
		if fact.Value != "" && !fact.Doubtful {
			values = append(values, fact.Value)
		}
	}
	for _, holder := range facts.Shareholders {
		if !facts.HoldersInDoubt {
			values = append(values, fmt.Sprint(holder.Name, "=", holder.Percent))
		}
	}
	return strings.Join(values, "|")
}

const (
	heading = `<h1>Mentions légales</h1>`
	group   = heading + `<h2>Éditeur</h2><p>Rivage Presse, SA au capital de 300.000 €</p>
		<h2>Le Phare Dimanche</h2><p>Directeur de la publication : Marc Oriol<br>CPPAP : 0527 C 81111</p>
		<h2>Le Phare</h2><p>Directrice de la publication : Anne Quéré<br>CPPAP : 0527 C 82222</p>
		<h2>Hébergeur</h2><p>Nuagerie SAS</p>`
)

var pages = []struct {
	name, markup string
	outlet       Outlet
	want         string
}{
	{"daily", heading + `<p>Le site lephare.test est édité par la Société Éditrice du Phare, société anonyme au capital de 12.576.947,40 euros,
		RCS Brest B 123 456 782, dont le siège social est situé 4, quai des Brumes, 29200 Brest, tél. 02 61 91 00 00.</p>
		<p>Principal actionnaire : Rivage Médias (72,5 %)<br>Président, directeur de la publication : M. Yves de Kerbrat, yves@lephare.test<br>
		Rédacteur en chef adjoint : Luc Morvan<br>Rédactrice en chef : Inès Calvez<br>N° CPPAP : 0527 C 81111 (papier), 0328Y90000 (en ligne)<br>
		ISSN papier : 1234-5679 - ISSN en ligne : 2345-6787</p><p>Hébergeur : Nuagerie SAS au capital de 500 €</p>`, phare,
		"Société Éditrice du Phare|SA|12576947.4|123456782|4, quai des Brumes, 29200 Brest|Yves de Kerbrat|Inès Calvez|0328 Y 90000|2345-6787|Nuagerie|Rivage Médias=72.5"},
	{"definitions", heading + `<dl><dt>Raison sociale</dt><dd>Rivage Presse</dd><dt>Forme juridique</dt><dd>S.A.S.</dd><dt>SIRET</dt><dd>123 456 782 00010</dd>
		<dt>ISSN</dt><dd>en cours</dd><dt>Actionnaires</dt><dd>Rivage Médias (60 %), Anne Quéré (40 %)</dd></dl>`, phare,
		"Rivage Presse|SAS|123456782|Rivage Médias=60|Anne Quéré=40"},
	{"names that open with a kind of body", heading + `<p>Ce site est édité par la société Rivage Presse.</p>
		<p>Actionnaires : Compagnie Kerbrat (50 %), Société Financière Oriol (30 %), la coopérative Les Mouettes (20 %)</p>`, phare,
		"Rivage Presse|Compagnie Kerbrat=50|Société Financière Oriol=30|Les Mouettes=20"},
	{"names before offices", heading + `<p>Marc Oriol, directeur de la publication<br>Inès Calvez, rédactrice en chef<br>Luc Morvan, journaliste</p>`,
		phare, "Marc Oriol|Inès Calvez"},
	{"names above offices", heading + `<p><b>Marc Oriol</b><br>Directeur de la publication<p><b>Inès Calvez</b><br>Rédactrice en chef<p>Luc Morvan<br>Webmestre`,
		phare, "Marc Oriol|Inès Calvez"},
	{"names as headings", heading + `<h3>Marc Oriol</h3><p>Directeur de la publication</p><h3>Inès Calvez</h3><p>Rédactrice en chef</p>`, phare, "Marc Oriol|Inès Calvez"},
	{"offices above names", heading + `<p>Directeur de la publication<br>Marc Oriol<br>Rédactrice en chef<br>Inès Calvez</p>`, phare, "Marc Oriol|Inès Calvez"},
	{"an office between two names", heading + `<p>Marc Oriol<br>Directeur de la publication<br>Inès Calvez<br>Journaliste</p>`, phare, ""},
	{"lists by title", heading + `<p>CPPAP :</p><ul><li>La Vigie : 0527 C 81111<li>Le Phare : 0527 C 82222</ul>
		<p>Directeurs de la publication :</p><ul><li>La Vigie : Marc Oriol<li>Le Phare : Anne Quéré</ul><p>Rédacteurs en chef : La Vigie : Luc Morvan</p>`, phare, ""},
	{"questions", heading + `<h2>Qui héberge ce site ?</h2><p>Nuagerie<br>SAS au capital de 500 €</p><h2>Qui édite ce site ?</h2><p>Rivage Presse<br>SARL au capital de 8 000 €</p>`,
		phare, "Rivage Presse|SARL|8000|Nuagerie"},
	{"one editor for each desk", heading + `<p>Rédacteurs en chef : Inès Calvez (politique), Luc Morvan (sport)</p>`, phare, ""},
	{"a former host", heading + `<p>Le site était auparavant hébergé par Brumes. Il est désormais hébergé par Nuagerie SA.</p>`, phare, "Nuagerie"},
	{"group", group, phare, "Rivage Presse|SA|300000|Anne Quéré|0527 C 82222|Nuagerie"},
	{"group, title unknown", group, Outlet{}, "Rivage Presse|SA|300000|Nuagerie"},
	{"table of titles", heading + `<table><tr><th>Titre<th>Directeur de la publication<th>ISSN<tr><td>La Vigie<td>Marc Oriol<td>1234-5679
		<tr><td>Le Phare<td>Anne Quéré<td>2345-6787</table>`, phare, "Anne Quéré|2345-6787"},
	{"host's own details", heading + `<h2>Hébergeur</h2><p>Nuagerie, SAS au capital de 500 €<br>RCS Lille 123 456 782<br>Directeur de la publication : Marc Oriol</p>`, phare, "Nuagerie"},
	{"parent's capital", heading + `<p>Ce site est édité par Rivage Presse, filiale de Rivage Médias, SA au capital de 900 000 €.</p>`, phare, "Rivage Presse|Rivage Médias=0"},
	{"bad checksum", heading + `<p>Ce site est édité par Rivage Presse, RCS Brest 123 456 789, TVA FR 11 123 456 782.</p>`, phare, "Rivage Presse"},
	{"individual", heading + `<p>Ce site est édité par Mme Anne Quéré, 3 rue des Mouettes, 29200 Brest.</p>`, phare, "Anne Quéré"},
	{"about others", `<h1>Qui sommes-nous ?</h1><p>La Vigie est éditée par Rivage Presse, SA au capital de 900 000 €. La Vigie est détenue à 80 % par Marc Oriol.
		Luc Morvan, rédacteur en chef de La Vigie, nous soutient.</p>`, phare, ""},
}

func TestRead(t *testing.T) {
	for _, page := range pages {
		t.Run(page.name, func(t *testing.T) {
			if got := summary(readHTML(t, page.markup, page.outlet)); got != page.want {
				t.Errorf("got  %s\nwant %s", got, page.want)
			}
		})
	}
}

func TestR6QuotesHoldNoContactOrHome(t *testing.T) {
	for _, page := range pages {
		facts := readHTML(t, page.markup, page.outlet)
		for _, fact := range facts.all() {
			if (fact.Quote == "") != (fact.Value == "") || containsAny(fact.Quote, []string{"@", "02 61", "Mouettes"}) {
				t.Errorf("%s: %q is quoted as %q", page.name, fact.Value, fact.Quote)
			}
		}
	}
}

func TestT2MiningOpposition(t *testing.T) {
	for sentence, want := range map[string]bool{
		"L’éditeur s’oppose à toute fouille de textes et de données.":                    true,
		"Les exceptions de l’article L122-5-3 font l’objet d’une opposition.":            true,
		"Text and data mining is prohibited.":                                            true,
		"<p>Il est interdit :<ul><li>de procéder à une fouille de textes et de données.": true,
		"L’éditeur ne s’oppose pas à la fouille de textes et de données.":                false,
		"La fouille de textes et de données est autorisée.":                              false,
		"Toute reproduction ou extraction de la base de données est interdite.":          false,
	} {
		if got := readHTML(t, sentence, phare).MiningOpposition; (got != "") != want {
			t.Errorf("%s: got %q", sentence, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, page := range pages {
		f.Add(page.markup)
	}
	f.Add(heading + `<table><tr><th>Éditeur<th>Hébergeur<tr><td>Rivage<br>SA<td>Nuagerie<br>SAS</table><table><tr><th>Associé<th>Part<tr><td>Brumes<td>9 %</table>`)
	f.Add(heading + `<p>Le capital est détenu à 60 % par ses fondateurs, Anne Quéré et Marc Oriol, et à 40 % par Rivage. Associés : A et B (5 % chacun)`)
	f.Fuzz(func(t *testing.T, markup string) {
		facts := readHTML(t, markup, phare)
		for _, fact := range facts.all() {
			if !utf8.ValidString(fact.Quote) || utf8.RuneCountInString(fact.Quote) > maxQuoteRunes+2 {
				t.Errorf("quote %q is invalid or too long", fact.Quote)
			}
		}
	})
}

func BenchmarkReadLargestPage(b *testing.B) {
	markup := strings.Repeat(pages[0].markup, 5<<20/len(pages[0].markup))
	for b.Loop() {
		readHTML(b, markup, phare)
	}
}
