package headline

import (
	"regexp"
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

// current takes a story's articles, newest first, and keeps the reports that later ones have not overtaken.
// Each rule gives way if it would leave nothing.
func current(articles []Article, likeness likenesses) []Article {
	articles = prefer(articles, func(a Article) bool { return a.Title != "" })
	last := articles[0].At
	articles = prefer(articles, func(a Article) bool { return last.Sub(a.At) < maxLag })
	articles = prefer(articles, func(a Article) bool { return a.Genre != press.GenreService })
	// Even a live page is better than the preview of what it says has happened.
	if i := slices.IndexFunc(articles, tellsOutcome); i >= 0 {
		known := articles[i].At
		articles = prefer(articles, func(a Article) bool { return a.At.After(known) || !looksAhead(a) || tellsOutcome(a) })
	}
	articles = prefer(articles, func(a Article) bool { return a.Genre != press.GenreLive && !followLive.MatchString(text.Fold(a.Title)) })
	// Before the rules below, or the verdict of another trial, grouped here by mistake, would overtake every report.
	articles = withoutStrays(articles, likeness)
	articles = prefer(articles, func(a Article) bool { return a.Genre != press.GenreOpinion })
	articles = prefer(articles, func(a Article) bool {
		return a.Genre != press.GenrePodcast && !IsEpisode(a) && !programme.MatchString(a.Title)
	})

	if i := slices.IndexFunc(articles, tellsOutcome); i >= 0 {
		known := articles[i].At
		articles = prefer(articles, func(a Article) bool { return tellsOutcome(a) || (a.At.After(known) && !looksAhead(a)) })
	}
	if i := slices.IndexFunc(articles, func(a Article) bool { return tollIn(a) != "" }); i >= 0 {
		latest := tollIn(articles[i])
		articles = prefer(articles, func(a Article) bool { toll := tollIn(a); return toll == "" || toll == latest })
	}
	return articles
}

// withoutStrays drops the titles that have next to nothing in common with the others.
func withoutStrays(articles []Article, likeness likenesses) []Article {
	most := likeness.greatest(articles)
	return prefer(articles, func(a Article) bool { return likeness[a.ID] >= strayBelow*most })
}

func prefer(articles []Article, wanted func(Article) bool) []Article {
	if kept := slices.DeleteFunc(slices.Clone(articles), func(a Article) bool { return !wanted(a) }); len(kept) > 0 {
		return kept
	}
	return articles
}

// programme marks a broadcaster's episode, whose title starts with the programme's name,
// and the daily round-up of a long crisis, which counts its days.
var programme = regexp.MustCompile(`^[^:,«"]{4,30}[\p{Ll}] - \p{Lu}|^L[EA'’][\p{Lu} '’]+ - |\bjour \d+\s?:`)

var episodeDate = regexp.MustCompile(` - \d\d/\d\d(/\d+)?$`)

// IsEpisode reports whether a title is surely that of a programme's episode, since it ends with its date.
func IsEpisode(a Article) bool { return episodeDate.MatchString(a.Title) }

// These patterns take folded titles, except future and outcome: a capital tells « Pereira » from « finira »,
// and an accent « caméra » from « calmera » or « condamné » from « condamne ».
var (
	followLive = regexp.MustCompile(`\bsuivez\b|\b(notre|le) direct\b`)
	ahead      = regexp.MustCompile(`\b(va|vont|doit|doivent|devrait|devraient|pourrait|pourraient|s'apprete(nt)?|reve(nt)? d|espere(nt)?|` +
		`attendue?s?|favorite?s?|pronostics?|compos?|compositions?|titulaires?|ce soir|demain|a la veille|a quelques (heures|jours)|` +
		`avant (le|la|l|son|sa|leur)|a quelle heure|vers (un|une))\b`)
	future  = regexp.MustCompile(`(^|[^\pL])(\p{Ll}+([eidvr]|[tî]t)|s?au|i)r(a|ont)($|[^\pL])`)
	outcome = regexp.MustCompile(`(?i)(^|[^\pL])(remport(e|ent|ée?)|s['’]impos(e|ent)|s['’]inclin(e|ent)|l['’]emport(e|ent)|bat|battent|gagn(e|ent)|` +
		`renvers(e|ent)|décroch(e|ent)|se qualifi(e|ent)|adopt(e|ent)|rejett(e|ent)|démissionne|écope|vainqueure?s?|lauréate?|est morte?|` +
		`(battu|sacré|éliminé|qualifié|élu|réélu|nommé|condamné|relaxé|acquitté|adopté|rejeté|renversé|censuré|libéré|retrouvé|décerné|attribué|décédé)e?s?` +
		`)($|[^\pL])|\(\d+-\d+`)
	toll = regexp.MustCompile(`\b(\d+(?: \d{3})?|un|deux|trois|quatre|cinq|six|sept|huit|neuf|dix|onze|douze|treize|quatorze|quinze|seize|vingt) (?:morts?|tues|personnes tuees)\b`)
)

func looksAhead(a Article) bool {
	return ahead.MatchString(text.Fold(a.Title)) || future.MatchString(a.Title)
}

// tellsOutcome reports whether a title says how a match, a vote or a trial ended. In « sera élu » it has not.
func tellsOutcome(a Article) bool {
	at := outcome.FindStringIndex(a.Title)
	return at != nil && !looksAhead(Article{Title: a.Title[:at[0]]}) && !strings.HasSuffix(a.Title, "?")
}

var figures = map[string]string{
	"un": "1", "deux": "2", "trois": "3", "quatre": "4", "cinq": "5", "six": "6", "sept": "7", "huit": "8", "neuf": "9", "dix": "10",
	"onze": "11", "douze": "12", "treize": "13", "quatorze": "14", "quinze": "15", "seize": "16", "vingt": "20",
}

// tollIn returns the number of dead that a title gives, in figures, or "".
func tollIn(a Article) string {
	match := toll.FindStringSubmatch(text.Fold(a.Title))
	if match == nil {
		return ""
	}
	if figure, spelt := figures[match[1]]; spelt {
		return figure
	}
	return match[1]
}

// plainness is 1 for a newsroom's own statement of what happened, and less for any other kind of title.
func plainness(a Article) float64 {
	const discount = 0.5
	plain := 1.0
	for _, flawed := range []bool{
		a.Copy,
		a.Genre != "",
		looksAhead(a),
		strings.Contains(a.Title, "?"),
		quotation.MatchString(a.Title),
		sidelight.MatchString(text.Fold(a.Title)),
	} {
		if flawed {
			plain *= discount
		}
	}
	return plain
}

// quotation marks a title that opens with somebody's words, be it after a kicker.
var quotation = regexp.MustCompile(`^([^:]*:[\s\p{Zs}]*)?[«"“]`)

// sidelight marks explainers, clips and reactions, which take the event itself as known.
var sidelight = regexp.MustCompile(`^extrait\b|\b(pourquoi|comment|qui (est|sont|etait)|ce qu(e l)?'(on sait|il faut)|c'est quoi|qu'est-ce|retour sur|` +
	`choses a savoir|reactions|(en|la|les) (images|videos?)|questions sur|tout savoir|devez savoir)\b`)
