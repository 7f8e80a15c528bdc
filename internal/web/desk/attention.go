package desk

import (
	"slices"
	"strings"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/store/registerdb"
	"github.com/kiosque/kiosque/internal/text"
)

type attentionPage struct {
	Only, Search                  string            // the key of the one section to show, and the words that narrow it
	Names                         map[string]string // of outlets, by slug
	Requests                      section[press.PublisherRequest]
	Refusals                      section[press.OutletSummary]
	Broken, Stopped, Silent, Gaps section[press.OutletFeed]
	Feedless                      section[press.OutletSummary]
	Notices                       section[press.FactChange]
	Readings                      section[doubt]
	Disputes                      section[press.Dispute]
	Owners                        section[press.OwnerConflict]
	Matches                       section[press.DecisionMatch]
	Titles                        section[press.TitleMatch]

	Registrations section[press.RegistrationMatch]
}

// Total counts all that needs attention.
func (p attentionPage) Total() int {
	return p.Requests.Total + p.Refusals.Total + p.Broken.Total + p.Stopped.Total + p.Silent.Total + p.Gaps.Total +
		p.Feedless.Total + p.Notices.Total + p.Disputes.Total + p.Matches.Total + p.Titles.Total +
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
	words := strings.Fields(text.Fold(v.query("q")))
	found := keep(outlets, func(o press.OutletSummary) bool { return answersTo(o, words) })
	feeds := troubledFeeds(found, v.Store.Now())
	p := attentionPage{
		Only:     v.query("all"),
		Search:   v.query("q"),
		Names:    map[string]string{},
		Owners:   sectionOf(v, "owners", conflicts),
		Requests: sectionOf(v, "requests", requests),
		Refusals: sectionOf(v, "refusals", keep(found, func(o press.OutletSummary) bool { return o.Status == press.StatusRefused })),
		Broken:   sectionOf(v, "broken", feeds[press.ProblemBroken]),
		Stopped:  sectionOf(v, "stopped", feeds[press.ProblemStopped]),
		Silent:   sectionOf(v, "silent", feeds[press.ProblemSilent]),
		Gaps:     sectionOf(v, "gaps", feeds[press.ProblemGap]),
		Feedless: sectionOf(v, "feedless", keep(found, func(o press.OutletSummary) bool { return o.Status == press.StatusActive && len(o.Feeds) == 0 })),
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
func troubledFeeds(outlets []press.OutletSummary, now time.Time) map[press.FeedProblem][]press.OutletFeed {
	byProblem := map[press.FeedProblem][]press.OutletFeed{}
	for _, outlet := range outlets {
		read := outlet.Status == press.StatusActive || (outlet.Status == press.StatusRefused && outlet.StatusDetail.Scope == press.ScopePages)
		for _, feed := range outlet.Feeds {
			if problem := feed.Problem(now); read && problem != "" {
				byProblem[problem] = append(byProblem[problem], press.OutletFeed{Media: outlet.Slug, MediaName: outlet.Name, FeedHealth: feed})
			}
		}
	}
	return byProblem
}

func keep[T any](all []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return !wanted(item) })
}

func dismissNotice(v *visit) error {
	return v.dismiss("dismiss", func(input) error { return v.editor.DismissFactChange(v.ctx, v.id()) })
}

func dismissGaps(v *visit) error {
	return v.dismiss("dismiss_gaps", func(in input) error {
		return v.editor.DismissGaps(v.ctx, in.ids("feed"), "")
	})
}

// dismiss is change, for a button of the list. It leads back to the same page of the list.
func (v *visit) dismiss(key string, apply func(input) error) error {
	return v.ask(form{Key: key, Back: homePath}, func(in input) error {
		if err := apply(in); err != nil {
			return err
		}
		place := v.placeInList()
		place.Set("done", key)
		return v.redirect(homePath + "?" + place.Encode())
	})
}
