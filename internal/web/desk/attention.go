package desk

import (
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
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

type ailingFeed struct {
	Media string
	press.FeedHealth
}

type attentionPage struct {
	Names    map[string]string // of outlets, by slug
	Requests section[press.PublisherRequest]
	Refusals section[press.RosterEntry]
	Feeds    section[ailingFeed]
	Feedless section[press.RosterEntry]
	Notices  section[press.Notice]
	Disputes section[press.Dispute]
	Matches  section[press.Match]
	Titles   section[press.TitleMatch]
}

// Total counts all that needs attention.
func (p attentionPage) Total() int {
	return p.Requests.Total + p.Refusals.Total + p.Feeds.Total + p.Feedless.Total + p.Notices.Total + p.Disputes.Total + p.Matches.Total + p.Titles.Total
}

func attention(v *visit) error {
	requests, err := v.openRequests()
	if err != nil {
		return err
	}
	const maxNotices = 5000
	notices, err := v.Store.Notices(v.ctx, 0, maxNotices)
	if err != nil {
		return err
	}
	disputes, err := v.Store.Disputes(v.ctx)
	if err != nil {
		return err
	}
	matches, err := v.Store.Matches(v.ctx, store.MatchQuery{State: press.AttributionCandidate})
	if err != nil {
		return err
	}
	titles, err := v.Store.TitleMatches(v.ctx, 0)
	if err != nil {
		return err
	}
	roster, err := v.Store.Roster(v.ctx)
	if err != nil {
		return err
	}
	p := attentionPage{
		Names:    map[string]string{},
		Requests: sectionOf(v, "requests", requests),
		Refusals: sectionOf(v, "refusals", keep(roster, func(o press.RosterEntry) bool { return o.Status == press.StatusRefused })),
		Feeds:    sectionOf(v, "feeds", ailingFeeds(roster, v.Store.Now())),
		Feedless: sectionOf(v, "feedless", keep(roster, func(o press.RosterEntry) bool { return o.Status == press.StatusActive && len(o.Feeds) == 0 })),
		Notices:  sectionOf(v, "notices", notices),
		Disputes: sectionOf(v, "disputes", disputes),
		Matches:  sectionOf(v, "matches", matches),
		Titles:   sectionOf(v, "titles", keep(titles, func(m press.TitleMatch) bool { return m.State == press.AttributionCandidate })),
	}
	for _, outlet := range roster {
		p.Names[outlet.Slug] = outlet.Name
	}
	return show(v, "attention", p)
}

// ailingFeeds leaves out the feeds of outlets that are stopped as a whole.
func ailingFeeds(roster []press.RosterEntry, now time.Time) []ailingFeed {
	byAilment := map[press.Ailment][]ailingFeed{}
	for _, outlet := range roster {
		read := outlet.Status == press.StatusActive || (outlet.Status == press.StatusRefused && outlet.StatusDetail.Scope == press.ScopePages)
		for _, feed := range outlet.Feeds {
			if ailment := feed.Ailment(now); read && ailment != "" {
				byAilment[ailment] = append(byAilment[ailment], ailingFeed{outlet.Slug, feed})
			}
		}
	}
	return slices.Concat(byAilment[press.AilmentBroken], byAilment[press.AilmentStopped], byAilment[press.AilmentSilent], byAilment[press.AilmentGap])
}

func keep[T any](all []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return !wanted(item) })
}

func dismissNotice(v *visit) error {
	return v.change(form{Key: "dismiss", Back: homePath}, func(input) error { return v.editor.DismissNotice(v.ctx, v.id()) })
}
