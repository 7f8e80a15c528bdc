package page

import (
	"bytes"
	"regexp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var (
	frenchSpaces = strings.NewReplacer(
		" :", "\u00a0:", " ;", "\u00a0;", " ?", "\u00a0?", " !", "\u00a0!",
		"« ", "«\u00a0", " »", "\u00a0»", " %", "\u00a0%", " €", "\u00a0€",
	)
	groupedDigits = regexp.MustCompile(`\b\d{1,3}(?: \d{3})+\b`)
)

// bindSpaces turns the spaces at which French never breaks a line into no-break ones. It adds and removes none.
func bindSpaces(s string) string {
	return groupedDigits.ReplaceAllStringFunc(frenchSpaces.Replace(s), func(figure string) string {
		return strings.ReplaceAll(figure, " ", "\u00a0")
	})
}

// typeset binds the spaces in all of a page's text, whoever wrote it, so that no template has to.
func typeset(page []byte) []byte {
	var set bytes.Buffer
	set.Grow(len(page))
	tokens := html.NewTokenizer(bytes.NewReader(page))
	verbatim := 0 // how many such elements are open
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind == html.TextToken && verbatim == 0 {
			set.WriteString(bindSpaces(string(tokens.Raw())))
			continue
		}
		set.Write(tokens.Raw())
		name, _ := tokens.TagName()
		switch {
		case !isVerbatim(atom.Lookup(name)):
		case kind == html.StartTagToken:
			verbatim++
		case kind == html.EndTagToken:
			verbatim--
		}
	}
	return set.Bytes()
}

// isVerbatim reports whether an element's text is there to be copied or sent back.
func isVerbatim(element atom.Atom) bool {
	return element == atom.Pre || element == atom.Code || element == atom.Textarea || element == atom.Option
}
