package notice

import (
	"regexp"
	"strings"
	"unicode"
)

const (
	formAcronym = `(?:s\.?a\.?s\.?u|s\.?a\.?s|s\.?a\.?r\.?l|e\.?u\.?r\.?l|s\.?n\.?c|s\.?a|scop|scic|sca|scs|gie|selarl)\b\.?`
	formInWords = `societe (?:anonyme|par actions?|a responsabilites?|en nom|en commandite|cooperative|civile|de droit|unipersonnelle|a actions?|d'economie)`
	civility    = `(?:m\.|mr\.?|mme\.?|mlle|monsieur|madame|mademoiselle|me|maitre|dr\.?|docteur|pr\.?|mm\.|messieurs|m) `
)

var (
	article     = regexp.MustCompile(`^(?:la |le |les |l'|the )`)
	kindOfBody  = regexp.MustCompile(`^(?:societe|association(?: loi(?: de)? 1901)?(?: (?:no ?)?w\d{9})?|entreprise|compagnie|cooperative|equipe|agence|company|hebergeur|prestataire|plate-?forme)(?: francaise| americaine| allemande| suisse| de presse| d'edition| editrice)? `)
	leadingForm = regexp.MustCompile(`^(?:` + formAcronym + `(?: de presse)?|societe anonyme|societe par actions? simplifiees?|societe a responsabilite limitee) `)
	titled      = regexp.MustCompile(`^` + civility)
	nameEnd     = regexp.MustCompile(`[,;(|\[\]]| - | ?: | ?:$|\. |! | (?:` + formAcronym + `(?:[ ,)]|$)|` + formInWords + `|association (?:loi|a but|regie|declaree)|` +
		`(?:au|a|avec un) capital|capital\b|dont\b|sise?\b|situee?s?\b|domiciliee?|demeurant|immatricul|inscrite?\b|enregistree?|representee?|ayant\b|basee?\b|` +
		`ci-apres|qui\b|est une?\b|et (?:est|sont|son|sa|ses|heberge|edite)|en (?:sa )?qualite|pour le compte|au sein d|a l'adresse|sur (?:ses|des|un)|dans\b|via\b|depuis\b|jusqu'|en (?:france|europe)|c/o|r\.?c\.?s\b|sire[nt]\b|siege\b|adresse\b|forme (?:juridique|sociale)|statut\b|(?:direct(?:eur|rice)|responsable) (?:de (?:la )?)?publication|tel\b|telephone|` +
		`https?:|www\.|\S+@|with\b|located\b|whose\b|(?:au )?` + streetStart + `|\d{3,}\b[ ,]|bp ?\d|cs ?\d)|$`)
	bracket     = regexp.MustCompile(`^\[`)
	commaInName = regexp.MustCompile(`^, (?:the |l'|le |la |les )`)
	notAName    = regexp.MustCompile(`^(?:(?:un|une|des|de|du|ce|cet|cette|ces|son|sa|ses|nos|notre|votre|leur|il|elle|en|pour|par|sur|dans|tout|toute|tous|si|voir|a|au|et|aucun|non|lui|elle-meme|` +
		`conformement|responsable|directeur|directrice|president|presidente|gerant|contact|adresse|siege|tel|telephone|e-?mail|courriel|capital|rcs|siret|siren|numero|no|nom|statut|forme|raison|site|present|` +
		`editeur|hebergeur|suivante?s?|ci-dessous|merci|bienvenue|particulier|personne|informations?|mentions|coordonnees|` + formAcronym + `)(?: |$)|(?:societe|association|entreprise|redaction|equipe)$|` + formInWords + `|association (?:loi|a but|regie|declaree)|` + streetStart + `|\d{5}|https?\b)|@|\?`)
	nameLabel = regexp.MustCompile(`^(?:(?:nom|denomination(?: sociale)?) ?(?:/|ou|et) ?)?(?:raison sociale|denomination(?: sociale)?|nom(?: de (?:la societe|l'entreprise|l'association|l'hebergeur|l'editeur))?|societe|entreprise|association|company(?: name)?) ?: ?`)
	seatLabel = regexp.MustCompile(`^siege(?: social)? ?: ?`)
	// companyTail is what follows a name when a company is being presented.
	companyTail = regexp.MustCompile(`^(?: ?\([^)]*\))?[ ,(-]*(?:est une? )?(?:` + formAcronym + `|` + formInWords + `|(?:societe )?au capital|association (?:loi|a but|regie|declaree)|(?:societe )?immatriculee)`)
)

// organisation returns the name that opens p, without its article and legal
// form, or "" if p does not open with a name.
func organisation(p phrase) string {
	name, _ := cutOrganisation(p)
	return name
}

func cutOrganisation(p phrase) (name string, rest phrase) {
	const mostWords = 12
	p = withoutIntroduction(p.trim())
	if inner, found := p.after(bracket); found {
		p = inner
	}
	end := len(p.before(nameEnd).key)
	if more, found := p.from(end).after(commaInName); found && more.capitalised() && !more.has(notAName) && !p.from(end+2).has(leadingKind) {
		end = len(p.key) - len(more.key) + len(more.before(nameEnd).key)
	}
	n := p.upTo(end).trim()
	proper := strings.ContainsFunc(n.String(), unicode.IsUpper)
	switch {
	case !strings.ContainsFunc(n.key, unicode.IsLetter), n.wordCount() > mostWords, n.has(notAName), n.has(verb) && n.wordCount() > 3:
		return "", p
	case p.from(end).has(pastTerm):
		return "", p
	case !proper && n.wordCount() > 1, !n.capitalised() && n.wordCount() > 3:
		return "", p
	}
	return strings.NewReplacer(" »", "", "« ", "", `"`, "").Replace(n.String()), p.from(end)
}

var (
	leadingKind = regexp.MustCompile(`^(?:la |l')(?:societe|association|editeur)`)
	complement  = regexp.MustCompile(`^(?:du |de |des |d'|pour |editrice|nouvelle|nationale|generale|financiere|industrielle|europeenne|[a-z]+ (?:du|de|des|d')\b)`)
	// opensName holds the kinds of body that, with a capital, are a name's first word.
	opensName = regexp.MustCompile(`^(?:compagnie|cooperative|agence|equipe) `)
)

// withoutIntroduction drops "la société" but keeps the first words of
// "Le Phare" and of "la Société du Phare".
func withoutIntroduction(p phrase) phrase {
	if rest, found := p.after(article); found && (!p.capitalised() || rest.has(kindOfBody) || rest.has(leadingForm)) {
		if !rest.capitalised() && !rest.has(kindOfBody) && !rest.has(leadingForm) && !rest.has(groupOrPress) {
			return phrase{}
		}
		p = rest
	}
	if rest, found := p.after(leadingForm); found && p.key[:3] != "sa " || found && p.runes[1] == 'A' {
		p = rest
	} else if rest, found := p.after(kindOfBody); found && !p.has(describedForm) && (!p.capitalised() || !rest.has(complement) && !p.has(opensName)) && !rest.has(ofSomething) {
		p, _ = rest.after(leadingForm)
	}
	p, _ = p.after(titled)
	return p.trim()
}

var (
	groupOrPress  = regexp.MustCompile(`^(?:groupe|editions|collectif|fondation|fonds|famille|federation|syndicat|ministere|universite|mairie|ville|commune|institut) `)
	describedForm = regexp.MustCompile(`^(?:` + formInWords + `|association (?:a but|regie|declaree))`)
	ofSomething   = regexp.MustCompile(`^(?:du|de|des|pour) `)
)

// bareName reads the line under a heading such as « Éditeur », which may be a
// name or the start of a sentence.
func bareName(p phrase) string {
	name, rest := cutOrganisation(p)
	if newPhrase(name).has(verb) || strings.HasPrefix(strings.TrimSpace(rest.key), ":") || p.has(someSiteSentence) {
		return ""
	}
	return name
}

var someSiteSentence = regexp.MustCompile(`^(?:le|ce|les|la|l') ?(?:present )?(?:sites?|plate-?forme|application)\b`)

// presentedCompany returns the name in « Raison sociale : X » or « X, SAS au
// capital de… », and "" for a line that presents no company.
func presentedCompany(p phrase) string {
	if value, found := p.after(nameLabel); found {
		return organisation(value)
	}
	p, _ = p.after(seatLabel)
	if !p.has(formOrRegistration) {
		return ""
	}
	name, rest := cutOrganisation(p)
	if !rest.has(companyTail) || newPhrase(name).has(verb) || p.has(someSiteSentence) || !newPhrase(name).capitalised() {
		return ""
	}
	return name
}

var formOrRegistration = regexp.MustCompile(`\b(?:` + formAcronym + `|societe|capital|association|immatricul)`)

var (
	personEnd = regexp.MustCompile(`[,;(|/<\[:]| - |\d|\S+@|$`)
	particle  = regexp.MustCompile(`^(?:de|du|des|la|le|van|von|der|den|di|da|del|el|al|ben|d'.+)$`)
	// notAPerson holds the words that follow a name on a crowded line, or stand in its place.
	notAPerson = regexp.MustCompile(`^(?:l')?(?:(?:co-?)?direct(?:eur|rice|ion)s?|redact\w+|president\w*|gerante?|responsables?|fondat\w+|representante?|secretaire|pdg|ceo|societe|association|` +
		`groupe|sas|sarl|sa|no|numero|issn|cppap|commission|tel|telephone|contact\w*|e-?mail|mail|courriel|adresse|siege|heberge\w+|editeur|editions?|webmaster|site|conformement|propriete|credits?|` +
		`equipe|conseil|bureau|service|mentions|rcs|siret|siren|capital|en|il|elle|ce|pour|vous|nom|prenom)\.?$`)
)

// person returns the name of the person that opens p, without a title, or "".
func person(p phrase) string {
	name, _ := cutPerson(p)
	return name
}

func cutPerson(p phrase) (name string, rest phrase) {
	const mostWords = 5
	p, _ = p.trim().after(titled)
	var end, at, count int
	for word := range strings.SplitSeq(p.before(personEnd).key, " ") {
		w := p.from(at).upTo(len(word))
		at += len(word) + 1
		if w.has(notAPerson) || !w.capitalised() && !w.has(particle) {
			break
		}
		if w.capitalised() || strings.HasPrefix(word, "d'") && w.from(2).capitalised() {
			end = at - 1
			count++
		}
	}
	if count < 2 || count > mostWords || !p.capitalised() || p.from(end).has(leadsCompany) {
		return "", p
	}
	return p.upTo(end).trim().String(), p.from(end)
}

var leadsCompany = regexp.MustCompile(`^,? (?:sas|sarl|sa)\b`)

var deskThenComma = regexp.MustCompile(`^ ?\([^)]*\), `)

// people reads one name, or two that share an office.
func people(p phrase) string {
	first, rest := cutPerson(p)
	if strings.HasPrefix(strings.TrimSpace(rest.key), ":") && isTitleEntry(p.trim()) {
		return ""
	}
	if next, found := rest.after(deskThenComma); found && person(next) != "" {
		return "" // each heads one desk
	}
	if first != "" && (strings.HasPrefix(rest.key, " et ") || strings.HasPrefix(rest.key, " & ")) {
		if second := person(rest.from(3)); second != "" {
			return first + " et " + second
		}
	}
	return first
}
