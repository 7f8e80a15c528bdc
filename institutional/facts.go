package institutional

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/kiosque/kiosque/institutional/internal/notice"
	"github.com/kiosque/kiosque/internal/text"
)

// Key says what a fact is about.
type Key string

// Keys that have at most one fact.
const (
	PublisherName       Key = "publisher_name"
	LegalForm           Key = "legal_form"
	ShareCapital        Key = "share_capital_eur" // a plain decimal
	SIREN               Key = "siren"             // nine digits, with a valid checksum
	Address             Key = "address"
	PublicationDirector Key = "publication_director"
	EditorInChief       Key = "editor_in_chief"
	CPPAP               Key = "cppap"
	ISSN                Key = "issn"
	HostName            Key = "host_name"
)

// Keys that have one fact per entry.
const (
	Shareholders Key = "shareholders"
	// Funding is subscription, advertising, donations or public_funding, for what the outlet says
	// that it lives on; free_access, ad_free, no_donations or no_public_funding, for what it denies.
	Funding Key = "funding"
	// Charters are the profession's texts and bodies that the page cites, under their usual names.
	Charters Key = "charters"
	// Distinctions are the prizes and certifications that the outlet claims.
	Distinctions Key = "distinctions"
)

// keyOrder has the lists last, from Shareholders on.
var keyOrder = []Key{
	PublisherName, LegalForm, ShareCapital, SIREN, Address, PublicationDirector, EditorInChief,
	CPPAP, ISSN, HostName, Shareholders, Funding, Charters, Distinctions,
}

func (k Key) isList() bool {
	return slices.Index(keyOrder, k) >= slices.Index(keyOrder, Shareholders)
}

// Fact is something that a page states about its outlet.
type Fact struct {
	Key     Key
	Value   string
	Percent float64 // a shareholder's stake, 0 if not stated
	Quote   string  // the words that state it, at most 300 characters
}

const maxQuoteRunes = 300

// Reading is all that was read in a page. Each list is in the order of the keys above, and no key is in both.
type Reading struct {
	// Facts are stated by an explicit label or by the publisher's own sentence, and have the shape of their kind.
	Facts []Fact
	// Doubtful are values that may be misread, or be another party's. A person should check them.
	Doubtful []Fact
}

// Facts returns what the page surely states: the Facts of [Page.Read].
func (p *Page) Facts(names ...string) []Fact { return p.Read(names...).Facts }

// Read returns what the page states, sure or not. The names are the outlet's name, its aliases
// and its home page's host: they tell it from others that the page speaks of.
func (p *Page) Read(names ...string) Reading {
	sentences, sp := p.sentences(), newSpeaker(names)
	stated, doubted := noticeFacts(notice.Read(p.blocks, p.outlet(names)))
	facts := slices.Concat(stated, funding(sentences, sp), chartersCited(sentences), distinctions(sentences, sp))
	facts = fill(facts, p.organization(sp).facts())
	slices.SortStableFunc(facts, func(a, b Fact) int {
		return cmp.Compare(slices.Index(keyOrder, a.Key), slices.Index(keyOrder, b.Key))
	})
	var reading Reading
	for _, fact := range facts {
		fact.Quote = text.Truncate(fact.Quote, maxQuoteRunes)
		if doubted[fact.Key] {
			reading.Doubtful = append(reading.Doubtful, fact)
		} else {
			reading.Facts = append(reading.Facts, fact)
		}
	}
	return reading
}

// fill adds the facts whose keys are missing: markup is often a template's, and staler than prose.
func fill(facts, more []Fact) []Fact {
	taken := map[Key]bool{}
	for _, fact := range facts {
		taken[fact.Key] = true
	}
	for _, fact := range more {
		if !taken[fact.Key] {
			facts = append(facts, fact)
			taken[fact.Key] = !fact.Key.isList()
		}
	}
	return facts
}

// MiningOpposition returns the sentence in which the page opposes text and data mining, or "".
func (p *Page) MiningOpposition() string {
	return notice.Read(p.blocks, p.outlet(nil)).MiningOpposition
}

var hostShape = regexp.MustCompile(`^[a-z0-9-]+(\.[a-z0-9-]+)+$`)

func (p *Page) outlet(names []string) notice.Outlet {
	outlet := notice.Outlet{Names: names, Host: p.url.Hostname()}
	// The page may be on the group's domain, which is not the outlet's.
	if i := slices.IndexFunc(names, hostShape.MatchString); i >= 0 {
		outlet.Host = names[i]
	}
	return outlet
}

func noticeFacts(read notice.Facts) (facts []Fact, doubted map[Key]bool) {
	doubted = map[Key]bool{Shareholders: read.HoldersInDoubt && len(read.Shareholders) > 0}
	for key, fact := range map[Key]notice.Fact{
		PublisherName: read.PublisherName, LegalForm: read.LegalForm, ShareCapital: read.ShareCapital,
		SIREN: read.SIREN, Address: read.Address, PublicationDirector: read.PublicationDirector,
		EditorInChief: read.EditorInChief, CPPAP: read.CPPAP, ISSN: read.ISSN, HostName: read.HostName,
	} {
		if fact.Value != "" {
			facts = append(facts, Fact{Key: key, Value: fact.Value, Quote: fact.Quote})
			doubted[key] = fact.Doubtful
		}
	}
	for _, holder := range read.Shareholders {
		facts = append(facts, Fact{Key: Shareholders, Value: holder.Name, Percent: holder.Percent, Quote: holder.Quote})
	}
	return facts, doubted
}
