// Package tdmrep reads the three ways in which a publisher reserves text and data mining
// rights under the W3C's TDM Reservation Protocol: a file, a response header and a meta tag.
//
// It follows the final report of 10 May 2024, and sends no request itself. Where it is more
// tolerant than the report, [Parse] says so.
package tdmrep

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"
)

// Reservation is what a publisher says about mining.
type Reservation int

// A value other than 0 or 1 is a protocol error, and counts as Unset.
const (
	Unset Reservation = iota
	NotReserved
	Reserved
)

// String returns "unset", "not reserved" or "reserved".
func (r Reservation) String() string {
	switch r {
	case Reserved:
		return "reserved"
	case NotReserved:
		return "not reserved"
	default:
		return "unset"
	}
}

// Signal is one statement by a publisher. The zero value says nothing.
type Signal struct {
	Reservation Reservation
	// Policy is the absolute http(s) address of the terms on which mining may be licensed.
	// It is empty if none was given, and always with NotReserved.
	Policy string
}

// FromHeader reads the tdm-reservation and tdm-policy fields of a response.
// Among repeated values, a 1 wins.
func FromHeader(h http.Header) Signal {
	return FromMeta(strings.Join(h.Values("Tdm-Reservation"), ","), h.Get("Tdm-Policy"))
}

// FromMeta reads the contents of the tdm-reservation and tdm-policy meta tags.
// Pass repeated reservations joined by commas: among them, a 1 wins.
func FromMeta(reservation, policy string) Signal {
	found := Unset
	for value := range strings.SplitSeq(reservation, ",") {
		switch strings.TrimSpace(value) {
		case "1":
			return newSignal(Reserved, policy)
		case "0":
			found = NotReserved
		}
	}
	return newSignal(found, policy)
}

// Resolve gives the signal in force for one resource: the header overrides the file and the
// meta tag overrides both, but a property that is absent resets nothing.
func Resolve(file, header, meta Signal) Signal {
	return newSignal(
		cmp.Or(meta.Reservation, header.Reservation, file.Reservation),
		cmp.Or(meta.Policy, header.Policy, file.Policy),
	)
}

const maxPolicyBytes = 2048

// newSignal drops a policy that is of no use. That never lifts the reservation.
func newSignal(r Reservation, policy string) Signal {
	policy = strings.ToValidUTF8(strings.TrimSpace(policy), "\uFFFD")
	if r == NotReserved || len(policy) > maxPolicyBytes || !isWebAddress(policy) {
		policy = ""
	}
	return Signal{Reservation: r, Policy: policy}
}

func isWebAddress(s string) bool {
	u, err := url.Parse(s)
	return err == nil && u.Host != "" && (u.Scheme == "http" || u.Scheme == "https")
}
