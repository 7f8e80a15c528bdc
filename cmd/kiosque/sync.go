package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strconv"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/arcom"
	"github.com/kiosque/kiosque/internal/registers/assemblee"
	"github.com/kiosque/kiosque/internal/registers/cdjm"
	"github.com/kiosque/kiosque/internal/registers/company"
	"github.com/kiosque/kiosque/internal/registers/cppap"
	"github.com/kiosque/kiosque/internal/registers/legifrance"
	"github.com/kiosque/kiosque/internal/registers/ownership"
	"github.com/kiosque/kiosque/internal/registers/pappers"
	"github.com/kiosque/kiosque/internal/text"
	"github.com/kiosque/kiosque/internal/worker"
)

// sourceSettings are the settings of official sources. An address left empty is the real service's.
type sourceSettings struct {
	Sources []string `env:"KIOSQUE_SOURCES" placeholder:"NAME" help:"The sources to read on a schedule, or none. By default, all but assemblee."`

	PappersKey        string `env:"KIOSQUE_PAPPERS_KEY" placeholder:"KEY" help:"A key to Pappers's API."`
	PisteClientID     string `env:"KIOSQUE_PISTE_CLIENT_ID" name:"piste-client-id" placeholder:"ID" help:"A PISTE application, for Légifrance."`
	PisteClientSecret string `env:"KIOSQUE_PISTE_CLIENT_SECRET" placeholder:"SECRET" help:"Its secret."`

	CompanyURL         string `env:"KIOSQUE_COMPANY_URL" name:"company-url" placeholder:"URL" help:"The base of Recherche d'entreprises."`
	PappersURL         string `env:"KIOSQUE_PAPPERS_URL" name:"pappers-url" placeholder:"URL" help:"The base of Pappers's API."`
	CPPAPURL           string `env:"KIOSQUE_CPPAP_URL" name:"cppap-url" placeholder:"URL" help:"The CPPAP's data set, or its CSV file."`
	OwnershipURL       string `env:"KIOSQUE_OWNERSHIP_URL" name:"ownership-url" placeholder:"URL" help:"The folder of the ownership files."`
	ArcomURL           string `env:"KIOSQUE_ARCOM_URL" name:"arcom-url" placeholder:"URL" help:"The root of Arcom's site."`
	CDJMURL            string `env:"KIOSQUE_CDJM_URL" name:"cdjm-url" placeholder:"URL" help:"The CDJM's list."`
	LegifranceURL      string `env:"KIOSQUE_LEGIFRANCE_URL" name:"legifrance-url" placeholder:"URL" help:"The base of Légifrance's API."`
	PisteURL           string `env:"KIOSQUE_PISTE_URL" name:"piste-url" placeholder:"URL" help:"Where to get its tokens. By default, it follows from that base."`
	AssembleeURL       string `env:"KIOSQUE_ASSEMBLEE_URL" name:"assemblee-url" placeholder:"URL" help:"The folder of a legislature's open data."`
	AssembleePhotosURL string `env:"KIOSQUE_ASSEMBLEE_PHOTOS_URL" name:"assemblee-photos-url" placeholder:"URL" help:"The folder of deputies' photos."`
}

func (s sourceSettings) config() (worker.Sources, error) {
	config := worker.Sources{
		PappersKey: strings.TrimSpace(s.PappersKey), PisteClientID: s.PisteClientID, PisteClientSecret: s.PisteClientSecret,
		URLs: map[press.SourceName]string{
			press.SourceCompany: cmp.Or(s.CompanyURL, company.DefaultURL), press.SourcePappers: cmp.Or(s.PappersURL, pappers.DefaultURL),
			press.SourceCPPAP: cmp.Or(s.CPPAPURL, cppap.DefaultURL), press.SourceOwnership: cmp.Or(s.OwnershipURL, ownership.DefaultURL),
			press.SourceArcom: cmp.Or(s.ArcomURL, arcom.DefaultURL), press.SourceCDJM: cmp.Or(s.CDJMURL, cdjm.DefaultURL),
			press.SourceLegifrance: cmp.Or(s.LegifranceURL, legifrance.DefaultURL), press.SourceAssemblee: cmp.Or(s.AssembleeURL, assemblee.DefaultURL),
		},
	}
	config.PisteURL = cmp.Or(s.PisteURL, legifrance.TokenURL(config.URLs[press.SourceLegifrance]))
	config.PhotosURL = cmp.Or(s.AssembleePhotosURL, assemblee.PhotosURL(config.URLs[press.SourceAssemblee]))
	for name, address := range config.URLs {
		if _, err := text.Address(nil, address); err != nil {
			return config, fmt.Errorf("--%s-url: %w", name, err)
		}
	}
	var err error
	switch names := strings.Fields(strings.ToLower(strings.Join(s.Sources, " "))); {
	case len(names) == 0:
		config.Scheduled = press.CardSources
	case !slices.Equal(names, []string{"none"}):
		config.Scheduled, err = parseSources(names)
	}
	return config, err
}

// parseSources checks the names of sources. "company" stands for both registers.
func parseSources(names []string) ([]press.SourceName, error) {
	known := append(slices.Clone(press.CardSources), press.SourceAssemblee)
	var sources []press.SourceName
	for _, name := range names {
		source := press.SourceName(name)
		if !slices.Contains(known, source) {
			return nil, press.Invalidf("%q is not a source; the sources are %v", name, known)
		}
		if sources = append(sources, source); source == press.SourceCompany {
			sources = append(sources, press.SourcePappers)
		}
	}
	return sources, nil
}

type syncCommand struct {
	Names []string `arg:"" name:"source" help:"company, ownership, cppap, arcom, cdjm, legifrance or assemblee."`
}

func (c syncCommand) Run(ctx context.Context, a *app) error {
	sources, err := parseSources(c.Names)
	if err != nil {
		return err
	}
	if err := a.openGate(ctx); err != nil {
		return err
	}
	if a.out.interactive() {
		fmt.Fprintln(a.out.stderr, "Reading at the sources' pace, which can take minutes.")
	}
	runs, err := a.worker(a.logger(slog.LevelError), nil).Sync(ctx, sources)
	if err != nil {
		return err
	}
	return show(a.out, runs, func(s *sheet) { describeRuns(s, runs) })
}

func describeRuns(s *sheet, runs []registers.SourceRun) {
	s.row("SOURCE", "STATE", "RECORDS", "NOTE")
	for _, run := range runs {
		s.row(string(run.Source), string(run.State), strconv.Itoa(run.Records), string(run.Detail))
	}
}
