package policy

import (
	"strings"

	"github.com/temoto/robotstxt"

	"github.com/kiosque/kiosque/internal/crawl/policy/pathpattern"
)

const (
	// startMark goes before both a pattern and a path, because robotstxt lets a pattern with
	// wildcards match from anywhere. A path cannot repeat it: there, ^ is percent-encoded.
	startMark = "/^"

	// maxWildcardBytes bounds the patterns that robotstxt turns into regular expressions. A whole
	// file of them would take seconds for each address. Real files have a few hundred bytes.
	maxWildcardBytes = 16 << 10
)

// A matcher tells whether one rule covers a path.
type matcher interface {
	Match(pathpattern.Path) bool
}

// libraryMatcher is a group whose only rule is a Disallow, so that "refused" means "matches".
type libraryMatcher struct{ group *robotstxt.Group }

func (m libraryMatcher) Match(path pathpattern.Path) bool {
	return !m.group.Test(startMark + string(path))
}

// compileMatchers hands each rule to robotstxt. One that is past maxWildcardBytes, or that the
// library cannot compile, must still be obeyed, and is matched by its own pattern.
func (r *Robots) compileMatchers() {
	wildcardBytes := 0
	for i := range r.rules {
		rule := &r.rules[i]
		rule.matcher = rule.pattern
		pattern := rule.pattern.String()
		if strings.ContainsAny(pattern, "*$") {
			if wildcardBytes += len(pattern); wildcardBytes > maxWildcardBytes {
				continue
			}
		}
		if file, err := robotstxt.FromString("User-agent: *\nDisallow: " + startMark + pattern + "\n"); err == nil {
			rule.matcher = libraryMatcher{file.FindGroup("*")}
		}
	}
}
