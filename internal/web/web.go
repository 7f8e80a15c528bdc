// Package web serves the pages that tell publishers what the bot does and where the data comes from.
package web

import (
	"log/slog"
	"net/http"
	"net/netip"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

// Config is what the pages are made from.
type Config struct {
	Store     *store.Store
	Conduct   press.Conduct
	Addresses []netip.Prefix
	// Thumbprints name the published keys, of which the first signs. With none, requests are not signed.
	Thumbprints []string
	Logger      *slog.Logger
}

// Mount adds the pages to mux.
func Mount(mux *http.ServeMux, config Config) {}
