package institutional

import (
	"regexp"
	"strings"

	"github.com/kiosque/kiosque/internal/text"
)

// standard is a text, a body or a certification, and the ways in which pages name it.
type standard struct {
	name  string
	named *regexp.Regexp
}

var charters = []standard{
	{"Charte de Munich", words(`(?:charte|declaration)(?: \S+){0,4} de munich`, `declaration des (?:devoirs et des droits|droits et (?:des )?devoirs) des journalistes`)},
	{"Charte d’éthique professionnelle des journalistes (SNJ)", words(
		`charte d'ethique professionnelle des journalistes`, `charte des devoirs professionnels des journalistes`,
		`charte(?: \S+){0,4} (?:du snj|du syndicat national des journalistes|de 1918)`,
	)},
	{"Charte d’éthique mondiale des journalistes (FIJ)", words(
		`charte (?:d'ethique mondiale|mondiale d'ethique)`, `charte(?: \S+){0,4} de la (?:fij|federation internationale des journalistes)`, `global charter of ethics`,
	)},
	{"Charte pour un journalisme à la hauteur de l’urgence écologique", words(`journalisme a la hauteur de l'urgence (?:ecologique|climatique)`)},
	{"Charte de Paris sur l’IA et le journalisme", words(`charte de paris sur l'(?:ia|intelligence artificielle)`)},
	{"Charte de Marseille sur l’information et les migrations", words(`charte de marseille sur l'information`)},
	{"Conseil de déontologie journalistique et de médiation (CDJM)", words(
		`(?:membres?|adher\w+)(?: fondat\w+| depuis \d+| egalement| aussi)? (?:du|au) (?:cdjm|conseil de deontologie journalistique et de mediation)`,
	)},
	{"Code de principes de l’IFCN", words(`(?:code|charte)(?: \S+){0,3} de l'(?:ifcn|international fact-checking network)`)},
	{"Code de l’EFCSN", words(`code(?: \S+){0,3} de l'(?:efcsn|european fact-checking standards network)`)},
}

var certifications = []standard{
	{"Certification Journalism Trust Initiative (JTI)", words(`(?:certifiee?s?|(?:obtenu|recu|detient|detenons) la certification)(?: \S+){0,4} \(?(?:jti|journalism trust initiative)`)},
	{"Signataire de l’International Fact-Checking Network (IFCN)", words(`(?:signataires?|certifiee?s?)(?: \S+){0,6} (?:l')?(?:ifcn|international fact-checking network)`)},
}

var (
	disowned = regexp.MustCompile(`\b(?:n'|ne )(?:\w+ ){1,2}(?:pas|plus|jamais|ni)\b[^,;]*$|\b(?:refus\w+|quitte|candidate?s?|en cours|en vue)\b[^,;]*$`)
	won      = regexp.MustCompile(`(?i)\b(?:remporté|reçu|obtenu|décroché|gagné|lauréate?s?|récompensée?s?|distinguée?s?)(?: \S+){0,3}? (?:le|du|par le|un) ` + prizeName)
	listed   = regexp.MustCompile(`(?i)^(?:\d{4} ?[:–—-] ?)?` + prizeName)
	// Ends a prize's name.
	prizeEnd  = regexp.MustCompile(` (?:pour (?:son|sa|ses|notre|nos|une?|l’enquête|l'enquête)|grâce|décerné|remis|qui|avec|lors|et (?:le|du|a|nous)) `)
	prizeList = regexp.MustCompile(`^(?:nos (?:prix et \w+|recompenses|distinctions)|(?:prix et )?(?:recompenses|distinctions))$`)
	person    = words(`(?:fondat|direct|redact)(?:eur|rice)`, `journaliste`, `president\w?`, `auteure?`, `photographe`, `chroniqueu\w+`)
)

const prizeName = `((?:grand |premier )?(?:prix|trophée) [^,;:.(]{3,100})`

// chartersCited returns the charters that a page cites, unless to disown them or of others.
func chartersCited(sentences []sentence) []Fact {
	var facts []Fact
	for _, s := range sentences {
		for _, charter := range charters {
			at := charter.named.FindStringIndex(s.folded)
			if at != nil && !disowned.MatchString(s.folded[:at[0]]) && !others.MatchString(s.folded[:at[0]]) {
				facts = addEntry(facts, Fact{Key: Charters, Value: charter.name, Quote: s.quote(at[0])})
			}
		}
	}
	return facts
}

// distinctions returns the certifications and prizes claimed for the outlet, not for its people.
func distinctions(sentences []sentence, sp speaker) []Fact {
	var facts []Fact
	for _, s := range sentences {
		for _, certification := range certifications {
			if at := certification.named.FindStringIndex(s.folded); at != nil && isClaimed(s, at[0], sp) {
				facts = addEntry(facts, Fact{Key: Distinctions, Value: certification.name, Quote: s.quote(at[0])})
			}
		}
		if name, at := prize(s, sp); name != "" {
			facts = addEntry(facts, Fact{Key: Distinctions, Value: name, Quote: s.quote(at)})
		}
	}
	return facts
}

func isClaimed(s sentence, offset int, sp speaker) bool {
	before := s.folded[:offset]
	return sp.isSubjectOf(s, offset) && !disowned.MatchString(before) && !person.MatchString(before) && !unreal.MatchString(before)
}

func prize(s sentence, sp speaker) (name string, offset int) {
	at := won.FindStringSubmatchIndex(s.text)
	if at != nil {
		offset = len(text.Fold(s.text[:at[0]]))
		if !isClaimed(s, min(offset, len(s.folded)), sp) {
			return "", 0
		}
	} else if at = listed.FindStringSubmatchIndex(s.text); at == nil || !prizeList.MatchString(s.heading) || s.folded == s.heading {
		return "", 0
	}
	name = strings.TrimSpace(prizeEnd.Split(s.text[at[2]:at[3]], 2)[0])
	return strings.ToUpper(name[:1]) + name[1:], offset
}
