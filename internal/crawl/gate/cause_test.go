package gate_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"log/slog"
	"net"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/rig"
)

type certified struct {
	cert *x509.Certificate
	key  ed25519.PrivateKey
}

// certify returns a certificate for loopback, as changed by edits. With no issuer, it signs itself.
func certify(t *testing.T, name string, issuer *certified, edits ...func(*x509.Certificate)) *certified {
	t.Helper()
	public, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		t.Fatal(err)
	}
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: name}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotBefore: time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC), NotAfter: time.Now().Add(press.Day),
	}
	for _, edit := range edits {
		edit(template)
	}
	if issuer == nil {
		issuer = &certified{template, key}
	}
	der, err := x509.CreateCertificate(rand.Reader, template, issuer.cert, public, issuer.key)
	if err != nil {
		t.Fatal(err)
	}
	cert, err := x509.ParseCertificate(der)
	if err != nil {
		t.Fatal(err)
	}
	return &certified{cert, key}
}

func TestAFaultyCertificateIsNamed(t *testing.T) {
	t.Parallel()
	authority := func(c *x509.Certificate) { c.IsCA, c.BasicConstraintsValid = true, true }
	expired := func(c *x509.Certificate) { c.NotAfter = time.Date(2021, 3, 4, 0, 0, 0, 0, time.UTC) }
	early := func(c *x509.Certificate) { c.NotBefore = time.Now().Add(time.Hour) }
	misnamed := func(c *x509.Certificate) { c.IPAddresses = []net.IP{net.IPv4(127, 0, 0, 2)} }
	root, stranger := certify(t, "Racine", nil, authority), certify(t, "Maison", nil, authority)
	intermediate := certify(t, "Relais", root, authority)
	roots := x509.NewCertPool()
	roots.AddCert(root.cert)
	r := rig.New(t, func(config *gate.Config) { config.TLS = &tls.Config{RootCAs: roots} })

	for cause, chain := range map[string][]*certified{
		"": {certify(t, "site", intermediate), intermediate},
		`lacks its intermediate: its issuer, "CN=Relais"`: {certify(t, "site", intermediate)},
		"is self-signed":              {certify(t, "site", nil)},
		"expired on 2021-03-04":       {certify(t, "site", intermediate, expired), intermediate},
		"is not valid before":         {certify(t, "site", intermediate, early), intermediate},
		"is for another name":         {certify(t, "site", intermediate, misnamed), intermediate},
		`is not trusted, "CN=Maison"`: {certify(t, "site", stranger), stranger},
	} {
		served := tls.Certificate{PrivateKey: chain[0].key}
		for _, link := range chain {
			served.Certificate = append(served.Certificate, link.cert.Raw)
		}
		server := httptest.NewUnstartedServer(fakepress.NewSite())
		server.TLS = &tls.Config{Certificates: []tls.Certificate{served}}
		server.Config.ErrorLog = slog.NewLogLogger(slog.DiscardHandler, slog.LevelError)
		server.StartTLS()
		t.Cleanup(server.Close)
		if err := fetch(t, r.Gate, press.KindFeed, server.URL+feedPath); cause == "" {
			wantRule(t, err, allowed)
		} else {
			wantError(t, err, cause)
		}
	}
}

func TestAnEncodingThatWasNotAskedForIsNamed(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	for _, coding := range []string{"br", "zstd", "Deflate", "gzip, br"} {
		site := w.newSite()
		site.Handle(feedPath, fakepress.WithHeader(fakepress.Text("\x1b\x07\x00"), "Content-Encoding", coding))
		wantError(t, fetch(t, w.Gate, press.KindFeed, site.URL(feedPath)), "an encoding that was not asked for")
	}
	for _, notACoding := range []string{"identity", "none", "UTF-8"} {
		site := w.newSite()
		site.Handle(feedPath, fakepress.WithHeader(bareFeed(site, 1), "Content-Encoding", notACoding))
		wantFetch(t, w.Gate, press.KindFeed, site, feedPath, allowed)
	}
}

func TestB2_ARobotsFileThatCannotBeDecodedIsNoPermission(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site := w.newSite()
	site.Handle(robotsPath, fakepress.WithHeader(fakepress.Text("\x1b\x07\x00"), "Content-Encoding", "br"))
	wantFetch(t, w.Gate, press.KindFeed, site, feedPath, press.RuleNoRobots)
}
