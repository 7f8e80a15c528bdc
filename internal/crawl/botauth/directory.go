package botauth

import (
	"crypto/sha256"
	"encoding/json"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"time"

	"github.com/dunglas/httpsfv"
)

// DirectoryPath is where verifiers look for the bot's public keys.
const DirectoryPath = "/.well-known/http-message-signatures-directory"

const (
	// directoryCache is how long a new key must be published before it signs.
	directoryCache = "max-age=3600"
	// directoryLifetime outlasts any cached copy.
	directoryLifetime = 24 * time.Hour
)

type publicKey struct {
	Type  string `json:"kty"`
	Curve string `json:"crv"`
	ID    string `json:"kid"`
	X     string `json:"x"`
	Use   string `json:"use"`
}

// Directory serves the public keys, in a response that each of them signs.
func (s *Signer) Directory() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		now := s.now()
		body, err := s.keys.directory(w.Header(), s.directoryAuthority(r), now, now.Add(directoryLifetime))
		if err != nil {
			http.Error(w, "the directory could not be signed", http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Type", "application/http-message-signatures-directory+json")
		w.Header().Set("Cache-Control", directoryCache)
		_, _ = w.Write(body) // a client that has left needs no answer
	})
}

// directoryAuthority is the host that the response binds the keys to. Given a public URL, another
// Host gets no signature of its own, or anyone could pass the keys off as their domain's. Loopback
// does, so that an operator can check the directory in place.
func (s *Signer) directoryAuthority(r *http.Request) string {
	asked, err := authorityOf("https", r.Host)
	host := (&url.URL{Host: asked}).Hostname()
	address, _ := netip.ParseAddr(host) // a name gives the zero address, which is not loopback
	if err == nil && (s.authority == "" || host == "localhost" || address.IsLoopback()) {
		return asked
	}
	return s.authority
}

// directory returns the body of the directory, and puts its digest and signatures in header.
func (keys Keys) directory(header http.Header, authority string, created, expires time.Time) ([]byte, error) {
	var set struct {
		Keys []publicKey `json:"keys"`
	}
	for _, key := range keys {
		set.Keys = append(set.Keys, publicKey{Type: "OKP", Curve: "Ed25519", ID: key.Thumbprint(), X: key.x(), Use: "sig"})
	}
	body, err := json.Marshal(set)
	if err != nil {
		return nil, err
	}
	sum := sha256.Sum256(body)
	digest := "sha-256=" + byteSequence(sum[:])
	header.Set("Content-Digest", digest)

	requested := httpsfv.NewItem("@authority")
	requested.Params.Add("req", true)
	covered := []component{{requested, authority}, {httpsfv.NewItem("content-digest"), digest}}
	for i, key := range keys {
		label := "binding"
		if i > 0 {
			label += strconv.Itoa(i + 1)
		}
		params := httpsfv.NewParams()
		params.Add("created", created.Unix())
		params.Add("expires", expires.Unix())
		params.Add("keyid", key.Thumbprint())
		params.Add("tag", "http-message-signatures-directory")
		if err := addSignature(header, label, key, covered, params); err != nil {
			return nil, err
		}
	}
	return body, nil
}
