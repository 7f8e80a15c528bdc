package notice

import "testing"

func TestTables(t *testing.T) {
	const (
		ours    = `<td>Rivage<br>SCOP à capital variable<br>RCS Brest 123 456 782`
		hosts   = `<td>Nuagerie<br>SAS au capital de 500 €`
		offices = `<table><tr><th>Directeur de la publication<th>Rédactrice en chef<tr><td>Marc Oriol<td>Inès Calvez</table>`
	)
	checkNotices(t, phare, map[string]string{
		`<table><tr><th>Éditeur<th>Hébergeur<tr>` + ours + hosts + `</table>` + offices:                                                  "Rivage|SCOP|123456782|Marc Oriol|Inès Calvez|Nuagerie",
		`<table><thead><tr><th>Hébergeur<th>Éditeur<th>Conception<tbody><tr>` + hosts + ours + `<td>Pixel, SA au capital de 9 €</table>`: "Rivage|SCOP|123456782|Nuagerie",
		`<table><tr><td>Éditeur<td>Hébergeur<tr>` + ours + hosts + `</table>`:                                                            "",
		`<table><tr><th>Éditeur<th>Hébergeur<tr><td>Rivage<td>Nuagerie<tr><td>SARL<td>SAS au capital de 500 €</table>`:                   "Rivage|SARL|Nuagerie",
		`<table><tr><th>Éditeur<td>Rivage<tr><th>Hébergeur<td>Agence Nuage</table>`:                                                      "Rivage|Agence Nuage",
		`<table><tr><th>Rubrique<th>Détail<tr><td>Éditeur` + ours + `<tr><td>Hébergeur` + hosts + `</table>`:                             "Rivage|SCOP|123456782|Nuagerie",
		`<table><tr><th>Titre<th>Directeur de la publication<tr><td>La Vigie<td>Marc Oriol<tr><td>Le Phare<td>Anne Quéré</table>`:        "Anne Quéré",
		`<table><tr><th>Actionnaire<th>Part du capital<tr><td>Rivage<td>60 %<tr><td>Brumes<td>40 %</table>`:                              "Rivage=60|Brumes=40",
		`<table><tr><th><th>Hébergeur<th>Éditeur<tr><td>Nom<td>Nuagerie<td>Rivage<tr><td>Capital<td>500 €<td>9 €</table>`:                "Rivage|9|Nuagerie",
		`<table><tr><td>Directeur de la publication<td>:<td>Marc Oriol<tr><td>Webmestre<td>:<td>Luc Morvan</table>`:                      "Marc Oriol",
	})
}
