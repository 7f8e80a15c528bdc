package search

import (
	_ "embed"
	"maps"
	"regexp"
	"strings"
	"sync"
)

var (
	//go:embed lists/verbs.txt
	verbList string
	//go:embed lists/nouns.txt
	nounList string
	//go:embed lists/names.txt
	nameList string
	//go:embed lists/small.txt
	smallList string
)

// wordLists is what the paradigms cannot tell, by key.
type wordLists struct {
	families map[string][]string // all the forms of each form
	names    map[string]bool     // that are also ordinary words, or look like their forms
	small    map[string]bool
}

var lexicon = sync.OnceValue(func() wordLists {
	families := readFamilies(verbList, inEveryPerson)
	nouns := readFamilies(nounList, func(form string) []string { return []string{form} })
	maps.Copy(families, nouns) // « été » is the season before it is a form of « être »
	return wordLists{families: families, names: readSet(nameList), small: readSet(smallList)}
})

var comment = regexp.MustCompile(`#.*`)

// readFamilies reads groups written "stems : endings ;". Each stem makes one word with all the endings.
func readFamilies(list string, implied func(form string) []string) map[string][]string {
	families := map[string][]string{}
	for group := range strings.SplitSeq(comment.ReplaceAllString(list, ""), ";") {
		stems, suffixes, _ := strings.Cut(group, ":")
		for _, stem := range affixes(stems) {
			var family []string
			for _, ending := range affixes(suffixes) {
				family = append(family, implied(keyOf(stem+ending))...)
			}
			for _, form := range family {
				families[form] = append(families[form], family...)
			}
		}
	}
	return families
}

// inEveryPerson returns a verb's form, with the other persons if it is an imperfect or a future.
func inEveryPerson(form string) []string {
	forms := []string{form}
	if stem, found := strings.CutSuffix(form, "ait"); found && len(stem) > 1 {
		forms = append(forms, stem+"ais", stem+"aient", stem+"iez")
	}
	if stem, found := strings.CutSuffix(form, "ra"); found {
		for _, ending := range affixes("rai rons rez ront rais rait riez raient") {
			forms = append(forms, stem+ending)
		}
	}
	return forms
}

// affixes splits a list of stems or of endings, in which a dash is the empty one.
func affixes(list string) []string {
	fields := strings.Fields(list)
	for i, field := range fields {
		fields[i] = strings.TrimPrefix(field, "-")
	}
	return fields
}

func readSet(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(comment.ReplaceAllString(list, "")) {
		set[keyOf(word)] = true
	}
	return set
}
