package notice

import (
	"regexp"
	"slices"
	"strings"
)

const holderRole = `(?:principa(?:l|le|ux|les) |seule? )?(?:actionnaire|associee?)s?(?: principa(?:l|le|ux|les)| unique| majoritaire| de reference|` +
	` (?:a|detenant|possedant) [a-z ]*\d+ ?%[a-z ]*)?|actionnariat|(?:repartition|composition|detention) du capital(?: social)?`

var (
	// heldBy leads from the publisher to its holders.
	heldBy = regexp.MustCompile(`\b(?:(?:` + holderRole + `)(?: de la societe(?: editrice)?| du journal)? ?(?::|est\b|sont\b)|^principa\w+ (?:actionnaire|associe)s? |a pour (?:` + holderRole + `)|` +
		`detenue?(?: (?:[^,;]|\d,\d){0,30}?(?:%|ment|totalite|egales))? par\b|reparti entre\b|filiale(?: a [\d,.]+ ?%)? (?:de\b|du\b|d'))`)
	severalHeld = regexp.MustCompile(`actionnaires|associes|actionnariat|du capital|reparti`)
	ourCapital  = regexp.MustCompile(`^(?:notre |nos |(?:son |le )capital(?: social| de la societe)? (?:est )?$|(?:la societe(?: editrice)?|elle) (?:est )?(?:une |la )?$|(?:son|ses|le|les|l') ?$|$)`)
)

const (
	maxHolders     = 30
	roundingMargin = 1 // in percentage points
)

// shareholders returns the publisher's direct holders, or none if a stake
// cannot be read: the rest of the list would show a wrong main owner.
func (p *page) shareholders(publisherName string, about []line) []Holder {
	var holders []Holder
	described := map[string]bool{}
	for _, l := range about {
		described[l.source] = true
	}
	seen := map[string]bool{}
	for _, s := range p.passages {
		for i, l := range s.lines {
			read, whole := []Holder(nil), true
			if s.party == owners && (p.legal || i == 0 || p.speaksOfItself(s)) && !l.has(heldBy) {
				read, whole = listedHolders(l)
			} else if !seen[l.source] && !l.footer {
				seen[l.source] = true
				read, whole = p.statedHolders(l.source, s, publisherName, described[l.source])
			}
			if !whole {
				return nil
			}
			holders = append(holders, read...)
		}
	}
	holders = distinct(holders)
	if p.mayHideMainHolder(holders) {
		return nil
	}
	return holders
}

// speaksOfItself reports whether a list of holders on an about page is a bare
// list of stakes, which a page only draws up for its own outlet.
func (p *page) speaksOfItself(s *passage) bool { return s.headed && s.has(percent) }

// statedHolders reads a sentence on who holds the publisher. Whole is false if a stake is left unread.
func (p *page) statedHolders(source string, s *passage, publisherName string, described bool) (holders []Holder, whole bool) {
	sentence := newPhrase(source)
	at := heldBy.FindStringIndex(sentence.key)
	if at == nil || s.party == host || s.afterThirdParty {
		return nil, true
	}
	subject := sentence.upTo(at[0])
	switch {
	case subject.has(negation):
		return nil, true
	case described && p.legal && (subject.has(registration) || s.party == publisher):
	case publisherName != "" && strings.Contains(words(subject.String()), words(publisherName)):
	case subject.has(ourCapital) && (p.legal || subject.key == "" || strings.HasPrefix(subject.key, "no")):
	case !p.outlet.isSubject(subject.String()):
		return nil, true
	}
	lead, list := sentence.upTo(at[1]).from(at[0]), sentence.from(at[1])
	several := lead.has(severalHeld)
	if lead.has(percent) && !several {
		list = sentence.from(at[0] + len(lead.before(leadingStake).key))
	}
	holders, whole = readHolders(list, several)
	return quoted(holders, source), whole
}

func quoted(holders []Holder, source string) []Holder {
	for i := range holders {
		holders[i].Quote = source
	}
	return holders
}

var (
	// otherStake matches a mention of a part of the capital.
	otherStake   = regexp.MustCompile(`%.*\b(?:capital|restants?|parts|actions)\b|\b(?:capital|detien\w+|detenue?s?|possede\w*)\b.*%|\ble (?:reste|solde)\b.*\b(?:capital|detenu|appartient|par)\b`)
	closingStake = regexp.MustCompile(`%\)?\.$`)
	negation     = regexp.MustCompile(`\b(?:pas|aucun|sans|ni|jamais|etait|fut|ete|ancien)\b`)
)

// listedHolders reads an item of a list under a heading such as « Actionnariat ».
func listedHolders(l line) (holders []Holder, whole bool) {
	switch {
	case sectionOf(l) == owners, strings.HasPrefix(l.key, "total"):
		return nil, true
	case l.has(percent) && l.has(verb):
		return nil, !l.has(otherStake)
	case l.has(percent):
		holders, whole = readHolders(l.phrase, false)
		// A sentence such as « Un média 100 % indépendant. » states no stake.
		return quoted(holders, l.source), whole || strings.HasSuffix(l.key, ".") && !l.has(otherStake) && !l.has(closingStake)
	}
	name := holderName(l.phrase)
	if name == "" || l.has(verb) || l.has(pressField) || l.has(colon) || len(l.trim().key) > len(name)+4 {
		return nil, true
	}
	return []Holder{{Name: name, Quote: l.source}}, true
}

// mayHideMainHolder reports whether the page speaks of more of the capital
// than was read, and that part could outweigh every holder.
func (p *page) mayHideMainHolder(holders []Holder) bool {
	var largest float64
	for _, h := range holders {
		largest = max(largest, h.Percent)
	}
	if largest == 0 || largest >= 100-totalStake(holders) {
		return false
	}
	if slices.ContainsFunc(holders, func(h Holder) bool { return h.Percent == 0 }) {
		return true
	}
	unread := func(l line) bool {
		return l.has(remainder) && l.has(otherStake) || l.has(unnamedHolders) && l.has(percent) ||
			l.has(otherStake) && !slices.ContainsFunc(holders, func(h Holder) bool { return h.Quote == l.source })
	}
	return slices.ContainsFunc(p.passages, func(s *passage) bool { return slices.ContainsFunc(s.lines, unread) })
}

func totalStake(holders []Holder) float64 {
	var total float64
	for _, h := range holders {
		total += h.Percent
	}
	return total
}

// distinct drops repeats, and gives up on stakes that cannot be of one company.
func distinct(holders []Holder) []Holder {
	var kept []Holder
	for _, h := range holders {
		if len(kept) < maxHolders && !slices.ContainsFunc(kept, func(k Holder) bool { return strings.EqualFold(k.Name, h.Name) }) {
			kept = append(kept, h)
		}
	}
	if totalStake(kept) > 100+roundingMargin {
		return nil
	}
	return kept
}
