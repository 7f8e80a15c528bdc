package text

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const maxAddressBytes = 2048

var errAddressTooLong = fmt.Errorf("address is longer than %d bytes", maxAddressBytes)

// Address returns ref as an absolute http or https address, resolved against
// base, which may be nil. An absolute ref stays as published, query and
// fragment included, except for characters that must be escaped. A feed:
// address becomes the web address that it stands for.
func Address(base *url.URL, ref string) (string, error) {
	ref = withoutFeedScheme(strings.TrimSpace(ref))
	if ref == "" {
		return "", errors.New("address is empty")
	}
	if len(ref) > maxAddressBytes {
		return "", errAddressTooLong
	}
	address := escapeUnsafe(ref)
	parsed, err := url.Parse(address)
	if err != nil {
		// The wrapper repeats the address, with any password it holds.
		return "", fmt.Errorf("address is malformed: %w", errors.Unwrap(err))
	}
	if !parsed.IsAbs() && base != nil {
		parsed = base.ResolveReference(parsed)
		address = escapeUnsafe(parsed.String())
	}
	switch {
	case !parsed.IsAbs():
		return "", errors.New("address does not start with http:// or https://")
	case parsed.Scheme != "http" && parsed.Scheme != "https":
		return "", fmt.Errorf("address has the scheme %q, not http or https", parsed.Scheme+":")
	case parsed.Hostname() == "":
		return "", errors.New("address has no host")
	case parsed.User != nil:
		return "", errors.New("address carries credentials")
	case len(address) > maxAddressBytes:
		return "", errAddressTooLong
	}
	return parsed.Scheme + address[len(parsed.Scheme):], nil
}

// escapeUnsafe drops tabs and line breaks, as browsers do, and percent-encodes
// spaces, control characters, invalid bytes and a % that starts no escape.
func escapeUnsafe(ref string) string {
	if !strings.ContainsFunc(ref, func(r rune) bool { return r <= ' ' || r >= unicode.MaxASCII || r == '%' }) {
		return ref
	}
	out := make([]byte, 0, len(ref))
	for ref != "" {
		r, size := utf8.DecodeRuneInString(ref)
		switch {
		case r == '\t', r == '\n', r == '\r':
		case r == utf8.RuneError, unicode.IsSpace(r), unicode.IsControl(r), r == '%' && !startsEscape(ref):
			for i := range size {
				out = fmt.Appendf(out, "%%%02X", ref[i])
			}
		default:
			out = append(out, ref[:size]...)
		}
		ref = ref[size:]
	}
	return string(out)
}

func startsEscape(s string) bool {
	return len(s) >= 3 && strings.Trim(s[1:3], "0123456789abcdefABCDEF") == ""
}

// Identity returns the key under which two addresses are the same document:
// the address without its scheme, default port, fragment and tracking
// parameters, the host in lower case. What is not an address is its own key.
func Identity(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" {
		return address
	}
	host := strings.ToLower(parsed.Host)
	if port := parsed.Port(); parsed.Scheme == "http" && port == "80" || parsed.Scheme == "https" && port == "443" {
		host = strings.TrimSuffix(host, ":"+port)
	}
	key := host + parsed.EscapedPath()
	if parsed.Path == "" {
		key += "/"
	}
	kept := slices.DeleteFunc(strings.Split(parsed.RawQuery, "&"), func(parameter string) bool {
		return parameter == "" || isTracking(parameter)
	})
	if len(kept) == 0 {
		return key
	}
	return key + "?" + strings.Join(kept, "&")
}

var (
	trackingPrefixes = []string{"utm_", "at_", "mtm_"}
	trackingNames    = []string{
		"xtor", "xtref", "xtatc", "fbclid", "gclid", "dclid", "gbraid", "wbraid", "msclkid", "twclid", "yclid",
		"igshid", "mc_cid", "mc_eid", "_ga", "_gl", "_hsenc", "_hsmi", "pk_campaign", "pk_kwd", "pk_source",
		"pk_medium", "ns_campaign", "ns_mchannel", "ns_source", "ns_linkname", "ns_fee",
	}
)

func isTracking(parameter string) bool {
	name, _, _ := strings.Cut(parameter, "=")
	name = strings.ToLower(name)
	return slices.Contains(trackingNames, name) ||
		slices.ContainsFunc(trackingPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}
