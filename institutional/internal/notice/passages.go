package notice

import (
	"regexp"
	"slices"
	"strings"
)

// passage is a run of lines about one party.
type passage struct {
	party party
	lines []line
	name  Fact
	// bare is true while the name is only the first line under a heading.
	bare bool
	// contested is true when a second lone name has taken the place of the first.
	contested bool
	// loose is true when the party was introduced by loose wording.
	loose bool
	// ofSite is true when the sentence that introduced the party has the site for its subject,
	// and ofOther when it has something else, such as an application or a supplement.
	ofSite, ofOther bool
	// headed is true when the passage lies under a heading for its party.
	headed bool
	// afterThirdParty is true for an aside in the description of a host or a provider.
	afterThirdParty bool
}

// maxPassageLines keeps a party from being credited with the rest of a page
// that has no headings.
const maxPassageLines = 16

// page is a notice, or the part of one about a title, cut into passages.
type page struct {
	outlet Outlet
	// legal is true for a legal notice, where a statement is about the site
	// unless it says otherwise. Other pages have to say that it is.
	legal    bool
	passages []*passage
	current  *passage
	// introduced is true once a party has been named as such.
	introduced bool
}

func newPage(lines []line, outlet Outlet, legal bool) *page {
	p := &page{outlet: outlet, legal: legal}
	p.open(presumed)
	for _, l := range lines {
		p.read(l)
	}
	return p
}

func (p *page) open(who party) *passage {
	headed := p.current != nil && p.current.headed && p.current.party == who
	p.current = &passage{party: who, headed: headed}
	p.passages = append(p.passages, p.current)
	p.introduced = p.introduced || who == publisher || who == host
	return p.current
}

func (p *page) read(l line) {
	if l.boundary {
		p.open(elsewhere)
		return
	}
	if l.footer {
		p.open(elsewhere).add(l)
		return
	}
	if len(p.current.lines) >= maxPassageLines && p.current.party != presumed {
		p.open(elsewhere)
	}
	cues := findCues(l)
	if who := sectionOf(l); who != nobody && (who == owners || len(cues) == 0 || cues[0].start >= len(l.before(colon).key) || cues[0].party != publisher && cues[0].party != who) {
		p.readLabel(l, who, cues)
		return
	}
	if l.heading && len(cues) == 0 {
		p.readHeading(l)
	}
	p.readClauses(l, cues)
}

// readLabel starts the passage that a heading or a "label : value" announces.
func (p *page) readLabel(l line, who party, cues []cue) {
	_, value := label(l)
	previous := p.current
	opened := p.open(who)
	opened.headed = opened.headed || value.key == ""
	opened.afterThirdParty = previous.isThirdParty() && l.continues
	if who == owners {
		opened.lines = append(opened.lines, l)
		if value.key != "" {
			p.current = previous
		}
		return
	}
	if value.key == "" {
		return
	}
	labelEnd := len(l.before(colon).key)
	cues = slices.DeleteFunc(cues, func(c cue) bool { return c.start < labelEnd })
	if who == publisher || who == host {
		p.current.name = l.fact(organisation(value))
	}
	p.readClauses(l, cues)
}

// readHeading deals with a heading that names no party.
func (p *page) readHeading(l line) {
	awaited := p.current.party != presumed && p.current.party != elsewhere && len(p.current.lines) == 0
	switch {
	case l.has(pressField):
		if p.current.party != publisher && (l.level > 0 || !l.continues && !p.current.headed) {
			p.open(presumed)
		}
	case l.level == 0, awaited, l.has(companyField):
	case p.introduced:
		p.open(elsewhere)
	default:
		p.open(presumed)
	}
}

// readClauses gives each part of a sentence to the party that it is about.
func (p *page) readClauses(l line, cues []cue) {
	clause := func(start, end int) line {
		part := l
		part.phrase = l.upTo(end).from(start)
		return part
	}
	if len(cues) == 0 {
		p.addPlain(l)
		return
	}
	if head := clause(0, cues[0].start); cues[0].party == provider || head.has(nameLabel) {
		p.addPlain(head)
	} else if head.has(pressField) || head.has(companyField) {
		p.current.lines = append(p.current.lines, head)
	}
	subject := l.upTo(cues[0].start)
	for i, c := range cues {
		end := len(l.key)
		if i+1 < len(cues) {
			end = cues[i+1].start
		}
		previous := p.current
		opened := p.open(p.partyOf(c, subject, l))
		opened.loose, opened.afterThirdParty = c.loose, c.aside && previous.isThirdParty()
		opened.ofSite = subject.has(website) || p.outlet.isSubject(subject.String())
		opened.ofOther = !opened.ofSite && subject.has(nounSubject)
		if value := clause(c.end, end); value.trim().key != "" {
			opened.name = l.fact(organisation(value.before(publishes)))
			opened.lines = append(opened.lines, value)
		} else if opened.party == host {
			opened.headed = true
		}
		// « L'édition et la direction de la publication sont assurées par… » names two roles at once.
		if wording := clause(c.start, c.end); wording.has(director) && opened.party == publisher {
			opened.lines = append(opened.lines, clause(c.start, end))
		}
		if opened.party == publisher && strings.Contains(l.key[c.start:c.end], "heberge") || opened.party == publisher && strings.HasSuffix(subject.key, "heberge et ") {
			p.passages = append(p.passages, &passage{party: host, name: opened.name})
		}
		if c.aside || opened.party == elsewhere && len(opened.lines) > 0 && !l.has(companyField) {
			p.current = previous
		}
	}
}

// addPlain adds a line with no cue, which may still present another company.
func (p *page) addPlain(l line) {
	name, current := presentedCompany(l.phrase), p.current
	if above, found := current.nameAbove(l); found && name == "" {
		l = above.with(", ", l)
		name = presentedCompany(l.phrase)
		current.contested = current.contested || name != "" && current.bare && !current.has(registration) &&
			person(newPhrase(current.name.Value)) != "" && !p.outlet.isSubject(current.name.Value)
	}
	if name != "" && current.name.Value != "" && !sameName(name, current.name.Value) && (!current.bare || current.has(registration)) {
		current = p.open(elsewhere)
	}
	current.add(l)
}

// nameAbove returns the line before l, if it is a lone name and l goes on with a legal form or a capital.
func (s *passage) nameAbove(l line) (above line, found bool) {
	if len(s.lines) == 0 || !l.has(companyTail) {
		return line{}, false
	}
	above = s.lines[len(s.lines)-1]
	name, rest := cutOrganisation(above.phrase)
	return above, name != "" && rest.trim().key == "" && above.level != 1 && above.source != s.name.Quote &&
		isOrganisationName(name) && (s.name.Value == "" || !sameName(name, s.name.Value))
}

func (s *passage) add(l line) {
	if name := presentedCompany(l.phrase); name != "" && (s.name.Value == "" || s.bare) {
		s.name, s.bare = l.fact(name), false
	}
	if len(s.lines) == 0 && s.name.Value == "" && (s.party == publisher || s.party == host) {
		s.name, s.bare = l.fact(bareName(l.phrase)), true
	}
	s.lines = append(s.lines, l)
}

func (s *passage) isThirdParty() bool { return s.party == host || s.party == provider }

func (s *passage) has(pattern *regexp.Regexp) bool {
	return slices.ContainsFunc(s.lines, func(l line) bool { return l.has(pattern) })
}

// named returns the passage that best names a party, or nil.
func (p *page) named(who party) *passage {
	var best *passage
	for _, s := range p.passages {
		if s.party == who && s.name.Value != "" && (best == nil || s.outranks(best)) {
			best = s
		}
	}
	return best
}

// outranks reports whether s names its party more surely than an earlier passage.
func (s *passage) outranks(earlier *passage) bool {
	if s.loose {
		return false
	}
	return earlier.ofOther && s.ofSite && (s.party == host || earlier.loose) ||
		!earlier.has(registration) && (earlier.loose || earlier.bare && !s.bare)
}

// publisher returns the passage that presents the publisher, or nil. Failing any better, a legal
// notice's first registered company is taken, wherever it stands.
func (p *page) publisher() *passage {
	if main := p.named(publisher); main != nil || !p.legal {
		return main
	}
	if main := p.named(presumed); main != nil {
		return main
	}
	for _, s := range p.passages {
		if (s.party == publisher || s.party == presumed) && s.has(registration) {
			return nil
		}
		if s.party == elsewhere && s.name.Value != "" && s.has(registration) {
			return s
		}
	}
	return nil
}

// aboutPublisher returns the publisher's name and the lines that describe it.
func (p *page) aboutPublisher() (name Fact, lines []line) {
	main := p.publisher()
	if main != nil {
		name, lines = main.name, slices.Clone(main.lines)
	}
	for _, s := range p.passages {
		ours := s.party == publisher || s.party == presumed && p.legal
		if s.name.Value != "" {
			ours = main != nil && (ours && sameName(s.name.Value, name.Value) || words(s.name.Value) == words(name.Value))
		}
		if ours && s != main {
			lines = append(lines, s.lines...)
		}
	}
	return name, lines
}
