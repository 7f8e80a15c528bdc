package notice

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// grade marks the readings that an editor should see before they are published: those that lack
// the shape of their kind, and those that may be another party's.
func (p *page) grade(facts *Facts, about []line) {
	if p.publisherInDoubt() {
		for _, fact := range facts.company() {
			fact.doubtIf(true)
		}
	}
	facts.PublisherName.doubtUnless(isOrganisationName)
	facts.HostName.doubtUnless(isOrganisationName)
	facts.PublicationDirector.doubtUnless(isPersonName)
	facts.EditorInChief.doubtUnless(isPersonName)
	facts.Address.doubtUnless(isAddress)

	// A company has one number and one capital, so two show that a second company is described.
	if statesTwo(about, siren) || statesTwo(about, shareCapital) {
		for _, fact := range facts.details() {
			fact.doubtIf(!p.statedWithName(*fact))
		}
	}
	for _, fact := range facts.details() {
		fact.doubtIf(fact.Quote != facts.PublisherName.Quote && p.speaksOfAnother(fact.Quote, facts.PublisherName.Value))
	}
	facts.HoldersInDoubt = facts.Shareholders != nil && (p.publisherInDoubt() || slices.ContainsFunc(facts.Shareholders, func(h Holder) bool {
		return !isHolderName(h.Name)
	}))
}

func (f *Fact) doubtIf(doubtful bool) {
	f.Doubtful = f.Value != "" && (f.Doubtful || doubtful)
}

func (f *Fact) doubtUnless(hasShape func(string) bool) {
	f.doubtIf(f.Value != "" && !hasShape(f.Value))
}

func isHolderName(s string) bool {
	p := newPhrase(s)
	return p.has(collective) || isOrganisationName(s) || !slices.ContainsFunc(p.split(listSeparator), func(name phrase) bool {
		return !isOrganisationName(name.String())
	})
}

// publisherInDoubt reports whether the party taken for the publisher may be another.
func (p *page) publisherInDoubt() bool {
	main := p.publisher()
	switch {
	case main == nil:
		return false
	case main.party == elsewhere, main.contested:
		return true
	case main.party == publisher:
		// « L'application est éditée par… » says nothing of the site.
		return main.ofOther && main.loose
	}
	if newPhrase(main.name.Quote).upTo(locate(newPhrase(main.name.Quote), main.name.Value)).has(hosting) {
		return true
	}
	// Nobody is called the publisher. A notice's only company is; one of several, or its host, may not be.
	return slices.ContainsFunc(p.passages, func(s *passage) bool {
		same := s.name.Value != "" && sameName(s.name.Value, main.name.Value)
		return s.party == presumed && s.name.Value != "" && !same || s.party == host && same
	})
}

// statedWithName reports whether a detail comes in the passage that names the publisher.
func (p *page) statedWithName(detail Fact) bool {
	main := p.publisher()
	return main != nil && slices.ContainsFunc(main.lines, func(l line) bool { return l.source == detail.Quote })
}

func statesTwo(lines []line, read func(phrase) string) bool {
	one := first(lines, read).Value
	return slices.ContainsFunc(lines, func(l line) bool {
		other := read(l.phrase)
		return other != "" && other != one
	})
}

var (
	hosting     = regexp.MustCompile(`\bheberge`)
	firstDetail = regexp.MustCompile(companyField.String() + `|\b` + formAcronym + `|` + formInWords + `|` + streetStart)
	clauseVerb  = regexp.MustCompile(`\b(?:est|sont|ete|utilis\w+|fait appel|remercions)\b`)
)

// speaksOfAnother reports whether a sentence names someone other than the publisher before it gives a company's details.
func (p *page) speaksOfAnother(sentence, publisherName string) bool {
	lead := newPhrase(sentence).before(firstDetail)
	ours := words(cmp.Or(publisherName, "site"))
	if !lead.has(clauseVerb) || strings.Contains(words(lead.String()), ours) {
		return false
	}
	predicate, _ := lead.after(clauseVerb)
	return titleIn(predicate.String()) != "" && !p.outlet.namedIn(predicate.String())
}
