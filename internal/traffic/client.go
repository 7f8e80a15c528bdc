// Package traffic tells the server's clients apart, and shares its time among them.
package traffic

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// Proxies are the addresses whose X-Forwarded-For is believed. With none given, they are the
// loopback and private ones, from which nobody on the internet can connect.
type Proxies []netip.Prefix

func (p Proxies) contain(address netip.Addr) bool {
	if len(p) == 0 {
		return isLocal(address)
	}
	return slices.ContainsFunc(p, func(prefix netip.Prefix) bool { return prefix.Contains(address) })
}

// ClientOf returns who sent a request: an IPv4 address, or the /64 of an IPv6 one, which is what a
// subscriber gets. Each proxy appends its caller to X-Forwarded-For, so the list is read from its
// end, and whatever stands before the first stranger is that stranger's own invention.
func (p Proxies) ClientOf(r *http.Request) netip.Prefix {
	client := parseAddress(r.RemoteAddr)
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		caller := parseAddress(strings.TrimSpace(hop))
		if !p.contain(client) || !caller.IsValid() {
			break
		}
		client = caller
	}
	return netip.PrefixFrom(client, min(client.BitLen(), 64)).Masked()
}

// parseAddress reads an address with or without a port. It returns the zero address for anything else.
func parseAddress(text string) netip.Addr {
	address, err := netip.ParseAddr(text)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(text)
		address = withPort.Addr()
	}
	return address.Unmap().WithZone("")
}

func isLocal(address netip.Addr) bool { return address.IsLoopback() || address.IsPrivate() }

// LocalOnly serves only those who call directly from a loopback or private address. Others get a 404.
func LocalOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !isLocal(parseAddress(r.RemoteAddr)) || isRelayed(r) {
			http.NotFound(w, r)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func isRelayed(r *http.Request) bool {
	for name := range r.Header {
		if strings.HasPrefix(name, "X-Forwarded-") || slices.Contains([]string{"Forwarded", "Via", "X-Real-Ip", "Cf-Connecting-Ip"}, name) {
			return true
		}
	}
	// A bare proxy_pass in nginx adds no header, but has long spoken HTTP/1.0, which no scraper does.
	return !r.ProtoAtLeast(1, 1)
}
