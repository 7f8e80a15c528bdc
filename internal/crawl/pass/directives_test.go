package pass_test

import (
	"net/http"
	"slices"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/expect"
)

func TestT5_DirectivesLimitTheirOwnPage(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	cases := []struct {
		name, meta, header, value string
		image, description        bool
	}{
		{name: "noindex", meta: "robots", value: "noindex"},
		{name: "nosnippet", meta: "robots", value: "nosnippet", image: true},
		{name: "zero", meta: "KiosqueBot", value: "max-snippet:0", image: true},
		{name: "noimageindex", meta: "robots", value: "noimageindex", description: true},
		{name: "other-bot", meta: "googlebot", value: "noindex", image: true, description: true},
		{name: "noai", meta: "robots", value: "noai, noarchive", image: true, description: true},
		{name: "header", header: "X-Robots-Tag", value: "max-image-preview:none", description: true},
		{name: "search", header: "Content-Usage", value: "search=n"},
		{name: "training", header: "Content-Usage", value: "train-ai=n", image: true, description: true},
	}
	items := []fakepress.Item{p.served("short", page("short", map[string]string{"robots": "max-snippet:12"}))}
	for _, c := range cases {
		answer := fakepress.WithHeader(page(c.name, nil), c.header, c.value)
		if c.meta != "" {
			answer = page(c.name, map[string]string{c.meta: c.value})
		}
		items = append(items, p.served(c.name, answer))
	}
	p.read(items...)

	for _, c := range cases {
		want := fromPage(c.name)
		if !c.image {
			want.Image, want.Rule = "", press.RuleDirectives
		}
		if !c.description {
			want.Description, want.Rule = "", press.RuleDirectives
		}
		if !c.image && !c.description {
			want.State = press.PreviewWithheld
		}
		p.wantShown(c.name, want)
	}
	if got := string(p.Article(slug, "short").Description); got == "" || utf8.RuneCountInString(got) > 12 {
		t.Errorf("max-snippet:12 kept %q", got)
	}
	if tdm := p.Card(slug).TDM; tdm.State != "none" || !slices.Contains(tdm.Signals, "noai") {
		t.Errorf("AI-only signals must be shown and reserve nothing: %+v", tdm)
	}
}

func TestT5_ASignalInRobotsTxtSparesTheVisit(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.site.Handle("/robots.txt", fakepress.Text("User-agent: *\nContent-Signal: search=no\nAllow: /\n"))
	p.read(p.described("pont"))
	expect.Equal(t, "visits", p.visits("pont"), 0)
	p.wantShown("pont", shown{"", feedText, press.PreviewWithheld, press.RuleDirectives})
}

func TestT5_APreviewIsWithdrawnAtItsDate(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	until := p.Now().Add(48 * time.Hour).UTC().Format(http.TimeFormat)
	p.read(p.served("pont", page("pont", map[string]string{"robots": "unavailable_after: " + until})))
	p.wantShown("pont", fromPage("pont"))
	p.Advance(48 * time.Hour)
	p.Run()
	p.wantShown("pont", shown{State: press.PreviewWithheld, Rule: press.RuleDirectives})
}
