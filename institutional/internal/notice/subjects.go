package notice

import (
	"regexp"
	"slices"
	"strings"
)

// partyOf checks that it is our site that is said to be published or hosted.
func (p *page) partyOf(c cue, subject phrase, l line) party {
	if c.party == provider {
		return provider
	}
	ours := subject.has(theSite) || p.outlet.isSubject(subject.String())
	switch {
	case c.end == 0:
		ours = p.legal || p.outlet.namedIn(l.String())
	case c.party == host && strings.Contains(l.key[c.start:c.end], "donnees") && !strings.Contains(l.key[c.start:c.end], "site"):
		return provider
	case c.party == host && subject.has(detailOf):
		return provider
	case isSideService(subject), isSideService(l.upTo(c.end).from(c.start)):
		return provider
	case subject.has(notASite) && !subject.has(someSite) && !ours, strings.HasSuffix(subject.key, "pas "), subject.has(otherSites), subject.has(formerly):
		ours = false
	case c.loose && p.opensWithTitle(subject) && strings.HasPrefix(l.key[c.start:], "publie"):
		ours = true
	case c.loose:
		ours = ours && (p.legal || !strings.Contains(l.key[c.start:c.end], "appartient")) || p.legal && (subject.has(someSite) && !subject.has(notASite) || p.current.party == publisher && p.current.name.Value == "")
	default:
		ours = ours || p.legal || subject.key == ""
	}
	if !ours {
		return elsewhere
	}
	return c.party
}

var (
	formerly = regexp.MustCompile(`\b(?:etait|etaient|fut|auparavant|anciennement|precedemment|autrefois|initialement|ancien(?:ne)?|precedente?) $|` +
		`\b(?:jusqu'|de \d{4} a \d{4}|entre \d{4} et \d{4}|avant ).*\bete $`)
	website = regexp.MustCompile(`(?:^|, |\bet )(?:(?:le|ce|notre|les|ces|nos) (?:presents? )?(?:site|blog)s?\b|(?:www\.)?` + domain + `)`)
	// detailOf matches what precedes « l'hébergeur » when a sentence gives something other than its name.
	detailOf    = regexp.MustCompile(`\b(?:publication|siege(?: social)?|adresse|president|gerant|responsabilite) de $`)
	nounSubject = regexp.MustCompile(`^(?:(?:le|la|les|notre|nos) |l').*\b(?:est|sont) $`)
	// openingTitle matches a subject that is a title and nothing else.
	openingTitle = regexp.MustCompile(`^[^,:]{2,60} est $`)
)

// opensWithTitle reports whether subject is a title that a notice speaks of before it names anyone.
func (p *page) opensWithTitle(subject phrase) bool {
	return p.legal && p.current.party != elsewhere && subject.has(openingTitle) && titleIn(subject.String()) != "" &&
		!slices.ContainsFunc(p.passages, func(s *passage) bool { return s.party != host && s.name.Value != "" })
}

// isSideService tells « le flux du site » from « les podcasts et le site ».
func isSideService(p phrase) bool {
	// A capital marks a title, such as « Le Forum ».
	return p.has(aSideService) && !p.has(website) && titleIn(p.upTo(len(aSideService.FindString(p.key))).from(1).String()) == ""
}

var otherSites = regexp.MustCompile(`\b(?:sites? (?:tiers|externes?|partenaires?)|autres sites|service de (?:paiement|commentaires|mesure))`)
