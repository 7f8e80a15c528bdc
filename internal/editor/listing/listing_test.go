package listing_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/kiosque/kiosque/internal/editor/listing"
	"github.com/kiosque/kiosque/internal/press"
)

func read(t *testing.T, file string) listing.Listing {
	t.Helper()
	got, err := listing.Read(strings.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return got
}

// summary gives "name|site|feed feed" for each outlet.
func summary(outlets []press.Draft) []string {
	var lines []string
	for _, outlet := range outlets {
		var feeds []string
		for _, feed := range outlet.Feeds {
			feeds = append(feeds, feed.URL)
		}
		lines = append(lines, outlet.Name+"|"+outlet.SiteURL+"|"+strings.Join(feeds, " "))
	}
	return lines
}

func expect(t *testing.T, file string, want ...string) {
	t.Helper()
	got := read(t, file)
	if diff := cmp.Diff(want, summary(got.Outlets)); diff != "" || got.Problems != nil {
		t.Errorf("problems %v, outlets (-want +got):\n%s", got.Problems, diff)
	}
}

func TestFeedSchemeIsRead(t *testing.T) {
	want := []string{"Écho||http://echo.test/une", "Clairon||https://clairon.test/une"}
	expect(t, `<opml><outline text="Écho" xmlUrl="feed://echo.test/une"/><outline text="Clairon" xmlUrl="feed:https://clairon.test/une"/></opml>`, want...)
	expect(t, "Écho,feed://echo.test/une\nClairon,feed:https://clairon.test/une\n", want...)
}

func TestCSVAsPeopleSaveIt(t *testing.T) {
	const clean = "outlet,site,feed\nL'Écho,https://echo.test,https://echo.test/rss\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for name, file := range map[string]string{
		"clean":            clean,
		"BOM and CRLF":     "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16":           utf16,
		"sep line":         "sep=;\n" + strings.ReplaceAll(clean, ",", ";"),
		"tabs, empty cell": "nom\tnote\tsite\trss\nL'Écho\t\techo.test\techo.test/rss",
		"French, titled":   "Flux RSS;;;\n\n;MÉDIA;Site web;URL du flux;\n;;;\n; L'Écho\u00a0; echo.test ; echo.test/rss ;\n",
		"OPML's names":     "xmlUrl,Title,htmlUrl\nhttps://echo.test/rss,L'Écho,https://echo.test\n",
		"url beside feed":  "name,url,feed\nL'Écho,echo.test,echo.test/rss",
		"url beside site":  "name,url,site\nL'Écho,echo.test/rss,echo.test",
		"pasted twice":     clean + clean,
		"no header":        "Ma liste\nL'Écho;echo.test/rss;echo.test\n",
	} {
		t.Run(name, func(t *testing.T) { expect(t, file, "L'Écho|https://echo.test|https://echo.test/rss") })
	}
}

func TestLoneAddressesAreSitesOrFeeds(t *testing.T) {
	const list = "https://a.test/rss?tags=x,y\nb.test\nwww.a.test\n127.0.0.1:8080/feed\n"
	for _, file := range []string{list, "URL\n" + list, "# à lire\n" + list} {
		expect(t, file, "|https://www.a.test|https://a.test/rss?tags=x,y", "|https://b.test|", "||https://127.0.0.1:8080/feed")
	}
	expect(t, "https://a.test/rss?tags=x,y", "||https://a.test/rss?tags=x,y")
}

func TestSeveralFeedsInARow(t *testing.T) {
	expect(t, "nom;flux 1;flux 2\nA;\"https://a.test/1\nhttps://a.test/2\";a.test/3",
		"A||https://a.test/1 https://a.test/2 https://a.test/3")
}

func TestBadRowsAreNamedByLineAndTheOthersKept(t *testing.T) {
	got := read(t, `Veille

outlet,feed,siren
"Le
Phare",phare.test/rss,356 000 000
Script,javascript:alert(1),
"Ouvert,ouvert.test/rss,

Le "Mot",mot.test/rss,
Faux,faux.test/rss,356000001
Un, deux,trois.test/rss,x
Copie,http://phare.test/rss,
Le Phare,phare.test/2,552032534
Vide,à venir,
Fin,fin.test/rss,
`)
	want := []string{"Le Phare||https://phare.test/rss", `Le "Mot"||https://mot.test/rss`, "Fin||https://fin.test/rss"}
	if diff := cmp.Diff(want, summary(got.Outlets)); diff != "" {
		t.Error(diff)
	}
	causes := map[int]string{
		6: "javascript:", 7: "no site or feed", 10: "checksum", 11: "more cells",
		12: "outlet of line 4", 13: "contradicts", 14: "not a web address",
	}
	for _, problem := range got.Problems {
		if cause, ok := causes[problem.Line]; !ok || !strings.Contains(problem.Reason, cause) {
			t.Errorf("unexpected %+v", problem)
		}
		delete(causes, problem.Line)
	}
	if len(causes) > 0 {
		t.Errorf("not reported: %v", causes)
	}
}

func TestUnreadableFilesNameTheCause(t *testing.T) {
	for cause, file := range map[string]string{
		"empty":               " \n",
		"line 2 is not UTF-8": "nom;flux\nL'\xc9cho;echo.test/rss\n",
		"workbook":            "PK\x03\x04\x00\x00",
		"neither OPML nor":    "nom;ville\nL'Écho;Valmore\n",
		"OPML":                "<!doctype html><html><body>Bonjour</body></html>",
		"10000 bad rows":      "feed\n" + strings.Repeat("x\n", 10_001),
		"20 MiB":              strings.Repeat("a", listing.MaxBytes+1),
	} {
		_, err := listing.Read(strings.NewReader(file))
		if !errors.Is(err, press.ErrInvalid) || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}

func TestCSVGroupsByOutletThenBySite(t *testing.T) {
	expect(t, `outlet,feed
Inter,radio.test/inter
Culture,radio.test/culture
INTER,ailleurs.test/inter
,radio.test/autre
,phare.test/2
Phare,phare.test/1`,
		"Inter||https://radio.test/inter https://ailleurs.test/inter",
		"Culture||https://radio.test/culture",
		"||https://radio.test/autre",
		"Phare||https://phare.test/1 https://phare.test/2")
}

const subscriptions = `<opml version="2.0"><body><outline text="Presse">
<outline text="Une - Le Phare" xmlUrl="https://www.phare.test/une" htmlUrl="https://www.phare.test/"/>
<outline text="Sport" xmlUrl="https://feeds.feedburner.com/phare" htmlUrl="https://sport.phare.test/"/>
<outline text="Encore" xmlUrl="http://www.phare.test/une"/>
<outline text="La Vigie - Mer" xmlUrl="https://lv.test/mer" htmlUrl="about:blank"/>
<outline text="La Vigie - Terre" xmlUrl="https://rss.lv.test/terre"/>
<outline text="Le Mât Sport" xmlUrl="https://lemat.test/1"/>
<outline text="Le Mât Culture" xmlUrl="https://lemat.test/2"/>
<outline text="A" xmlUrl="https://www.youtube.com/feeds/a" htmlUrl="https://www.youtube.com/"/>
<outline text="B" xmlUrl="https://www.youtube.com/feeds/b" htmlUrl="https://www.youtube.com/"/>
</outline></body></opml>`

func TestOPMLGroupsBySiteAndFindsNames(t *testing.T) {
	expect(t, subscriptions,
		"Le Phare|https://www.phare.test/|https://www.phare.test/une https://feeds.feedburner.com/phare",
		"La Vigie||https://lv.test/mer https://rss.lv.test/terre",
		"Le Mât||https://lemat.test/1 https://lemat.test/2",
		"A|https://www.youtube.com/|https://www.youtube.com/feeds/a",
		"B|https://www.youtube.com/|https://www.youtube.com/feeds/b")
}

func FuzzRead(f *testing.F) {
	f.Add(subscriptions)
	f.Add("sep=;\nnom;flux;alias\n'=A;a.test/rss;x|y\n\"B;b.test\n")
	f.Add("a.test\nhttps://b.test/rss?x=1,2\n")
	f.Fuzz(func(t *testing.T, file string) {
		got, err := listing.Read(strings.NewReader(file))
		if err != nil {
			return
		}
		for _, outlet := range got.Outlets {
			if outlet.Line < 1 || (outlet.SiteURL == "" && len(outlet.Feeds) == 0) {
				t.Errorf("outlet with no line or no address: %+v", outlet)
			}
			for _, feed := range outlet.Feeds {
				if !strings.HasPrefix(feed.URL, "http://") && !strings.HasPrefix(feed.URL, "https://") {
					t.Errorf("feed address %q", feed.URL)
				}
			}
		}
	})
}
