package gate_test

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"
	"time"

	"code.dny.dev/ssrf"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/rig"
	"github.com/kiosque/kiosque/preview"
)

func TestAddressGuard_Spellings(t *testing.T) {
	t.Parallel()
	for _, host := range []string{
		"127.0.0.1", "::1", "::ffff:127.0.0.1", "0.0.0.0", "10.1.2.3", "192.168.1.1", "100.64.0.1", "169.254.1.1",
		"fd00::1", "fe80::1%eth0", "64:ff9b::7f00:1", "LocalHost.", "a.localhost", "2130706433", "0x7f.1", "127.1",
	} {
		wantError(t, gate.CheckHost(host), "--allow-private")
	}
	for _, host := range []string{"gazette.example", "20minutes.example", "localhost.example", "1.2.3.4", "2a00::1"} {
		wantRule(t, gate.CheckHost(host), allowed)
	}
}

func TestAddressGuard_LoopbackIsRefusedByNameAndWhenConnecting(t *testing.T) {
	t.Parallel()
	site := fakepress.NewSite()
	server := httptest.NewServer(site)
	defer server.Close()
	r := rig.New(t, guarded)
	wantRule(t, fetch(t, r.Gate, press.KindFeed, server.URL+feedPath), press.RulePrivateHost)
	wantPaths(t, site.Paths())

	address, err := url.Parse(server.URL)
	r.Must(err)
	for _, kind := range []press.Kind{press.KindFeed, press.KindPreview} {
		if err := gate.Dial(t.Context(), kind, address); !errors.Is(err, ssrf.ErrProhibitedIP) {
			t.Errorf("connecting for a %s gave %v, want a prohibited address", kind, err)
		}
	}
}

func TestProxy_MayBePrivateButARedirectMayNot(t *testing.T) {
	t.Parallel()
	w := newWorld(t, guarded)
	site, private := w.newSite(), w.proxy.Site("127.0.0.1")
	site.Handle(feedPath, fakepress.Redirect(http.StatusFound, private.URL(feedPath)))
	wantRule(t, fetch(t, w.Gate, press.KindFeed, site.URL(feedPath)), press.RulePrivateHost)
	wantCount(t, site, feedPath, 1)
	wantPaths(t, private.Paths())
}

func TestProxy_CarriesLoopbackAndTunnelsUnderTheBotsName(t *testing.T) {
	t.Parallel()
	direct, relay := fakepress.NewSite(), fakepress.NewSite()
	server, proxy := httptest.NewServer(direct), httptest.NewServer(relay)
	defer server.Close()
	defer proxy.Close()
	r := rig.New(t, func(c *gate.Config) {
		c.Proxy = &url.URL{Scheme: "http", Host: proxy.Listener.Addr().String(), User: url.UserPassword("bot", "test")}
	})
	r.Must(fetch(t, r.Gate, press.KindFeed, server.URL+feedPath))
	wantRule(t, fetch(t, r.Gate, press.KindFeed, "https://gazette.example/feed"), press.RuleNoRobots)
	wantPaths(t, direct.Paths())

	var methods []string
	for _, request := range relay.Requests() {
		methods = append(methods, request.Method)
		if request.Header.Get("User-Agent") != r.Gate.Conduct().UserAgent() || request.Header.Get("Proxy-Authorization") == "" {
			t.Errorf("%s came with %v, want the bot's name and the proxy's password", request.Method, request.Header)
		}
	}
	wantPaths(t, methods, http.MethodGet, http.MethodGet, http.MethodConnect)
}

func TestRedirects_ALoopOrALongChainIsNamed(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site := w.newSite()
	site.Handle("/a", fakepress.Redirect(http.StatusFound, "/b"))
	site.Handle("/b", fakepress.Redirect(http.StatusFound, "/a"))
	wantError(t, fetch(t, w.Gate, press.KindFeed, site.URL("/a")), "redirect loop")
	wantCount(t, site, "/a", 1)

	for i := range 6 {
		site.Handle(articlePath(i), fakepress.Redirect(http.StatusFound, articlePath(i+1)))
	}
	wantError(t, fetch(t, w.Gate, press.KindFeed, site.URL(articlePath(0))), "more than 5 redirects")
	wantCount(t, site, articlePath(6), 0)
	wantFetch(t, w.Gate, press.KindFeed, site, articlePath(1), allowed)
}

// overEachProtocol runs a test against a site on HTTPS, with HTTP/1.1 and then HTTP/2.
func overEachProtocol(t *testing.T, test func(t *testing.T, r *rig.Rig, site *fakepress.Site, origin string, major int)) {
	for _, major := range []int{1, 2} {
		t.Run(fmt.Sprint("HTTP", major), func(t *testing.T) {
			t.Parallel()
			site := fakepress.NewSite()
			server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
				if req.ProtoMajor != major {
					t.Errorf("%s came over %s", req.URL, req.Proto)
				}
				site.ServeHTTP(w, req)
			}))
			server.EnableHTTP2 = major == 2
			server.StartTLS()
			defer server.Close()
			roots := x509.NewCertPool()
			roots.AddCert(server.Certificate())
			test(t, rig.New(t, func(c *gate.Config) { c.TLS = &tls.Config{RootCAs: roots} }), site, server.URL, major)
		})
	}
}

func TestR2_ADroppedConnectionIsNotResent(t *testing.T) {
	t.Parallel()
	overEachProtocol(t, func(t *testing.T, r *rig.Rig, site *fakepress.Site, origin string, _ int) {
		site.Handle(articlePath(1), hangUp)
		err := fetch(t, r.Gate, press.KindPreview, origin+articlePath(1))
		if failure, ok := errors.AsType[*gate.Failure](err); !ok || !failure.Transient {
			t.Errorf("got %v, want a transient failure", err)
		}
		wantRule(t, fetch(t, r.Gate, press.KindPreview, origin+articlePath(1)), press.RuleOnce)
		wantPaths(t, site.Paths(), robotsPath, tdmPath, articlePath(1))
	})
}

func TestR3_StoppingAtTheHeadSavesThePublishersBytes(t *testing.T) {
	t.Parallel()
	overEachProtocol(t, func(t *testing.T, r *rig.Rig, site *fakepress.Site, origin string, major int) {
		// Over HTTP/1.1 the count includes the server's own socket buffer, which never leaves its machine.
		most := map[int]int{1: 8 << 20, 2: 48 << 10}[major]
		written := make(chan int, 1)
		site.Handle(articlePath(1), http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			total, err := io.WriteString(w, `<html><head><meta property="og:description" content="Le chapeau."></head><body>`)
			for paragraph := bytes.Repeat([]byte("mot "), 1024); err == nil && total < 64<<20; total += len(paragraph) {
				_, err = w.Write(paragraph)
			}
			written <- total
		}))
		client := r.Gate.NewPass(press.SiteOf(origin), 0).Client(gate.Purpose{Kind: press.KindPreview, Gaps: crawl.Gaps{Description: true}})
		req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, origin+articlePath(1), nil)
		r.Must(err)
		resp, err := client.Do(req)
		r.Must(err)
		// On loopback a prompt reader would outrun the server, whatever the window.
		time.Sleep(200 * time.Millisecond)
		head, err := preview.Read(resp.Body, req.URL, "text/html")
		r.Must(errors.Join(err, resp.Body.Close()))
		total := <-written
		t.Logf("the server wrote %d bytes", total)
		if head.Description != "Le chapeau." || total > most {
			t.Errorf("got %q for %d bytes, want the description for at most %d", head.Description, total, most)
		}
	})
}
