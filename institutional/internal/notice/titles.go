package notice

import (
	"regexp"
	"slices"
	"strings"
)

var (
	webAddress = regexp.MustCompile(`(?:[a-z0-9-]+\.)+[a-z]{2,}\b`)
	// commonWords are those of a notice that are no part of a title's name.
	commonWords = regexp.MustCompile(`^(?:` + medium + `|le|la|les|l|du|de|des|d|au|ce|cet|cette|il|elle|et|pour|est|sont|un|une|present|presente|notre|internet|web|en|ligne|no|n|numero|e|cppap|issn|eissn|` +
		`commission|paritaire|agences|presse|edition|version|papier|imprimee?|numerique|electronique|print|online|spel|ipg|inscription|[a-z]?\d\w*|[a-z])$`)
	finalVerb = regexp.MustCompile(` est ?$`)
	wordBreak = regexp.MustCompile(`[^a-z0-9]+`)
)

// titleIn returns the proper name or the web address that s holds, as a key, or "".
func titleIn(s string) string {
	p := newPhrase(s)
	if address := webAddress.FindString(p.key); address != "" {
		return strings.TrimPrefix(address, "www.")
	}
	var proper []string
	for _, word := range p.split(wordBreak) {
		if word.capitalised() && !word.has(commonWords) {
			proper = append(proper, word.key)
		}
	}
	return strings.Join(proper, " ")
}

// namedIn reports whether s mentions the outlet.
func (o Outlet) namedIn(s string) bool {
	return o.hostIn(s) || slices.ContainsFunc(o.Names, func(name string) bool {
		title := titleIn(name)
		return title != "" && strings.Contains(words(s), words(title))
	})
}

func (o Outlet) hostIn(s string) bool {
	own := strings.TrimPrefix(strings.ToLower(o.Host), "www.")
	return slices.ContainsFunc(webAddress.FindAllString(newPhrase(s).key, -1), func(address string) bool {
		return strings.TrimPrefix(address, "www.") == own
	})
}

// isSubject reports whether the title in s is the outlet's, and not a longer
// one: « Le Phare Dimanche » is not « Le Phare ».
func (o Outlet) isSubject(s string) bool {
	title := titleIn(s)
	if title == "" {
		return false
	}
	label, _, _ := strings.Cut(strings.TrimPrefix(strings.ToLower(o.Host), "www."), ".")
	whole := newPhrase(s).before(finalVerb).trim()
	short, _ := whole.after(article)
	return o.hostIn(s) || slices.Contains([]string{squeeze(whole.String()), squeeze(short.String()), squeeze(title)}, squeeze(label)) && label != "" ||
		slices.ContainsFunc(o.Names, func(name string) bool { return titleIn(name) == title || squeeze(name) == squeeze(s) })
}

func squeeze(s string) string { return strings.ReplaceAll(words(s), " ", "") }

// title is the part of a group's page that is about one of its titles.
type title struct {
	name  string
	level int
	lines []line
}

// site returns what the first lines under a title's heading say is published, often its web address.
func (t title) site() string {
	for _, l := range t.lines[:min(len(t.lines), 3)] {
		if l.has(publishedBy) {
			return l.before(publishedBy).String()
		}
	}
	return ""
}

// splitTitles parts the lines about each title from those common to all. It
// returns no title unless at least two have facts of the same kind.
func splitTitles(lines []line) (common []line, titles []title) {
	var parts []title
	open := false
	for i, l := range lines {
		name := titleOpenedBy(l, lines[max(i-1, 0)])
		if open {
			current := parts[len(parts)-1]
			if name != "" && (!l.heading && current.lines[0].heading && len(current.lines) <= 2 || l.heading && current.level > 0 && (l.level == 0 || l.level > current.level) && slices.ContainsFunc(current.lines[:min(len(current.lines), maxPassageLines)], statesFact)) {
				name = ""
			}
			open = !l.footer && !closes(l, current)
		}
		if name != "" {
			parts, open = append(parts, title{name: name, level: l.level}), true
		} else if !open && (len(parts) == 0 || parts[len(parts)-1].name != "") {
			parts = append(parts, title{})
		}
		parts[len(parts)-1].lines = append(parts[len(parts)-1].lines, l)
	}
	for _, part := range parts {
		if part.name != "" && slices.ContainsFunc(part.lines, statesFact) {
			titles = append(titles, part)
		} else {
			common = append(common, part.lines...)
		}
	}
	if !repeatFacts(titles) {
		return lines, nil
	}
	return common, titles
}

var (
	publishedBy = regexp.MustCompile(`\beditee?s? par\b|\best publiee? par\b|^(?:editeur|societe editrice) ?:`)
	// leadIn is a phrase of time or of law before the subject, whose capitals make no title.
	leadIn = regexp.MustCompile(`^(?:jusqu|depuis|a compter|a partir|avant|apres|suite a|en \d|desormais|dorenavant|actuellement|conformement|en (?:vertu|application))(?:.*, |\S*)`)
)

func statesFact(l line) bool {
	p := page{legal: true}
	return l.has(publishedBy) || l.has(pressField) &&
		len(p.officeHolders(l, director))+len(p.officeHolders(l, editor))+len(p.numbers(l, cppap))+len(p.numbers(l, issn)) > 0
}

func titleOpenedBy(l, previous line) string {
	switch {
	case l.footer:
	case l.has(publishedBy):
		subject, _ := l.before(publishedBy).after(leadIn)
		if titleIn(subject.String()) != "" && !subject.has(notASite) && !l.before(publishedBy).has(formerly) {
			return subject.String()
		}
	case l.heading && sectionOf(l) == nobody && !l.has(pressField) && !l.has(companyField) && !l.has(colon) && titleIn(l.String()) != "":
		// The line under « Éditeur » is a company's name, not a title's.
		if who := sectionOf(previous); who != publisher && who != host || previous.has(colon) && !strings.HasSuffix(previous.key, ":") {
			return l.String()
		}
	}
	return ""
}

func closes(l line, t title) bool {
	if t.level > 0 {
		return l.level > 0 && l.level <= t.level || t.level > 6 && l.source != t.lines[0].source
	}
	who := sectionOf(l)
	return l.heading && (who == host || who == elsewhere || who == provider)
}

// repeatFacts reports whether two titles of the same rank state the same kind of fact.
func repeatFacts(titles []title) bool {
	for _, kind := range []*regexp.Regexp{publishedBy, director, editor, cppap.label, issn.label} {
		firstAtLevel := map[int]string{}
		for _, t := range titles {
			if !slices.ContainsFunc(t.lines, func(l line) bool { return l.has(kind) && statesFact(l) }) {
				continue
			}
			name := titleIn(t.name)
			if other, found := firstAtLevel[t.level]; found && other != name {
				return true
			}
			firstAtLevel[t.level] = name
		}
	}
	return false
}
