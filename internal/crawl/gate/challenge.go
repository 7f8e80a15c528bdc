package gate

import (
	"bytes"
	"net/http"
	"regexp"
)

// challengeInHeader names the vendor whose header announces a challenge or a block. Headers that
// only show a vendor's presence do not count: ordinary pages carry those too.
func challengeInHeader(resp *http.Response) string {
	switch header := resp.Header; {
	case header.Get("Cf-Mitigated") == "challenge":
		return "Cloudflare"
	case header.Get("X-Amzn-Waf-Action") == "challenge", header.Get("X-Amzn-Waf-Action") == "captcha":
		return "AWS WAF"
	case header.Get("X-Vercel-Mitigated") == "challenge":
		return "Vercel"
	case header.Get("X-Dd-B") != "" && resp.StatusCode >= 400:
		return "DataDome"
	default:
		return ""
	}
}

// Challenge pages are small, so only the start of a body is searched.
const (
	challengeWindow = 32 << 10
	markerOverlap   = 512
	sniffedBytes    = 1 << 10 // more than looksLikeHTML reads
)

// challengeMarkers are markup, not words: an article about these vendors must not match.
// The hint is a cheap test that spares the pattern on nearly every page.
var challengeMarkers = []struct {
	vendor, hint string
	pattern      *regexp.Regexp
}{
	// A script that opens with a bracket is JSON, which may quote the article.
	{"Cloudflare", "_cf_chl_opt", regexp.MustCompile(`<script[^>]*>\s*([^\s<{[][^<]*)?_cf_chl_opt`)},
	{"Anubis", "anubis_", regexp.MustCompile(`<script[^>]+id=["']?anubis_(challenge|version)`)},
	{"Fastly", "Client Challenge", regexp.MustCompile(`(?s)/_fs-ch-.*<title>\s*Client Challenge\s*<`)},
	{"Fastly", "/_fs-ch-", regexp.MustCompile(`(?s)<title>\s*Client Challenge\s*<.*/_fs-ch-`)},
	{"DataDome", "captcha-delivery.com", regexp.MustCompile(`<(script|iframe)[^>]+src=["']?[^"' >]*captcha-delivery\.com`)},
	{"Imperva", "_Incapsula_Resource", regexp.MustCompile(`<iframe[^>]+/_Incapsula_Resource`)},
	{"Akamai", "sec-cpt-if", regexp.MustCompile(`<iframe[^>]+sec-cpt-if`)},
}

// challengeScanner looks for a challenge in a body as it streams past.
type challengeScanner struct{ seen []byte }

// scan takes the next bytes, and names the vendor once a challenge shows.
func (s *challengeScanner) scan(chunk []byte) string {
	chunk = chunk[:min(len(chunk), challengeWindow-len(s.seen))]
	if len(chunk) == 0 || (len(s.seen) >= sniffedBytes && !looksLikeHTML(s.seen)) {
		return ""
	}
	from := max(0, len(s.seen)-markerOverlap)
	s.seen = append(s.seen, chunk...)
	for _, marker := range challengeMarkers {
		if bytes.Contains(s.seen[from:], []byte(marker.hint)) && looksLikeHTML(s.seen) && marker.pattern.Match(s.seen) {
			return marker.vendor
		}
	}
	return ""
}
