package policy

import (
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/crawl/policy/pathpattern"
)

// preference is one "key=value" of a Content-Signal or Content-Usage statement.
type preference struct {
	topic topic
	value string
	scope pathpattern.Pattern
}

// topic keeps the two vocabularies apart, so that a yes in one never cancels a no in the other.
type topic struct{ field, key string }

// parsePreferences reads "[/path ]key=value, key=value". The last of a repeated key counts.
func parsePreferences(field, statement string) []preference {
	scope := "/"
	if strings.HasPrefix(statement, "/") {
		scope = strings.Fields(statement)[0]
		statement = statement[len(scope):]
	}
	pattern := pathpattern.Compile(scope)
	var found []preference
	for pair := range strings.SplitSeq(strings.ToLower(statement), ",") {
		pair, _, _ = strings.Cut(pair, ";")
		key, value, _ := strings.Cut(pair, "=")
		p := preference{topic{field, strings.TrimSpace(key)}, strings.TrimSpace(value), pattern}
		if p.concernsListing() || p.concernsAI() {
			found = slices.DeleteFunc(found, func(earlier preference) bool { return earlier.topic == p.topic })
			found = append(found, p)
		}
	}
	return found
}

func (p preference) concernsListing() bool {
	return p.topic.key == "search" || p.topic.key == "use"
}

func (p preference) concernsAI() bool {
	return slices.Contains([]string{"ai-train", "train-ai", "ai-input", "ai-use"}, p.topic.key)
}

func (p preference) refuses() bool {
	if p.topic.key == "use" {
		return p.value == "immediate"
	}
	return p.value == "n" || p.value == "no"
}

// preferencesFor keeps, on each topic, the statements with the longest path that covers path.
func preferencesFor(all []preference, path pathpattern.Path) []preference {
	var matching []preference
	longest := map[topic]int{}
	for _, p := range all {
		if p.scope.Match(path) {
			matching = append(matching, p)
			longest[p.topic] = max(longest[p.topic], p.scope.Len())
		}
	}
	return slices.DeleteFunc(matching, func(p preference) bool { return p.scope.Len() < longest[p.topic] })
}

func (l *Limits) obeyPreferences(preferences []preference) {
	for _, p := range preferences {
		switch {
		case !p.refuses():
		case p.concernsListing():
			l.stopPreview(ruleSignals)
		default:
			l.note(p.topic.key + "=" + p.value)
		}
	}
}
