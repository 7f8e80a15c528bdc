package notice

import (
	"slices"
	"strings"

	"github.com/kiosque/kiosque/institutional/internal/prose"
)

// These are lists rather than patterns because the whole page is searched,
// however long: an opposition is often the last article of the terms of use.
var (
	miningTerms = []string{
		" fouille de texte", " fouilles de texte", " fouille des texte", " fouille de donnees", " fouilles de donnees", " fouille automatisee",
		" moissonnage et de fouille", " exploration de textes", "122 5 3 ", " data mining ", " datamining ", " text mining ", " tdm ",
	}
	oppositionTerms = []string{
		" oppos", " interdi", " prohib", " proscri", " refus", " opt out ", " autorise pas ", " autorise aucun", " autorisons pas ", " pas autorise", " ne pas ",
		" autorisation prealable", " accord prealable", " autorisation expresse", " se reserve", " droits reserves ", " sont reserves ", " contrefacon", " reservation 1 ",
		" n est pas applicable", " ne s applique pas", " aucune fouille", " aucune operation", " reserves ", " reserved ", " objects ", " object to ", " opts out ",
		" forbid", " not permit", " not allow", " not authori", " may not ", " must not ", " shall not ", " no text ",
	}
	permissionTerms = []string{
		" oppose pas ", " opposons pas ", " opposent pas ", " pas s opposer ", " aucune opposition ", " sans opposition ", " pas d opposition ", " pas oppose",
		" interdit pas ", " interdisons pas ", " pas interdit", " not oppose", " not object", " not prohibit", " not reserve", " reservation 0 ",
		" peut s opposer ", " peuvent s opposer ", " peuvent s y opposer ", " sauf opposition ", " sauf si l auteur ", " pouvez vous opposer ",
		" ne pas pratiquer de fouille de vos ", " vos donnees personnelles ",
	}
)

// miningOpposition returns the first sentence that opposes text and data mining.
func miningOpposition(blocks []prose.Block) string {
	var lead string // of a list, as in « Il est interdit de : »
	for _, block := range blocks {
		if containsAny(words(block.Text), miningTerms) {
			for _, sentence := range prose.Sentences(block.Text) {
				if term := opposedMining(sentence, lead); term != "" {
					return quoteAround(sentence, term)
				}
			}
		}
		switch {
		case strings.HasSuffix(block.Text, ":") && len(block.Text) <= maxSentenceBytes:
			lead = words(block.Text)
		case block.Heading, strings.HasSuffix(block.Text, "."):
			lead = ""
		}
	}
	return ""
}

// opposedMining returns the word by which sentence refers to mining, if it opposes it.
func opposedMining(sentence, lead string) string {
	key := words(sentence)
	i := slices.IndexFunc(miningTerms, func(term string) bool { return strings.Contains(key, term) })
	if i < 0 || containsAny(key, permissionTerms) || strings.HasSuffix(sentence, "?") ||
		!containsAny(key, oppositionTerms) && !containsAny(lead, oppositionTerms) {
		return ""
	}
	return strings.Fields(miningTerms[i])[0]
}

func containsAny(s string, terms []string) bool {
	return slices.ContainsFunc(terms, func(term string) bool { return strings.Contains(s, term) })
}
