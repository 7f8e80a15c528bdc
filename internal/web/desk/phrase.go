package desk

import (
	"html"
	"regexp"
	"slices"
	"sync"

	"github.com/BurntSushi/toml"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/web/page"
)

// phrase gives the French for some of the English that the history stores. The file that lists them explains its fields.
type phrase struct {
	In      []string
	English *regexp.Regexp
	French  string
}

var frenchPhrases = sync.OnceValue(func() []phrase {
	var file struct{ Phrases []phrase }
	if _, err := toml.DecodeFS(files, "messages/history.fr.toml", &file); err != nil {
		panic(err) // only a mistake in an embedded file can cause it
	}
	return file.Phrases
})

var phraseSlot = regexp.MustCompile(`\{(\w+\.)?\d\}`)

// phraseIn words a text of the history for a page. Its kind is the action that it details, "author", "subject" or "reason".
func phraseIn(locale *page.Locale, kind, stored string) string {
	if locale.Language != page.French {
		return stored
	}
	for _, p := range frenchPhrases() {
		if slices.Contains(p.In, kind) {
			stored = p.English.ReplaceAllStringFunc(stored, func(match string) string { return p.translate(locale, match) })
		}
	}
	return stored
}

func (p phrase) translate(locale *page.Locale, english string) string {
	groups := p.English.FindStringSubmatch(english)
	return phraseSlot.ReplaceAllStringFunc(p.French, func(slot string) string {
		prefix, group := slot[1:len(slot)-2], groups[slot[len(slot)-2]-'0']
		if message, err := locale.Message(prefix+group, nil); prefix != "" && err == nil {
			return html.UnescapeString(string(message))
		}
		return group
	})
}

// entriesIn words a fact's entries for a page, as the history words them.
func entriesIn(locale *page.Locale, value press.Value) []string {
	entries := value.Entries()
	if len(value.Holders)+len(value.Offers) > 0 {
		for i, entry := range entries {
			entries[i] = phraseIn(locale, "entry", entry)
		}
	}
	return entries
}
