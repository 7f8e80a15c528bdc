package desk

import (
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

// section is one kind of thing that needs attention, cut short unless the editor asks for all of it.
type section[T any] struct {
	Key   string
	Items []T
	Total int
}

func sectionOf[T any](v *visit, key string, items []T) section[T] {
	const glimpse = 8
	s := section[T]{Key: key, Items: items, Total: len(items)}
	if v.query("all") != key {
		s.Items = items[:min(len(items), glimpse)]
	}
	return s
}

type troubledFeed struct {
	Media string
	press.FeedHealth
}

type attentionPage struct {
	Names    map[string]string // of outlets, by slug
	Requests section[press.PublisherRequest]
	Refusals section[press.OutletSummary]
	Feeds    section[troubledFeed]
	Feedless section[press.OutletSummary]
	Notices  section[press.FactChange]
	Readings section[doubt]
	Disputes section[press.Dispute]
	Owners   section[press.OwnerConflict]
	Matches  section[press.DecisionMatch]
	Titles   section[press.TitleMatch]

	Registrations section[press.RegistrationMatch]
}

// Total counts all that needs attention.
func (p attentionPage) Total() int {
	return p.Requests.Total + p.Refusals.Total + p.Feeds.Total + p.Feedless.Total + p.Notices.Total + p.Disputes.Total + p.Matches.Total + p.Titles.Total +
		p.Registrations.Total + p.Owners.Total + p.Readings.Total
}

func attention(v *visit) error {
	requests, err := v.openRequests()
	if err != nil {
		return err
	}
	const maxNotices = 5000
	notices, err := carddb.FactChanges(v.ctx, v.Store, 0, maxNotices)
	if err != nil {
		return err
	}
	doubts, err := v.doubts(carddb.ReadingQuery{State: press.ReadingWaiting})
	if err != nil {
		return err
	}
	disputes, err := carddb.Disputes(v.ctx, v.Store)
	if err != nil {
		return err
	}
	matches, err := registerdb.Matches(v.ctx, v.Store, registerdb.MatchQuery{State: press.AttributionCandidate})
	if err != nil {
		return err
	}
	titles, err := registerdb.TitleMatches(v.ctx, v.Store, 0)
	if err != nil {
		return err
	}
	registrations, err := registerdb.RegistrationMatches(v.ctx, v.Store, 0)
	if err != nil {
		return err
	}
	conflicts, err := v.ownerConflicts()
	if err != nil {
		return err
	}
	outlets, err := carddb.OutletSummaries(v.ctx, v.Store)
	if err != nil {
		return err
	}
	p := attentionPage{
		Names:    map[string]string{},
		Owners:   sectionOf(v, "owners", conflicts),
		Requests: sectionOf(v, "requests", requests),
		Refusals: sectionOf(v, "refusals", keep(outlets, func(o press.OutletSummary) bool { return o.Status == press.StatusRefused })),
		Feeds:    sectionOf(v, "feeds", troubledFeeds(outlets, v.Store.Now())),
		Feedless: sectionOf(v, "feedless", keep(outlets, func(o press.OutletSummary) bool { return o.Status == press.StatusActive && len(o.Feeds) == 0 })),
		Notices:  sectionOf(v, "notices", notices),
		Readings: sectionOf(v, "readings", doubts),
		Disputes: sectionOf(v, "disputes", disputes),
		Matches:  sectionOf(v, "matches", matches),
		Titles:   sectionOf(v, "titles", keep(titles, func(m press.TitleMatch) bool { return m.State == press.AttributionCandidate })),
	}
	p.Registrations = sectionOf(v, "registrations",
		keep(registrations, func(m press.RegistrationMatch) bool { return m.State == press.AttributionCandidate }))
	for _, outlet := range outlets {
		p.Names[outlet.Slug] = outlet.Name
	}
	return show(v, "attention", p)
}

// troubledFeeds leaves out the feeds of outlets that are stopped as a whole.
func troubledFeeds(outlets []press.OutletSummary, now time.Time) []troubledFeed {
	byProblem := map[press.FeedProblem][]troubledFeed{}
	for _, outlet := range outlets {
		read := outlet.Status == press.StatusActive || (outlet.Status == press.StatusRefused && outlet.StatusDetail.Scope == press.ScopePages)
		for _, feed := range outlet.Feeds {
			if problem := feed.Problem(now); read && problem != "" {
				byProblem[problem] = append(byProblem[problem], troubledFeed{outlet.Slug, feed})
			}
		}
	}
	return slices.Concat(byProblem[press.ProblemBroken], byProblem[press.ProblemStopped], byProblem[press.ProblemSilent], byProblem[press.ProblemGap])
}

func keep[T any](all []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return !wanted(item) })
}

func dismissNotice(v *visit) error {
	return v.change(form{Key: "dismiss", Back: homePath}, func(input) error { return v.editor.DismissFactChange(v.ctx, v.id()) })
}
