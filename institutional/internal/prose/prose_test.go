package prose

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

func joined(blocks []Block) string {
	var texts []string
	for _, block := range blocks {
		if block.Heading {
			block.Text = "#" + block.Text
		}
		texts = append(texts, block.Text)
	}
	return strings.Join(texts, "/")
}

func TestFromHTML(t *testing.T) {
	for markup, want := range map[string]string{
		"<nav>Menu</nav><script>x</script><h2>Titre</h2><p>Un&nbsp;<i>mot</i><br>Deux": "#Titre/Un mot/Deux",
		"<p><b>Éditeur</b><p><b>Nom :</b> Rivage":                                      "#Éditeur/Nom : Rivage",
		"<table><tr><th>a<th>b<tr><td>c<br>d<td>e</table>":                             "#a : b/c – d | e",
		"<dl><dt>ISSN :<dd>1234-5679</dl>":                                             "ISSN : 1234-5679",
		"<table><tr><td>a<td>b<tr><td>c<td>d<td>e</table>":                             "a : b/c | d | e",
	} {
		root, err := html.Parse(strings.NewReader(markup))
		if err != nil {
			t.Fatal(err)
		}
		if got := joined(FromHTML(root)); got != want {
			t.Errorf("%s: got %q, want %q", markup, got, want)
		}
	}
}

func TestFromTextJoinsWrappedLines(t *testing.T) {
	got := joined(FromText("Éditeur\r\nLe site est édité\npar Rivage.\n\nISSN : 1234-5679"))
	if want := "Éditeur/Le site est édité par Rivage./ISSN : 1234-5679"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSentences(t *testing.T) {
	want := []string{"M. Roy dirige la S.A.S. Rivage, n° 12.000.", "« Vraiment ? »", "Oui."}
	if got := Sentences(strings.Join(want, " ")); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
