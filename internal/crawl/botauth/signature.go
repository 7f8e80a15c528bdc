package botauth

import (
	"crypto/ed25519"
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"

	"github.com/dunglas/httpsfv"
	"golang.org/x/net/http/httpguts"
)

// A component is a part of a message that a signature covers.
type component struct {
	name  httpsfv.Item
	value string
}

// addSignature signs the base of RFC 9421, section 2.5, and adds the result to header.
func addSignature(header http.Header, label string, key Key, covered []component, params *httpsfv.Params) error {
	var base strings.Builder
	list := httpsfv.InnerList{Params: params}
	for _, c := range covered {
		name, err := httpsfv.Marshal(c.name)
		if err != nil {
			return err
		}
		fmt.Fprintf(&base, "%s: %s\n", name, c.value)
		list.Items = append(list.Items, c.name)
	}
	input, err := httpsfv.Marshal(httpsfv.List{list})
	if err != nil {
		return err
	}
	base.WriteString(`"@signature-params": ` + input)
	addMember(header, "Signature-Input", label+"="+input)
	addMember(header, "Signature", label+"="+byteSequence(ed25519.Sign(key.private, []byte(base.String()))))
	return nil
}

// addMember keeps a dictionary on one line, for verifiers that read only the first.
func addMember(header http.Header, name, member string) {
	header.Set(name, strings.Join(append(header.Values(name), member), ", "))
}

func byteSequence(b []byte) string { return ":" + base64.StdEncoding.EncodeToString(b) + ":" }

// authorityOf returns the @authority that a server derives from the Host that net/http sends.
func authorityOf(scheme, host string) (string, error) {
	host, err := httpguts.PunycodeHostPort(host)
	if err != nil {
		return "", err
	}
	defaultPort := ":443"
	if scheme == "http" {
		defaultPort = ":80"
	}
	return strings.TrimSuffix(strings.ToLower(host), defaultPort), nil
}
