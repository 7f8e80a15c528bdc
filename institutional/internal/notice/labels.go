package notice

import (
	"regexp"
	"strings"
)

// fieldLabel matches a label that waits for its value.
var fieldLabel = regexp.MustCompile(`^(?:\d+[.) -]+)?(?:le |la )?(?:no? ?|numero )?(?:d'|de |du )?(?:` +
	`(?:[a-z ,-]{0,40}(?:, | et ))?` + directorRole + `|` + editorRole + `|capital(?: social)?|sire[nt]|r\.?c\.?s\.?|immatriculation|` +
	`(?:adresse du )?siege(?: social)?|adresse(?: postale)?|(?:raison|denomination)(?: sociale)?|forme(?: juridique| sociale)?|` +
	`statut(?: juridique)?|cppap|commission paritaire|issn)(?: du site(?: web| internet)?)?(?: est)? ?:?$`)

// joinLabels makes one line of a label that stands alone and of its value, which follows it or,
// in a list of staff, comes before it.
func joinLabels(lines []line) []line {
	var joined []line
	for i := 0; i < len(lines); i++ {
		l := lines[i]
		var previous, next line
		if len(joined) > 0 {
			previous = joined[len(joined)-1]
		}
		if i+1 < len(lines) {
			next = lines[i+1]
		}
		switch valueOf(l, previous, next) {
		case above:
			joined[len(joined)-1] = previous.with(", ", l)
		case below:
			joined, i = append(joined, l.with(" : ", next)), i+1
		default:
			joined = append(joined, l)
		}
	}
	return joined
}

func (l line) with(separator string, next line) line {
	l.source += " " + next.source
	l.phrase = newPhrase(l.trim().String() + separator + next.String())
	return l
}

// side is where a label's value stands.
type side int

const (
	nowhere side = iota // the line is no lone label, or its value cannot be told
	above
	below
)

func valueOf(label, previous, next line) side {
	if !label.has(fieldLabel) {
		return nowhere
	}
	if office := label.has(director) || label.has(editor); office && !strings.HasSuffix(label.key, ":") {
		ownParagraph := !label.continues && (next.continues || label.heading)
		switch {
		case person(label.phrase) != "": // « Anne Roy, directrice de la publication »
			return nowhere
		case ownParagraph || !isPerson(previous.phrase):
		case !next.continues && (label.continues || previous.heading && (next.heading || next.key == "")):
			return above
		default:
			return nowhere
		}
	}
	switch {
	case next.key == "", next.level == rowLevel, next.level > 0 && next.level <= label.level, next.has(fieldLabel), sectionOf(next) != nobody:
		return nowhere
	case label.has(pressField) && isTitleEntry(next.phrase):
		return nowhere
	default:
		return below
	}
}

func isPerson(p phrase) bool {
	name, rest := cutPerson(p)
	return name != "" && rest.trim().key == ""
}

// isTitleEntry recognises an entry of a list by title, such as « Le Phare : Anne Roy ».
func isTitleEntry(p phrase) bool {
	title := p.before(colon)
	value := p.from(len(title.key)).trim()
	return titleIn(title.String()) != "" && !title.has(pressField) && !p.has(otherTitle) && (person(value) != "" || value.has(cppap.pattern) || value.has(issn.pattern))
}
