package cppap

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/text"
)

const maxField = 300

// row is a line's cells, by the slug of their column's name.
type row map[string]string

// layout is one of the CPPAP's lists.
type layout struct {
	sites   string   // the column of site addresses, which tells the lists apart
	columns []string // the others that entry reads
	entry   func(row) (press.Registration, error)
}

var layouts = []layout{
	{"url-spel", []string{"editeur", "siret", "nom-du-titre-de-presse", "statut-inscription", "date-expiration-inscription", "qualification"}, publication},
	{"url", []string{"editeur", "service", "qualification", "numero-cppap"}, onlineService},
}

func parseList(body []byte, sourceURL string) ([]press.Registration, error) {
	reader := csv.NewReader(bytes.NewReader(body))
	reader.LazyQuotes = true
	if first, _, _ := bytes.Cut(body, []byte("\n")); bytes.Contains(first, []byte(";")) {
		reader.Comma = ';'
	}
	entries, err := readEntries(reader, sourceURL)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", registers.ErrFormat, err)
	}
	if !slices.ContainsFunc(entries, func(e press.Registration) bool { return e.Address != "" }) {
		return nil, fmt.Errorf("%w: no row has a site's address", registers.ErrFormat)
	}
	return entries, nil
}

func readEntries(reader *csv.Reader, sourceURL string) ([]press.Registration, error) {
	header, list, err := readHeader(reader)
	if err != nil {
		return nil, err
	}
	var entries []press.Registration
	for r := (row{}); ; {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return entries, nil
		} else if err != nil {
			return nil, err
		}
		for i, name := range header {
			r[name] = cells[i]
		}
		sites := cellSites(r[list.sites])
		entry, err := list.entry(r)
		if err != nil && len(sites) > 0 {
			return nil, fmt.Errorf("%s: %w", sites[0].address, err)
		} else if err != nil {
			continue // no card gets such a row by itself, so it is not worth losing the list for
		}
		entry.ID, entry.SourceURL = r.id(entry.Title), sourceURL
		if len(sites) == 0 {
			entries = append(entries, entry)
		}
		for _, site := range sites {
			entry.Address, entry.SiteURL = site.address, press.Text(site.url)
			entries = append(entries, entry)
		}
	}
}

func readHeader(reader *csv.Reader) ([]string, layout, error) {
	header, err := reader.Read()
	if errors.Is(err, io.EOF) {
		return nil, layout{}, errors.New("the file is empty")
	} else if err != nil {
		return nil, layout{}, err
	}
	for i, name := range header {
		header[i] = text.Slug(name)
	}
	for _, list := range layouts {
		if !slices.Contains(header, list.sites) {
			continue
		}
		for _, name := range list.columns {
			if !slices.Contains(header, name) {
				return nil, layout{}, fmt.Errorf("the column %q is missing", name)
			}
		}
		return header, list, nil
	}
	return nil, layout{}, errors.New("there is no column url_spel or url")
}

func (r row) field(column string) string { return text.Truncate(text.Clean(r[column]), maxField) }

// id is the same in both lists, whose numbers end in the same permanent digits.
func (r row) id(title string) string {
	const permanentDigits = 5
	number := text.Slug(r.field("numero-cppap"))
	return text.Slug(number[max(0, len(number)-permanentDigits):] + " " + title)
}

func publication(r row) (press.Registration, error) {
	status := text.Slug(r["statut-inscription"])
	if status != "inscrit" && status != "non-inscrit" {
		return press.Registration{}, fmt.Errorf("unknown status %.40q", r["statut-inscription"])
	}
	entry := press.Registration{
		Title:         r.field("nom-du-titre-de-presse"),
		Publisher:     press.Text(r.field("editeur")),
		Registered:    status == "inscrit",
		Print:         r.field("url-spel") == "", // even a newsletter has its name there
		Qualification: qualification(r),
	}
	if siren, err := press.ParseSIREN(r["siret"]); err == nil {
		entry.SIREN = press.Text(siren)
	}
	if day, err := time.Parse(time.DateOnly, r.field("date-expiration-inscription")); err == nil {
		entry.ExpiresAt.Time = day
	}
	return entry, nil
}

// printedNumber is the month and year of expiry, a letter, and five permanent digits.
var printedNumber = regexp.MustCompile(`^((?:0[1-9]|1[0-2])\d\d) ?([A-Z]) ?(\d{5})$`)

func onlineService(r row) (press.Registration, error) {
	entry := press.Registration{
		Title:         r.field("service"),
		Publisher:     press.Text(r.field("editeur")),
		Registered:    true,
		Qualification: qualification(r),
	}
	parts := printedNumber.FindStringSubmatch(r.field("numero-cppap"))
	if parts == nil {
		return entry, nil
	}
	month, err := time.Parse("0106", parts[1])
	entry.Number = press.Text(strings.Join(parts[1:], " "))
	entry.ExpiresAt.Time = month.AddDate(0, 1, -1)
	return entry, err
}

// qualification gives the tax and postal regimes the names of their articles, which the two lists spell differently.
func qualification(r row) press.Text {
	switch written := r.field("qualification"); written {
	case "DISPOSITIF_FISCAL_39_BIS_A", "39bisA":
		return "39 bis A"
	case "DISPOSITIF_FISCAL_39_BIS_B", "39bisB":
		return "39 bis B"
	case "CIBLAGE_POSTAL_D_19_2":
		return "D. 19-2"
	case "CIBLAGE_POSTAL_D_27_2":
		return "D. 27-2"
	default:
		return press.Text(written)
	}
}
