// Package seeded runs property tests on the same cases each time, so that no run fails by chance.
package seeded

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// Check tests a property. The flags -rapid.seed and -rapid.checks try other cases, and more of them.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}
