// Package pappers reads a company's record from the Pappers API, version 2, which needs a key.
package pappers

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/text"
)

// DefaultURL is the API's base address.
const DefaultURL = "https://api.pappers.fr/v2"

const maxAnswer = 16 << 20

// Lookup returns the company with a SIREN, or press.ErrNotFound. A wrong key and spent credits
// are both registers.ErrCredentials. No error's message holds the key.
func Lookup(ctx context.Context, client registers.Client, baseURL, key, siren string) (press.Company, error) {
	siren, err := press.ParseSIREN(siren)
	if err != nil {
		return press.Company{}, err
	}
	key = strings.TrimSpace(key)
	if key == "" {
		return press.Company{}, fmt.Errorf("%w: the Pappers key is empty", registers.ErrCredentials)
	}
	found, err := lookup(ctx, client, baseURL, key, siren)
	if err != nil {
		return press.Company{}, registers.Redact(fmt.Errorf("look up SIREN %s at Pappers: %w", siren, err), key)
	}
	return found, nil
}

func lookup(ctx context.Context, client registers.Client, baseURL, key, siren string) (press.Company, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, strings.TrimRight(baseURL, "/")+"/entreprise?siren="+siren, nil)
	if err != nil {
		return press.Company{}, err
	}
	req.Header.Set("Api-Key", key)
	answer, err := registers.Send(client, req, maxAnswer)
	if err != nil {
		return press.Company{}, err
	}
	if err := statusError(answer); err != nil {
		return press.Company{}, err
	}
	var r record
	if err := json.Unmarshal(answer.Body, &r); err != nil {
		return press.Company{}, fmt.Errorf("%w: %w", registers.ErrFormat, err)
	}
	if r.SIREN != siren {
		return press.Company{}, fmt.Errorf("%w: it does not bear the SIREN asked for", registers.ErrFormat)
	}
	found := r.company()
	found.Incomplete = answer.Status == http.StatusPartialContent
	return found, nil
}

// statusError never quotes the answer, which may repeat the key.
func statusError(answer registers.Answer) error {
	switch answer.Status {
	case http.StatusOK, http.StatusPartialContent:
		return nil
	case http.StatusNotFound:
		return press.NotFoundf("no such company")
	case http.StatusUnauthorized, http.StatusForbidden:
		// The match stops before the accent of "crédits", which JSON may escape.
		if strings.Contains(text.Fold(string(answer.Body)), "plus assez de cr") {
			return fmt.Errorf("%w: the account's credits are spent", registers.ErrCredentials)
		}
		return fmt.Errorf("%w: the key was refused", registers.ErrCredentials)
	default:
		return &registers.StatusError{Code: answer.Status}
	}
}
