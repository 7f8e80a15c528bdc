package institutional

import (
	"regexp"
	"slices"
	"strings"
)

// resource is a source of income: the values for living on it and for doing without, and its names.
type resource struct {
	stated, denied string
	named          *regexp.Regexp
}

var resources = []resource{
	{"subscription", "free_access", words(`abonnements?`, `abonne(?:e?s|[.·-]e[.·-]?s)`, `paywall`)},
	{"advertising", "ad_free", words(`publicites?`, `pubs?`, `annonceurs?`, `(?:recettes?|revenus?|regie|ressources?|espaces?|encarts?) publicitaires?`)},
	{"donations", "no_donations", words(`dons?`, `donat(?:eurs|rices|ions)`, `financement participatif`, `mecenat`)},
	{"public_funding", "no_public_funding", words(
		`subventions?(?: publiques?)?`, `aides? (?:publiques?|a la presse|de l'etat|au pluralisme)`, `(?:argent|fonds|financements?) publics?`,
		`dotations? (?:publiques?|de l'etat)`, `fonds (?:strategique pour le developpement de la presse|de soutien a l'expression radiophonique)`,
		`redevance audiovisuelle`, `contribution a l'audiovisuel public`, `aide financiere`,
	)},
}

var (
	livesOn = words(
		`finance(?:e?s?|r|nt)(?: \w+| a \d+ ?%){0,3} (?:par|grace)`, `(?:vit|vivons|vivre|vivent)(?: \w+){0,2} (?:de|des|du|grace)`,
		`(?:ressources|revenus|recettes|financements?|modele economique|budget|chiffre d'affaires)(?: \S+){0,4} (?:provien\w+|vien\w+|repos\w+|sont|depend\w*)`,
		`(?:tire|tirons) (?:ses|nos) (?:revenus|ressources|recettes)`, `(?:recoit|recevons|percoit|percevons|beneficie|beneficions|touchons)`,
		`soutenue? par`,
	)
	// Follows the resource: « vos dons nous font vivre ».
	sustainsUs = regexp.MustCompile(`^(?: \S+){0,4} (?:nous (?:font|fait) vivre|nous financent?|financent? (?:notre|nos|le journal|la redaction)|(?:sont|est) notre (?:seule|principale|unique) (?:ressource|source))`)
	// Ends just before the resource.
	denial = regexp.MustCompile(`\b(?:sans|ni|aucune?|zero|(?:pas|jamais) d[e']|refus(?:e|ons)|pas (?:financee?s? )?(?:par|des|sur))` +
		`(?: ?\b(?:la|le|les|de|des|par|une?|aucune?|toute?|moindre|forme|recours|dependance|a|aux)\b| [ld]')* ?$`)
	negation = words(`ne`, `n`, `ni`, `sans`, `pas`, `aucune?`, `jamais`, `non`)
	// « Ne vit que de » is no negation, and « sans nos abonnés » no denial.
	onlyFrom = regexp.MustCompile(`\bn(?:e |')(?:\w+ ){1,3}qu[e']`)
	// Follows the resource, and narrows a denial to some kinds or places.
	narrowing = regexp.MustCompile(`^ (?:ciblee|intrusive|personnalisee|politique|deguisee|clandestine|comportementale|invasive|pour |dans |sur l'app|n'|ne |des? |d')|^, (?:nous|le|il) (?:ne|n')`)
	// Offers to readers, cookie banners and the newsroom's rules, which name resources without stating any.
	beside = words(`cookies?`, `traceurs?`, `consentement`, `donnees personnelles`, `abonnez`, `profitez`, `offres?`, `premium`, `newsletters?`,
		`(?:nos|les|aux) abonnes (?:\w+ )?(?:beneficient|profitent|lisent|naviguent|ont)`, `(?:version|lecture|navigation|experience) sans`, `journalistes? ne`, `cadeaux?`)
	// A sentence with no subject, which on these pages is the outlet's motto.
	motto      = regexp.MustCompile(`^(?:(?:un |une )?(?:media|journal|site|revue|magazine|radio|independante?|libre|gratuite?|100 ?%)[ ,]+(?:et )?)*(?:sans|ni|pas d[e']|aucune?|zero|financee? (?:\w+ )?par|soutenue? par)`)
	freeAccess = regexp.MustCompile(`\b(?:(?:est|sont|reste|restent|media|journal|site) (?:\w+ment )?(?:gratuite?s?|en (?:acces libre|libre acces)|accessibles? gratuitement))\b`)
	// Not « le site »: terms of use call it free even where its articles are not.
	allContent = regexp.MustCompile(`\b(?:tous nos \w+|nos (?:articles|contenus)|l'acces (?:aux contenus|aux articles)|(?:le|ce|notre|un) (?:journal|media))\b`)
	gifts      = regexp.MustCompile(`\b(?:nous (?:aider|soutenir)|financer (?:le|notre) (?:site|journal|media))\b.*\b(?:plateformes? de dons?|faire un don)\b`)
)

// funding returns what the outlet says that it lives on or does without. Where a page says both
// of one resource, it gives neither.
func funding(sentences []sentence, sp speaker) []Fact {
	var said []Fact
	for _, s := range sentences {
		for _, r := range resources {
			if value, at := r.read(s, sp); value != "" && !beside.MatchString(s.folded) {
				said = addEntry(said, Fact{Key: Funding, Value: value, Quote: s.quote(at)})
			}
		}
		if at := freeAccess.FindStringIndex(s.folded); at != nil && isFree(s, at[1], sp) {
			said = addEntry(said, Fact{Key: Funding, Value: "free_access", Quote: s.quote(at[0])})
		}
		if at := gifts.FindStringIndex(s.folded); at != nil {
			said = addEntry(said, Fact{Key: Funding, Value: "donations", Quote: s.quote(at[1])})
		}
	}
	var facts []Fact
	for _, r := range resources {
		about := slices.DeleteFunc(slices.Clone(said), func(f Fact) bool { return f.Value != r.stated && f.Value != r.denied })
		if len(about) == 1 {
			facts = append(facts, about...)
		}
	}
	return facts
}

// read returns what a sentence says of the resource, if anything, and where.
func (r resource) read(s sentence, sp speaker) (value string, offset int) {
	at := r.named.FindStringIndex(s.folded)
	if at == nil {
		return "", 0
	}
	before, name, after := s.folded[:at[0]], s.folded[at[0]:at[1]], s.folded[at[1]:]
	isOurs := sp.isSubjectOf(s, at[0]) || motto.MatchString(s.folded)
	switch {
	case unreal.MatchString(s.folded), others.MatchString(before):
	case sustainsUs.MatchString(after) && !negation.MatchString(s.folded):
		return r.stated, at[0]
	case !isOurs:
	case denial.MatchString(before):
		// « Sans abonnés » and « sans dons » open pleas far more often than they state a policy.
		isPlea := strings.HasPrefix(before, "sans") && negation.MatchString(strings.ReplaceAll(after, " ni ", " ")) && strings.Contains(after, ", ")
		if !narrowing.MatchString(after) && !isPlea {
			return r.denied, at[0]
		}
	case name != "aide financiere" && name != "paywall" && isIncome(before):
		return r.stated, at[0]
	}
	return "", 0
}

// isIncome reports whether the words before a resource make it one that is lived on.
func isIncome(before string) bool {
	before = strings.ReplaceAll(before, " qu'", " que ")
	before = onlyFrom.ReplaceAllStringFunc(before, func(only string) string {
		return strings.TrimPrefix(strings.TrimPrefix(only, "ne "), "n'")
	})
	cues := livesOn.FindAllStringIndex(before, -1)
	if cues == nil {
		return false
	}
	cue := cues[len(cues)-1]
	clause := strings.LastIndexAny(before[:cue[0]], ",;:") + 1
	return !negation.MatchString(before[clause:]) && !newSubject.MatchString(before[:cue[0]]) && !newClause.MatchString(before[cue[1]:])
}

var (
	// A noun other than the outlet's, just before « financé par ».
	newSubject = regexp.MustCompile(`\b(?:des|les|ces|aux) (?:associations|projets|partis|entreprises|medias|journaux|etudes|organisations|structures)(?: \w+){0,2} $`)
	newClause  = words(`qui`, `mais`, `pour`, `sur les?`, `plutot`, `loin`, `independant\w*`, `lorsque`, `quand`)
	partly     = words(`certains`, `partie`, `plupart`, `quelques`, `inscription`, `application`, `podcasts?`)
)

func isFree(s sentence, end int, sp speaker) bool {
	claim := s.folded[:end]
	if negation.MatchString(claim) || partly.MatchString(claim) || others.MatchString(claim) || beside.MatchString(s.folded) {
		return false
	}
	return allContent.MatchString(claim) && (sp.isSubjectOf(s, end) || strings.Contains(claim, "l'acces")) && !strings.Contains(s.folded[end:], "abonn")
}
