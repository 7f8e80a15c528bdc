package section

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
)

// genreOf takes a folded title. A live page or a horoscope stays one even if it is filed among videos.
func genreOf(article filing, title string) press.Genre {
	announced := announcedGenre(title)
	switch {
	case isService(title), slices.ContainsFunc(article.labels, isServiceFolder):
		return press.GenreService
	case announced == press.GenreLive, isFiledAsLive(article, title):
		return press.GenreLive
	default:
		return cmp.Or(announced, formAmong(article.labels))
	}
}

// formAmong returns the genre of the broadest label that names one.
func formAmong(labels []string) press.Genre {
	for _, label := range labels {
		if genre := forms[label]; genre != "" {
			return genre
		}
	}
	return ""
}

// announcement is up to three words that punctuation sets apart at the start of a title.
var announcement = regexp.MustCompile(`^\[?[a-z]+(?: [a-z]+){0,2}(?:\]|\s?[.:,|–—]|\s-|-\s)`)

func announcedGenre(title string) press.Genre {
	rest := strings.TrimPrefix(title, "[")
	opening := strings.TrimSuffix(rest, strings.TrimLeft(rest, "abcdefghijklmnopqrstuvwxyz "))
	if genre := announcements[strings.TrimSpace(opening)]; genre != "" && announcement.MatchString(title) {
		return genre
	}
	return ""
}

// isFiledAsLive goes by the address, which still says so when the title no longer does.
func isFiledAsLive(article filing, title string) bool {
	if slices.ContainsFunc(article.labels, isLiveFolder) {
		return true
	}
	rest, found := strings.CutPrefix(strings.TrimPrefix(article.name, "en-"), "direct-")
	if !found {
		return false
	}
	// In « Direct Assurance recrute » or « En direct du salon », the word belongs to the sentence.
	next, _, _ := strings.Cut(rest, "-")
	return !strings.Contains(title, "direct "+next)
}

func isLiveFolder(label string) bool { return liveFolders[label] }

func isServiceFolder(label string) bool { return serviceFolders[label] }

// serviceFormula is a set phrase of a title. Its pattern is only tried on a title that has the word,
// which costs far less.
type serviceFormula struct {
	word    string
	pattern *regexp.Regexp
}

const (
	lottery = `\b(loto|euro ?millions?|euro ?dreams|keno)\b`
	weekday = `(lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche)`
)

var serviceFormulas = []serviceFormula{
	{"horoscope", regexp.MustCompile(`^(l'|votre |ton )?horoscope\b|\bhoroscope (du jour|de la semaine|du mois|du ` + weekday + `)`)},
	{"resultat", regexp.MustCompile(`\bresultats? (du |de l'|de |super |grand )*` + lottery + `|` + lottery + `.*: (voici |decouvrez )?les? resultats?\b`)},
	{"tirage", regexp.MustCompile(lottery + `.*\btirage (du|de ce) ` + weekday + `|^(le )?tirage (du |de l')?` + lottery)},
	{"quinte", regexp.MustCompile(`\b(arrivee|pronostics?|resultats?|partants|rapports) (du |pour le |pmu )?quinte\b`)},
	{"pronostic", regexp.MustCompile(`^(nos |notre )?pronostics? (pmu|foot|gratuit)`)},
	{"programme t", regexp.MustCompile(`^(le |votre )?programme (tv|tele)\b`)},
	{"ce soir", regexp.MustCompile(`^(a (voir|regarder) ce soir|(que|quoi) (voir|regarder) (a la (tele|tv) )?ce soir|ce soir a la (tele|tv)|a la (tele|tv) ce soir)\b`)},
	{"quelle chaine", regexp.MustCompile(`\bquelle heure\b.*\bquelle chaine\b|\bquelle chaine\b.*\b(quelle heure|voir|regarder|suivre)\b`)},
	{"quiz", regexp.MustCompile(`^\[?quizz?\b|\b(notre|ce) quizz?\b`)},
	{"mots ", regexp.MustCompile(`^(les )?mots (croises|fleches|meles) (du|n°|gratuits)`)},
	{"sudoku", regexp.MustCompile(`^(le )?sudoku (du|n°|gratuit|facile|moyen|difficile)`)},
	{"bon", regexp.MustCompile(`^\[?bons? plans?(\]|\s?[.:–-])`)},
	{"promo", regexp.MustCompile(`^codes? promos?\b`)},
}

func isService(title string) bool {
	return slices.ContainsFunc(serviceFormulas, func(formula serviceFormula) bool {
		return strings.Contains(title, formula.word) && formula.pattern.MatchString(title)
	})
}
