package page

import (
	"strings"
	"testing"
)

func TestTypesetBindsSpacesInTextOnly(t *testing.T) {
	for _, marked := range []string{ // ~ is a space that must not break
		`<h2>«~Enfin~!~» Le pont~: 1~200~000~€, soit 5~% en 2031 pour 300 élus</h2>`,
		`<input value="a : b"><textarea>a : b</textarea><pre><code>a : b</code> ;</pre>c~?`,
		`<p>«Enfin»: l&#39;été &lt;b&gt;</p>`,
	} {
		page, want := strings.ReplaceAll(marked, "~", " "), strings.ReplaceAll(marked, "~", "\u00a0")
		if got := string(typeset([]byte(page))); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
