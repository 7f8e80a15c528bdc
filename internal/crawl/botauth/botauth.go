// Package botauth lets publishers verify the bot (rule I3). It signs requests as Web Bot Auth
// asks (RFC 9421 with Ed25519), and publishes the bot's keys and addresses.
package botauth

import (
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/dunglas/httpsfv"

	"github.com/kiosque/kiosque/internal/press"
)

// A Form is a way of writing the Signature-Agent header. A verifier may know only one.
type Form string

const (
	// FormString is the bot's origin as a string, the only form that Cloudflare verifies.
	FormString Form = "string"
	// FormDictionary maps the signature's label to the directory's address, as the IETF draft asks.
	FormDictionary Form = "dictionary"
)

const (
	requestLabel = "sig1"
	// requestLifetime is short because, until it ends, a signature is good for any request to its host.
	requestLifetime = time.Minute
	nonceSize       = 64
)

// Config says how to sign.
type Config struct {
	// KeyFile is a PEM file. Its first key signs and all are published, which is how keys rotate.
	KeyFile string
	// PublicURL is where the directory is served. Without it there is no Signature-Agent.
	PublicURL string
	// Form is FormString if empty.
	Form Form
	// Now is time.Now if nil.
	Now func() time.Time
}

// A Signer holds the bot's keys. It is safe for concurrent use.
type Signer struct {
	keys      Keys
	authority string      // of the public URL, if there is one
	agent     *agentField // nil without a public URL
	now       func() time.Time
}

// Load reads the keys. Its errors are press.ErrInvalid, and never show the file's content.
func Load(config Config) (*Signer, error) {
	if config.Form != "" && config.Form != FormString && config.Form != FormDictionary {
		return nil, press.Invalidf("the form of Signature-Agent is %s or %s, not %q", FormString, FormDictionary, config.Form)
	}
	keys, err := ReadKeys(config.KeyFile)
	if err != nil {
		return nil, err
	}
	s := &Signer{keys: keys, now: config.Now}
	if s.now == nil {
		s.now = time.Now
	}
	if config.PublicURL != "" {
		if err := s.announce(config.PublicURL, config.Form); err != nil {
			return nil, press.Invalidf("the public URL cannot go in Signature-Agent: expected an address such as https://bot.example.org")
		}
	}
	return s, nil
}

// announce settles where verifiers are sent for the keys. A well-known address belongs to an
// origin, so any path in publicURL is left out.
func (s *Signer) announce(publicURL string, form Form) error {
	u, err := url.Parse(publicURL)
	if err != nil {
		return err
	}
	if (u.Scheme != "http" && u.Scheme != "https") || u.Host == "" {
		return press.ErrInvalid
	}
	if s.authority, err = authorityOf(u.Scheme, u.Host); err != nil {
		return err
	}
	origin := u.Scheme + "://" + s.authority
	if form == FormDictionary {
		s.agent, err = dictionaryAgent(requestLabel, origin+DirectoryPath)
	} else {
		s.agent, err = stringAgent(origin)
	}
	return err
}

// Thumbprints names the published keys, the one that signs first.
func (s *Signer) Thumbprints() []string { return s.keys.Thumbprints() }

// Sign signs req for its host, in place of any earlier signature. Call it just before sending,
// and again at each redirect.
func (s *Signer) Sign(req *http.Request) error {
	nonce := make([]byte, nonceSize)
	_, _ = rand.Read(nonce) // never fails
	now := s.now()
	proof := requestProof{
		label: requestLabel, agent: s.agent, nonce: base64.StdEncoding.EncodeToString(nonce),
		created: now, expires: now.Add(requestLifetime),
	}
	if err := proof.attach(req, s.keys[0]); err != nil {
		return fmt.Errorf("sign the request: %w", err)
	}
	return nil
}

// A requestProof is all that a request's signature says, besides its host and key.
type requestProof struct {
	label, nonce     string
	agent            *agentField
	created, expires time.Time
}

func (p requestProof) attach(req *http.Request, key Key) error {
	host := req.Host
	if host == "" {
		host = req.URL.Host
	}
	authority, err := authorityOf(req.URL.Scheme, host)
	if err != nil {
		return err
	}
	for _, name := range []string{"Signature", "Signature-Input", "Signature-Agent"} {
		req.Header.Del(name)
	}
	covered := []component{{httpsfv.NewItem("@authority"), authority}}
	if p.agent != nil {
		req.Header.Set("Signature-Agent", p.agent.header)
		covered = append(covered, p.agent.covered)
	}
	params := httpsfv.NewParams()
	params.Add("created", p.created.Unix())
	params.Add("keyid", key.Thumbprint())
	params.Add("alg", "ed25519")
	params.Add("expires", p.expires.Unix())
	params.Add("nonce", p.nonce)
	params.Add("tag", "web-bot-auth")
	return addSignature(req.Header, p.label, key, covered, params)
}

// An agentField is a Signature-Agent header, and the part of it that the signature covers.
type agentField struct {
	header  string
	covered component
}

func stringAgent(address string) (*agentField, error) {
	value, err := httpsfv.Marshal(httpsfv.NewItem(address))
	return &agentField{value, component{httpsfv.NewItem("signature-agent"), value}}, err
}

func dictionaryAgent(member, address string) (*agentField, error) {
	agent, err := stringAgent(address)
	agent.header = member + "=" + agent.header
	agent.covered.name.Params.Add("key", member)
	return agent, err
}
