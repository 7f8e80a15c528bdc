package text_test

import (
	"net/url"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/kiosque/kiosque/internal/text"
)

func check(t *testing.T, f func(string) string, cases map[string]string) {
	t.Helper()
	for in, want := range cases {
		if got := f(in); got != want {
			t.Errorf("%q gives %q, want %q", in, got, want)
		}
	}
}

func TestClean(t *testing.T) {
	check(t, text.Clean, map[string]string{
		"":                           "",
		" ":                          "",
		"déjà propre":                "déjà propre",
		" a \t\r\n b\u00a0: c ":      "a b : c",
		"a\x00b\x1b\x7f\u0090c":      "abc",
		"e\u0301te\u0301":            "été",
		"caf\xe9":                    "caf\ufffd",
		"\ufeffmi\u00adnis\u200btre": "ministre",
	})
	if n := testing.AllocsPerRun(10, func() { text.Clean("L’été à Sète") }); n != 0 {
		t.Errorf("clean text costs %v allocations", n)
	}
}

func TestPlain(t *testing.T) {
	check(t, text.Plain, map[string]string{
		"<p>Un</p><p>deux<br>trois</p>":                "Un deux trois",
		"1<sup>er</sup> <b>m</b>ai":                    "1er mai",
		"&eacute;t&#233; &amp;nbsp;! &amp;#8217;":      "été ! ’",
		"a<script>x<y</script><style>p{}</style>b":     "ab",
		`<iframe src="x"/>suite<!-- note -->`:          "suite",
		"<video><p>Navigateur trop vieux</p></video>a": "a",
		"3 < 4 & R&D; ?a=1&amp;copy=2 &":               "3 < 4 & R&D; ?a=1&copy=2 &",
		"a&#0;b\x00":                                   "a\ufffdb",
	})
}

func TestTruncate(t *testing.T) {
	check(t, func(s string) string { return text.Truncate(s, 10) }, map[string]string{
		"éléphantes":        "éléphantes",
		"éléphanteaux":      "éléphante…",
		"un, éléphanteau":   "un…",
		"un an ici ou deux": "un an ici…",
	})
	if got := text.Truncate("a "+strings.Repeat("b", 200), 100); utf8.RuneCountInString(got) != 100 {
		t.Errorf("a distant space was used: %q", got)
	}
	if got := text.Truncate("a", 0); got != "" {
		t.Errorf("no room gives %q", got)
	}
}

func FuzzExcerpt(f *testing.F) {
	f.Add(strings.Repeat("<p>L'&eacute;té&amp;nbsp;vient. </p>", 200), uint16(500))
	f.Add(strings.Repeat("é ", 2000), uint16(683))
	f.Add(strings.Repeat(" ", 3000)+"fin", uint16(5))
	f.Fuzz(func(t *testing.T, markup string, limit uint16) {
		got, want := text.Excerpt(markup, int(limit)), text.Truncate(text.Plain(markup), int(limit))
		if got != want || utf8.RuneCountInString(got) > int(limit) {
			t.Errorf("Excerpt = %q, want %q within %d characters", got, want, limit)
		}
	})
}

func TestFold(t *testing.T) {
	check(t, text.Fold, map[string]string{"L’ŒUVRE Éphémère, ça": "l'oeuvre ephemere, ca"})
}

func TestSlug(t *testing.T) {
	check(t, text.Slug, map[string]string{"« L’Écho du Cœur — 24/7 ! »": "l-echo-du-coeur-24-7", "!?": ""})
}

func TestAddress(t *testing.T) {
	base := &url.URL{Scheme: "https", Host: "journal.test", Path: "/rss/une.xml"}
	check(t, func(ref string) string {
		address, err := text.Address(base, ref)
		if err != nil {
			return err.Error()
		}
		return address
	}, map[string]string{
		" HTTP://Autre.test/été?b=2&a=%41#xtor=RSS-[1]\n": "http://Autre.test/été?b=2&a=%41#xtor=RSS-[1]",
		"../a b.jpg?t=c d":        "https://journal.test/a%20b.jpg?t=c%20d",
		"//img.test/100%.png":     "https://img.test/100%25.png",
		"http://a.test/\x00\xe9":  "http://a.test/%00%E9",
		"":                        "address is empty",
		"java\nScript:alert(1)":   `address has the scheme "javascript:", not http or https`,
		"https://a:b@c.test/":     "address carries credentials",
		"https:///a":              "address has no host",
		"https://a.test:x/":       `address is malformed: invalid port ":x" after host`,
		strings.Repeat("a", 2040): "address is longer than 2048 bytes",
	})
	if address, err := text.Address(nil, "/a"); err == nil {
		t.Errorf("a relative address without a base gives %q", address)
	}
}

func TestIdentity(t *testing.T) {
	check(t, text.Identity, map[string]string{
		"https://Journal.test:443/A#xtor=1":                          "journal.test/A",
		"http://journal.test:80":                                     "journal.test/",
		"http://journal.test:443/":                                   "journal.test:443/",
		"http://journal.test/?UTM_source=a&id=2&at_medium=b&xtor=c&": "journal.test/?id=2",
		"http://journal.test/été?fbclid=1":                           "journal.test/%C3%A9t%C3%A9",
		"urn:a":                                                      "urn:a",
	})
}

func TestComposedIsNormalFormC(t *testing.T) {
	t.Parallel()
	for r := range rune(0x3000) {
		for _, s := range []string{string(r), "e" + string(r), "œ’" + string(r) + "é"} {
			if got, want := text.Composed(s), norm.NFC.String(s); got != want {
				t.Errorf("Composed(%+q) = %+q, want %+q", s, got, want)
			}
		}
	}
}
