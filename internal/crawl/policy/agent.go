package policy

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kiosque/kiosque/internal/text"
)

// agent is the bot's name without case or accents, since publishers will write it both ways.
type agent string

func newAgent(botName string) agent {
	token, _, _ := strings.Cut(botName, "/")
	return agent(text.Fold(strings.TrimSpace(token)))
}

// isNamedBy reports whether name is the bot's product token, alone or followed by something
// that cannot be part of one, such as a version. "MonJournal" does not name MonJournal-Bot.
func (a agent) isNamedBy(name string) bool {
	rest, ok := strings.CutPrefix(text.Fold(strings.TrimSpace(name)), string(a))
	next, _ := utf8.DecodeRuneInString(rest)
	return a != "" && ok && !unicode.IsLetter(next) && next != '-' && next != '_'
}
