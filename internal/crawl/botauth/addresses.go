package botauth

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"net/http"
	"net/netip"
	"time"
)

type addressList struct {
	SyncToken    string         `json:"synctoken"`
	CreationTime time.Time      `json:"creationTime"`
	Prefixes     []addressRange `json:"prefixes"`
}

type addressRange struct {
	V4 netip.Prefix `json:"ipv4Prefix,omitzero"`
	V6 netip.Prefix `json:"ipv6Prefix,omitzero"`
}

// Addresses serves the ranges that the bot's requests come from, in force since the given time,
// in the format that search engines use for theirs (JAFAR).
func Addresses(prefixes []netip.Prefix, since time.Time) http.Handler {
	list := addressList{CreationTime: since.UTC().Truncate(time.Second), Prefixes: []addressRange{}}
	for _, prefix := range prefixes {
		if prefix.Addr().Is4() {
			list.Prefixes = append(list.Prefixes, addressRange{V4: prefix.Masked()})
		} else {
			list.Prefixes = append(list.Prefixes, addressRange{V6: prefix.Masked()})
		}
	}
	digest := sha256.Sum256(fmt.Append(nil, prefixes))
	list.SyncToken = hex.EncodeToString(digest[:8])
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/jafar+json")
		w.Header().Set("Cache-Control", "max-age=3600")
		_ = json.NewEncoder(w).Encode(list) // a client that has left needs no answer
	})
}
