package notice

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const holderRole = `(?:principa(?:l|le|ux|les) |seule? )?(?:actionnaire|associee?)s?(?: principa(?:l|le|ux|les)| unique| majoritaire| de reference|` +
	` (?:a|detenant|possedant) [a-z ]*\d+ ?%[a-z ]*)?|actionnariat|(?:repartition|composition|detention) du capital(?: social)?`

var (
	percent = regexp.MustCompile(`\b(\d{1,3}(?:[.,]\d+)?) ?(?:%|pour cent)`)
	bound   = regexp.MustCompile(`\b(?:plus de|moins de|au moins|pres de|environ|[<>]) ?\d`)
	// heldBy leads from the publisher to its holders.
	heldBy = regexp.MustCompile(`\b(?:(?:` + holderRole + `)(?: de la societe(?: editrice)?| du journal)? ?(?::|est\b|sont\b)|^principa\w+ (?:actionnaire|associe)s? |a pour (?:` + holderRole + `)|` +
		`detenue?(?: [^,;]{0,30}?(?:%|ment|totalite))? par\b|filiale(?: a [\d,.]+ ?%)? (?:de\b|du\b|d'))`)
	// upstream is where the sentence turns to the holder's own owners.
	upstream      = regexp.MustCompile(`[ ,(]+(?:(?:elle|lui)-meme|dont\b|qui\b|controlee?\b|detenue?\b|filiale\b|representee?\b|(?:co-?)?direct(?:eur|rice)\b|president)`)
	listSeparator = regexp.MustCompile(` ?; ?|, | et (?:de |par )?| - `)
	stakeFirst    = regexp.MustCompile(`^(?:a )?(?:hauteur de )?[\d,.]+ ?% ?(?:par |pour |: |- )?`)
	stakeAfter    = regexp.MustCompile(` (?:a hauteur de |a |pour |avec |detient |possede )?(?:plus de |pres de |environ )?[\d,.]+ ?(?:%|pour cent)`)
	severalHeld   = regexp.MustCompile(`actionnaires|associes|actionnariat|du capital`)
	ourCapital    = regexp.MustCompile(`^(?:notre |nos |(?:son |le )capital(?: social| de la societe)? (?:est )?$|(?:la societe(?: editrice)?|elle) (?:est )?(?:une |la )?$|(?:son|ses|le|les|l') ?$|$)`)
)

const maxHolders = 30

// shareholders returns the publisher's direct holders.
func (p *page) shareholders(publisherName string, about []line) []Holder {
	var holders []Holder
	described := map[string]bool{}
	for _, l := range about {
		described[l.source] = true
	}
	seen := map[string]bool{}
	for _, s := range p.passages {
		for i, l := range s.lines {
			if s.party == owners && (p.legal || i == 0 || p.speaksOfItself(s)) && !l.has(heldBy) {
				holders = append(holders, listedHolder(l)...)
				continue
			}
			if seen[l.source] || l.footer {
				continue
			}
			seen[l.source] = true
			holders = append(holders, p.statedHolders(l.source, s, publisherName, described[l.source])...)
		}
	}
	return distinct(holders)
}

// speaksOfItself reports whether a list of holders on an about page is a bare
// list of stakes, which a page only draws up for its own outlet.
func (p *page) speaksOfItself(s *passage) bool { return s.headed && s.has(percent) }

func (p *page) statedHolders(source string, s *passage, publisherName string, described bool) []Holder {
	sentence := newPhrase(source)
	at := heldBy.FindStringIndex(sentence.key)
	if at == nil || s.party == host || s.afterThirdParty {
		return nil
	}
	subject := sentence.upTo(at[0])
	switch {
	case subject.has(negation):
		return nil
	case described && p.legal && (subject.has(registration) || s.party == publisher):
	case publisherName != "" && strings.Contains(words(subject.String()), words(publisherName)):
	case subject.has(ourCapital) && (p.legal || subject.key == "" || strings.HasPrefix(subject.key, "no")):
	case !p.outlet.isSubject(subject.String()):
		return nil
	}
	lead, list := sentence.upTo(at[1]).from(at[0]), sentence.from(at[1]).before(upstream)
	items := []phrase{list}
	if lead.has(severalHeld) || len(percent.FindAllString(lead.key+list.key, 2)) > 1 {
		items = list.split(listSeparator)
	}
	var holders []Holder
	for i, item := range items {
		if name := holderName(item); name != "" {
			stake := stakeIn(item)
			if i == 0 && stake == 0 && !lead.has(severalHeld) {
				stake = stakeIn(lead)
			}
			holders = append(holders, Holder{name, stake, source})
		} else if len(holders) > 0 && holders[len(holders)-1].Percent == 0 && item.trim().has(onlyStake) {
			holders[len(holders)-1].Percent = stakeIn(item)
		}
	}
	return holders
}

var (
	negation  = regexp.MustCompile(`\b(?:pas|aucun|sans|ni|jamais|etait|fut|ete|ancien)\b`)
	onlyStake = regexp.MustCompile(`^(?:a |pour )?[\d,.]+ ?%(?: du capital)?$`)
)

// listedHolder reads an item of a list under a heading such as « Actionnariat ».
func listedHolder(l line) []Holder {
	name := holderName(l.phrase)
	if name == "" || sectionOf(l) == owners || l.has(verb) || l.has(pressField) || !l.has(percent) && (l.has(colon) || len(l.trim().key) > len(name)+4) {
		return nil
	}
	if strings.HasPrefix(l.key, "total") || strings.HasPrefix(l.key, "autres") || len(percent.FindAllString(l.key, 2)) > 1 {
		return nil
	}
	return []Holder{{name, stakeIn(l.phrase), l.source}}
}

func holderName(item phrase) string {
	item, _ = item.trim().after(stakeFirst)
	name := organisation(item.before(stakeAfter))
	if n := newPhrase(name); n.has(companyField) || !n.capitalised() && !n.has(groupOrPress) && !n.has(kindOfBody) {
		return ""
	}
	return name
}

// stakeIn returns an exact percentage, and 0 for none or for « plus de 10 % ».
func stakeIn(p phrase) float64 {
	found := percent.FindStringSubmatch(p.key)
	if found == nil || p.has(bound) {
		return 0
	}
	stake, err := strconv.ParseFloat(strings.Replace(found[1], ",", ".", 1), 64)
	if err != nil || stake > 100 {
		return 0
	}
	return stake
}

// distinct drops repeats, and gives up on stakes that cannot be of one company.
func distinct(holders []Holder) []Holder {
	const roundingMargin = 1
	var (
		kept  []Holder
		total float64
	)
	for _, h := range holders {
		if len(kept) < maxHolders && !slices.ContainsFunc(kept, func(k Holder) bool { return strings.EqualFold(k.Name, h.Name) }) {
			kept = append(kept, h)
			total += h.Percent
		}
	}
	if total > 100+roundingMargin {
		return nil
	}
	return kept
}
