package botauth

import (
	"crypto/ed25519"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/dunglas/httpsfv"

	"github.com/kiosque/kiosque/internal/testkit/realfiles"
)

func TestCorpusVectorsAreReproduced(t *testing.T) {
	corpus := realfiles.Root(t)
	var file struct {
		Key        struct{ D string }
		Thumbprint string
		Vectors    []struct {
			Name, Form, URL, Body string
			Headers               map[string]string
		}
	}
	if err := json.Unmarshal(must(os.ReadFile(filepath.Join(corpus, "web-bot-auth-vectors.json"))), &file); err != nil || len(file.Vectors) == 0 {
		t.Fatalf("%d vectors: %v", len(file.Vectors), err)
	}
	key := Key{ed25519.NewKeyFromSeed(must(base64.RawURLEncoding.DecodeString(file.Key.D)))}
	if key.Thumbprint() != file.Thumbprint {
		t.Errorf("thumbprint %s, want %s", key.Thumbprint(), file.Thumbprint)
	}
	for _, v := range file.Vectors {
		t.Run(v.Name, func(t *testing.T) {
			proof := proofOf(v.Headers["Signature-Input"])
			req := httptest.NewRequestWithContext(t.Context(), http.MethodGet, v.URL, nil)
			member, address, _ := strings.Cut(strings.TrimSuffix(v.Headers["Signature-Agent"], `"`), `"`)
			switch Form(v.Form) {
			case FormString:
				proof.agent = must(stringAgent(address))
			case FormDictionary:
				proof.agent = must(dictionaryAgent(strings.TrimSuffix(member, "="), address))
			}
			got := req.Header
			if v.Form == "directory" {
				if body := must(Keys{key}.directory(got, req.Host, proof.created, proof.expires)); string(body) != v.Body {
					t.Errorf("body %s, want %s", body, v.Body)
				}
			} else if err := proof.attach(req, key); err != nil {
				t.Fatal(err)
			}
			for name, want := range v.Headers {
				if got.Get(name) != want {
					t.Errorf("%s:\n got %s\nwant %s", name, got.Get(name), want)
				}
			}
		})
	}
}

// proofOf takes from a Signature-Input what a signer is free to choose.
func proofOf(input string) requestProof {
	dictionary := must(httpsfv.UnmarshalDictionary([]string{input}))
	proof := requestProof{label: dictionary.Names()[0]}
	member, _ := dictionary.Get(proof.label)
	params := member.(httpsfv.InnerList).Params
	created, _ := params.Get("created")
	expires, _ := params.Get("expires")
	nonce, _ := params.Get("nonce")
	proof.created, proof.expires = time.Unix(created.(int64), 0), time.Unix(expires.(int64), 0)
	proof.nonce, _ = nonce.(string)
	return proof
}
