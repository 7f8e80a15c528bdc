package institutional

import (
	"slices"
	"testing"

	"github.com/kiosque/kiosque/internal/press"
)

// This package may not import press, so only a test can hold the two to the same keys.
func TestEveryKeyIsDeclaredForTheFactSheet(t *testing.T) {
	for _, key := range keyOrder {
		declared := press.FactKey(key)
		if !slices.Contains(press.FactKeys, declared) {
			t.Errorf("press does not declare the key %q", key)
		}
		if key.isList() != declared.IsList() {
			t.Errorf("%q is a list in only one of the two packages", key)
		}
	}
}
