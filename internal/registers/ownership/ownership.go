// Package ownership reads Le Monde diplomatique's open data on who owns the French media,
// and follows an outlet's chain of owners.
package ownership

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
)

// DefaultURL is the folder that holds the data's files.
const DefaultURL = "https://raw.githubusercontent.com/mdiplo/Medias_francais/master"

const (
	pageURL = "https://github.com/mdiplo/Medias_francais"
	licence = "ODC-By 1.0"
	maxFile = 2 << 20
)

// Fetch reads the four files of links, and the header of the file of people for the data's date.
//
// The files state no date, and Last-Modified would only tell when a copy was made. So AsOf is
// 1 January of the latest year whose wealth rankings the data cites: the edition is no older than
// that. It is unknown if none is cited.
func Fetch(ctx context.Context, client registers.Client, baseURL string) (registers.OwnershipData, error) {
	files := folder{client, strings.TrimRight(baseURL, "/")}
	ofMedia, err := files.links(ctx, "organisation-media.tsv", "personne-media.tsv")
	if err != nil {
		return registers.OwnershipData{}, err
	}
	ofCompanies, err := files.links(ctx, "organisation-organisation.tsv", "personne-organisation.tsv")
	if err != nil {
		return registers.OwnershipData{}, err
	}
	asOf, err := files.edition(ctx)
	if err != nil {
		return registers.OwnershipData{}, err
	}
	return assemble(ofMedia, ofCompanies, asOf), nil
}

func assemble(ofMedia, ofCompanies []press.Stake, asOf press.Time) registers.OwnershipData {
	media := map[string]bool{}
	for _, s := range ofMedia {
		media[s.Owned] = true
	}
	// Links join on names, so a company named as an outlet must be told from it.
	company := func(name string) string {
		if media[name] {
			return name + " (société)"
		}
		return name
	}
	stakes := slices.Concat(ofMedia, ofCompanies)
	for i := range stakes {
		s := &stakes[i]
		s.Owner = company(s.Owner)
		if i >= len(ofMedia) {
			s.Owned = company(s.Owned)
		}
		s.Source, s.SourceURL, s.Licence, s.AsOf = string(press.SourceOwnership), pageURL, licence, asOf
	}
	return registers.OwnershipData{Media: slices.Sorted(maps.Keys(media)), Stakes: distinct(stakes), AsOf: asOf}
}

type folder struct {
	client registers.Client
	url    string
}

func (f folder) links(ctx context.Context, names ...string) ([]press.Stake, error) {
	var all []press.Stake
	for _, name := range names {
		answer, err := registers.Get(ctx, f.client, f.url+"/"+name, maxFile)
		if err != nil {
			return nil, fmt.Errorf("read %s: %w", name, err)
		}
		stakes, err := parseLinks(answer.Body)
		if err != nil {
			return nil, fmt.Errorf("read %s: %w: %w", name, registers.ErrFormat, err)
		}
		all = append(all, stakes...)
	}
	return all, nil
}

var rankingColumn = regexp.MustCompile(`(?i)(?:rangChallenges|milliardaireForbes)(20\d\d)\b`)

func (f folder) edition(ctx context.Context) (press.Time, error) {
	const name = "personnes.tsv"
	answer, err := registers.Get(ctx, f.client, f.url+"/"+name, maxFile)
	if status, ok := errors.AsType[*registers.StatusError](err); ok && status.Code == http.StatusNotFound {
		return press.Time{}, nil
	} else if err != nil {
		return press.Time{}, fmt.Errorf("read %s: %w", name, err)
	}
	if len(answer.Body) == 0 {
		return press.Time{}, fmt.Errorf("read %s: %w: the file is empty", name, registers.ErrFormat)
	}
	header, _, _ := strings.Cut(string(answer.Body), "\n")
	var latest press.Time
	for _, column := range rankingColumn.FindAllStringSubmatch(header, -1) {
		if year, err := time.Parse("2006", column[1]); err == nil && year.After(latest.Time) {
			latest.Time = year
		}
	}
	return latest, nil
}
