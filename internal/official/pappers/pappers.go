// Package pappers reads a company's record from the Pappers API, version 2, which needs a key.
package pappers

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/kiosque/kiosque/internal/official"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

// DefaultURL is the API's base address.
const DefaultURL = "https://api.pappers.fr/v2"

const maxAnswer = 16 << 20

// Lookup returns the company with a SIREN, or press.ErrNotFound. A wrong key and spent credits
// are both official.ErrCredentials. No error's message holds the key.
func Lookup(ctx context.Context, client official.Client, baseURL, key, siren string) (press.Company, error) {
	siren, err := press.ParseSIREN(siren)
	if err != nil {
		return press.Company{}, err
	}
	if key = strings.TrimSpace(key); key == "" {
		return press.Company{}, fmt.Errorf("%w: the Pappers key is empty", official.ErrCredentials)
	}
	found, err := lookup(ctx, client, baseURL, key, siren)
	if err != nil {
		return press.Company{}, official.Redact(fmt.Errorf("look up SIREN %s at Pappers: %w", siren, err), key)
	}
	return found, nil
}

func lookup(ctx context.Context, client official.Client, baseURL, key, siren string) (press.Company, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, strings.TrimRight(baseURL, "/")+"/entreprise?siren="+siren, nil)
	if err != nil {
		return press.Company{}, err
	}
	req.Header.Set("Api-Key", key)
	answer, err := official.Send(client, req, maxAnswer)
	if err != nil {
		return press.Company{}, err
	}
	if err := statusError(answer); err != nil {
		return press.Company{}, err
	}
	var r record
	if err := json.Unmarshal(answer.Body, &r); err != nil {
		return press.Company{}, fmt.Errorf("%w: %w", official.ErrFormat, err)
	}
	if r.SIREN != siren {
		return press.Company{}, fmt.Errorf("%w: it does not bear the SIREN asked for", official.ErrFormat)
	}
	found := r.company()
	found.Incomplete = answer.Status == http.StatusPartialContent
	return found, nil
}

// statusError never quotes the answer, which may repeat the key.
func statusError(answer official.Answer) error {
	switch answer.Status {
	case http.StatusOK, http.StatusPartialContent:
		return nil
	case http.StatusNotFound:
		return press.NotFoundf("no such company")
	case http.StatusUnauthorized:
		// The match stops before the accent of "crédits", which JSON may escape.
		if strings.Contains(text.Fold(string(answer.Body)), "plus assez de cr") {
			return fmt.Errorf("%w: the account's credits are spent", official.ErrCredentials)
		}
		return fmt.Errorf("%w: the key was refused", official.ErrCredentials)
	default:
		return &official.StatusError{Code: answer.Status}
	}
}
