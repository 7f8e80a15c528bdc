package search

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A paradigm is a set of endings that one word takes. Applied to the wrong word, it mostly makes
// forms that nobody writes, which find nothing. The lists hold the words for which it would do harm.
type paradigm struct {
	minStem int      // in letters; what is shorter, such as « mal » or « vent », only looks as if it had the ending
	endings []string // spelt as keys
}

func endings(minStem int, list string) paradigm { return paradigm{minStem, affixes(list)} }

var paradigms = []paradigm{
	// Number.
	endings(2, "- s"),
	endings(1, "au aux"),
	endings(1, "eu eux"),
	endings(1, "ou oux"),
	// Gender.
	endings(2, "al als aux ale ales"),
	endings(3, "ain ains aine aines"),
	endings(3, "ais aise aises"),
	endings(3, "ois oise oises"),
	endings(2, "ant ants ante antes"),
	endings(3, "ent ents ente entes"),
	endings(2, "el els elle elles"),
	endings(3, "en ens enne ennes"),
	endings(3, "if ifs ive ives"),
	endings(3, "eux euse euses"),
	endings(2, "eur eurs euse euses eure eures"),
	endings(2, "teur teurs trice trices"),
	endings(3, "ier iers iere ieres"),
	endings(4, "u us ue ues"),
	// Tense. Endings that nouns have more often than verbs are left out: -a, -ais, -ant, -ons.
	endings(2, "er e es ez ent é és ee ees ait aient era erai erons erez eront erais erait eraient"),
	endings(4, "ger ge ges gent gé gés gee gees geait geaient"),
	endings(2, "ayer aie aies aient ayé ayés ayee ayees aiera aieront aierait"),
	endings(2, "oyer oie oies oient oyé oyés oyee oyees oiera oieront oierait"),
	endings(2, "uyer uie uies uient uyé uyés uyee uyees uiera uieront uierait"),
	endings(5, "ir i is ie ies it isse issent issait issaient ira iront irait"),
}

// formsOf returns a key and the keys of the same word in another number, gender or tense.
func formsOf(key string) []string {
	if family, found := lexicon().families[key]; found {
		return family
	}
	forms := []string{key}
	if strings.ContainsFunc(key, unicode.IsDigit) {
		return forms
	}
	for _, p := range paradigms {
		forms = append(forms, p.inflect(key)...)
	}
	return slices.DeleteFunc(forms, func(form string) bool { return isListed(form) || lexicon().small[form] })
}

// isListed reports whether the lists give a key's forms, in place of the paradigms.
func isListed(key string) bool { return lexicon().families[key] != nil }

// inflect puts each of the endings in place of the longest one that key has.
func (p paradigm) inflect(key string) []string {
	stem := ""
	for _, ending := range p.endings {
		rest, found := strings.CutSuffix(key, ending)
		if found && utf8.RuneCountInString(rest) >= p.minStem && (stem == "" || len(rest) < len(stem)) {
			stem = rest
		}
	}
	if stem == "" {
		return nil
	}
	forms := make([]string, len(p.endings))
	for i, ending := range p.endings {
		forms[i] = stem + ending
	}
	return forms
}
