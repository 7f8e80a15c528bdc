// Package legifrance searches court decisions in Légifrance's API, behind the state's PISTE gateway.
// The API has no filter by party: a hit shows that a name is mentioned, not that it was a party or lost.
package legifrance

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/kiosque/kiosque/internal/registers"
)

// DefaultURL is the API's base address in production.
const DefaultURL = "https://api.piste.gouv.fr/dila/legifrance/lf-engine-app"

const (
	maxAnswer = 16 << 20
	// tokenMargin is how long before its end a token is replaced, since a request may wait for its turn.
	tokenMargin = time.Minute
)

// TokenURL returns where the tokens for a base address come from. PISTE's production and sandbox
// each have their own host for it. Any other base is its own, so that credentials go nowhere else.
func TokenURL(baseURL string) string {
	base, err := url.Parse(baseURL)
	if err != nil {
		return ""
	}
	endpoint := url.URL{Scheme: base.Scheme, Host: base.Host, Path: "/api/oauth/token"}
	switch base.Host {
	case "api.piste.gouv.fr":
		endpoint.Host = "oauth.piste.gouv.fr"
	case "sandbox-api.piste.gouv.fr":
		endpoint.Host = "sandbox-oauth.piste.gouv.fr"
	}
	return endpoint.String()
}

// Config is a PISTE application, and where to use it.
type Config struct {
	BaseURL, TokenURL      string
	ClientID, ClientSecret string
	Now                    func() time.Time
}

// Session keeps a token from one search to the next. It is not safe for concurrent use.
type Session struct {
	client  registers.Client
	config  Config
	token   string
	renewAt time.Time
}

// New returns a session, and sends nothing. The client must not follow redirects.
func New(client registers.Client, config Config) *Session {
	config.BaseURL = strings.TrimRight(config.BaseURL, "/")
	config.ClientID, config.ClientSecret = strings.TrimSpace(config.ClientID), strings.TrimSpace(config.ClientSecret)
	return &Session{client: client, config: config}
}

// signIn gets a token by OAuth 2's client credentials grant. x/oauth2 would need an HTTP client
// of its own, and quotes the server's answer in its errors.
func (s *Session) signIn(ctx context.Context) error {
	form := url.Values{
		"grant_type": {"client_credentials"}, "scope": {"openid"},
		"client_id": {s.config.ClientID}, "client_secret": {s.config.ClientSecret},
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, s.config.TokenURL, strings.NewReader(form.Encode()))
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	answer, err := registers.Send(s.client, req, maxAnswer)
	switch {
	case err != nil:
		return err
	case answer.Status == http.StatusBadRequest, answer.Status == http.StatusUnauthorized, answer.Status == http.StatusForbidden: // RFC 6749, section 5.2
		return fmt.Errorf("%w: PISTE refused the client id or its secret; production and sandbox each have their own", registers.ErrCredentials)
	case answer.Status != http.StatusOK:
		return &registers.StatusError{Code: answer.Status}
	}
	grant := struct {
		Token   string `json:"access_token"`
		Seconds int32  `json:"expires_in"`
	}{Seconds: 3600}
	if json.Unmarshal(answer.Body, &grant) != nil || grant.Token == "" {
		return fmt.Errorf("%w: it holds no token", registers.ErrFormat)
	}
	s.token, s.renewAt = grant.Token, s.config.Now().Add(time.Duration(grant.Seconds)*time.Second-tokenMargin)
	return nil
}

// call posts a request to one of the API's routes, and decodes the answer.
func call[Response, Request any](ctx context.Context, s *Session, route string, request Request) (Response, error) {
	var response Response
	body, err := json.Marshal(request)
	if err != nil {
		return response, err
	}
	answer, err := s.post(ctx, route, body)
	if err == nil && answer.Status == http.StatusUnauthorized {
		s.token = "" // it ended before its time
		answer, err = s.post(ctx, route, body)
	}
	switch {
	case err != nil:
		return response, err
	case answer.Status == http.StatusUnauthorized:
		return response, fmt.Errorf("%w: Légifrance refused a new token", registers.ErrCredentials)
	case answer.Status == http.StatusForbidden:
		return response, fmt.Errorf("%w: HTTP 403; check that the PISTE application is subscribed to Légifrance and has accepted its terms",
			registers.ErrCredentials)
	case answer.Status != http.StatusOK:
		return response, &registers.StatusError{Code: answer.Status}
	}
	if err := json.Unmarshal(answer.Body, &response); err != nil {
		return response, fmt.Errorf("%w: %w", registers.ErrFormat, err)
	}
	return response, nil
}

func (s *Session) post(ctx context.Context, route string, body []byte) (registers.Answer, error) {
	if s.token == "" || !s.config.Now().Before(s.renewAt) {
		if err := s.signIn(ctx); err != nil {
			return registers.Answer{}, fmt.Errorf("get a token: %w", err)
		}
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, s.config.BaseURL+route, bytes.NewReader(body))
	if err != nil {
		return registers.Answer{}, err
	}
	req.Header.Set("Authorization", "Bearer "+s.token)
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("Accept", "application/json")
	return registers.Send(s.client, req, maxAnswer)
}
