package notice

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const (
	roughly     = `(?:plus de |moins de |au moins |pres de |environ |[<>] ?)`
	percentage  = `\b(\d{1,3}(?:[.,]\d+)?) ?(?:%|pour cent)`
	stakeInFull = `(?:\b(?:a hauteur de|a|pour|avec|soit|detient|detiennent|detenant|possede) )?` + roughly + `?` + percentage +
		`(?: (?:du capital(?: social)?|des (?:parts(?: sociales)?|actions))(?: et des droits de vote)?)?`
)

var (
	percent = regexp.MustCompile(percentage)
	bound   = regexp.MustCompile(roughly + `\d`)
	// leadingStake and trailingStake match a stake with the words that tie it to its holder.
	leadingStake    = regexp.MustCompile(stakeInFull + `(?: chacune?)? ?(?:par |pour |de |du |d'|: |- )?`)
	trailingStake   = regexp.MustCompile(`(?:\bchacune? )?` + stakeInFull + `(?: ?\)?,? chacune?)?`)
	stakeThenHolder = regexp.MustCompile(stakeInFull + ` par\b`)
	each            = regexp.MustCompile(`\bchacune?\b`)
	// beside matches what a list says beside its holders and their stakes.
	beside = regexp.MustCompile(` ?\([^()%]*\)|(?:,| et) [\d,.]+ ?% des (?:droits de vote|voix)`)
	// upstream is where the sentence turns to the holder's own owners.
	upstream      = regexp.MustCompile(`[ ,(]+(?:(?:elle|lui)-meme|dont\b|controlee?\b|detenue?\b|filiale\b)`)
	apposition    = regexp.MustCompile(`[ ,(]+(?:qui\b|representee?\b|(?:co-?)?direct(?:eur|rice)\b|president)`)
	remainder     = regexp.MustCompile(`\b(?:le|du) (?:reste|solde)\b`)
	listSeparator = regexp.MustCompile(` ?; ?|, (?:et )?(?:par )?| et (?:de |par )?| - `)
	itemOpening   = regexp.MustCompile(`^[ ),;.|-]*(?:et |ainsi que )?(?:par |de )?`)
	itemClosing   = regexp.MustCompile(`(?:[ (,;:|-]| et\b)*$`)
	// collective matches holders that have a stake together, and no name.
	collective     = regexp.MustCompile(`^(?:les |ses |nos |des )?((?:salarie|journaliste|lecteur|(?:co-?)?fondat(?:eur|rice)|dirigeant|societaire)e?s(?:[ -][a-z]+){0,2})$`)
	unnamedHolders = regexp.MustCompile(`(?:^|[,;] | et )(?:les |d')?(?:autres?|divers|flottant|public|auto-?detention)(?: actionnaires| associes)?(?:$| ?[:(|\d-])`)
)

// portion is a stake and the words that name who has it.
type portion struct {
	stake, holders phrase
}

// readHolders reads a list of holders, with their stakes before them, after
// them or not at all. Whole is false if a stake has no readable holder.
func readHolders(list phrase, several bool) (holders []Holder, whole bool) {
	var kept strings.Builder
	for _, part := range list.split(beside) {
		kept.WriteString(part.String())
	}
	list = newPhrase(kept.String()).trim()

	stakesLead := list.has(percent) && list.before(leadingStake).key == ""
	if !stakesLead && list.before(upstream).has(stakeThenHolder) {
		return nil, false
	}
	portions, rest, cut := splitPortions(list, stakesLead)
	ambiguous := false
	for _, part := range portions {
		names := namesIn(part.holders)
		switch {
		case len(names) == 0 && part.holders.has(unnamedHolders):
		case len(names) == 0:
			return nil, false
		case part.stake.has(each):
			holders = append(holders, withStake(names, stakeIn(part.stake))...)
			ambiguous = ambiguous || len(names) == 1
		default:
			holders = append(holders, Holder{Name: jointName(names), Percent: stakeIn(part.stake)})
			// In « A et B (20 %) » the stake may be B's alone.
			ambiguous = ambiguous || len(names) > 1 && !stakesLead
		}
	}
	total := totalStake(holders)
	if ambiguous && total < 100-roundingMargin || cut && total > 0 && total <= 50 {
		return nil, false
	}
	if total < 100 && (len(portions) == 0 || several || strings.HasPrefix(strings.TrimLeft(rest.key, " ),"), "et ")) {
		holders = append(holders, withStake(namesWithoutStake(rest, several), 0)...)
	}
	return holders, true
}

// splitPortions cuts a list at its stakes, and returns what follows the last.
// Cut is true if it stopped at stakes that may be those of a holder's own owners.
func splitPortions(list phrase, stakesLead bool) (portions []portion, rest phrase, cut bool) {
	if stakesLead {
		stakes := leadingStake.FindAllStringIndex(list.key, -1)
		for i, at := range stakes {
			text := list.from(at[1]).before(leadingStake)
			portions = append(portions, portion{list.upTo(at[1]).from(at[0]), text.before(upstream).before(remainder)})
			// « à 60 % par A, filiale de B, et à 40 % par C » comes back to the list.
			if i+1 < len(stakes) && text.has(upstream) && !strings.HasSuffix(text.key, ", et ") {
				return portions, phrase{}, true
			}
		}
		return portions, phrase{}, false
	}
	own, start := list.before(upstream), 0
	for _, at := range trailingStake.FindAllStringIndex(own.key, -1) {
		portions = append(portions, portion{own.upTo(at[1]).from(at[0]), own.upTo(at[0]).from(start)})
		start = at[1]
	}
	return portions, own.from(start), list.from(len(own.key)).has(percent)
}

func bareItem(p phrase) phrase {
	p, _ = p.after(itemOpening)
	return p.before(apposition).before(itemClosing)
}

// namesIn returns those who share a stake: the first run of names in p, or else a collective.
func namesIn(p phrase) []string {
	p = bareItem(p)
	items := p.split(listSeparator)
	lead := items[0].trim()
	if lead.has(collective) {
		if len(items) == 1 {
			return []string{holderName(lead)}
		}
		// Only a comma makes the names those of the collective.
		if rest := p.from(len(items[0].key)); !strings.HasPrefix(rest.key, ", ") || !rest.from(2).capitalised() {
			return nil
		}
		items = items[1:]
	}
	var names []string
	for _, item := range items {
		name := holderName(item)
		if name == "" {
			break
		}
		names = append(names, name)
	}
	unread := len(names) < len(items)
	switch {
	case unread && strings.HasPrefix(p.from(len(p.before(listSeparator).key)).key, " et "):
		return nil // « Anne Roy et ses enfants »: the stake is not hers alone
	case len(names) > 1 && !strings.Contains(p.key, " et "):
		return nil // two holders, or a holder and its town
	case len(names) > 1 && unread && !lead.has(collective):
		return nil
	}
	return names
}

// namesWithoutStake reads a list that gives no figure. Unless several holders
// are announced, « Roux et Fils » is one.
func namesWithoutStake(p phrase, several bool) []string {
	var names []string
	p = bareItem(p.before(remainder))
	items := p.split(listSeparator)
	for _, item := range items {
		if name := holderName(item); name != "" {
			names = append(names, name)
		}
	}
	enumerated := len(names) == len(items) && strings.Contains(p.key, " et ") &&
		!slices.ContainsFunc(names, func(name string) bool { return !strings.Contains(name, " ") })
	if several || enumerated {
		return names
	}
	if name := holderName(p); name != "" {
		return []string{name}
	}
	return nil
}

func withStake(names []string, stake float64) []Holder {
	holders := make([]Holder, len(names))
	for i, name := range names {
		holders[i] = Holder{Name: name, Percent: stake}
	}
	return holders
}

// jointName makes one holder of those who have a stake together, since their own shares are unknown.
func jointName(names []string) string {
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " et " + names[last]
}

func holderName(item phrase) string {
	item = item.trim()
	if at := collective.FindStringSubmatchIndex(item.key); at != nil && !strings.ContainsFunc(item.from(at[2]).String(), unicode.IsUpper) {
		return item.from(at[2]).String()
	}
	name := organisation(item)
	if n := newPhrase(name); n.has(companyField) || n.has(unnamedHolders) || !n.capitalised() && !n.has(groupOrPress) && !n.has(kindOfBody) {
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
