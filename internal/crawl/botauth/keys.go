package botauth

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
)

const (
	pemType    = "PRIVATE KEY"
	maxKeyFile = 64 << 10
)

// A Key is an Ed25519 private key.
type Key struct{ private ed25519.PrivateKey }

// NewKey returns a random key.
func NewKey() (Key, error) {
	_, private, err := ed25519.GenerateKey(nil)
	return Key{private}, err
}

// Thumbprint is the key's public name (RFC 7638).
func (k Key) Thumbprint() string {
	digest := sha256.Sum256([]byte(`{"crv":"Ed25519","kty":"OKP","x":"` + k.x() + `"}`))
	return base64.RawURLEncoding.EncodeToString(digest[:])
}

// x is the public key, as a JSON Web Key writes it.
func (k Key) x() string {
	return base64.RawURLEncoding.EncodeToString(k.private[ed25519.SeedSize:])
}

// Keys is the content of a key file. The first key signs.
type Keys []Key

// Thumbprints names the keys, in order.
func (keys Keys) Thumbprints() []string {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = key.Thumbprint()
	}
	return names
}

// PEM returns the text of a key file: one PKCS #8 block per key.
func (keys Keys) PEM() ([]byte, error) {
	var text []byte
	for _, key := range keys {
		der, err := x509.MarshalPKCS8PrivateKey(key.private)
		if err != nil {
			return nil, err
		}
		text = append(text, pem.EncodeToMemory(&pem.Block{Type: pemType, Bytes: der})...)
	}
	return text, nil
}

// ReadKeys returns the keys of a file, at least one, or a press.ErrInvalid.
func ReadKeys(path string) (Keys, error) {
	if strings.Contains(path, pemType) {
		return nil, press.Invalidf("the signing key must be given as the path of a file, not as the key itself")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, press.Invalidf("read the signing key: %v", err)
	}
	defer func() { _ = file.Close() }()
	text, err := io.ReadAll(io.LimitReader(file, maxKeyFile+1))
	if err != nil {
		return nil, press.Invalidf("read the signing key: %v", err)
	}
	keys, err := parseKeys(text)
	if err != nil {
		return nil, press.Invalidf("signing key %s: %v; \"kiosque keygen\" writes a file of the right kind", path, err)
	}
	return keys, nil
}

func parseKeys(text []byte) (Keys, error) {
	if len(text) > maxKeyFile {
		return nil, fmt.Errorf("the file is over the limit of %d KiB", maxKeyFile>>10)
	}
	var blocks []*pem.Block
	for block, rest := pem.Decode(bytes.TrimPrefix(text, []byte("\uFEFF"))); block != nil; block, rest = pem.Decode(rest) {
		blocks = append(blocks, block)
	}
	// pem.Decode skips a damaged block, which would make the next key sign.
	switch {
	case len(blocks) < max(bytes.Count(text, []byte("-----BEGIN")), bytes.Count(text, []byte("-----END"))):
		return nil, errors.New("a PEM block is damaged or cut short")
	case len(blocks) == 0:
		return nil, errors.New("the file holds no PEM block")
	}
	var keys Keys
	for i, block := range blocks {
		key, err := parseKey(block)
		if err != nil {
			return nil, fmt.Errorf("block %d %w", i+1, err)
		}
		if !slices.Contains(keys.Thumbprints(), key.Thumbprint()) {
			keys = append(keys, key)
		}
	}
	return keys, nil
}

func parseKey(block *pem.Block) (Key, error) {
	if block.Type != pemType {
		return Key{}, fmt.Errorf("is of type %.40q, not an unencrypted %q", block.Type, pemType)
	}
	parsed, err := x509.ParsePKCS8PrivateKey(block.Bytes)
	if err != nil {
		return Key{}, errors.New("is not a valid PKCS #8 key")
	}
	private, ok := parsed.(ed25519.PrivateKey)
	if !ok {
		return Key{}, errors.New("is not an Ed25519 key")
	}
	return Key{private}, nil
}
