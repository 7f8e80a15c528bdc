package notice

import (
	"regexp"
	"slices"
	"strings"
)

// party is who a part of the page is about.
type party int

const (
	nobody    party = iota // the text gives no sign
	presumed               // the publisher, unless another is named as such
	publisher              // named as such
	owners                 // the publisher's shareholders
	host
	provider  // web agency, data storage, advertising agency, mediator...
	elsewhere // a section on something else, which may mention any company
)

const (
	medium = `(?:sites?|journal|journaux|magazine|media|quotidien|hebdomadaire|mensuel|revue|publications?|plate-?forme|` +
		`portail|blog|services?|applications?|titres?|website|webzine)`
	// sideService is what an outlet has hosted or published apart from its site.
	sideService = `(?:flux|streaming|podcasts?|replays?|webradios?|emissions|videos?|images|boutique|forums?|newsletters?|lettres? d'information|messagerie|e-?mails|courriels|archives|petites annonces)`
	domain      = `[a-z0-9-]+\.[a-z]{2,}`
	ofTheSite   = `(?: (?:du |de la |de l'|des |de ce |de |of the |of this )(?:presente? )?(?:` + medium + `|contenus?|\S*` + domain + `)\b.*)?`
)

var (
	numbering = regexp.MustCompile(`^(?:(?:article|art\.?) ?)?(?:\d{1,2}(?:\.\d{1,2})*|[ivx]{1,4})(?: ?[.):/-]+ ?| |\.$)`)
	colon     = regexp.MustCompile(` ?:(?: |$)|:[a-z]`)
	verb      = regexp.MustCompile(`\b(?:est (?:une?|la|le|l'|[a-z]+ee?)\b|(?:sont|sera|peut|peuvent|doit|ne|nous|vous|pas|qui|que|se|ont|is|are)(?: |$)|[ns]')`)
)

// sections tells from a heading or a label who comes next. The first match wins.
var sections = []struct {
	party   party
	pattern *regexp.Regexp
}{
	{publisher, regexp.MustCompile(`^(?:(?:identification|identite|presentation|coordonnees|informations?)(?: legales?)? (?:de |sur |relatives a |concernant )?)?(?:l'|la |le )?` +
		`(?:editeurs?|editrice|edition|(?:societe|entreprise|association|structure) editrice|proprietaire|exploitant|publisher|responsable du contenu)` +
		`(?: ?(?:et|&|/) ?[a-z' ]+)?` + ofTheSite + `$`)},
	{provider, regexp.MustCompile(`^(?:l'|le )?(?:heberge\w+ (?:agree |certifie )?(?:des? |du |de la )(?:donnees|contenus|commentaires|` + sideService + `)|stockage)`)},
	{host, regexp.MustCompile(`^(?:[a-z' ]{0,35}(?: l'| d'| de | et )|l'|les |notre |site |web )?(?:hebergeurs?|hebergements?|hosting|host)\b|^prestataire .*stockage direct`)},
	{owners, regexp.MustCompile(`^(?:l'|les |nos |notre )?(?:` + holderRole + `)$`)},
	{provider, regexp.MustCompile(`^(?:l'|la |le |les |nos |notre )?(?:conception|concepteur|realisation|creation|createur|developpe|design|graphis|webmaster|webdesign|` +
		`agence|credits?|regies?|publicite|mediat(?:eur|ion|rice)|imprim|impression|partenaires?|prestataires?|sous-trait|maintenance|infogerance|` +
		`serveurs?$|informations techniques|registra|nom de domaine|paiement|assur(?:ance|eur)|distribut|moderation|delegue a la protection|dpo\b|cnil\b)`)},
	{presumed, regexp.MustCompile(`^(?:les )?(?:(?:mentions?|informations?|infos|notice) (?:legales?|generales|obligatoires|editoriales)|legal (?:notice|information)|imprint|ours$|` +
		`(?:identification|identite|presentation)(?: de (?:la societe|l'entreprise|l'association))?$|activite$|presentation(?: du site)?$|(?:la )?(?:direction|redaction)$)`)},
	{elsewhere, regexp.MustCompile(`^(?:la |les |protection des |gestion des |politique de |traitement des )?(?:propriete intel|droits? d'auteur|donnees (?:a caractere )?personnel|` +
		`cookies|confidentialite|vie privee|liens|responsabilite|limitation|conditions|droit applicable|informatique et lib)`)},
}

// label returns a line's heading or label, and the value that follows it.
func label(l line) (name, value phrase) {
	const longest = 90
	text, _ := l.after(numbering)
	name = text.before(colon)
	value = text.from(len(name.key)).trim()
	isSentence := len(name.key) == len(text.key) && !l.heading && (name.wordCount() > 6 || strings.HasSuffix(name.key, "."))
	if len(name.key) > longest || isSentence || name.has(verb) {
		return phrase{}, phrase{}
	}
	return name.trim(), value
}

// question matches a heading such as « Qui édite ce site ? ».
var question = regexp.MustCompile(`^qui (?:(heberge)|edite|publie|est (?:l'editeur|derriere))\b.{0,40}$`)

// companyHeading is the publisher's as a heading. As a label, it is also used among a host's details.
var companyHeading = regexp.MustCompile(`^(?:(?:informations?|renseignements) (?:legales )?(?:sur |de |concernant )|(?:identification|identite|coordonnees) de )?(?:la |l')?(?:societe|entreprise)$`)

func sectionOf(l line) party {
	unnumbered, _ := l.after(numbering)
	if asked := question.FindStringSubmatch(unnumbered.key); asked != nil {
		if asked[1] != "" {
			return host
		}
		return publisher
	}
	if l.level > 0 && unnumbered.trim().has(companyHeading) {
		return publisher
	}
	if name, _ := label(l); name.key != "" {
		for _, section := range sections {
			if name.has(section.pattern) {
				return section.party
			}
		}
	}
	return nobody
}

// cueKind is a turn of phrase that introduces a party in the middle of a sentence.
type cueKind struct {
	party party
	// loose wording is also used of articles, brands and data, so it counts
	// only when its subject is the site.
	loose bool
	// aside is about its party only to the end of the sentence.
	aside   bool
	pattern *regexp.Regexp
}

const (
	andOtherVerbs = `(?:(?:,| et) [a-z]+ee?s?| [a-z]+ee?s?,)*`
	bySomeone     = `.{0,90}? (?:(?:est|sont) )?(?:assure|realise|fourni|gere|confie|opere|effectue)e?s? (?:par|a)\b`
)

// cueKinds is in order of precedence, for wordings that overlap.
var cueKinds = []cueKind{
	{party: publisher, pattern: regexp.MustCompile(`\b(?:editee?s?` + andOtherVerbs + `(?: (?:a titre [a-z]+(?: et non professionnel)?|benevolement|en france))? par\b|published by\b|l'edition(?: et la direction de la publication)? (?:du|de|des) ` + bySomeone +
		`|l'editeur (?:du|de|des) .{0,70}?\best(?: :)? |(?:societe editrice|editeur(?: du site)?) ?: )`)},
	{party: publisher, loose: true, pattern: regexp.MustCompile(`\b(?:(?:exploite|publie|gere|administre|mis en ligne)e?s?` + andOtherVerbs + ` par\b|(?:operated|owned) by\b|` +
		`(?:est|sont) la propriete(?: exclusive)?(?: de\b| du\b| d')?|appartient a\b|est le site (?:officiel|internet|web) (?:de\b|du\b|d')|est une? ` + medium + ` (?:de\b|du\b|d'))`)},
	{party: host, pattern: regexp.MustCompile(`\b(?:hebergee?s?(?: [^.:;]{0,50}?)?? (?:par|chez|aupres de)\b|hebergee?s? sur(?: les serveurs (?:de\b|d')| la plate-?forme)?|hosted (?:by|on)\b|` +
		`hebergee?s? dans [^.:;]{0,50}? (?:gere|opere|exploite)e?s? par\b|(?:hebergement|stockage direct)` + bySomeone + `|(?:(?:l'|notre |son )hebergeur|prestataire (?:d'|assurant l')hebergement)\b.{0,70}?\best(?: :)? |heberge(?:ur|ment)(?: du site)?(?: web| internet)? ?: )`)},
	{party: host, loose: true, pattern: regexp.MustCompile(`\b(?:stocke|installe|heberge)e?s? sur (?:les|des|le|un) serveurs? (?:de\b|du\b|d')`)},
	{party: provider, pattern: regexp.MustCompile(`\b(?:(?:concu|realise|cree|developpe|integre|imprime|commercialise|stocke|maintenu|opere|assure|fourni)e?s?` + andOtherVerbs +
		` (?:par|chez)\b|(?:designed|developed) by\b|regie publicitaire|mediateur\b|(?:par|a|avec) (?:la societe|l'agence)\b|(?:realisation|conception|imprimeur|regie) ?: )`)},
	{party: provider, aside: true, pattern: regexp.MustCompile(`\b(?:filiale\b|(?:detenue?|controlee?) (?:a|par|majoritairement)\b|actionnaires?\b|principa\w+ associe|associe\w* (?:unique ?:|principa)|` +
		`pour le compte d|(?:societe|membre|entite) du groupe\b|(?:membre|salariee?|adherente?) (?:de la|de l'|du) ?(?:cooperative|societe|association|federation|syndicat|reseau)\b|(?:maison|societe)[ -]mere\b|co-?editee?s? par\b|` +
		`^(?:president|gerant)e? ?: [^,:]{2,60}, (?:` + formAcronym + `|` + formInWords + `)|` +
		`(?:representee? par|presidente?|gerante?)(?: ?:| est|,)? (?:la societe|la sas?|la sarl)\b)`)},
}

var (
	// theSite matches a subject that can only be the site being read.
	theSite = regexp.MustCompile(`^(?:.*[,:] )?(?:(?:ce|cet|cette|ces|notre|nos|le present|la presente|les presents|this|our) ` + medium + `\b|` +
		`(?:le |la |les |l'|the )?` + medium + `(?: internet| web)?(?: et [a-z' ]+)?(?: est| sont| is)? ?$|(?:il|elle) est $)`)
	// aSideService matches a subject, or the object of « l'hébergement de », that is not the site.
	aSideService = regexp.MustCompile(`^(?:.*, )?(?:(?:l')?heberge\w+ (?:des? |du )|(?:le|les|notre|nos|son|sa|ses) |la |l')(?:la )?` + sideService + `\b`)
	hostedIn     = regexp.MustCompile(`\bhebergee?s? dans\b`)
	someSite     = regexp.MustCompile(`^(?:.*[,:] )?(?:(?:le |la |les |l'|the )?` + medium + `\b|(?:https?://)?(?:www\.)?` + domain + `)`)
	notASite     = regexp.MustCompile(`\b(?:donnees|cookies?|videos?|images?|photos?|contenus?|commentaires|articles|logiciels?|tiers|marques?|elements|liens?|ouvrages?|livres?|theme|formulaires?|newsletters?|paiement|autres?|pas)\b`)
	publishes    = regexp.MustCompile(`(?:,| est l') ?(?:societe )?edit(?:eur|rice) (?:du|de ce|des) (?:present )?` + medium + `| edite (?:le|ce|les) (?:present )?` + medium)
)

// cue is where a sentence turns to a party, whose name starts at end.
type cue struct {
	cueKind
	start, end int
}

func findCues(l line) []cue {
	const most = 4
	var cues []cue
	for _, kind := range cueKinds {
		for _, at := range kind.pattern.FindAllStringIndex(l.key, most) {
			// The words after a cue name its party: "édité par la société X" is one cue.
			overlaps := slices.ContainsFunc(cues, func(c cue) bool { return at[0] <= c.end+1 && c.start < at[1] })
			if !overlaps && (!kind.loose || !l.upTo(at[0]).has(hostedIn)) {
				cues = append(cues, cue{kind, at[0], at[1]})
			}
		}
	}
	slices.SortFunc(cues, func(a, b cue) int { return a.start - b.start })
	if len(cues) == 0 && l.has(publishes) && sectionOf(l) == nobody {
		return []cue{{cueKind: cueKind{party: publisher}}}
	}
	if len(cues) == 0 && sectionOf(l) == nobody {
		return announcement(l)
	}
	return cues
}
