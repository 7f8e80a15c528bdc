package gate

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"strings"

	"code.dny.dev/ssrf"

	"github.com/kiosque/kiosque/internal/press"
)

const (
	// headWindow is how far a server may run ahead of us on an article's page. Go's default of
	// 4 MiB would let the whole article arrive before we had reached the end of its head.
	headWindow = 16 << 10
	// wholeWindow bounds what HTTP/2 keeps in memory for each of the other requests.
	wholeWindow    = 512 << 10
	maxHeaderBytes = 256 << 10
)

// network opens one connection per request. A pooled http.Transport would silently send a GET
// again when a reused connection drops, which breaks R2, P1 and X6; a ClientConn never does.
type network struct {
	whole, head *http.Transport
	guard       *ssrf.Guardian // nil when private addresses are allowed
}

func newNetwork(config Config) network {
	var n network
	dialer := &net.Dialer{KeepAlive: -1}
	if !config.AllowPrivate {
		n.guard = ssrf.New(ssrf.WithAnyPort())
		// The proxy is the operator's own, and may well be on a private address.
		if config.Proxy == nil {
			dialer.Control = n.guard.Safe
		}
	}
	n.whole = &http.Transport{
		Proxy:                  http.ProxyURL(config.Proxy),
		ProxyConnectHeader:     http.Header{"User-Agent": {config.Conduct.UserAgent()}},
		DialContext:            dialer.DialContext,
		TLSClientConfig:        config.TLS.Clone(),
		ForceAttemptHTTP2:      true,
		HTTP2:                  &http.HTTP2Config{MaxReceiveBufferPerStream: wholeWindow},
		MaxResponseHeaderBytes: maxHeaderBytes,
	}
	n.head = n.whole.Clone()
	n.head.HTTP2 = &http.HTTP2Config{MaxReceiveBufferPerStream: headWindow}
	n.head.DialContext = func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dialer.DialContext(ctx, network, address)
		if tcp, ok := conn.(*net.TCPConn); ok {
			// HTTP/1.1 has no window but TCP's. A system that refuses the hint only loses the saving.
			_ = tcp.SetReadBuffer(4 * headWindow)
		}
		return conn, err
	}
	return n
}

func (n network) connect(ctx context.Context, kind press.Kind, u *url.URL) (*http.ClientConn, error) {
	transport := n.whole
	if kind == press.KindPreview {
		transport = n.head
	}
	port := u.Port()
	if port == "" {
		port = press.DefaultPort(u.Scheme)
	}
	return transport.NewClientConn(ctx, u.Scheme, net.JoinHostPort(press.CanonicalHost(u.Hostname()), port))
}

// numericHost matches spellings such as 2130706433 or 0x7f.1, which a proxy may take for an IP address.
var numericHost = regexp.MustCompile(`(^|\.)(\d+|0x[0-9a-f]*)$`)

// checkHost refuses a host that is private by its very spelling. That is the only guard behind a
// proxy; without one, the dialer also checks whatever a name resolves to.
func (n network) checkHost(host string) error {
	if n.guard == nil {
		return nil
	}
	ip, err := netip.ParseAddr(host)
	private := err == nil && n.guard.SafeAddr(ip) != nil
	disguised := err != nil && numericHost.MatchString(host)
	if private || disguised || host == "localhost" || strings.HasSuffix(host, ".localhost") {
		return privateAddressError(host)
	}
	return nil
}

func privateAddressError(host string) error {
	return fmt.Errorf("%s is a loopback or private address, which only --allow-private permits", host)
}
