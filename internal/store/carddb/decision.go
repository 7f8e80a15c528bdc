package carddb

import (
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/catalogue"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

// decisionColumns are the decisions on the card of outlet o, and the number that wait in each source.
const decisionColumns = `o.named,
	(SELECT coalesce(json_agg(shown ORDER BY date DESC NULLS LAST, id DESC), '[]') FROM (
		SELECT ` + registerdb.DecisionColumns + ` FROM ` + registerdb.AttributedDecisions + `
		WHERE a.outlet_id = o.id AND a.state IN ('exact', 'confirmed')
	) AS shown) AS decisions,
	(SELECT json_object_agg(source, count) FROM (
		SELECT d.source, count(*) FROM ` + registerdb.AttributedDecisions + ` WHERE a.outlet_id = o.id AND a.state = 'candidate' GROUP BY d.source
	) AS waiting) AS waiting_decisions`

func (row cardRow) decisionSummaries(card press.Card, sources []press.Source) []press.DecisionSummary {
	var summaries []press.DecisionSummary
	for _, source := range sources {
		if slices.Contains(catalogue.Giving(registers.Decisions), source.Name) {
			summaries = append(summaries, press.DecisionSummary{
				Source: string(source.Name), Outcomes: []press.OutcomeCount{},
				Waiting: row.WaitingDecisions[source.Name], Names: row.searchedNames(card, source),
			})
		}
	}
	for _, decision := range card.Decisions {
		source := registers.SourceOf(decision.Source)
		i := slices.IndexFunc(summaries, func(s press.DecisionSummary) bool { return registers.SameAuthority(s.Source, source) })
		if i < 0 {
			i, summaries = len(summaries), append(summaries, press.DecisionSummary{Source: source, Names: []string{}})
		}
		summaries[i].Add(decision)
	}
	return summaries
}

// searchedNames returns those of the card's names that a source was searched for. They come from
// the card, so that a publisher's name that an editor has suppressed is not among them.
func (row cardRow) searchedNames(card press.Card, source press.Source) []string {
	names := append([]string{}, card.Aliases...)
	if row.Named {
		names = slices.Insert(names, 0, card.Name)
	}
	if publisher := card.Facts[press.FactPublisher].Value.Text; publisher != "" && !slices.Contains(names, publisher) {
		names = append(names, publisher)
	}
	searched := func(string) bool { return !source.LastReadAt.IsZero() }
	if slices.Contains(catalogue.PerOutlet(), source.Name) {
		lookup := press.FindLookup(row.Lookups, source.Name)
		searched = func(name string) bool {
			return lookup.Failure == "" && slices.Contains(strings.Split(lookup.Subject, "\n"), name)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return !searched(name) })
}
