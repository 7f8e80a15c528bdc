package web

import (
	"net/http"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/store/newsdb"
)

const cardArticles = 6

type cardView struct {
	press.Card
	Diagram              diagram
	Chart                chart
	Latest               []press.Article
	Contact, ContactLink string
}

func (s *site) card(r *http.Request) (cardView, error) {
	ctx := r.Context()
	outlet, err := store.PresentOutlet(ctx, s.Store, r.PathValue("slug"))
	if err != nil {
		return cardView{}, err
	}
	if outlet.Slug != r.PathValue("slug") {
		return cardView{}, movedTo(r, "/media/"+outlet.Slug)
	}
	card, err := carddb.Card(ctx, s.Store, outlet.Slug)
	if err != nil {
		return cardView{}, err
	}
	output, err := newsdb.Output(ctx, s.Store, card.ID, chartDays)
	if err != nil {
		return cardView{}, err
	}
	latest, err := store.Articles(ctx, s.Store, store.ArticleQuery{Outlets: []int64{card.ID}, Limit: cardArticles})
	return cardView{
		Card: card, Diagram: diagramOf(card.Ownership), Chart: chartOf(output), Latest: latest,
		Contact: s.Conduct.Contact, ContactLink: contactLink(s.Conduct.Contact),
	}, err
}

// FeedTally counts the outlet's feeds that are failing.
func (v cardView) FeedTally() feedTally {
	var tally feedTally
	for _, feed := range v.Feeds {
		tally.add(feed)
	}
	return tally
}

// factLine is a line of the fact sheet.
type factLine struct {
	Key press.FactKey
	press.Fact
}

// HasCharter reports whether the outlet's own ethics charter was read.
func (v cardView) HasCharter() bool { return v.Pages.Charter.State == press.PageRead }

// otherValue is what another source says on a line's key.
type otherValue struct {
	Key press.FactKey
	press.Difference
}

// Others returns the values that differ from the line's.
func (l factLine) Others() []otherValue {
	others := make([]otherValue, len(l.Differing))
	for i, difference := range l.Differing {
		others[i] = otherValue{l.Key, difference}
	}
	return others
}

// Lines returns the facts that the card has for one of its sections.
func (v cardView) Lines(section press.FactSection) []factLine {
	var lines []factLine
	for _, key := range section.Keys() {
		if fact, ok := v.Facts[key]; ok {
			lines = append(lines, factLine{key, fact})
		}
	}
	return lines
}

// ChainSources returns one stake for each source and date that the ownership chain rests on.
func (v cardView) ChainSources() []press.Stake {
	var sources []press.Stake
	for _, stake := range v.Ownership {
		same := func(s press.Stake) bool {
			return s.Source == stake.Source && s.SourceURL == stake.SourceURL && s.AsOf.Equal(stake.AsOf.Time)
		}
		if !slices.ContainsFunc(sources, same) {
			sources = append(sources, stake)
		}
	}
	return sources
}

// checkLine says whether an official source was consulted about the outlet.
type checkLine struct {
	Source press.SourceName
	press.Check
}

// Checked returns the card's check of a source.
func (v cardView) Checked(source press.SourceName) checkLine {
	return checkLine{source, v.Checks[source]}
}
