package policy

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/crawl/policy/pathpattern"
)

// spellings returns every string of up to length pieces.
func spellings(pieces []string, length int) []string {
	all := []string{""}
	if length > 0 {
		for _, rest := range spellings(pieces, length-1) {
			for _, piece := range pieces {
				all = append(all, piece+rest)
			}
		}
	}
	return all
}

func TestTheLibraryMatchesAsRFC9309Does(t *testing.T) {
	t.Parallel()
	var paths []pathpattern.Path
	for _, rest := range spellings([]string{"a", "/", "^", "$", ".", "?", "é", ":", "*"}, 3) {
		paths = append(paths, pathpattern.Of(&url.URL{Opaque: "/" + rest}))
	}
	for _, rest := range spellings([]string{"a", "/", "^", "$", ".", "?", "%c3%a9", ":", "*", " "}, 3) {
		for _, start := range []string{"/", "*"} {
			r := Robots{rules: []pathRule{{pattern: pathpattern.Compile(start + rest)}}}
			r.compileMatchers()
			rule := r.rules[0]
			if _, ok := rule.matcher.(libraryMatcher); !ok {
				t.Fatalf("%q was not given to the library", start+rest)
			}
			for _, path := range paths {
				if got, want := rule.matcher.Match(path), rule.pattern.Match(path); got != want {
					t.Fatalf("%q on %q: got %t, want %t", start+rest, path, got, want)
				}
			}
		}
	}
}

func TestRulesPastTheWildcardBoundAreStillObeyed(t *testing.T) {
	t.Parallel()
	const rules = 3000
	var file strings.Builder
	file.WriteString("User-agent: *\n")
	for n := range rules {
		fmt.Fprintf(&file, "Disallow: /*/dossier-%d$\n", n)
	}
	r := ParseRobots([]byte(file.String()), "KiosqueBot")
	for n, wantLibrary := range map[int]bool{0: true, rules - 1: false} {
		if _, library := r.rules[n].matcher.(libraryMatcher); library != wantLibrary {
			t.Errorf("rule %d: matched by the library is %t", n, library)
		}
		if v := r.Page(&url.URL{Path: fmt.Sprint("/archives/dossier-", n)}); v.Allowed || v.Line != n+2 {
			t.Errorf("rule %d: %+v", n, v)
		}
	}
}
