package pathpattern_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/crawl/policy/pathpattern"
)

func TestMatch(t *testing.T) {
	for _, tc := range []struct {
		pattern, address string
		want             bool
	}{
		{"/", "https://a.test", true},
		{"/mer", "/merci", true},
		{"/mer", "/la/mer", false},
		{"/mer$", "/mer?p=2", false},
		{"/*.rss$", "/a.rss/b.rss", true},
		{"/ab*b$", "/ab", false},
		{"/*?", "/a?", true},
		{"/été", "/%c3%a9t%C3%A9", true},
		{"/a", "/%61", true},
		{"/a/b", "/a%2Fb", false},
		{"/a%2A", "/a*", true},
		{"/a%2A", "/ab", false},
		{"/a$b", "/a$b", true},
		{"/l'été", "/l'été", true},
		{"/100%", "/100%25", true},
		{"/" + strings.Repeat("*a", 500) + "b", "/" + strings.Repeat("a", 2000), false},
	} {
		u, err := url.Parse(tc.address)
		if err != nil {
			t.Fatal(err)
		}
		if got := pathpattern.Compile(tc.pattern).Match(pathpattern.Of(u)); got != tc.want {
			t.Errorf("%.40q on %.40q: got %t", tc.pattern, tc.address, got)
		}
	}
}

func TestMatchesAll(t *testing.T) {
	for pattern, want := range map[string]bool{
		"/": true, "/*": true, "*": true, "/*$": true, "/**": true,
		"/$": false, "/*/": false, "*/$": false, "/*?": false, "/a": false,
	} {
		if got := pathpattern.Compile(pattern).MatchesAll(); got != want {
			t.Errorf("%q: got %t", pattern, got)
		}
	}
}
