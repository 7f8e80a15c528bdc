package institutional

import (
	"regexp"
	"strings"
)

// whole matches a slug that is entirely one of the alternatives.
func whole(alternatives ...string) *regexp.Regexp {
	return regexp.MustCompile(`^(?:` + strings.Join(alternatives, "|") + `)$`)
}

const (
	our        = `(?:(?:(?:lire|voir|consulter|consultez|decouvrir|decouvrez)-)?(?:notre|nos|la|le|les|l)-)?`
	ofName     = `-(?:(?:de|du|des|d)-)?(.+)`
	ofOurs     = `(?:-(?:du-(?:site|journal|groupe|media|magazine)|de-la-redaction|des-journalistes))?`
	legalWords = `(?:mentions?|infos?|informations?|notices?|avis)-?legal(?:es?|s)?`
	// Pages that often share a link with the legal notice.
	legalCompanion = `(?:credits?|cg[uv]|cgvu|contacts?|ours|rgpd|cookies|copyright|a-propos|donnees-personnelles|vie-privee|` +
		`(?:politique-de-)?confidentialite|conditions(?:-generales)?(?:-d-utilisation|-de-vente)?|protection-des-donnees)`
	ethics     = `(?:ethiques?|deontologi(?:e|ques?)|editoriale?s?|redactionnelle|independance(?:-editoriale)?|journalistiques?)`
	ethicsList = `(?:de-|d-)?` + ethics + `(?:-(?:et-)?(?:de-|d-)?` + ethics + `)*`
	whoWeAre   = `qui-?(?:sommes?-?nous|nous-sommes|suis-je|on-est)`
)

var dedicatedHost = whole(legalWords, `legal`, `charte`, `a-?propos`, `about`, whoWeAre)

var legalNotice = target{
	label: whole(
		our+`(?:`+legalCompanion+`-(?:et-)?)*`+legalWords+ofOurs+`(?:-(?:et-)?`+legalCompanion+`)*`,
		`mentions-(?:obligatoires|et-credits)`, `legal-notices?`, `imprint`, `impressum`,
	),
	named: whole(legalWords + ofName),
	vague: whole(`mentions?(?:-.*)?`, `legal(?:es)?`, `credits`, `(?:l-)?ours`, `editeur`, `(?:.*-)?`+legalWords+`(?:-.*)?`),
	slug:  whole(`(?:\d+-)?(?:`+legalCompanion+`-(?:et-)?)*`+legalWords+`(?:-.*)?`, `mentions`, `legals?`, `legal-notices?`),
	decoy: regexp.MustCompile(`annonces?-?legale|(^|-)(jeux?|concours)(-|$)`),
}

var ethicsCharter = target{
	label: whole(
		our+`(?:chartes?|code|principes|engagements|regles)-`+ethicsList+ofOurs,
		our+`chartes?-(?:du-(?:groupe|journal)|de-la-redaction|des-journalistes)`,
		`notre-(?:charte|deontologie|ethique)`, `deontologie`, `ethique-et-deontologie`,
		`code-of-ethics`, `editorial-(?:charter|guidelines|standards)`,
	),
	named: whole(our + `chartes?(?:-` + ethicsList + `)?` + ofName),
	vague: whole(our+`chartes?`, `ethique`, our+`(?:engagements|valeurs|principes)`, our+`chartes?-`+ethicsList+`-.*`),
	slug: whole(
		our+`chartes?(?:-fr|-\d+)?`, `(?:.*-)?(?:chartes?|code)-`+ethicsList+`(?:-.*)?`,
		`ethique`, `deontologie`, `ethics`, `ethical-code`,
	),
	decoy: regexp.MustCompile(`comment|moderat|participat|utilisat|communaut|forum|contribut|cookie|confidentialit|` +
		`privee|privacy|donnees|rgpd|graphique|publicit|annonceur|fournisseur|(^|-)(cg[uv]|avis|ia)(-|$)`),
}

var aboutPage = target{
	label: whole(
		whoWeAre+`(?:-[a-z0-9]+){0,3}`, `a-propos`+ofOurs, `a-propos-de-nous`, `about(?:-us)?`, `(?:mieux-)?nous-connaitre`,
		`(?:aide-(?:et-)?)presentation`, `presentation-du-(?:site|journal|media|magazine)`,
	),
	named: whole(`(?:a-propos|about|presentation|qui-est|tout-savoir-sur|c-est-quoi)` + ofName),
	vague: whole(
		our+`(?:presentation|projet|manifeste|histoire|mission|equipe|redaction|journal|media|association)`,
		`en-savoir-plus`, `a-propos-.*`, `.*-c-est-quoi`, `.*-`+whoWeAre,
	),
	slug:  whole(whoWeAre+`(?:-\d+)?`, `a-?propos(?:-de-nous|-\d+)?`, `about(?:-us)?`, `presentation`, `(?:le-|notre-)?manifeste`, `(?:le|notre)-projet`),
	decoy: regexp.MustCompile(`cookie|confidentialit|privacy|donnees|publicit|(^|-)cg[uv](-|$)`),
}
