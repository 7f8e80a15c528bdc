package search

import (
	"slices"
	"strings"
)

// Query is a search, as the texts of two tsqueries. Either may be empty, and both are if the search has no word.
type Query struct {
	Wanted   string // what an article must match
	Excluded string // what it must not
}

// Parse reads words, "phrases" or « phrases », or, and -exclusions. Words bind more tightly than or,
// and an exclusion applies to the whole search.
func Parse(query string) Query {
	var alternatives [][]term
	var excluded []string
	for _, t := range readTerms(query) {
		switch last := len(alternatives) - 1; {
		case t.excluded:
			excluded = append(excluded, t.expression())
		case t.afterOr || last < 0:
			alternatives = append(alternatives, []term{t})
		default:
			alternatives[last] = append(alternatives[last], t)
		}
	}
	var wanted []string
	for _, terms := range alternatives {
		wanted = append(wanted, allOf(terms))
	}
	return Query{Wanted: join(wanted, " | "), Excluded: join(excluded, " | ")}
}

// allOf asks for every term but the small words, unless there is nothing else.
func allOf(terms []term) string {
	if telling := slices.DeleteFunc(slices.Clone(terms), term.isSmall); len(telling) > 0 {
		terms = telling
	}
	expressions := make([]string, len(terms))
	for i, t := range terms {
		expressions[i] = t.expression()
	}
	return join(expressions, " & ")
}

func (t term) expression() string {
	first := t.words[0]
	switch {
	case t.quoted:
		return joinWords(t.words, asWritten, " <-> ")
	case len(t.words) > 1:
		return compound(t.words)
	case t.afterArticle && isCapitalised(first):
		return anyKey(keysOf(first), capitalOnly)
	default:
		return inAnyForm(first)
	}
}

// compound asks for the parts of « week-end » in a row, or written as one word. Two names of which
// one is an acronym, as in « PSG-Bayern », are two sides that may come in any order.
func compound(parts []string) string {
	if len(parts) == 2 && isCapitalised(parts[0]) && isCapitalised(parts[1]) && slices.ContainsFunc(parts, isAcronym) {
		return joinWords(parts, asWritten, " & ")
	}
	inRow := joinWords(parts, func(part string) string {
		if isCapitalised(part) && part != parts[0] {
			return asWritten(part)
		}
		return inAnyForm(part)
	}, " <-> ")
	welded := strings.Join(parts, "")
	if strings.Trim(welded, "0123456789") == "" { // 49.3 is not 493
		return inRow
	}
	return join([]string{inRow, inAnyForm(welded)}, " | ")
}

func isAcronym(word string) bool {
	const longest = 4
	return isAllCapitals(word) && len(word) <= longest && !isName(word)
}

// isName reports whether a word has a capital that matters. Any other may be a phone's doing.
func isName(word string) bool {
	return isCapitalised(word) && slices.ContainsFunc(keysOf(word), func(key string) bool { return lexicon().names[key] })
}

func asWritten(word string) string {
	if isName(word) {
		return anyKey(keysOf(word), capitalOnly)
	}
	return anyKey(keysOf(word), anyCase)
}

func inAnyForm(word string) string {
	isUninflected := lexicon().small[keyOf(word)] && !isListed(keyOf(word))
	if isName(word) || isUninflected {
		return asWritten(word)
	}
	typed := keysOf(word)
	var operands []string
	for _, key := range typed {
		forms := formsOf(key)
		if isListed(typed[0]) && !isListed(key) { // « décès » is no unaccented form of a verb « décer »
			forms = []string{key}
		}
		for _, form := range forms {
			label := anyCase
			if lexicon().names[form] && !slices.Contains(typed, form) { // « pari » must not find Paris
				label = lowerOnly
			}
			operands = append(operands, operand(form, label))
		}
	}
	slices.Sort(operands)
	return join(slices.Compact(operands), " | ")
}

func anyKey(keys []string, label string) string {
	return joinWords(keys, func(key string) string { return operand(key, label) }, " | ")
}

func operand(key, label string) string { return "'" + key + "'" + label }

func joinWords(words []string, express func(string) string, operator string) string {
	expressions := make([]string, len(words))
	for i, word := range words {
		expressions[i] = express(word)
	}
	return join(expressions, operator)
}

func join(expressions []string, operator string) string {
	if len(expressions) < 2 {
		return strings.Join(expressions, "")
	}
	return "(" + strings.Join(expressions, operator) + ")"
}
