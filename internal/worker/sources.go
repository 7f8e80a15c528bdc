package worker

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers/arcom"
	"github.com/kiosque/kiosque/internal/registers/cdjm"
	"github.com/kiosque/kiosque/internal/registers/cppap"
	"github.com/kiosque/kiosque/internal/registers/ownership"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

// Sources is how the official sources are set up.
type Sources struct {
	// Scheduled are read without being asked. One that lacks its key is skipped.
	Scheduled []press.SourceName
	URLs      map[press.SourceName]string

	PhotosURL                                  string
	PappersKey                                 string
	PisteURL, PisteClientID, PisteClientSecret string
}

// lacks names the setting without which a source cannot be read, or is "".
func (s Sources) lacks(name press.SourceName) string {
	switch {
	case name == press.SourcePappers && s.PappersKey == "":
		return "PAPPERS_KEY"
	case name == press.SourceLegifrance && (s.PisteClientID == "" || s.PisteClientSecret == ""):
		return "PISTE_CLIENT_ID and PISTE_CLIENT_SECRET"
	default:
		return ""
	}
}

// active returns the sources that the schedule reads.
func (s Sources) active() []press.SourceName {
	return slices.DeleteFunc(withPhotos(s.Scheduled), func(name press.SourceName) bool { return s.lacks(name) != "" })
}

// withPhotos returns a copy of names, with the photos if the Assemblée is among them.
func withPhotos(names []press.SourceName) []press.SourceName {
	names = slices.Clone(names)
	if slices.Contains(names, press.SourceAssemblee) {
		names = append(names, sourcePhotos)
	}
	return names
}

// source is one official source's way of being read.
type source struct {
	name  press.SourceName
	every time.Duration
	read  func(*reading, context.Context) error
}

const week = 7 * press.Day

// allSources is in an order in which each can use what those before it found. Those that are
// asked outlet by outlet look every day, but ask about each outlet only once a month.
var allSources = []source{
	{press.SourceCPPAP, week, (*reading).readCPPAP},
	{press.SourceCompany, press.Day, (*reading).readCompanies},
	{press.SourcePappers, press.Day, (*reading).readPappers},
	{press.SourceOwnership, week, (*reading).readOwnership},
	{press.SourceArcom, press.Day, (*reading).readArcom},
	{press.SourceCDJM, week, (*reading).readCDJM},
	{press.SourceLegifrance, press.Day, (*reading).readLegifrance},
	{press.SourceAssemblee, press.Day, (*reading).readAssemblee},
	{sourcePhotos, press.Day, (*reading).readPhotos},
}

// declareSources records how the sources are set up. A one-off command leaves that to the workers, if any has run.
func (w *Worker) declareSources(ctx context.Context) error {
	if w.OneOff {
		if _, err := store.WorkersConduct(ctx, w.Store); !errors.Is(err, press.ErrNotFound) {
			return err
		}
	}
	for _, source := range allSources {
		scheduled := slices.Contains(w.Sources.Scheduled, source.name)
		if err := registerdb.DeclareSource(ctx, w.Store, source.name, scheduled, w.Sources.lacks(source.name)); err != nil {
			return fmt.Errorf("declare the source %s: %w", source.name, err)
		}
	}
	return nil
}

func (r *reading) readCPPAP(ctx context.Context) error {
	entries, err := cppap.Fetch(ctx, r.bulkClient(), r.url())
	if err != nil {
		return err
	}
	r.run.Records = len(entries)
	return gate.LedgerError(registerdb.ReplaceRegistrations(ctx, r.Store, entries))
}

func (r *reading) readOwnership(ctx context.Context) error {
	data, err := ownership.Fetch(ctx, r.client(press.KindOpenData), r.url())
	if err != nil {
		return err
	}
	r.run.Records, r.run.AsOf = len(data.Stakes), data.AsOf
	return gate.LedgerError(registerdb.ReplaceOwnershipData(ctx, r.Store, data))
}

func (r *reading) readArcom(ctx context.Context) error {
	known, err := registerdb.KnownDecisions(ctx, r.Store, press.SourceArcom)
	if err != nil {
		return gate.LedgerError(err)
	}
	rulings, err := arcom.Fetch(ctx, r.client(press.KindOpenData), r.url(), func(reference string) bool { return known[reference] })
	if err != nil {
		return err
	}
	r.run.Records = len(rulings)
	return gate.LedgerError(registerdb.SaveDecisions(ctx, r.Store, press.SourceArcom, rulings, false))
}

func (r *reading) readCDJM(ctx context.Context) error {
	rulings, err := cdjm.Fetch(ctx, r.client(press.KindOpenData), r.url())
	if err != nil {
		return err
	}
	r.run.Records = len(rulings)
	return gate.LedgerError(registerdb.SaveDecisions(ctx, r.Store, press.SourceCDJM, rulings, true))
}
