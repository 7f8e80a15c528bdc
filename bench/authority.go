package main

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"time"
)

// authority vouches for the invented sites. They share its key, which changes nothing to a handshake's cost.
type authority struct {
	root *x509.Certificate
	key  *ecdsa.PrivateKey
}

// newAuthority writes its certificate to a file, for the programs under test to trust.
func newAuthority(file string) (authority, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return authority{}, err
	}
	root := &x509.Certificate{
		Subject: pkix.Name{CommonName: "Benchmark"}, NotAfter: time.Now().Add(24 * time.Hour),
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign,
	}
	signed, err := x509.CreateCertificate(rand.Reader, root, root, key.Public(), key)
	if err != nil {
		return authority{}, err
	}
	return authority{root, key}, os.WriteFile(file, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}), 0o600)
}

// certify returns a certificate for the address that a client has called.
func (a authority) certify(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
	called, _ := hello.Conn.LocalAddr().(*net.TCPAddr)
	site := &x509.Certificate{IPAddresses: []net.IP{called.IP}, NotAfter: a.root.NotAfter}
	signed, err := x509.CreateCertificate(rand.Reader, site, a.root, a.key.Public(), a.key)
	return &tls.Certificate{Certificate: [][]byte{signed}, PrivateKey: a.key}, err
}
