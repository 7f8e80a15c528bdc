package institutional

import (
	"regexp"
	"slices"
	"strings"

	"github.com/kiosque/kiosque/institutional/internal/prose"
	"github.com/kiosque/kiosque/internal/text"
)

const (
	maxSentences     = 5000
	maxSentenceBytes = 1000
	maxEntries       = 30 // of a list
)

// sentence is a sentence of a page, and its folded form, on which the patterns work.
type sentence struct {
	text, folded string
	heading      string // the folded heading above it
}

func (p *Page) sentences() []sentence {
	var all []sentence
	var heading string
	for _, block := range p.blocks {
		if block.Heading {
			heading = text.Fold(text.Truncate(block.Text, maxQuoteRunes))
		}
		for _, s := range prose.Sentences(block.Text) {
			if len(all) == maxSentences {
				return all
			}
			if len(s) <= maxSentenceBytes && !strings.HasSuffix(s, "?") && !block.Footer {
				all = append(all, sentence{text: s, folded: text.Fold(s), heading: heading})
			}
		}
	}
	return all
}

// quote returns the sentence or, if it is too long, the part around an offset in its folded form.
func (s sentence) quote(offset int) string {
	runes := []rune(s.text)
	start := min(offset-maxQuoteRunes/2, len(runes)-maxQuoteRunes+1)
	if len(runes) <= maxQuoteRunes || start <= 0 {
		return s.text
	}
	_, rest, _ := strings.Cut(string(runes[start:]), " ")
	return "…" + rest
}

// words matches any of the alternatives as whole words.
func words(alternatives ...string) *regexp.Regexp {
	return regexp.MustCompile(`\b(?:` + strings.Join(alternatives, "|") + `)\b`)
}

var (
	firstPerson = words(`nous`, `notre`, `nos`)
	ownNoun     = regexp.MustCompile(`^(?:[^,]{0,40}, )?(?:(?:le|ce) (?:journal|site|media|magazine|titre|projet|quotidien|mensuel)|` +
		`(?:la|cette) (?:redaction|revue|radio|chaine|plateforme)|l'(?:association|hebdomadaire))(?:,| (?:est|a|n'a|n'est|ne|vit|se|tire|recoit|percoit|beneficie|refuse|repose|adhere)\b)`)
	others = words(
		`contrairement`, `a la difference`, `la plupart`, `la majorite des`, `(?:d'|les |aux )autres`, `certains`, `beaucoup de`,
		`(?:les|des|ces|aux) (?:grands )?(?:medias|journaux|groupes|sites|chaines|titres) (?:qui|sont|vivent|dependent|finances|traditionnels|dominants|mainstream)`,
		`nos (?:partenaires?|confreres|concurrents|clients|invites)`, `notre (?:partenaire|confrere|hebergeur|prestataire|invitee?)`,
		`(?:enquet\w+|articles?|dossiers?|reportages?) sur (?:les?|la|des)? ?\w* ?(?:financ\w+|subventions|dons)`,
	)
	unreal = words(`si`, `\w{2,}(?:erait|erions|eraient|rrait|rrions|drions)`, `esperons`, `objectif`, `bientot`, `autrefois`, `jusqu'en`, `etait`, `etaient`, `etions`, `vivait`)
)

// speaker tells the sentences in which an outlet speaks of itself.
type speaker struct{ names []string }

func newSpeaker(names []string) speaker {
	var s speaker
	for _, name := range names {
		if slug := text.Slug(strings.TrimPrefix(name, "www.")); slug != "" {
			s.names = append(s.names, slug)
		}
	}
	return s
}

func (sp speaker) isNamedIn(s string) bool {
	slug := "-" + text.Slug(s) + "-"
	return slices.ContainsFunc(sp.names, func(name string) bool { return strings.Contains(slug, "-"+name+"-") })
}

// isSubjectOf reports whether the outlet is spoken of before an offset in the folded sentence.
func (sp speaker) isSubjectOf(s sentence, offset int) bool {
	before := s.folded[:offset]
	return !others.MatchString(before) && (firstPerson.MatchString(before) || ownNoun.MatchString(s.folded) || sp.isNamedIn(before))
}

// addEntry adds a fact to a list that lacks its value and has room.
func addEntry(list []Fact, fact Fact) []Fact {
	if len(list) >= maxEntries || slices.ContainsFunc(list, func(f Fact) bool { return strings.EqualFold(f.Value, fact.Value) }) {
		return list
	}
	return append(list, fact)
}
