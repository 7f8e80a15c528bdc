package notice

import (
	"regexp"
	"slices"
	"strings"
)

const (
	directorRole = `(?:(?:co-?)?direct(?:eur|rice|ion)s?(?:\(?[./(-]?t?rice\)?)?(?: generale?)?(?: de la redaction et| et)?|responsables?(?: editorial et)?) (?:de la |de |des |du site et de la )?publications?(?: et de la redaction)?|` +
		`publication (?:director|manager)|director of (?:the )?publication|publishing director`
	editorRole = `redact(?:eur|rice|ion)s? en chef(?:fe)?s?|editor[- ]in[- ]chief`
)

var (
	director   = regexp.MustCompile(`\b(?:` + directorRole + `)\b`)
	editor     = regexp.MustCompile(`\b(?:` + editorRole + `)\b`)
	pressField = regexp.MustCompile(`\b(?:` + directorRole + `|` + editorRole + `|cppap|commission paritaire|issn)\b`)

	// roleLink leads from an office to its holder, over what qualifies the office.
	roleLink   = regexp.MustCompile(`^(?:([^:]{0,110}?) ?:|([^:]{0,110}?),? (?:(?:est|sont) assuree?s? par|est|sont|is)\b| ?[,|-]|) ?`)
	otherTitle = regexp.MustCompile(`^(?:son |sa |le |la )?(?:president|direct|gerant|fondat|representant)[a-z' -]{0,50}?(?:, | ?: | (m\.|mme|monsieur|madame) )`)
	deputy     = regexp.MustCompile(`^ ?(?:adjoint|delegue|technique|photo|video|invite|honoraire|de l'hebergeur|\(?(?:des |du service |de la rubrique )?(?:sports?|culture|politique|economie)\b)`)
	pastTerm   = regexp.MustCompile(`^ ?\(?(?:jusqu'|(?:de |entre )?\d{4} ?(?:-|a|et) ?\d{4})`)
	former     = regexp.MustCompile(`\b(?:ancien(?:ne)?s?|ex|ete|fut|etait)[ -](?:le |la )?$`)
	aide       = regexp.MustCompile(`\b(?:(?:adjointe?|assistante?|secretaire|conseill\w+|collaborat\w+|attachee?)s?(?:\(e\))?|secretariat|cabinet|aupres) (?:au|aux|du|des|a la|de la) $|\bassistante?[ -]$`)
	ofOurSite  = regexp.MustCompile(`^ ?(?:(?:du|de ce|de la|de notre|de cette) (?:present )?` + medium + `(?: web| internet)?)?[ .)]*$`)
	holderLead = regexp.MustCompile(`(?:,| -| \(|,? en (?:sa )?qualite de|,? est (?:le|la)|,? agissant en tant que) ?(?:[a-z -]{0,40}(?: et|,) )?$`)
	lastClause = regexp.MustCompile(`^.*(?:[:,;]| par| -) `)
)

// candidate is a value that the page gives for a field, perhaps among others.
type candidate struct {
	Fact
	context string // the words that may say which title it belongs to
	online  bool
	// second is true for a co-director, who gives way to a director.
	second bool
}

// pressLines returns the lines that may give the outlet's office holders and
// numbers: those about the publisher, those that stray into another section, and
// those that follow a third party's registration, and may be that party's.
func (p *page) pressLines() (ours, stray, suspect []line) {
	for _, s := range p.passages {
		identified := false
		for _, l := range s.lines {
			switch {
			case !l.has(pressField):
			case s.party == publisher, s.party == presumed, s.party == owners:
				ours = append(ours, l)
			case s.party == elsewhere, strings.Contains(l.key, "publication du site"), strings.Contains(l.key, "du present site"):
				stray = append(stray, l)
			// A host or an agency may name its own director among its details.
			case l.continues && identified, s.party == host && s.headed && (l.continues || identified):
			case identified && !l.heading && s.headed:
				suspect = append(suspect, l)
			default:
				stray = append(stray, l)
			}
			identified = identified || l.has(registration)
		}
	}
	return ours, stray, suspect
}

func (p *page) readPress(facts *Facts) {
	ours, stray, suspect := p.pressLines()
	read := func(find func(line) []candidate) Fact {
		for _, group := range []struct {
			lines    []line
			doubtful bool
		}{{ours, false}, {stray, false}, {suspect, true}} {
			var found []candidate
			for _, l := range group.lines {
				found = append(found, find(l)...)
			}
			if len(found) > 0 {
				fact := p.choose(found)
				fact.doubtIf(group.doubtful)
				return fact
			}
		}
		return Fact{}
	}
	facts.PublicationDirector = read(func(l line) []candidate { return p.officeHolders(l, director) })
	facts.EditorInChief = read(func(l line) []candidate { return p.officeHolders(l, editor) })
	facts.CPPAP = read(func(l line) []candidate { return p.numbers(l, cppap) })
	facts.ISSN = read(func(l line) []candidate { return p.numbers(l, issn) })
}

// choose returns the value on which the candidates agree, once narrowed to
// those that name the outlet and then to those of the online edition.
func (p *page) choose(found []candidate) Fact {
	for _, keep := range []func(candidate) bool{
		func(c candidate) bool { return !c.second },
		func(c candidate) bool { return p.outlet.isSubject(c.context) },
		func(c candidate) bool { return c.online && !c.namesTitle() },
	} {
		if kept := slices.DeleteFunc(slices.Clone(found), func(c candidate) bool { return !keep(c) }); len(kept) > 0 {
			found = kept
		}
		if !slices.ContainsFunc(found, func(c candidate) bool { return !sameName(c.Value, found[0].Value) }) {
			return found[0].Fact
		}
	}
	if online := slices.DeleteFunc(found, func(c candidate) bool { return !c.online || !p.outlet.isSubject(c.context) }); len(online) == 1 {
		return online[0].Fact
	}
	return Fact{}
}

func (c candidate) namesTitle() bool { return titleIn(c.context) != "" }

func (p *page) officeHolders(l line, role *regexp.Regexp) []candidate {
	var found []candidate
	for _, at := range role.FindAllStringIndex(l.key, 8) {
		lead, rest := l.upTo(at[0]), l.from(at[1])
		if rest.has(deputy) || rest.has(pastTerm) || lead.has(former) || lead.has(aide) {
			continue
		}
		link := roleLink.FindStringSubmatchIndex(rest.key)
		qualifier := rest.upTo(max(link[3], link[5], 0))
		name := holderAfter(rest.from(link[1]))
		if qualifier.has(pressField) && !strings.HasPrefix(qualifier.key, " et ") && !strings.HasPrefix(qualifier.key, ",") || name == "" {
			name, qualifier = people(rest), phrase{}
		}
		if name == "" && lead.has(holderLead) {
			holder, _ := lead.before(holderLead).after(lastClause)
			if who, tail := cutPerson(holder); tail.trim().key == "" {
				name, qualifier = who, rest.before(personEnd)
			}
			if !p.legal && strings.Trim(qualifier.key, " .)") == "" {
				continue
			}
		}
		if name != "" && (p.legal || qualifier.has(ofOurSite) || p.outlet.isSubject(qualifier.String())) {
			context := qualifier.String()
			if strings.Contains(lead.key, ":") || strings.HasSuffix(lead.key, "- ") {
				context += " " + lead.before(colon).String()
			}
			found = append(found, candidate{Fact: l.fact(name), context: context, second: strings.HasPrefix(l.key[at[0]:], "co")})
		}
	}
	return found
}

// holderAfter reads « Anne Roy », and also « le président, M. Paul Roy ».
func holderAfter(p phrase) string {
	p = p.trim()
	if at := otherTitle.FindStringIndex(p.key); at != nil {
		p = p.from(at[1])
	}
	return people(p)
}

// numberKind describes a registration number of the press.
type numberKind struct {
	label, pattern *regexp.Regexp
	// format returns the number as it is officially written, or "" if it is not valid.
	format func(parts []string) string
}

var (
	cppap = numberKind{
		label:   regexp.MustCompile(`cppap|c\.p\.p\.a\.p|commission paritaire`),
		pattern: regexp.MustCompile(`(?:\b|o)((?:0[1-9]|1[0-2]) ?\d\d)[ -]?([a-z])[ -]?(\d\d ?\d{3})\b`),
		format: func(parts []string) string {
			return digits(parts[1]) + " " + strings.ToUpper(parts[2]) + " " + digits(parts[3])
		},
	}
	issn = numberKind{
		label:   regexp.MustCompile(`issn`),
		pattern: regexp.MustCompile(`(?:\b|o)(\d{4}) ?-? ?(\d{3}[\dx])\b`),
		format:  formatISSN,
	}
	onlineEdition = regexp.MustCompile(`en ligne|numerique|electronique|\b(?:web|internet|site|online|e-?issn|spel)\b`)
	onlineLetter  = regexp.MustCompile(` [WXYZ] `)
	remark        = regexp.MustCompile(`^ ?(?:\([^)]*\)|pour [^,;\d]*?(?:[,;.]| et |$))`)
)

func formatISSN(parts []string) string {
	number, sum := parts[1]+parts[2], 0
	for i := range len(number) {
		sum += (8 - i) * strings.IndexByte("0123456789x", number[i])
	}
	if sum == 0 || sum%11 != 0 {
		return ""
	}
	return strings.ToUpper(parts[1] + "-" + parts[2])
}

func (p *page) numbers(l line, kind numberKind) []candidate {
	var found []candidate
	start := 0
	for _, at := range kind.pattern.FindAllStringIndex(l.key, 8) {
		value := kind.format(kind.pattern.FindStringSubmatch(l.key[at[0]:at[1]]))
		rest, _ := l.from(at[1]).after(remark)
		end := len(l.key) - len(rest.key)
		context := l.upTo(end).from(min(start, at[0]))
		start = end
		elsewhere := !p.legal && titleIn(context.String()) != "" && !p.outlet.isSubject(context.String())
		if value != "" && l.upTo(at[0]+1).has(kind.label) && !elsewhere {
			online := onlineLetter.MatchString(value) || context.has(onlineEdition)
			found = append(found, candidate{Fact: l.fact(value), context: context.String(), online: online})
		}
	}
	return found
}
