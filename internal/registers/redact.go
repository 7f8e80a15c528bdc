package registers

import (
	"net/url"
	"strings"
)

// Redact hides secrets from an error's message, which may quote the server, as that of a bad redirect does.
func Redact(err error, secrets ...string) error {
	message := err.Error()
	for _, secret := range secrets {
		if secret != "" {
			message = strings.NewReplacer(secret, "[secret]", url.QueryEscape(secret), "[secret]").Replace(message)
		}
	}
	return redactedError{message, err}
}

type redactedError struct {
	message string
	cause   error
}

func (e redactedError) Error() string { return e.message }
func (e redactedError) Unwrap() error { return e.cause }
