package page

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"slices"
	"time"
)

// asset is a static file. Its address changes with its content, so browsers keep it for good.
type asset struct {
	name, address string
	content       []byte
}

// assets are in the order of the cascade: the shared ones, then a set's own.
type assets []asset

func readAssets(layers ...fs.FS) (assets, error) {
	var all assets
	for _, files := range layers {
		for _, file := range glob(files, "static/*") {
			content, err := fs.ReadFile(files, file)
			if err != nil {
				return nil, err
			}
			name, sum := path.Base(file), sha256.Sum256(content)
			all = append(all, asset{name, fmt.Sprintf("/static/%x/%s", sum[:6], name), content})
		}
	}
	return all, nil
}

func (all assets) address(name string) (string, error) {
	for _, a := range slices.Backward(all) {
		if a.name == name {
			return a.address, nil
		}
	}
	return "", fmt.Errorf("no static file %q", name)
}

func (all assets) stylesheets() []string {
	var addresses []string
	for _, a := range all {
		if path.Ext(a.name) == ".css" {
			addresses = append(addresses, a.address)
		}
	}
	return addresses
}

func (a asset) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	secure(w.Header())
	w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	http.ServeContent(w, r, a.name, time.Time{}, bytes.NewReader(a.content))
}

// MountAssets serves the set's static files under /static/. Several sets can share a mux:
// a file that is there already is left alone.
func (s *Set) MountAssets(mux *http.ServeMux) {
	for _, a := range s.assets {
		if pattern := "GET " + a.address; patternFor(mux, a.address) != pattern {
			mux.Handle(pattern, a)
		}
	}
}

// patternFor returns the pattern of mux that a GET of the path would match.
func patternFor(mux *http.ServeMux, path string) string {
	_, pattern := mux.Handler(&http.Request{Method: http.MethodGet, URL: &url.URL{Path: path}})
	return pattern
}
