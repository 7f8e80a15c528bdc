package text_test

import (
	"net/url"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/kiosque/kiosque/internal/text"
)

const (
	lede     = "La digue a tenu toute la nuit malgré la houle."
	selfLink = `<a href="https://clairon.example/digue?utm_source=rss">`
	siteLink = `<a href="https://clairon.example/">Le Clairon</a>`
)

var dyke = text.Article{Title: "L’article 3 et la digue", Link: "https://clairon.example/digue"}

func TestDescriptionDropsWhatSurroundsTheWords(t *testing.T) {
	for _, around := range []string{
		"%<p>L&#8217;article " + selfLink + dyke.Title + "</a> est apparu en premier sur " + siteLink + ".</p>",
		"%<p>Inlägget " + selfLink + dyke.Title + "</a> dök först upp på " + siteLink + ".</p>",
		"% L’article " + dyke.Title + " est apparu en premier sur Le Clairon.",
		"% Cet article « " + dyke.Title + " » provient de clairon.example.",
		"% The post Un ancien titre appeared first on Le Clairon.",
		"Cet article est apparu en premier sur Le Clairon. %",
		"%<p>Cet article a été publié sur " + siteLink + "</p>",
		"%<br>Classé dans:<a href=/mer>Mer</a>",
		`%<div class="sharedaddy"><div>Partager :</div><ul><li>Courriel</ul></div>`,
		"% Lire la suite »", "% [Lire la suite…]", "% lire la suite", "% Read more", "% Lire la suite sur Le Clairon",
		"% Continuer la lecture de « " + dyke.Title + " »", "% Continue reading " + dyke.Title + " →",
		"% Continuer à lire … « " + dyke.Title + " »",
		`% <a href="/x">En savoir plus sur ce sujet</a>`, `%<a class="more-link" href="/x">Jatka</a>`, "%<p>" + selfLink + "Source</a>",
		`% - <a href="/r" rel="directory">Mer</a> / <a href="/m" rel="tag">Vent</a>`,
		"<figure><img src=a><figcaption>Le môle.</figcaption></figure>%", `<p class="wp-caption-text">Le môle.<p>%`,
		`[caption id="1"]<img src=a> Le môle.[/caption]%`, "<img src=a>Le môle en mai. © A. Roux / AFP<p>%",
		"<p>Crédit photo : Anne Roux</p>%", "% (Photo Anne Roux)", "% Photo : DR", "<img src=a>% © AFP",
		"%<p>© 2031 Le Clairon. Tous droits réservés.</p>", "%<p>Lire aussi : le port s’ensable</p>",
		"durée : 00:04:10 - Le Journal de la mer - par : Anne Roux - % - réalisé par : Luc Morel",
		"%<h3>Articles similaires :</h3><ul><li>Le port s’ensable</ul>", "% Hébergé par Ondes. Visitez ondes.example/prive pour plus d'informations.",
		"% %", "<p>%</p><p>%</p>", "<p>La digue a tenu toute la nuit malgré […]</p><p>%</p>",
	} {
		if got := dyke.Description(strings.ReplaceAll(around, "%", lede), 500); got != lede {
			t.Errorf("%s\ngives %q", around, got)
		}
	}
}

func TestDescriptionIsEmptyWithoutWords(t *testing.T) {
	for _, markup := range []string{"[…] Lire la suite", "<p>The post Digue first appeared on Le Clairon.</p>", "© AFP", "<img src=a>"} {
		if got := dyke.Description(markup, 500); got != "" {
			t.Errorf("%s gives %q", markup, got)
		}
	}
}

func TestDescriptionKeepsLookalikes(t *testing.T) {
	for _, markup := range []string{
		"L’article 12 provient de la commission.", "Il faut lire plus.", "Lire la suite de ce roman est un plaisir.", "Why kids should Read More.",
		"Cet article a été publié sur un site pirate, puis retiré à la demande de son auteur.",
		"Photo : le maire répond aux critiques.", "Crédit : les taux baissent.", "Il a dit « non » <a href=/x>hier</a>.",
		"Non. Non. Non.", "Le président du conseil départemental, M. Roux, arrive. Le président du conseil départemental, M. Morel, part.",
		`<div class="category-credit has-caption">Les taux montent.</div>`, `<div class="read-more">La suite du récit.</div>`,
		"Voir " + selfLink + "notre carte</a>.", selfLink + "Le pont a cédé.</a>", `Le <a rel="tag" href="/t">vent</a> tombe.`,
		"Il remonte à la <a href=/x>source</a>.", "Le ciel s’assombrit […]",
	} {
		if got, want := dyke.Description(markup, 500), text.Plain(markup); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestDescriptionIsAlwaysCleanAndBounded(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		lede, dyke.Title, selfLink, siteLink, "</a>", "<p>", "<img>", " ", "L’article ", " est apparu en premier sur ",
		"Lire la suite", "»", "«", "©", " AFP", "(Photo X)", "-", "&nbsp;", "\xff", "\u0085", `<a rel=directory>`, ".",
	})
	rapid.Check(t, func(t *rapid.T) {
		got := dyke.Description(strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), ""), 80)
		if got != text.Clean(got) || utf8.RuneCountInString(got) > 80 {
			t.Errorf("got %q", got)
		}
	})
}

func TestLink(t *testing.T) {
	base := &url.URL{Scheme: "http", Host: "www.clairon.test", Path: "/rss/une"}
	for ref, want := range map[string]string{
		"www.clairon.test/digue#h2":   "http://www.clairon.test/digue#h2",
		"clairon.test:8080?p=1":       "http://clairon.test:8080?p=1",
		"img.clairon.test/a.jpg":      "http://img.clairon.test/a.jpg",
		"cdn.example.com/a.jpg":       "http://cdn.example.com/a.jpg",
		"digue.html":                  "http://www.clairon.test/rss/digue.html",
		"index.php/digue":             "http://www.clairon.test/rss/index.php/digue",
		"v1.2/digue":                  "http://www.clairon.test/rss/v1.2/digue",
		"feed://echo.test/rss":        "http://echo.test/rss",
		"FEED:https://echo.test/rss":  "https://echo.test/rss",
		"feed://https://echo.test/rs": "https://echo.test/rs",
		"feed:javascript:go()":        "",
	} {
		if got, _ := text.Link(base, ref); got != want {
			t.Errorf("%q gives %q, want %q", ref, got, want)
		}
	}
}
