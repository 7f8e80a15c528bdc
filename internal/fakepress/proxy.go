package fakepress

import (
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
)

// Proxy serves any number of named sites from one port of 127.0.0.1, by posing as an HTTP proxy.
// It never forwards: an unknown host, or a CONNECT, gets 502.
// Asked directly, as by a browser, it serves illustrations under /images/.
type Proxy struct {
	url    string
	server *http.Server

	mu    sync.Mutex
	sites map[string]*Site
}

// ListenProxy starts a proxy that has no site yet.
func ListenProxy() (*Proxy, error) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, fmt.Errorf("start the fake sites' proxy: %w", err)
	}
	proxy := &Proxy{url: "http://" + listener.Addr().String(), sites: make(map[string]*Site)}
	proxy.server = serve(listener, http.HandlerFunc(proxy.dispatch))
	return proxy, nil
}

// URL returns the proxy's address, for the bot's PROXY setting.
func (p *Proxy) URL() string { return p.url }

// Close stops the proxy and cuts its connections.
func (p *Proxy) Close() { _ = p.server.Close() }

// Site returns the site at http://host, creating it if need be.
func (p *Proxy) Site(host string) *Site {
	host = strings.ToLower(host)
	p.mu.Lock()
	defer p.mu.Unlock()
	site, ok := p.sites[host]
	if !ok {
		site = NewSite()
		site.origin = url.URL{Scheme: "http", Host: host}
		p.sites[host] = site
	}
	return site
}

func (p *Proxy) dispatch(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	site, known := p.sites[strings.ToLower(r.URL.Host)]
	p.mu.Unlock()
	switch {
	case r.Method == http.MethodConnect, r.URL.IsAbs() && !known:
		http.Error(w, "this proxy serves invented sites only, over plain HTTP", http.StatusBadGateway)
	case known:
		site.ServeHTTP(w, r)
	case strings.HasPrefix(r.URL.Path, imagesPath):
		illustration(r.URL.Path).ServeHTTP(w, r)
	default:
		http.NotFound(w, r)
	}
}
