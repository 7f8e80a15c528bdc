package text

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
)

// Every pattern here runs only once a plain search has found its key words: most passages have none.

// withoutClosingLinks returns the passage's text, less the links that a publishing system closes it with.
// Their place and target give them away in any language.
func (a Article) withoutClosingLinks(p passage) []byte {
	const longestLabel = 30 // bytes
	for i, link := range p.links {
		before, label, after := bytes.TrimSpace(p.shown[:link.start]), p.shown[link.start:link.end], p.shown[link.end:]
		if link.rel == "directory" && bytes.HasSuffix(before, []byte("-")) { // SPIP's section and keywords
			return before[:len(before)-1]
		}
		isLast := i == len(p.links)-1
		// "The post <title> appeared first on <site>."
		if i == 0 && len(p.links) == 2 && len(before) > 0 && len(before) <= longestLabel && !bytes.ContainsAny(before, ".!?") &&
			!hasWords(string(p.shown[p.links[1].end:])) && finish(label) == a.Title && a.isAt(link.href) {
			return nil
		}
		if !isLast || hasWords(string(after)) {
			continue
		}
		opening := finish(before)
		if opening != "" && !endsSentence(opening) {
			continue
		}
		if words := finish(label); promptLabel.MatchString(words) || len(words) <= longestLabel && a.isAt(link.href) && !endsLikeProse(words) {
			return []byte(trimPromptOpeners(string(before)))
		}
	}
	return p.shown
}

func (a Article) isAt(href string) bool { return a.Link != "" && Identity(href) == Identity(a.Link) }

// endsSentence also accepts the mark of a text cut short, and a bracket or an arrow after it.
func endsSentence(s string) bool {
	s = strings.TrimRight(s, promptOpeners+`])"”`)
	return s == "" || strings.HasSuffix(s, "…") || strings.ContainsAny(s[len(s)-1:], ".!?")
}

func endsLikeProse(s string) bool { return isPhrase(s) && strings.ContainsAny(s[len(s)-1:], ".!?") }

func (a Article) withoutBoilerplate(words string) string {
	if strings.Contains(words, "Hébergé par ") || strings.Contains(words, "Hosted on ") {
		words = podcastHost.ReplaceAllString(words, "")
	}
	if strings.HasPrefix(words, "durée : ") {
		words = broadcastHeading.ReplaceAllString(words, "")
	}
	if hasAnyPrefix(words, asides) && len(words) <= longestCaption && sentenceEnd(words) == len(words) {
		return ""
	}
	if hasAnyPrefix(words, []string{"Cet article ", "Article ", "This "}) && provenance.MatchString(words) {
		return ""
	}
	return a.withoutPrompt(a.withoutSignature(words))
}

var (
	podcastHost = regexp.MustCompile(` ?(Hébergé par|Hosted on) \pL+\. (Visitez|See) \S+ (pour plus d.informations?|for more information)\.?$`)
	// Radio France's: the length, the programme and its presenter.
	broadcastHeading = regexp.MustCompile(`^durée : [\d:]+ - .+?( - |$)(par : .+?( - |$))?`)

	provenance = regexp.MustCompile(`^(Cet article|Article|This (article|post)) ((a été |est |was )?(initialement |d.abord |originally |first )?` +
		`(publié|paru|published)( initialement| à l.origine)? (sur|on|at)|provient de|original (de|sur)) (\S+\.\pL+\.?|(\p{Lu}\S* ?){1,5})$`)

	// The openings of lines that point elsewhere.
	asides = []string{
		"Classé dans:", "Classé dans :", "Filed under:", "Tagged:", "Partager :", "Share this:", "Cet article est réservé aux abonnés",
		"Lire aussi :", "À lire aussi", "A lire aussi", "Lire également :", "À lire également", "A lire également",
		"LIRE AUSSI", "À LIRE AUSSI", "A LIRE AUSSI", "Read also:", "Related:",
	}
)

// opensRelatedArticles reports the heading of a list of other articles' titles.
func opensRelatedArticles(words string) bool {
	return slices.ContainsFunc([]string{
		"Articles en rapport", "Articles similaires", "Articles liés", "Articles connexes", "Sur le même sujet", "Sur le même thème",
		"À lire aussi", "A lire aussi", "Related posts", "Related articles",
	}, func(heading string) bool { return strings.EqualFold(strings.TrimRight(words, " :"), heading) })
}

// A signature is an opener, the article's title, a verb and the site's name.
var (
	signatureOpeners = []string{
		"L’article ", "L'article ", "Cet article ", "Le post ", "Ce post ", "Le billet ", "Ce billet ", "La publication ",
		"The post ", "This post ", "The article ", "This article ", "Der Beitrag ", "La entrada ",
	}
	signatureVerbs = []string{
		" apparu en premier sur ", " apparue en premier sur ", " apparu d’abord sur ", " apparu d'abord sur ", " publié en premier sur ",
		" appeared first on ", " first appeared on ", " erschien zuerst auf ", " se publicó primero en ",
	}
	// These also occur in prose, so they count only right after the title.
	signatureVerbsAfterTitle = []string{
		" provient de ", " a été publié sur ", " est publié sur ", " est paru sur ", " est paru en premier sur ", " est à retrouver sur ",
		" est à lire sur ", " est disponible sur ", " a été publié par ", " was originally published ", " originally appeared on ", " is a post from",
	}
)

func (a Article) withoutSignature(words string) string {
	start, site := a.findSignature(words)
	if start < 0 {
		return words
	}
	// Some systems sign before the text.
	rest := words[site+sentenceEnd(words[site:]):]
	if start > 0 && len(words)-site <= longestSiteName && len(rest) < shortestRepeat {
		rest = ""
	}
	return strings.TrimSpace(strings.TrimSpace(words[:start]) + rest)
}

const longestSiteName = 120 // bytes, slogan included

// findSignature returns where a signature starts, or -1, and where the site's name does.
func (a Article) findSignature(words string) (start, site int) {
	if at := lastIndex(words, a.Title); a.Title != "" && at > 0 {
		before, after := strings.TrimRight(words[:at], ` «"“`)+" ", words[at+len(a.Title):]
		opener := slices.IndexFunc(signatureOpeners, func(opener string) bool { return strings.HasSuffix(before, opener) })
		verb := " " + strings.TrimLeft(after, ` »"”`)
		if opener >= 0 && (hasAnyPrefix(verb, signatureVerbsAfterTitle) || hasAnyPrefix(strings.TrimPrefix(verb, " est"), signatureVerbs)) {
			return len(before) - len(signatureOpeners[opener]), at + len(a.Title)
		}
	}
	for _, verb := range signatureVerbs {
		at := lastIndex(words, verb)
		if at < 0 {
			continue
		}
		start = -1
		for _, opener := range signatureOpeners {
			start = max(start, strings.LastIndex(words[:at+1], opener))
		}
		if start >= 0 && at-start <= longestCaption {
			return start, at + len(verb)
		}
	}
	return -1, 0
}

// lastIndex is strings.LastIndex for what is seldom there: a search from the start is many times faster.
func lastIndex(s, rare string) int {
	if !strings.Contains(s, rare) {
		return -1
	}
	return strings.LastIndex(s, rare)
}

const promptOpeners = " [(>»›→|–—-"

var (
	// The capital tells an invitation from the same words in a sentence.
	prompts = []string{
		"Lire la suite", "Lire plus", "Lire l’article", "Lire l'article", "Lire +", "Lisez la suite", "Voir la suite", "LIRE LA SUITE",
		"Continuer la lecture", "Continuer à lire", "Poursuivre la lecture", "En savoir plus", "En lire plus",
		"Read more", "Read More", "READ MORE", "Read the full", "Read the rest", "Read full", "Continue reading", "Continue Reading", "Weiterlesen",
	}
	// After the mark of a text cut short, the capital is not needed.
	promptsAfterCut = []string{"lire la suite", "lire plus", "continuer la lecture", "en savoir plus", "read more", "continue reading"}

	promptLabel = regexp.MustCompile(`(?i)^\PL*(lire (la suite|plus|l.article)|(continuer|poursuivre) (la lecture|à lire)|en (savoir|lire) plus|` +
		`read (more|full|the (full|rest))|continue reading|view full coverage|(la )?suite\PL*$|(lire|more|plus|source)\PL*$)`)
	promptEnding = regexp.MustCompile(`^( (de (l.|cet )article|du billet|complet|en entier|intégral|ici|here|article|story|post|of this \pL+))*` +
		`( (sur|on|at) ((le|notre) (site|blog)( \S+){0,4}|\S+\.\pL+|(\p{Lu}\S* ?){1,4}))?( de| of| about| on| sur)?[^\pL\pN]*$`)
)

// withoutPrompt removes a closing invitation to read on, which may name the article or the site.
func (a Article) withoutPrompt(words string) string {
	offset := max(0, len(words)-len(a.Title)-longestSiteName)
	for i, list := range [][]string{prompts, promptsAfterCut} {
		for _, prompt := range list {
			at := strings.Index(words[offset:], prompt)
			if at < 0 {
				continue
			}
			before, after := words[:offset+at], words[offset+at+len(prompt):]
			isQuoted := strings.HasSuffix(before, "« ") || strings.HasSuffix(before, "“")
			if isQuoted || (i > 0 || after == ".") && !endsSentence(before) {
				continue
			}
			if promptEnding.MatchString(after) || promptEnding.MatchString(strings.Replace(after, a.Title, "", 1)) {
				return trimPromptOpeners(before)
			}
		}
	}
	return words
}

// trimPromptOpeners spares a guillemet that closes a quotation.
func trimPromptOpeners(s string) string {
	trimmed := strings.TrimRight(s, promptOpeners)
	if strings.Count(trimmed, "«") > strings.Count(trimmed, "»") {
		return strings.TrimRight(s, strings.Replace(promptOpeners, "»", "", 1))
	}
	return trimmed
}

// A credit is a label, then names and no sentence: "Photo : le maire répond" is none.
const (
	creditLabel = `(?:©|(?i:(?:crédits? (?:photos?|images?)|(?:photo|image) credits?)(?: ?:)?|(?:photos?|image|illustration|crédits?|foto|réalisé par) ?:))`
	creditNames = `(?: ?©)?(?:[ /,&|-]*(?:\p{Lu}\.|[\p{Lu}\pN][\pL\pN’'-]*(?:\.\pL+)*|de |du |pour |via |et |archives )){1,12}`
	rights      = `(?i:[. ,-]*(?:all rights reserved|tous droits réservés).{0,60})?`
)

var (
	creditMarks     = []string{"©", "hoto", "Image", "Illustration", "rédit", "Foto", "réalisé par :"}
	bracketedCredit = regexp.MustCompile(` ?[(\[](?:` + creditLabel + `|[Pp]hotos? )` + creditNames + `[)\]]|` + ` ?\([Pp]hoto d.(?:illustration|archives?)\)`)
	closingCredit   = regexp.MustCompile(`(?:^|([.!?…\])»]) | [•|–—/-] )(?:Copyright )?` + creditLabel + creditNames + rights + `\.?$`)
)

func withoutCredits(words string) string {
	if !slices.ContainsFunc(creditMarks, func(mark string) bool { return strings.Contains(words, mark) }) {
		return words
	}
	words = bracketedCredit.ReplaceAllString(words, "")
	return strings.TrimSpace(closingCredit.ReplaceAllString(words, "$1"))
}

func hasAnyPrefix(s string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}
