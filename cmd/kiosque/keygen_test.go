package main

import (
	"crypto/ed25519"
	"encoding/base64"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/kiosque/kiosque/internal/crawl/botauth"
	"github.com/kiosque/kiosque/internal/fakepress"
)

func TestAKeyIsPublishedBeforeItSignsAndAfter(t *testing.T) {
	t.Parallel()
	s := bareShell(t)
	file := filepath.Join(t.TempDir(), "key.pem")
	keygen := func(flags ...string) []string {
		printed := s.run(append([]string{"keygen", file}, flags...)...)
		keys, err := botauth.ReadKeys(file)
		if err != nil {
			t.Fatal(err)
		}
		wantPrivate(t, file)
		wantText(t, printed, keys.Thumbprints()...)
		return keys.Thumbprints()
	}
	s.refuses("no such file", "keygen", file, "--rotate")
	old := keygen()[0]
	s.refuses("already exists", "keygen", file)
	s.refuses("holds one key", "keygen", file, "--retire")
	both := keygen("--rotate")
	if len(both) != 2 || both[0] != old {
		t.Fatalf("after --rotate: %v, want %s and a new key", both, old)
	}
	s.refuses("finish that rotation", "keygen", file, "--rotate")
	if got := keygen("--promote"); !slices.Equal(got, []string{both[1], old}) {
		t.Errorf("after --promote: %v, from %v", got, both)
	}
	if got := keygen("--retire"); !slices.Equal(got, both[1:]) {
		t.Errorf("after --retire: %v, from %v", got, both)
	}
}

func TestI3_EveryRequestIsSignedAnewWithThePublishedKey(t *testing.T) {
	t.Parallel()
	const origin = "https://bot.example.org"
	for _, form := range []struct{ name, header, component, value string }{
		{"string", `"` + origin + `"`, `"signature-agent"`, `"` + origin + `"`},
		{"dictionary", `sig1="` + origin + botauth.DirectoryPath + `"`, `"signature-agent";key="sig1"`, `"` + origin + botauth.DirectoryPath + `"`},
	} {
		t.Run(form.name, func(t *testing.T) {
			t.Parallel()
			file := filepath.Join(t.TempDir(), "key.pem")
			s := newShell(t).with("KIOSQUE_SIGNING_KEY="+file, "KIOSQUE_SIGNATURE_AGENT="+form.name, "KIOSQUE_PUBLIC_URL="+origin, "KIOSQUE_SOURCES=none")
			s.run("keygen", file)
			server := s.start("serve")
			published := decode[struct{ Keys []struct{ Kid, X string } }](t, get(t, server.url()+botauth.DirectoryPath)).Keys[0]
			public, _ := base64.RawURLEncoding.DecodeString(published.X)

			var seen sync.Map
			verified := func(next http.Handler) http.Handler {
				return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
					input := strings.TrimPrefix(r.Header.Get("Signature-Input"), "sig1=")
					signature, _ := base64.StdEncoding.DecodeString(strings.Trim(strings.TrimPrefix(r.Header.Get("Signature"), "sig1="), ":"))
					base := fmt.Sprintf("\"@authority\": %s\n%s: %s\n\"@signature-params\": %s", r.Host, form.component, form.value, input)
					if !ed25519.Verify(public, []byte(base), signature) || !strings.Contains(input, published.Kid) || r.Header.Get("Signature-Agent") != form.header {
						t.Errorf("%s%s is not properly signed: %v", r.Host, r.URL.Path, r.Header)
					}
					if _, used := seen.LoadOrStore(string(signature), true); used {
						t.Errorf("%s%s reuses a signature", r.Host, r.URL.Path)
					}
					next.ServeHTTP(w, r)
				})
			}
			site, host := s.proxy.Site("www.gazette.test"), s.proxy.Site("flux.hebergeur.test")
			site.Handle("/robots.txt", verified(http.NotFoundHandler()))
			host.Handle("/robots.txt", verified(http.NotFoundHandler()))
			site.Handle("/.well-known/tdmrep.json", verified(http.NotFoundHandler()))
			site.Handle("/rss", verified(http.RedirectHandler("/feed/", http.StatusFound)))
			site.Handle("/feed/", verified(http.RedirectHandler(host.URL("/gazette"), http.StatusFound)))
			host.Handle("/gazette", verified(fakepress.Feed("La Gazette", fakepress.Item{Title: "Le pont rouvre", Link: site.URL("/pont")})))
			site.Handle("/pont", verified(fakepress.Page(fakepress.Article{Description: "Lundi, enfin."})))

			s.run("add", site.URL("/"), "--feed", site.URL("/rss"))
			s.run("run")
			eventually(t, "the article is read", func() bool { return strings.Contains(get(t, server.url()+"/v1/articles"), "Lundi, enfin.") })
			for _, request := range append(site.Requests(), host.Requests()...) {
				if request.Header.Get("Signature") == "" {
					t.Errorf("unsigned: %+v", request)
				}
			}
		})
	}
}
