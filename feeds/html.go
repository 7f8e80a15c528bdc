package feeds

import (
	"iter"

	"golang.org/x/net/html"
)

// maxTagBytes bounds what a tokenizer holds at once.
const maxTagBytes = 1 << 20

// startTags yields the name of each start tag, in lower case, with the
// tokenizer placed on it.
func startTags(tokens *html.Tokenizer) iter.Seq[string] {
	return func(yield func(string) bool) {
		for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
			if kind != html.StartTagToken && kind != html.SelfClosingTagToken {
				continue
			}
			if name, _ := tokens.TagName(); !yield(string(name)) {
				return
			}
		}
	}
}

// attributes returns those of the current tag, by their name in lower case.
func attributes(tokens *html.Tokenizer) map[string]string {
	found := map[string]string{}
	for more := true; more; {
		var name, value []byte
		name, value, more = tokens.TagAttr()
		found[string(name)] = string(value)
	}
	return found
}
