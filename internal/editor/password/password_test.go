package password_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/editor/password"
	"github.com/kiosque/kiosque/internal/press"
)

func TestOnlyThePasswordMatches(t *testing.T) {
	const secret = "un été à Valmore"
	hash, err := password.Hash(secret)
	if err != nil {
		t.Fatal(err)
	}
	if again, _ := password.Hash(secret); again == hash {
		t.Error("two hashes of one password are the same")
	}
	for _, c := range []struct {
		hash, password string
		want           bool
	}{
		{hash, secret, true},
		{hash, "un e\u0301te\u0301 a\u0300 Valmore", true},
		{hash, "un ete a Valmore", false},
		{hash, "", false},
		{"", "", false},
		{strings.Replace(hash, "t=2", "t=0", 1), secret, false},
		{strings.Replace(hash, "t=2", "t=1", 1), secret, false},
	} {
		if got := password.Matches(c.hash, c.password); got != c.want {
			t.Errorf("Matches(%q, %q) = %v", c.hash, c.password, got)
		}
	}
}

func TestLengthIsBounded(t *testing.T) {
	for _, length := range []int{0, password.MinLength - 1, password.MaxLength + 1} {
		if _, err := password.Hash(strings.Repeat("é", length)); !errors.Is(err, press.ErrInvalid) {
			t.Errorf("%d characters: %v", length, err)
		}
	}
}
