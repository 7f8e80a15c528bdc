package policy_test

import (
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/kiosque/kiosque/internal/crawl/policy"
	"github.com/kiosque/kiosque/internal/testkit/seeded"
)

func TestTheLongestRuleDecidesHoweverTheFileIsWritten(t *testing.T) {
	paths := rapid.StringMatching(`/[ab][ab/]{0,3}`)
	seeded.Check(t, func(t *rapid.T) {
		path := paths.Draw(t, "path")
		lines := []string{"User-agent: OtherBot", "Disallow: /", rapid.SampledFrom([]string{"User-agent: *", "user-agent:testbot"}).Draw(t, "group")}
		allowed, longest := true, 0
		for _, prefix := range rapid.SliceOfN(paths, 0, 8).Draw(t, "prefixes") {
			field := rapid.SampledFrom([]string{"Allow: ", "allow:", "Disallow: ", " DISALLOW :\t"}).Draw(t, "field")
			noise := rapid.SampledFrom([]string{"", "# Disallow: /", "<br>", "Host: example.org"}).Draw(t, "noise")
			lines = append(lines, field+prefix, noise)
			allows := strings.HasPrefix(strings.ToLower(field), "allow")
			if strings.HasPrefix(path, prefix) && (len(prefix) > longest || len(prefix) == longest && allows) {
				allowed, longest = allows, len(prefix)
			}
		}
		body := strings.Join(lines, rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "line end"))
		if got := policy.ParseRobots([]byte(body), "TestBot").Page(&url.URL{Path: path}); got.Allowed != allowed {
			t.Errorf("%s gets %+v under %q", path, got, body)
		}
	})
}
