package botauth

import (
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/press"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func load(t *testing.T, text, publicURL string) (*Signer, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "key.pem")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(Config{KeyFile: path, PublicURL: publicURL, Now: func() time.Time { return time.Unix(1000, 0) }})
}

// signs reports whether the nth signature in header is key's, over the given lines.
func signs(key Key, header http.Header, n int, lines string) bool {
	_, input, _ := strings.Cut(strings.Split(header.Get("Signature-Input"), ", ")[n], "=")
	signature := must(base64.StdEncoding.DecodeString(strings.Split(header.Get("Signature"), ":")[2*n+1]))
	return ed25519.Verify(key.private.Public().(ed25519.PublicKey), []byte(lines+"\n\"@signature-params\": "+input), signature)
}

func TestSignCoversTheHostAsSentAndReplacesEarlierHeaders(t *testing.T) {
	keys := Keys{must(NewKey()), must(NewKey())}
	signer := must(load(t, string(must(keys.PEM())), ""))
	for address, authority := range map[string]string{
		"https://WWW.Gazette.test:443/a": "www.gazette.test",
		"http://gazette.test:80/":        "gazette.test",
		"http://gazette.test:443/":       "gazette.test:443",
		"https://dépêche.test/":          "xn--dpche-bsai.test",
		"http://[::1]:8080/":             "[::1]:8080",
	} {
		req := must(http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil))
		req.Header = http.Header{"Signature": {"a=:AA==:"}, "Signature-Input": {"a=()"}, "Signature-Agent": {`"https://old.test"`}}
		if err := signer.Sign(req); err != nil {
			t.Fatal(err)
		}
		if proof := proofOf(req.Header.Get("Signature-Input")); proof.created.Unix() != 1000 || proof.expires.Unix() != 1060 {
			t.Errorf("%s: good from %s to %s", address, proof.created, proof.expires)
		}
		if !signs(keys[0], req.Header, 0, `"@authority": `+authority) || req.Header.Get("Signature-Agent") != "" {
			t.Errorf("%s is not signed for %s alone: %v", address, authority, req.Header)
		}
	}
}

func TestEveryKeySignsTheDirectoryForOurHostOnly(t *testing.T) {
	keys := Keys{must(NewKey()), must(NewKey())}
	directory := must(load(t, string(must(keys.PEM())), "https://bot.example.org/kiosque/")).Directory()
	for host, authority := range map[string]string{
		"bot.example.org": "bot.example.org", "other.test": "bot.example.org", "127.0.0.1:8080": "127.0.0.1:8080",
	} {
		w := httptest.NewRecorder()
		directory.ServeHTTP(w, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "https://"+host+DirectoryPath, nil))
		lines := fmt.Sprintf("\"@authority\";req: %s\n\"content-digest\": %s", authority, w.Header().Get("Content-Digest"))
		for i, key := range keys {
			if !signs(key, w.Header(), i, lines) || !strings.Contains(w.Body.String(), key.x()) || strings.Contains(w.Body.String(), `"d"`) {
				t.Errorf("asked as %s, key %d: %v\n%s", host, i, w.Header(), w.Body)
			}
		}
	}
}

func TestKeyFiles(t *testing.T) {
	keys := Keys{must(NewKey()), must(NewKey())}
	good := string(must(keys.PEM()))
	secret := strings.Split(good, "\n")[1]
	for _, text := range []string{"\uFEFF" + strings.ReplaceAll(good, "\n", "\r\n"), "# ours\n" + good + good, strings.TrimSpace(good)} {
		if got := must(load(t, text, "")).Thumbprints(); !slices.Equal(got, keys.Thumbprints()) {
			t.Errorf("got %v, want %v", got, keys.Thumbprints())
		}
	}
	otherCurve := must(x509.MarshalPKCS8PrivateKey(must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))))
	for want, text := range map[string]string{
		"no PEM block":       secret,
		"cut short":          good[:len(good)-30],
		"damaged":            strings.Replace(good, secret, secret+"!", 1),
		"not an unencrypted": strings.ReplaceAll(good, pemType, "ENCRYPTED PRIVATE KEY"),
		"not a valid PKCS":   strings.Replace(good, secret, secret[4:], 1),
		"not an Ed25519":     string(pem.EncodeToMemory(&pem.Block{Type: pemType, Bytes: otherCurve})),
		"over the limit":     strings.Repeat(good, 1000),
	} {
		_, err := load(t, text, "")
		if !errors.Is(err, press.ErrInvalid) || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), secret[30:]) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := Load(Config{KeyFile: good}); !errors.Is(err, press.ErrInvalid) || strings.Contains(err.Error(), secret) {
		t.Errorf("a key in place of its path: %v", err)
	}
	if _, err := load(t, good, "bot.example.org"); !errors.Is(err, press.ErrInvalid) {
		t.Errorf("a public URL with no scheme: %v", err)
	}
}

func TestAddresses(t *testing.T) {
	for want, prefixes := range map[string][]netip.Prefix{
		`[]`: nil,
		`[{"ipv4Prefix":"192.0.2.0/24"},{"ipv6Prefix":"2001:db8::/64"}]`: {netip.MustParsePrefix("192.0.2.7/24"), netip.MustParsePrefix("2001:db8::/64")},
	} {
		w := httptest.NewRecorder()
		Addresses(prefixes, time.Unix(60, 5)).ServeHTTP(w, nil)
		if !strings.Contains(w.Body.String(), `"creationTime":"1970-01-01T00:01:00Z","prefixes":`+want) {
			t.Errorf("got %s, want %s", w.Body, want)
		}
	}
}
