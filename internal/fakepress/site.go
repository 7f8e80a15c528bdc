// Package fakepress serves invented outlets on loopback, for the demo, tests and benchmarks.
// Every site records what it is sent, so that the bot can be judged from the publisher's side.
package fakepress

import (
	"crypto/tls"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"sync"
	"sync/atomic"
	"time"
)

// Site is an http.Handler whose routes can be changed while it serves. Unknown paths are 404.
type Site struct {
	origin url.URL
	server *http.Server // nil unless the site has its own listener

	mu       sync.Mutex
	routes   map[string]http.Handler
	requests []Request
}

// NewSite returns a site with no address, to be served by the caller.
func NewSite() *Site {
	return &Site{routes: make(map[string]http.Handler)}
}

// Listen serves a new site on a loopback address of its own, since the bot takes an IP address
// for one site whatever the port. That needs all of 127.0.0.0/8, which macOS lacks: see Proxy.
func Listen() (*Site, error) {
	return listen("http", func(plain net.Listener) net.Listener { return plain })
}

// ListenTLS is [Listen] for https. It offers HTTP/2, as most real sites do.
func ListenTLS(config *tls.Config) (*Site, error) {
	config = config.Clone()
	config.NextProtos = []string{"h2", "http/1.1"}
	return listen("https", func(plain net.Listener) net.Listener { return tls.NewListener(plain, config) })
}

func listen(scheme string, wrap func(net.Listener) net.Listener) (*Site, error) {
	listener, err := net.ListenTCP("tcp", net.TCPAddrFromAddrPort(netip.AddrPortFrom(nextLoopback(), 0)))
	if err != nil {
		return nil, fmt.Errorf("start a fake site: %w", err)
	}
	site := NewSite()
	site.origin = url.URL{Scheme: scheme, Host: listener.Addr().String()}
	site.server = serve(wrap(listener), site)
	return site, nil
}

var loopbacksTaken atomic.Uint32

// nextLoopback counts up from 127.1.0.1, clear of the addresses that systems give a meaning to.
func nextLoopback() netip.Addr {
	n := loopbacksTaken.Add(1)
	return netip.AddrFrom4([4]byte{127, 1 + byte(n>>16), byte(n >> 8), byte(n)})
}

func serve(listener net.Listener, handler http.Handler) *http.Server {
	server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }() // returns when the server is closed
	return server
}

// Close stops the site's own listener, if it has one, and cuts its connections.
func (s *Site) Close() {
	if s.server != nil {
		_ = s.server.Close()
	}
}

// URL returns the address of a path on the site. A site from NewSite returns the path alone.
func (s *Site) URL(path string) string { return s.origin.String() + path }

// Host returns the site's name or IP address, without a port.
func (s *Site) Host() string { return s.origin.Hostname() }

// Handle routes an exact path, whatever the query, in place of any earlier handler.
func (s *Site) Handle(path string, h http.Handler) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.routes[path] = h
}

// ServeHTTP implements http.Handler.
func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	recorder := s.record(w, r)
	defer recorder.end() // also when the handler drops the connection by panicking
	s.route(r.URL.Path).ServeHTTP(recorder, r)
	recorder.sent(http.StatusOK, 0)
}

func (s *Site) route(path string) http.Handler {
	s.mu.Lock()
	defer s.mu.Unlock()
	if h, ok := s.routes[path]; ok {
		return h
	}
	return http.NotFoundHandler()
}
