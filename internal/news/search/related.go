package search

// Forms returns the spellings of a word in every number, gender and tense, in lower case and without accents.
func Forms(word string) []string {
	var forms []string
	for _, key := range keysOf(word) {
		for _, form := range formsOf(key) {
			forms = append(forms, fold(form))
		}
	}
	return forms
}
