// Package profile ties what official sources have said to the outlets: their CPPAP entry, their
// ownership chain and their decisions. It sends no request. It starts from scratch each time,
// since one outlet's new alias can make another's match ambiguous.
package profile

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/attribution"
	"github.com/kiosque/kiosque/internal/registers/catalogue"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

// Update brings cards in line with the stored sources, if either side has changed.
func Update(ctx context.Context, db pg.Writer) error {
	if err := registerdb.IfStale(ctx, db, func(tx *pg.Tx) error { return update(ctx, tx) }); err != nil {
		return fmt.Errorf("match outlets with official sources: %w", err)
	}
	return nil
}

func update(ctx context.Context, tx *pg.Tx) error {
	outlets, err := registerdb.Identities(ctx, tx)
	if err != nil {
		return err
	}
	registrations, err := matchRegistrations(ctx, tx, outlets)
	if err != nil {
		return err
	}
	// A fact drawn from the stored list is as old as the list.
	listReadAt, err := registerdb.LastRead(ctx, tx, press.SourceCPPAP)
	if err != nil {
		return err
	}
	if listReadAt.IsZero() {
		listReadAt = tx.Now()
	}
	named, presumed := make([]attribution.Outlet, len(outlets)), presumedNames(outlets)
	for i := range outlets {
		outlet := &outlets[i]
		if err := applyRegistration(ctx, tx, outlet, registrations[outlet.ID], listReadAt); err != nil {
			return err
		}
		if err := dropFormerPublisher(ctx, tx, outlet); err != nil {
			return err
		}
		named[i] = attribution.Outlet{
			ID: outlet.ID, Names: outlet.Names(), Company: outlet.Publisher(),
			Shared: slices.Concat(outlet.SharedNames, presumed.besides(outlet)), Abroad: press.Abroad(outlet.SiteURL),
		}
	}
	index := attribution.New(named)
	if err := noteNamesakes(ctx, tx, outlets, index); err != nil {
		return err
	}
	if err := saveProfiles(ctx, tx, outlets, index); err != nil {
		return err
	}
	if err := attribute(ctx, tx, index); err != nil {
		return err
	}
	return registerdb.WakeSources(ctx, tx, catalogue.PerOutlet()...)
}

// presumed has, by key, the names that outlets with no name yet may turn out to have, and those outlets' ids.
type presumed map[string][]int64

// presumedNames goes by hosts. Otherwise, of lephare.fr and lephare.com, the first whose home page
// was read would get the owners and the decisions of « Le Phare ».
func presumedNames(outlets []registers.OutletIdentity) presumed {
	names := presumed{}
	for _, outlet := range outlets {
		if !outlet.Named {
			label, _, _ := strings.Cut(strings.TrimPrefix(press.HostOf(outlet.SiteURL), "www."), ".")
			names[attribution.Key(label)] = append(names[attribution.Key(label)], outlet.ID)
		}
	}
	return names
}

// besides returns the keys of an outlet's names that another may turn out to have.
func (p presumed) besides(outlet *registers.OutletIdentity) (keys []string) {
	for _, name := range outlet.Names() {
		if key := attribution.Key(name); slices.ContainsFunc(p[key], func(id int64) bool { return id != outlet.ID }) {
			keys = append(keys, key)
		}
	}
	return keys
}

// noteNamesakes remembers the names that outlets share, so that removing one publishes nothing on the other.
func noteNamesakes(ctx context.Context, tx *pg.Tx, outlets []registers.OutletIdentity, index *attribution.Index) error {
	for _, outlet := range outlets {
		var keys []string
		for _, name := range outlet.Names() {
			if key := attribution.Key(name); len(index.Bearers(name)) > 1 && !slices.Contains(outlet.SharedNames, key) {
				keys = append(keys, key)
			}
		}
		if len(keys) == 0 {
			continue
		}
		if err := registerdb.NoteSharedNames(ctx, tx, outlet.ID, keys); err != nil {
			return err
		}
	}
	return nil
}

// applyRegistration gives an outlet its CPPAP entry, and the facts that come with it.
func applyRegistration(ctx context.Context, tx *pg.Tx, outlet *registers.OutletIdentity, found *press.Registration, readAt time.Time) error {
	before, after := registrationFacts(outlet.Registration), registrationFacts(found)
	outlet.Registration = found
	if slices.EqualFunc(before, after, func(a, b press.Observation) bool { return a.Key == b.Key && a.Value.Text == b.Value.Text }) {
		return nil
	}
	outlet.Observations = append(without(outlet.Observations, press.SourceCPPAP), after...)
	return carddb.ReplaceFacts(ctx, tx, outlet.ID, press.OriginRegistry, string(press.SourceCPPAP), after, readAt)
}

// registrationFacts gives none for a lapsed entry: the site may have changed hands since.
func registrationFacts(entry *press.Registration) []press.Observation {
	if entry == nil || !entry.Registered {
		return nil
	}
	return press.RegistryFacts(press.SourceCPPAP, entry.SourceURL, map[press.FactKey]press.Value{
		press.FactSIREN:     {Text: string(entry.SIREN)},
		press.FactCPPAP:     {Text: string(entry.Number)},
		press.FactPublisher: {Text: string(entry.Publisher)},
	})
}

// dropFormerPublisher takes a company's record off the card once the card shows another SIREN, or none.
func dropFormerPublisher(ctx context.Context, tx *pg.Tx, outlet *registers.OutletIdentity) error {
	for _, source := range catalogue.Giving(registers.Companies) {
		if asked := outlet.Lookup(source).Subject; asked != "" && asked != outlet.SIREN() {
			if err := registerdb.DropLookup(ctx, tx, outlet.ID, source); err != nil {
				return err
			}
			outlet.Observations = without(outlet.Observations, source)
		}
	}
	return nil
}

func without(observations []press.Observation, source press.SourceName) []press.Observation {
	return slices.DeleteFunc(observations, func(o press.Observation) bool { return o.Source == string(source) })
}
