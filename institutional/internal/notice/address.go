package notice

import (
	"regexp"
	"slices"
	"strings"
)

const (
	streetKind  = `(?:rue|avenue|av\.?|boulevard|bd\.?|bld|place|quai|allees?|chemin|route|impasse|cours|passage|square|esplanade|parvis|villa|cite|voie|rond-point|faubourg|promenade|mail|lieu-dit)`
	streetStart = `\d{1,4}(?:[-/]\d{1,4})?(?: ?(?:bis|ter|[a-d]))?,? ` + streetKind + `[ ,]`
)

var (
	street           = regexp.MustCompile(`(?:\b|au)(` + streetStart + `)`)
	seat             = regexp.MustCompile(`\b(?:siege(?: social)?|adresse(?: postale| du siege(?: social)?)?(?: ?:))(?: est| se situe| se trouve)?(?: situe| sis| etabli| fixe)?(?: au| a| le)?\b ?:? ?`)
	postcode         = regexp.MustCompile(`\b\d{2} ?\d{3},? [a-z]`)
	postBox          = regexp.MustCompile(`\b(?:cs|bp|tsa|b\.p\.) ?$`)
	townEnd          = regexp.MustCompile(`[,;(.|]| - | (?:et|dont|france|tel|telephone|r\.?c\.?s|sire[nt]|immatricul\w+|inscrite?|representee?|no|numero|president\w*|direct\w+|contact|e-?mail|courriel|capital|au|sous|tva)\b| \S+@| \+?\d{3}| \d\d[ .]\d\d|$`)
	otherDesk        = regexp.MustCompile(`\b(?:cnil|abonnements?|abonnes|service clients?|reclamations?)\b`)
	registeredOffice = regexp.MustCompile(`\bsiege\b`)
	careOf           = regexp.MustCompile(`\bchez\b|\bc/o\b|\| [a-z]+ [a-z]+ \d|\bdemeurant\b|\bdomicile\b`)
	ownerOnly        = regexp.MustCompile(`\b(?:particulier|personne physique(?:$|[^ ]| [^o])|a titre (?:personnel|individuel|non professionnel)|(?:auto|micro)[- ]?entrepr|entrepr\w+ individuel|en nom propre|eirl\b|ei\b)`)
)

// address returns the first postal address in lines, which may run over several.
func address(lines []line) Fact {
	const mostLines = 4
	for i, l := range lines {
		start, found := addressStart(l.phrase)
		if !found || l.upTo(start).has(otherDesk) && !l.upTo(start).has(registeredOffice) {
			continue
		}
		text, source := l.from(start).trim().String(), l.source
		for _, next := range lines[i+1 : min(i+mostLines, len(lines))] {
			if upToTown(newPhrase(text)) != "" || next.has(colon) || next.has(registration) {
				break
			}
			text, source = text+", "+next.trim().String(), source+" "+next.source
		}
		if value := upToTown(newPhrase(text)); value != "" && !newPhrase(source).has(careOf) && !newPhrase(value).has(contact) {
			return Fact{Value: value, Quote: source}
		}
	}
	return Fact{}
}

func addressStart(p phrase) (start int, found bool) {
	rest, labelled := p.after(seat)
	if at := street.FindStringSubmatchIndex(rest.key); at != nil {
		return len(p.key) - len(rest.key) + at[2], true
	}
	return len(p.key) - len(rest.key), labelled && presentedCompany(rest) == ""
}

// upToTown returns p as far as the town after its postcode, or "" if it has none.
func upToTown(p phrase) string {
	const longest = 120
	for _, at := range postcode.FindAllStringIndex(p.key, -1) {
		lead := p.upTo(at[0])
		if at[0] > longest || lead.has(registration) {
			break
		}
		if town := p.from(at[1] - 1).before(townEnd); !lead.has(postBox) && town.capitalised() && town.wordCount() <= 6 {
			return p.upTo(at[1] - 1 + len(town.key)).trim().String()
		}
	}
	return ""
}

// isBody reports whether the publisher is shown to be a legal person. The
// address of any other may be someone's home.
func isBody(facts Facts, lines []line) bool {
	if facts.LegalForm.Value == soleTrader {
		return false
	}
	if facts.LegalForm.Value != "" || facts.ShareCapital.Value != "" {
		return true
	}
	name := facts.PublisherName
	if name.Value == "" || slices.ContainsFunc(lines, func(l line) bool { return l.has(ownerOnly) }) {
		return false
	}
	// Two or three capitalised words may be a person, unless the page says otherwise.
	return person(newPhrase(name.Value)) == "" && strings.Count(name.Value, " ") >= 3 ||
		strings.Contains(words(name.Quote), " societe ")
}
