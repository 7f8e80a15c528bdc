package policy_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/kiosque/kiosque/internal/crawl/policy"
)

var (
	noLimit       = policy.Limits{}
	noDescription = policy.Limits{NoDescription: "T5"}
	noImage       = policy.Limits{NoImage: "T5"}
	nothing       = policy.Limits{NoDescription: "T5", NoImage: "T5"}
)

func checkLimits(t *testing.T, name string, e policy.Evidence, want policy.Limits) {
	t.Helper()
	e.BotName, e.TDM = "KiosqueBot", policy.TDMNone
	e.URL = &url.URL{Scheme: "https", Host: "a.test", Path: "/mer/port"}
	e.Now = time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)
	if diff := cmp.Diff(want, policy.PreviewLimits(e)); diff != "" {
		t.Errorf("%q:\n%s", name, diff)
	}
}

func TestT2T3Reservation(t *testing.T) {
	for _, tc := range []struct {
		state  policy.TDMState
		cutOff bool
		rule   string
	}{
		{policy.TDMNone, false, ""},
		{policy.TDMNone, true, "T3"},
		{policy.TDMReserved, true, "T2"},
		{policy.TDMUnknown, false, "T3"},
		{"", false, "T3"},
	} {
		for stops, image := range map[policy.Stops]string{policy.StopsDescription: "", policy.StopsPreview: tc.rule} {
			got := policy.PreviewLimits(policy.Evidence{TDM: tc.state, CutOff: tc.cutOff, Stops: stops})
			if got.NoDescription != tc.rule || got.NoImage != image {
				t.Errorf("%+v, stopping the %s: got %+v", tc, stops, got)
			}
		}
	}
}

func TestT5Directives(t *testing.T) {
	june := time.Date(2026, 6, 26, 15, 0, 0, 0, time.UTC)
	for list, want := range map[string]policy.Limits{
		"noarchive, nofollow, max-snippet:-1, max-image-preview:large, max-video-preview:none": noLimit,

		"NOINDEX":                 nothing,
		"none":                    nothing,
		"follow nosnippet":        noDescription,
		"max-snippet:0":           noDescription,
		"max-image-preview: none": noImage,
		"noimageindex":            noImage,
		"noimageai, noai":         {Signals: []string{"noai", "noimageai"}},

		"max-snippet: 80, max-snippet:-1, max-snippet:160":            {MaxSnippet: 80},
		"unavailable_after: 2026-06-26T17:00:00+02:00":                {Until: june},
		"unavailable_after: Friday, 26-Jun-26 15:00:00 GMT,nosnippet": {Until: june, NoDescription: "T5"},
		"unavailable_after: 26 Jun 2025 15:00:00 GMT":                 {Until: june.AddDate(-1, 0, 0), NoDescription: "T5", NoImage: "T5"},
		"unavailable_after: bientôt":                                  noLimit,
	} {
		checkLimits(t, list, policy.Evidence{Meta: []policy.Meta{{Name: "robots", Content: list}}}, want)
		checkLimits(t, list, policy.Evidence{Meta: []policy.Meta{{Name: "kiosquebot", Content: list}}}, want)
		checkLimits(t, list, policy.Evidence{Meta: []policy.Meta{{Name: "googlebot", Content: list}}}, noLimit)
		checkLimits(t, list, policy.Evidence{Header: http.Header{"X-Robots-Tag": {"otherbot: none", list}}}, want)
	}
}

func TestT5Headers(t *testing.T) {
	for line, want := range map[string]policy.Limits{
		"X-Robots-Tag: otherbot: nofollow, noindex":              noLimit,
		"X-Robots-Tag: otherbot: noindex, KiosqueBot: nosnippet": noDescription,
		"X-Robots-Tag: KiosqueBot: max-snippet:20":               {MaxSnippet: 20},
		"Robots-Tag: *;nosnippet, OtherBot;noindex":              noDescription,
		"Content-Usage: search=n":                                nothing,
		"Content-Usage: search=n, train-ai=n, search=y":          {Signals: []string{"train-ai=n"}},
		"Content-Signal: use=immediate":                          nothing,
		`Link: </cc>; rel=license, </l.xml>; rel=license; type="application/rsl+xml"`: {
			Signals: []string{"rsl=https://a.test/l.xml"},
		},
	} {
		field, value, _ := strings.Cut(line, ": ")
		checkLimits(t, line, policy.Evidence{Header: http.Header{field: {value}}}, want)
	}
}

func TestT5RobotsPreferences(t *testing.T) {
	for body, want := range map[string]policy.Limits{
		cdn: {Signals: []string{"ai-train=no"}},
		cdn + everyone + "Content-signal: search = no":                     {NoDescription: "T5", NoImage: "T5", Signals: []string{"ai-train=no"}},
		everyone + "Content-Usage: /sport search=n":                        noLimit,
		everyone + "Content-Usage: search=n\nContent-Usage: /mer search=y": noLimit,
		everyone + "Content-Usage: search=n\nContent-Signal: search=yes":   nothing,
		"User-agent: b\nContent-Signal: search=no":                         noLimit,
	} {
		checkLimits(t, body, policy.Evidence{Robots: parse(body)}, want)
	}
}

func TestApply(t *testing.T) {
	for _, tc := range []struct {
		limits             policy.Limits
		image, description string
	}{
		{noLimit, "a.jpg", "Le port rouvre"},
		{noImage, "", "Le port rouvre"},
		{noDescription, "a.jpg", ""},
		{policy.Limits{MaxSnippet: 10}, "a.jpg", "Le port…"},
	} {
		if image, description := tc.limits.Apply("a.jpg", "Le port rouvre"); image != tc.image || description != tc.description {
			t.Errorf("%+v: got %q, %q", tc.limits, image, description)
		}
	}
}
