package fakepress_test

import (
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/kiosque/kiosque/institutional"
	"github.com/kiosque/kiosque/internal/fakepress"
)

func TestOwnPagesStateTheMasthead(t *testing.T) {
	proxy, client := listenProxy(t)
	for _, outlet := range fakepress.Newsstand(proxy, time.Now()) {
		t.Run(outlet.Slug, func(t *testing.T) {
			links := readPage(t, client, outlet.SiteURL).Links()
			got, opposes := map[institutional.Key][]string{}, false
			for _, address := range []string{links.Legal, links.Charter, links.About} {
				page := readPage(t, client, address)
				opposes = opposes || page.MiningOpposition() != ""
				for _, fact := range page.Facts(slices.Concat([]string{outlet.Name}, outlet.Aliases)...) {
					got[fact.Key] = append(got[fact.Key], withStake(fact.Value, fact.Percent))
				}
			}
			if diff := cmp.Diff(statedFacts(outlet.Masthead), got); diff != "" {
				t.Error(diff)
			}
			if opposes != outlet.Masthead.OpposesMining {
				t.Errorf("opposition to mining: %v", opposes)
			}
		})
	}
}

func readPage(t *testing.T, client institutional.Client, address string) *institutional.Page {
	t.Helper()
	doc, err := institutional.Fetch(t.Context(), client, address)
	if err != nil {
		t.Fatal(err)
	}
	page, err := institutional.Parse(doc)
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func withStake(name string, percent float64) string {
	if percent == 0 {
		return name
	}
	return fmt.Sprint(name, " ", percent)
}

func statedFacts(m fakepress.Masthead) map[institutional.Key][]string {
	facts := map[institutional.Key][]string{
		institutional.PublisherName:       {m.Publisher},
		institutional.LegalForm:           {m.LegalForm},
		institutional.ShareCapital:        {strconv.Itoa(m.Capital)},
		institutional.SIREN:               {m.SIREN},
		institutional.Address:             {m.Address},
		institutional.PublicationDirector: {m.Director},
		institutional.EditorInChief:       {m.Editor},
		institutional.CPPAP:               {m.CPPAP},
		institutional.ISSN:                {m.ISSN},
		institutional.HostName:            {m.WebHost},
		institutional.Funding:             m.Funding,
		institutional.Charters:            m.Charters,
	}
	for _, holder := range m.Shareholders {
		facts[institutional.Shareholders] = append(facts[institutional.Shareholders], withStake(holder.Name, holder.Percent))
	}
	if m.Prizes != nil {
		facts[institutional.Distinctions] = m.Prizes
	}
	return facts
}
