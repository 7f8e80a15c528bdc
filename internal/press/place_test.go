package press_test

import (
	"errors"
	"testing"

	"github.com/kiosque/kiosque/internal/press"
)

func TestParsePlaceKeepsThePath(t *testing.T) {
	t.Parallel()
	for input, want := range map[string]press.Place{
		"https://WWW.Gazette.example/":                  "gazette.example",
		"gazette.example/?utm_source=x#top":             "gazette.example",
		"http://www.blogs.example:8080/@dan/":           "blogs.example/@dan",
		"blogs.example/%40dan":                          "blogs.example/@dan",
		"blogs.example/zoé":                             "blogs.example/zo%C3%A9",
		"youtube.com/feeds/videos.xml?channel_id=UCdan": "youtube.com/feeds/videos.xml?channel_id=UCdan",
		"blogs.example?blog=12":                         "blogs.example/?blog=12",
		"::1":                                           "::1",
	} {
		if got, err := press.ParsePlace(input); got != want || err != nil {
			t.Errorf("ParsePlace(%q) = %q, %v; want %q", input, got, err, want)
		}
	}
	for _, input := range []string{"", "/@dan", "fr/@dan", "ftp://blogs.example/@dan", "dan@blogs.example"} {
		if got, err := press.ParsePlace(input); !errors.Is(err, press.ErrInvalid) {
			t.Errorf("ParsePlace(%q) = %q, %v; want it refused", input, got, err)
		}
	}
}
