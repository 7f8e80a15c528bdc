package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

// arrival is the articles that came in at one time.
type arrival struct {
	at    time.Time
	items map[string][]fakepress.Item // by outlet
}

func (a arrival) day() string { return a.at.UTC().Format(time.DateOnly) }

// readWeek reads the week that ends on a day, or with "" the latest.
func readWeek(folder, lastDay string) ([]arrival, error) {
	pattern := filepath.Join(folder, cmp.Or(lastDay, "*")+".jsonl")
	files, err := filepath.Glob(pattern)
	if len(files) == 0 {
		return nil, cmp.Or(err, fmt.Errorf("there is no week at %s", pattern))
	}
	file := files[len(files)-1]
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var week []arrival
	for decoder := json.NewDecoder(bytes.NewReader(content)); decoder.More(); {
		var line struct {
			Outlet, Title, Description, Link string
			SeenAt                           time.Time `json:"seen_at"`
		}
		if err := decoder.Decode(&line); err != nil {
			return nil, fmt.Errorf("read %s: %w", file, err)
		}
		if len(week) == 0 || !line.SeenAt.Equal(week[len(week)-1].at) {
			week = append(week, arrival{line.SeenAt, map[string][]fakepress.Item{}})
		}
		items := week[len(week)-1].items
		items[line.Outlet] = append(items[line.Outlet], fakepress.Item{
			Title: line.Title, Description: line.Description, Link: inventedLink(line.Outlet, line.Link), Published: line.SeenAt,
		})
	}
	return week, nil
}

// inventedHost stands in for a real outlet's, which a replay must never address.
func inventedHost(outlet string) string { return text.Slug(outlet) + ".test" }

// inventedLink keeps a link's subdomain and path, which sections and grouping read.
func inventedLink(outlet, link string) string {
	address, err := url.Parse(link)
	if err != nil || address.Host == "" {
		return ""
	}
	subdomain := strings.TrimSuffix(address.Hostname(), press.SiteOf(link))
	address.Scheme, address.Host = "http", subdomain+inventedHost(outlet)
	return address.String()
}
