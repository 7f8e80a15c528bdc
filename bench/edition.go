package main

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

var (
	assetAddress = regexp.MustCompile(`"(/static/[^"]+)"`)
	newsAddress  = regexp.MustCompile(`"(/(?:stories|subjects)/\d+(?:\?lead=\d+)?)"`)
	fileName     = strings.NewReplacer("/", "-", "?lead=", "-")
)

// edition is a front page and the stories and subjects that it leads to, as files that a browser can open.
type edition struct {
	site    http.Handler
	folder  string
	files   map[string]string // by address
	pages   int
	slowest time.Duration
}

func saveEdition(ctx context.Context, site http.Handler, folder string) (*edition, error) {
	e := &edition{site: site, folder: folder, files: map[string]string{"/": "index.html"}}
	if err := os.MkdirAll(folder, 0o750); err != nil {
		return nil, err
	}
	front, err := e.get(ctx, "/")
	if err != nil {
		return nil, err
	}
	for _, link := range newsAddress.FindAllStringSubmatch(front, -1) {
		e.files[link[1]] = fileName.Replace(link[1][1:]) + ".html"
	}
	e.pages = len(e.files)
	for _, link := range assetAddress.FindAllStringSubmatch(front, -1) {
		name, _, _ := strings.Cut(path.Base(link[1]), "?")
		e.files[link[1]] = name
	}
	return e, e.write(ctx)
}

// write saves the files, with their links to one another.
func (e *edition) write(ctx context.Context) error {
	var pairs []string
	for address, file := range e.files {
		pairs = append(pairs, `="`+address+`"`, `="`+file+`"`)
	}
	relink := strings.NewReplacer(pairs...)
	for address, file := range e.files {
		body, err := e.get(ctx, address)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(e.folder, file), []byte(relink.Replace(body)), 0o600); err != nil {
			return err
		}
	}
	return nil
}

func (e *edition) get(ctx context.Context, address string) (string, error) {
	answer, started := httptest.NewRecorder(), time.Now()
	e.site.ServeHTTP(answer, httptest.NewRequestWithContext(ctx, http.MethodGet, address, nil))
	e.slowest = max(e.slowest, time.Since(started))
	if answer.Code != http.StatusOK {
		return "", fmt.Errorf("%s answers %d", address, answer.Code)
	}
	return answer.Body.String(), nil
}
