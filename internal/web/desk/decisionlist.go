package desk

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/store/registerdb"
	"github.com/kiosque/kiosque/internal/text"
)

const (
	decisionsPath    = "/desk/decisions"
	decisionsPerPage = 100
)

// waitingList is a form with a box for each candidate.
type waitingList struct {
	Matches []press.DecisionMatch
	Outlet  string            // the slug, if they are all one outlet's
	Names   map[string]string // of outlets by slug, if they are not
	Ticked  bool
}

// Path returns the page that shows the list.
func (l waitingList) Path() string {
	if l.Outlet == "" {
		return decisionsPath
	}
	return outletPath(l.Outlet) + "/decisions"
}

type decisionListPage struct {
	Show, Words string
	Outlet      string // the slug of the outlet that a decision is being chosen for, if any
	Names       map[string]string
	Waiting     waitingList
	Decisions   []press.ListedDecision
	Next        string
}

// Views names the lists that the page can show.
func (decisionListPage) Views() []string { return []string{"waiting", "unmatched", "unread", "all"} }

func listDecisions(v *visit) error {
	p := decisionListPage{Show: cmp.Or(v.query("show"), "waiting"), Words: strings.TrimSpace(v.query("q")), Outlet: v.query("outlet")}
	if !slices.Contains(p.Views(), p.Show) || !text.Storable(p.Words) {
		return press.ErrInvalid
	}
	outlets, err := carddb.OutletSummaries(v.ctx, v.Store)
	if err != nil {
		return err
	}
	p.Names = map[string]string{}
	for _, outlet := range outlets {
		p.Names[outlet.Slug] = outlet.Name
	}
	if _, exists := p.Names[p.Outlet]; !exists {
		p.Outlet = ""
	}
	if p.Show == "waiting" {
		p.Waiting = waitingList{Names: p.Names, Ticked: v.query("tick") != ""}
		if p.Waiting.Matches, err = v.candidates(); err != nil {
			return err
		}
		return show(v, "decisionlist", p)
	}
	p.Decisions, err = registerdb.Decisions(v.ctx, v.Store, registerdb.DecisionQuery{
		Words: p.Words, Unmatched: p.Show == "unmatched", Unread: p.Show == "unread", Before: numberOrZero(v.query("before")), Limit: decisionsPerPage + 1,
	})
	if err != nil {
		return err
	}
	if len(p.Decisions) > decisionsPerPage {
		p.Decisions = p.Decisions[:decisionsPerPage]
		before := strconv.FormatInt(p.Decisions[decisionsPerPage-1].ID, 10)
		p.Next = decisionsPath + "?" + url.Values{"show": {p.Show}, "q": {p.Words}, "outlet": {p.Outlet}, "before": {before}}.Encode()
	}
	return show(v, "decisionlist", p)
}

// candidates returns as many matches as an editor can review in one sitting, outlet by outlet.
func (v *visit) candidates() ([]press.DecisionMatch, error) {
	const sitting = 500
	matches, err := registerdb.Matches(v.ctx, v.Store, registerdb.MatchQuery{State: press.AttributionCandidate, Limit: sitting})
	slices.SortStableFunc(matches, func(a, b press.DecisionMatch) int {
		return cmp.Or(cmp.Compare(a.Media, b.Media), b.Date.Compare(a.Date.Time))
	})
	return matches, err
}

// reviewDecisions takes a waitingList. Its own form shows only if what was sent is at fault.
func reviewDecisions(v *visit) error {
	matches, err := registerdb.Matches(v.ctx, v.Store, registerdb.MatchQuery{State: press.AttributionCandidate})
	if err != nil {
		return err
	}
	slug := v.query("outlet")
	boxes := field{Name: "matches", Type: "checkboxes"}
	for _, match := range keep(matches, func(m press.DecisionMatch) bool { return slug == "" || m.Media == slug }) {
		boxes.Options = append(boxes.Options, option{Value: fmt.Sprint(match.Media, "/", match.ID), Text: match.Title, Note: match.Media})
	}
	return v.change(form{Key: "reviews", Back: waitingList{Outlet: slug}.Path(), Fields: []field{boxes, verdictField(""), reason}}, func(in input) error {
		reviews := editor.Reviews{State: press.Attribution(in.Get("verdict")), Reason: in.reason()}
		for _, ticked := range in.Values[boxes.Name] {
			if !slices.ContainsFunc(boxes.Options, func(o option) bool { return o.Value == ticked }) {
				return press.Conflictf("some of these decisions were reviewed while the list was open: here are those that still wait")
			}
			media, id, _ := strings.Cut(ticked, "/")
			reviews.Matches = append(reviews.Matches, editor.MatchChoice{Media: media, ID: numberOrZero(id)})
		}
		return v.editor.ReviewDecisions(v.ctx, reviews)
	})
}

// untiedMatch returns the source's decision in the path, with no outlet.
func (v *visit) untiedMatch() (press.DecisionMatch, error) {
	found, err := registerdb.Decisions(v.ctx, v.Store, registerdb.DecisionQuery{ID: v.id(), Limit: 1})
	if err != nil || len(found) == 0 || v.id() == 0 {
		return press.DecisionMatch{}, cmp.Or(err, press.ErrNotFound)
	}
	return press.DecisionMatch{Decision: found[0].Decision, Excerpt: found[0].Excerpt}, nil
}

func attachDecision(v *visit) error {
	match, err := v.untiedMatch()
	if err != nil {
		return err
	}
	outlets, err := carddb.OutletSummaries(v.ctx, v.Store)
	if err != nil {
		return err
	}
	choice := field{Name: "concerned", Type: "select", Required: true}
	for _, outlet := range outlets {
		choice.Options = append(choice.Options, option{Value: outlet.Slug, Text: outlet.Name})
	}
	f := form{Key: "attach", Back: decisionsPath + "?show=unmatched", Fields: []field{choice, reason}, Exhibit: exhibit{Match: &match}}
	return v.ask(f, func(in input) error {
		slug := in.Get(choice.Name)
		reviews := editor.Reviews{State: press.AttributionConfirmed, Matches: []editor.MatchChoice{{Media: slug, ID: match.ID}}, Reason: in.reason()}
		if err := v.editor.ReviewDecisions(v.ctx, reviews); err != nil {
			return err
		}
		return v.done(outletPath(slug)+"/decisions", "decision")
	})
}

func markDecisionRead(v *visit) error {
	match, err := v.untiedMatch()
	if err != nil {
		return err
	}
	f := form{Key: "mark_read", Back: decisionsPath, Fields: []field{reason}, Exhibit: exhibit{Match: &match}}
	return v.change(f, func(in input) error { return v.editor.MarkDecisionRead(v.ctx, match.ID, in.reason()) })
}
