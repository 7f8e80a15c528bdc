// Package realfiles finds the captured files that some tests read. They belong to their
// publishers, so they are not in the repository.
package realfiles

import (
	"os"
	"testing"
)

// Root returns the folder that KIOSQUE_CORPUS names, and skips the test if there is none.
func Root(t testing.TB) string {
	t.Helper()
	root := os.Getenv("KIOSQUE_CORPUS")
	if root == "" {
		t.Skip("KIOSQUE_CORPUS is not set")
	}
	return root
}
