// Package notice reads who publishes an outlet from its French legal notice.
//
// A notice also describes a host, agencies and sister titles, in the same
// words. So the page is first cut by title, then into passages by who they are
// about, and only then are values read. Each is then graded: it is sure if a
// label or the publisher's own sentence states it and it has the shape of its kind.
package notice

import (
	"regexp"
	"slices"

	"github.com/kiosque/kiosque/institutional/internal/prose"
)

// Fact is a value and the words that state it. It is zero when the page does not.
type Fact struct {
	Value string
	// Quote has about 300 characters at most, and no e-mail address, telephone
	// number or home address (rule R6). An ellipsis marks where it was cut.
	Quote string
	// Doubtful is true if the value may be misread, or another party's.
	Doubtful bool
}

// Holder is a direct shareholder of the publisher.
type Holder struct {
	Name    string
	Percent float64 // 0 when not stated
	Quote   string
}

// Facts is what a page says of an outlet and its publisher.
type Facts struct {
	PublisherName Fact
	LegalForm     Fact
	ShareCapital  Fact // in euros, as a plain decimal such as 12576947.4
	SIREN         Fact
	Address       Fact // never that of a private individual

	PublicationDirector Fact
	EditorInChief       Fact
	CPPAP               Fact // of the online edition, where print has another
	ISSN                Fact // likewise
	HostName            Fact

	Shareholders []Holder
	// HoldersInDoubt grades the list as a whole, since a part of it would show a wrong main owner.
	HoldersInDoubt bool
	// MiningOpposition is the sentence that opposes text and data mining, or "".
	MiningOpposition string
}

// Outlet is who a page is read for. Either field may be empty.
type Outlet struct {
	Names []string
	Host  string
}

// Read returns the facts that blocks state about the outlet. On a page that
// covers several titles, a fact that differs by title is given only if the
// outlet's title can be told. An opposition to mining is sought in all the
// text, the other facts in its first 200 KiB.
func Read(blocks []prose.Block, outlet Outlet) Facts {
	lines := splitLines(blocks)
	legal := isLegalNotice(lines)
	read := func(lines []line) Facts { return newPage(lines, outlet, legal).facts() }

	common, titles := splitTitles(lines)
	facts := read(common)
	if ours := outlet.among(titles); len(ours) > 0 {
		facts = overlay(read(ours), facts)
	} else if len(titles) > 0 && legal {
		shared := read(titles[0].lines)
		for _, t := range titles[1:] {
			shared = agreed(shared, read(t.lines))
		}
		facts = overlay(facts, shared)
	}
	facts.MiningOpposition = miningOpposition(blocks)
	return facts
}

// among returns the lines about the outlet's own title.
func (o Outlet) among(titles []title) []line {
	var byName, byAddress []line
	for _, t := range titles {
		if o.isSubject(t.name) {
			byName = append(byName, t.lines...)
		} else if o.hostIn(t.site()) {
			byAddress = append(byAddress, t.lines...)
		}
	}
	// The name comes first, since sister titles may share a site.
	if byName != nil {
		return byName
	}
	return byAddress
}

var (
	noticeTitle = regexp.MustCompile(`^.{0,20}(?:(?:mentions?|informations?|infos|notice) legales?|legal (?:notice|information)|conditions (?:generales|d'util)).{0,40}$`)
	noticeMarks = []*regexp.Regexp{director, register, regexp.MustCompile(`\bheberge`), regexp.MustCompile(`siege social|au capital de`), regexp.MustCompile(`^editeur\b`)}
)

// isLegalNotice tells a notice from an about page or a charter, by its title or its mentions.
func isLegalNotice(lines []line) bool {
	marks := 0
	for _, mark := range noticeMarks {
		if slices.ContainsFunc(lines, func(l line) bool { return !l.footer && l.has(mark) }) {
			marks++
		}
	}
	titled := slices.ContainsFunc(lines, func(l line) bool { return l.heading && !l.footer && l.has(noticeTitle) })
	return titled || marks >= 3 || marks == 2 && slices.ContainsFunc(lines, func(l line) bool {
		return !l.footer && (l.has(director) || l.has(theSite) || sectionOf(l) == host || l.has(someSiteSentence))
	})
}

func (p *page) facts() Facts {
	name, about := p.aboutPublisher()
	facts := Facts{
		PublisherName: name,
		LegalForm:     first(about, legalForm),
		ShareCapital:  first(about, shareCapital),
		SIREN:         first(about, siren),
		Shareholders:  p.shareholders(name.Value, about),
	}
	if s := p.named(host); s != nil {
		facts.HostName = s.name
	}
	p.readPress(&facts)

	private := personalHome
	if isBody(facts, about) {
		facts.Address, private = address(about), personal
	}
	p.grade(&facts, about)
	for _, fact := range facts.all() {
		if fact.Value != "" {
			fact.Quote = excerpt(fact.Quote, fact.Value, private)
		}
	}
	for i, holder := range facts.Shareholders {
		facts.Shareholders[i].Quote = excerpt(holder.Quote, holder.Name, private)
	}
	return facts
}

func (f *Facts) details() []*Fact {
	return []*Fact{&f.LegalForm, &f.ShareCapital, &f.SIREN, &f.Address}
}

func (f *Facts) company() []*Fact { return append([]*Fact{&f.PublisherName}, f.details()...) }

func (f *Facts) all() []*Fact {
	return append(f.company(), &f.PublicationDirector, &f.EditorInChief, &f.CPPAP, &f.ISSN, &f.HostName)
}

// overlay fills the gaps of top from under, without mixing two companies.
func overlay(top, under Facts) Facts {
	if name := top.PublisherName.Value; name != "" && words(name) != words(under.PublisherName.Value) {
		for _, fact := range under.company() {
			*fact = Fact{}
		}
		under.Shareholders = nil
	}
	fallback := under.all()
	for i, fact := range top.all() {
		if fact.Value == "" {
			*fact = *fallback[i]
		}
	}
	if top.Shareholders == nil {
		top.Shareholders, top.HoldersInDoubt = under.Shareholders, under.HoldersInDoubt
	}
	return top
}

// agreed keeps of a what b says too.
func agreed(a, b Facts) Facts {
	other := b.all()
	for i, fact := range a.all() {
		if words(fact.Value) != words(other[i].Value) {
			*fact = Fact{}
		}
	}
	if !slices.EqualFunc(a.Shareholders, b.Shareholders, func(x, y Holder) bool { return x.Name == y.Name && x.Percent == y.Percent }) {
		a.Shareholders = nil
	}
	return a
}
