package notice

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A value is sure only if it has the shape of its kind. Numbers have a format or a checksum, which
// their readers check. This file has the shapes of names and addresses.

var (
	// linkWord may stand in lower case inside a name.
	linkWord = regexp.MustCompile(`^(?:de|du|des|la|le|les|et|en|a|au|aux|pour|sur|sous|lez|of|the|and|for|by|van|von|[&+/]|[dl]'.+|\d.*)$`)
	// noticeWord belongs to a notice's own wording, and so shows that a value has run on into it.
	noticeWord = regexp.MustCompile(`^(?:[ld]')?(?:ce|cet|cette|ces|nous|vous|votre|vos|il|elle|est|sont|qui|que|dont|par|avec|chez|ci-\w+|suivante?s?|` +
		`site|editeur|editee?|heberge\w*|proprietaire|responsable|direct(?:eur|rice)|presidente?|gerante?|webmaster|createur|` +
		`siege|adresse|tel|telephone|e-?mail|courriel|contact|siret|siren|rcs|tva|ape|naf|numero|statut|` +
		`mentions?|legales?|cookies?|credits?|propriete|conformement|coordonnees|identite|identification|veuillez|x{3,}|completer|renseigner|definir|lorem)$`)
	// commonNoun names a kind of body or of service, and nobody in particular.
	commonNoun = regexp.MustCompile(`^(?:l'|le |la |les )?(?:(?:societe|entreprise|association|auto-?entrepr\w+|micro-?entrepr\w+|entrepreneure?|individuel(?:le)?|particulier|personne|physique|morale|` +
		`civile|immobiliere|loi|1901|collectif|equipe|redaction|publication|direction|agence|prestataire|serveurs?|web|internet|application|plate-?forme|frontend|backend|` +
		`france|europe|union|europeenne|etats-unis|accueil|informations?|generales|presentation|nom|prenom|de|du|la|l'\w+|en) ?)+$`)
	strayMark = regexp.MustCompile(`[\[\]{}<>_=*#%:;?|]|\.{2}|…`)
)

// isOrganisationName reports whether s looks like the name of a body or of a person, and like nothing more.
func isOrganisationName(s string) bool {
	p := newPhrase(s)
	parts := p.split(space)
	mostWords, mostInLowerCase := 9, 2
	// French gives a capital only to the first word of an institution's name.
	if parts[0].has(groupWord) {
		mostWords, mostInLowerCase = 12, 5
	}
	if len(parts) > mostWords || p.has(commonNoun) || strayMark.MatchString(s) || p.has(street) || p.has(postcode) {
		return false
	}
	if len(parts) > 1 && !parts[0].isProper() && !parts[0].has(groupWord) && !parts[0].has(linkWord) {
		return false
	}
	lower, seen := 0, map[string]bool{}
	for i, word := range parts {
		switch {
		case word.has(linkWord):
			if i > 0 && i == len(parts)-1 && !word.isProper() && !unicode.IsDigit(word.runes[0]) {
				return false
			}
			continue
		// A word said twice is a product's name followed by its maker's.
		case word.has(noticeWord), seen[word.key]:
			return false
		case !word.isProper():
			lower++
		}
		seen[word.key] = true
	}
	return lower <= mostInLowerCase
}

var (
	space     = regexp.MustCompile(` `)
	groupWord = regexp.MustCompile(`^(?:groupe|editions|collectif|fondation|fonds|famille|federation|syndicat|ministere|universite|mairie|ville|commune|institut|` +
		`maison|centre|direction|agence|conseil|comite|office|union|ecole|chambre|societe|association|communaute)$`)
	bodyWord = regexp.MustCompile(`\b(?:editions?|presse|medias?|agence|studio|communication|conseil|compagnie|groupe?|publications?|inc|ltd|gmbh|collectif|mairie|\w+\.(?:fr|com|org|net))\b`)
)

// isProper reports whether a word has a capital or a digit, as in « Rivage », « d'Ascq » or « o2switch ».
func (p phrase) isProper() bool {
	return slices.ContainsFunc(p.runes, func(r rune) bool { return unicode.IsUpper(r) || unicode.IsDigit(r) })
}

// isPersonName reports whether s looks like the name of one person, or of two joined by « et ».
func isPersonName(s string) bool {
	const mostWords = 4
	for name := range strings.SplitSeq(s, " et ") {
		p := newPhrase(name)
		proper := slices.DeleteFunc(p.split(space), func(word phrase) bool { return word.has(particle) })
		if len(proper) > mostWords || p.has(bodyWord) || !isOrganisationName(name) {
			return false
		}
	}
	return true
}

var (
	afterPostcode = regexp.MustCompile(`^.*\b\d{2} ?\d{3},? `)
	cedex         = regexp.MustCompile(` cedex(?: \d{1,2})?$| \d{1,2}(?:e|er|eme)?$`)
	// sentenceOpening is a word that starts a sentence when it has a capital.
	sentenceOpening = regexp.MustCompile(`^(?:le|la|les|l'.*|pour|en|a|tout|toute|tous|un|une|notre|nos|son|sa|ses|societe|association|code|forme)$`)
)

// isAddress reports whether s is a postal address that stops at its town.
func isAddress(s string) bool {
	const mostTownWords = 3
	p := newPhrase(s)
	town, _ := p.after(afterPostcode)
	if strayMark.MatchString(s) || slices.ContainsFunc(p.split(space), func(word phrase) bool {
		return word.trim().has(noticeWord) && !word.has(streetTitle)
	}) {
		return false
	}
	parts, proper := town.before(cedex).split(space), 0
	for i, word := range parts {
		switch {
		// « Paris La Défense » ends a word after its article; « Paris Le site… » goes on.
		case i > 0 && word.has(sentenceOpening) && (i+1 == len(parts) || !parts[i+1].isProper()):
			return false
		case word.has(linkWord):
		case !word.isProper():
			return false
		default:
			proper++
		}
	}
	return proper <= mostTownWords
}

// streetTitle is a notice's word that streets are also named with, as in « avenue du Président Kennedy ».
var streetTitle = regexp.MustCompile(`^(?:president|est|l'est|site)\b`)
