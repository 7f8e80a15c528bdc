// Package cppap reads the lists of the CPPAP, the commission that recognises press titles,
// and finds a site's entry in them.
package cppap

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/text"
)

// DefaultURL is data.gouv.fr's record of the list of publications, which covers online services too.
const DefaultURL = "https://www.data.gouv.fr" + datasetPath

const (
	datasetPath = "/api/1/datasets/liste-des-publications-de-presse/"
	// exportURL is where data.gouv.fr serves a file to programs, by the id of its resource.
	exportURL = "https://tabular-api.data.gouv.fr/api/resources/%s/data/csv/"
	maxAnswer = 32 << 20
)

// Fetch returns an entry for each row of a list, or for each of its sites if it has several. The address
// is that of a dataset's record or of a CSV file; one without a path stands for data.gouv.fr.
//
// The list of publications gives SIRENs but no Number: it lacks the letter that legal notices
// print. The list of online services gives Numbers but no SIREN. In both, Registered is what the
// list says, and ExpiresAt may have passed since.
func Fetch(ctx context.Context, client registers.Client, address string) ([]press.Registration, error) {
	entries, err := fetch(ctx, client, address)
	if err != nil {
		return nil, fmt.Errorf("read the CPPAP list: %w", err)
	}
	return entries, nil
}

func fetch(ctx context.Context, client registers.Client, address string) ([]press.Registration, error) {
	start, err := url.Parse(address)
	if err != nil {
		return nil, err
	}
	if start.Path == "" || start.Path == "/" {
		start.Path = datasetPath
	}
	body, err := download(ctx, client, start.String())
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(body, []byte("{")) {
		return parseList(body, start.String())
	}
	file, page, err := parseDataset(body, start)
	if err != nil {
		return nil, err
	}
	if body, err = download(ctx, client, file); err != nil {
		return nil, err
	}
	return parseList(body, page)
}

func download(ctx context.Context, client registers.Client, address string) ([]byte, error) {
	answer, err := registers.Get(ctx, client, address, maxAnswer)
	return bytes.TrimSpace(bytes.TrimPrefix(answer.Body, []byte("\ufeff"))), err
}

// parseDataset returns the addresses of a dataset's latest main CSV file and of its public page.
func parseDataset(body []byte, base *url.URL) (file, page string, err error) {
	var dataset struct {
		Page      string `json:"page"`
		Resources []struct {
			ID       string `json:"id"`
			URL      string `json:"url"`
			Format   string `json:"format"`
			Type     string `json:"type"`
			Modified string `json:"last_modified"` // ISO 8601, which sorts as text
		} `json:"resources"`
	}
	if err := json.Unmarshal(body, &dataset); err != nil {
		return "", "", fmt.Errorf("%w: %w", registers.ErrFormat, err)
	}
	var id, latest string
	for _, r := range dataset.Resources {
		isCSV := strings.EqualFold(r.Format, "csv") || strings.HasSuffix(r.URL, ".csv")
		if isCSV && cmp.Or(r.Type, "main") == "main" && (file == "" || r.Modified > latest) {
			id, file, latest = r.ID, r.URL, r.Modified
		}
	}
	if file == "" {
		return "", "", fmt.Errorf("%w: the dataset has no CSV file", registers.ErrFormat)
	}
	if file, err = text.Address(base, file); err != nil {
		return "", "", fmt.Errorf("%w: the CSV file's address: %w", registers.ErrFormat, err)
	}
	// data.gouv.fr's robots.txt forbids the files that it hosts itself, as it does the list of online services.
	if host := press.HostOf(file); id != "" && (host == "static.data.gouv.fr" || host == "www.data.gouv.fr") {
		file = fmt.Sprintf(exportURL, url.PathEscape(id))
	}
	if page, err := text.Address(nil, dataset.Page); err == nil {
		return file, page, nil
	}
	return file, file, nil
}
