package gate

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
)

// certificateFault says what is wrong with a server's certificate, in terms that its publisher can act on.
func certificateFault(failed *tls.CertificateVerificationError) error {
	if mismatch, ok := errors.AsType[x509.HostnameError](failed.Err); ok {
		return fmt.Errorf("the site's certificate is for another name: %w", mismatch)
	}
	if invalid, ok := errors.AsType[x509.CertificateInvalidError](failed.Err); ok && invalid.Reason == x509.Expired {
		if time.Now().Before(invalid.Cert.NotBefore) {
			return fmt.Errorf("the site's certificate is not valid before %s", invalid.Cert.NotBefore.Format(time.DateOnly))
		}
		return fmt.Errorf("the site's certificate expired on %s", invalid.Cert.NotAfter.Format(time.DateOnly))
	}
	if _, ok := errors.AsType[x509.UnknownAuthorityError](failed.Err); !ok {
		return failed
	}
	chain := failed.UnverifiedCertificates
	leaf := chain[0]
	issuedLeaf := func(cert *x509.Certificate) bool { return bytes.Equal(cert.RawSubject, leaf.RawIssuer) }
	switch {
	case issuedLeaf(leaf):
		return errors.New("the site's certificate is self-signed")
	case !slices.ContainsFunc(chain, issuedLeaf):
		// Browsers fetch the missing certificate, so such a site looks sound to its publisher.
		return fmt.Errorf(
			"the site's certificate chain lacks its intermediate: its issuer, %.100q, was not sent and is not a trusted root",
			leaf.Issuer)
	default:
		return fmt.Errorf("the site's certificate chain ends at an authority that is not trusted, %.100q", chain[len(chain)-1].Issuer)
	}
}

// foreignCodings are the registered compressions other than gzip, which alone is asked for. Any
// other value is let through: servers put "none" or a charset there, above a plain body.
var foreignCodings = []string{"br", "zstd", "deflate", "compress", "x-compress", "dcb", "dcz"}

// checkEncoding spares a reader a document that it could only take for garbage, or for an empty one.
func checkEncoding(resp *http.Response) error {
	if resp.StatusCode/100 != 2 || resp.ContentLength == 0 {
		return nil
	}
	codings := strings.ToLower(strings.Join(resp.Header.Values("Content-Encoding"), ","))
	for coding := range strings.SplitSeq(codings, ",") {
		if coding = strings.TrimSpace(coding); slices.Contains(foreignCodings, coding) {
			return &Failure{Err: fmt.Errorf(
				"the body is in an encoding that was not asked for: Content-Encoding is %s, and only gzip is accepted", coding)}
		}
	}
	return nil
}
