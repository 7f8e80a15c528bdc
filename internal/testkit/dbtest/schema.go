package dbtest

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// schemaID digests our migrations and go.mod, which decides River's, so that no template outlives its schema.
func schemaID() (string, error) {
	root, err := moduleRoot()
	if err != nil {
		return "", err
	}
	files, err := filepath.Glob(filepath.Join(root, "db", "migrations", "*.sql"))
	if err != nil {
		return "", err
	}
	var all []byte
	for _, file := range append(files, filepath.Join(root, "go.mod")) {
		content, err := os.ReadFile(file)
		if err != nil {
			return "", err
		}
		all = append(all, content...)
	}
	return fmt.Sprintf("%.6x", sha256.Sum256(all)), nil
}

// moduleRoot looks upward from the package's folder, in which go test runs a test.
func moduleRoot() (string, error) {
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir, nil
		}
	}
	return "", errors.Join(errors.New("the tests must run inside the module"), err)
}
