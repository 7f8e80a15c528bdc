// Package expect holds the assertions that the tests of several packages share.
package expect

import (
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/press"
)

// Equal fails the test, and lets it go on, unless got is want.
func Equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// Mentions fails the test, and lets it go on, unless got contains want.
func Mentions(t *testing.T, what string, got press.Text, want string) {
	t.Helper()
	if !strings.Contains(string(got), want) {
		t.Errorf("%s: got %q, want a mention of %q", what, got, want)
	}
}
