package ownership_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/ownership"
)

type links = []press.Stake

func holds(owner string, percent float64, owned string) press.Stake {
	return press.Stake{Owner: owner, Owned: owned, Relation: press.RelationHolds, Percent: &percent}
}

func controls(owner, owned string) press.Stake {
	return press.Stake{Owner: owner, Owned: owned, Relation: press.RelationControls}
}

func describe(owners []press.FinalOwner) string {
	var parts []string
	for _, o := range owners {
		part := o.Name
		if o.Percent != nil {
			part += fmt.Sprintf(" %g%%", *o.Percent)
		}
		if o.Controls {
			part += " controls"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, "; ")
}

func TestChain(t *testing.T) {
	moreThanHalf := press.Stake{Owner: "A", Owned: "Levant", Relation: press.RelationMoreThan, Percent: new(50.0)}
	for name, tc := range map[string]struct {
		data, notice, entered, struck links
		want                          string
	}{
		"nothing known": {},
		"paths multiply and add": {
			data: links{holds("A", 60, "Levant"), holds("B", 40, "Levant"), holds("Z", 50, "A"), holds("Z", 25, "B"), holds("C", 75, "B")},
			want: "Z 40%; C 30%",
		},
		"control has no figure": {data: links{holds("A", 51, "Levant"), holds("B", 49, "Levant"), controls("Z", "A")}, want: "Z controls; B 49%"},
		"more than half":        {data: links{moreThanHalf}, want: "A controls"},
		"one path without a figure": {
			data: links{holds("A", 30, "Levant"), holds("Z", 10, "Levant"), controls("Z", "A")},
			want: "Z",
		},
		"over 100":              {data: links{holds("A", 70, "Levant"), holds("B", 60, "Levant")}, want: "A; B"},
		"repeats that disagree": {notice: links{holds("A", 20, "Le Levant"), holds("a", 30, "Le Levant")}, want: "A"},
		"closed cycle":          {data: links{holds("A", 100, "Levant"), holds("B", 100, "A"), holds("A", 100, "B")}},
		"cycle with a way out": {
			data: links{holds("A", 90, "Levant"), holds("C", 10, "Levant"), holds("B", 60, "A"), holds("A", 10, "B"), holds("Z", 90, "B")},
			want: "Z controls; C 10%",
		},
		"data before the notice": {data: links{holds("A", 40, "Levant")}, notice: links{holds("A SAS", 40, "Le Levant")}, want: "A 40%"},
		"notice continues through a company": {
			data: links{holds("Z", 80, "Éditions Erg")}, notice: links{holds("EDITIONS ERG", 100, "Le Levant")},
			want: "Z 80% controls",
		},
		"but not through an outlet":   {data: links{holds("Z", 80, "Dune")}, notice: links{holds("Dune", 100, "Le Levant")}, want: "Dune 100% controls"},
		"company named as the outlet": {notice: links{holds("Le Levant", 100, "Le Levant")}, want: "Le Levant 100% controls"},
		"editors replace one link and add another": {
			data:    links{holds("A", 70, "Levant"), holds("B", 30, "Levant")},
			entered: links{holds("a", 20, "Le Levant"), holds("Z", 100, "b")},
			want:    "Z 30%; A 20%",
		},
		"struck links": {
			data:   links{holds("A", 70, "Levant"), holds("B", 30, "Levant"), holds("Z", 100, "B")},
			struck: links{{Owner: "A", Owned: "Le Levant"}, {Owner: "z", Owned: "B"}},
			want:   "B 30%",
		},
	} {
		t.Run(name, func(t *testing.T) {
			var entries []press.EnteredStake
			for i, s := range slices.Concat(tc.entered, tc.struck) {
				entry := press.EnteredStake{Owner: s.Owner, Owned: s.Owned}
				if s.Owned == "Le Levant" {
					entry.OutletID, entry.Owned = 1, ""
				}
				if i < len(tc.entered) {
					entry.Stake = &s
				}
				entries = append(entries, entry)
			}
			graph := ownership.NewGraph(registers.OwnershipData{Media: []string{"Levant", "Dune"}, Stakes: tc.data}, entries...)
			chain := graph.Chain(ownership.Outlet{ID: 1, Name: "Le Levant", MediaName: "Levant", Notice: tc.notice})
			stakes, owners := chain.Stakes, chain.Final
			if got := describe(owners); got != tc.want || stakes == nil || owners == nil {
				t.Errorf("got %q from %v, want %q", got, stakes, tc.want)
			}
		})
	}
}

// Sixty layers of two companies make 2^60 paths.
func TestDenseGraph(t *testing.T) {
	var stakes links
	below := []string{"Levant"}
	for i := range 60 {
		layer := []string{fmt.Sprint("A", i), fmt.Sprint("B", i)}
		for _, owned := range below {
			stakes = append(stakes, holds(layer[0], 50, owned), holds(layer[1], 50, owned))
		}
		below = layer
	}
	graph := ownership.NewGraph(registers.OwnershipData{Media: []string{"Levant"}, Stakes: stakes})
	chain := graph.Chain(ownership.Outlet{Name: "Levant", MediaName: "Levant"})
	if got := describe(chain.Final); got != "A59 50%; B59 50%" {
		t.Errorf("got %q", got)
	}
	if diff := cmp.Diff(stakes, chain.Stakes, cmpopts.IgnoreFields(press.Stake{}, "OwnerSlug", "OwnedSlug")); diff != "" {
		t.Errorf("links from the outlet upward (-want +got):\n%s", diff)
	}
}

func chainOf(stakes links, entries ...press.EnteredStake) ownership.Chain {
	graph := ownership.NewGraph(registers.OwnershipData{Media: []string{"Levant"}, Stakes: stakes}, entries...)
	return graph.Chain(ownership.Outlet{ID: 1, Name: "Levant", MediaName: "Levant"})
}

func mainOf(chain ownership.Chain) string {
	if chain.Main == nil {
		return ""
	}
	return chain.Main.Name
}

func TestTheMainOwnerIsSureOrAbsent(t *testing.T) {
	some := func(owner string) press.Stake {
		return press.Stake{Owner: owner, Owned: "Levant", Relation: press.RelationHolds}
	}
	controlsWith30 := press.Stake{Owner: "Z", Owned: "Levant", Relation: press.RelationControls, Percent: new(30.0)}
	for name, tc := range map[string]struct {
		data links
		want string
	}{
		"no figures":                    {links{some("A"), some("B")}, ""},
		"alone with no figure":          {links{some("A")}, ""},
		"a tie":                         {links{holds("A", 50, "Levant"), holds("B", 50, "Levant")}, ""},
		"a tie along two paths":         {links{holds("A", 30, "Levant"), holds("B", 3, "Levant"), holds("Z", 10, "A")}, ""},
		"two in control":                {links{controls("A", "Levant"), controls("B", "Levant")}, ""},
		"over 100":                      {links{holds("A", 70, "Levant"), holds("B", 60, "Levant")}, ""},
		"a missing figure could lead":   {links{holds("A", 30, "Levant"), some("B")}, ""},
		"a missing figure could not":    {links{holds("Z", 45, "Levant"), holds("B", 30, "Levant"), some("A")}, "Z"},
		"the largest":                   {links{holds("A", 20, "Levant"), holds("Z", 30, "Levant")}, "Z"},
		"control of the largest":        {links{holds("A", 20, "Levant"), holds("B", 30, "Levant"), controls("Z", "B")}, "Z"},
		"control before a larger stake": {links{holds("A", 40, "Levant"), controlsWith30}, "Z"},
	} {
		if got := mainOf(chainOf(tc.data)); got != tc.want {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
	}
}

func TestAClaimIsAsOldAsItsOldestLink(t *testing.T) {
	stakes := links{holds("A", 60, "Levant"), holds("B", 40, "Levant"), holds("Z", 100, "A")}
	for i, year := range []int{2020, 2010, 2025} {
		stakes[i].AsOf.Time = time.Date(year, time.May, 1, 0, 0, 0, 0, time.UTC)
	}
	if got := chainOf(stakes).Main.AsOf.Year(); got != 2020 {
		t.Errorf("the claim dates from %d", got)
	}
}

func TestCardsThatDisagreeAreInConflict(t *testing.T) {
	on := func(card, owner string, percent float64) press.EnteredStake {
		entry := press.EnteredStake{Owner: owner, Owned: "Groupe", EnteredOn: card}
		if percent > 0 {
			entry.Stake = new(holds(owner, percent, "Groupe"))
		}
		return entry
	}
	for name, tc := range map[string]struct {
		a, b     press.EnteredStake
		conflict bool
		main     string
	}{
		"the same":           {on("a", "Z", 60), on("b", "z", 60), false, "Z"},
		"two parts":          {on("a", "Z", 60), on("b", "Y", 40), false, "Z"},
		"two figures":        {on("a", "Z", 60), on("b", "Z", 30), true, ""},
		"over 100":           {on("a", "Z", 60), on("b", "Y", 50), true, ""},
		"entered and struck": {on("a", "Z", 60), on("b", "Z", 0), true, ""},
	} {
		entries := []press.EnteredStake{tc.a, tc.b}
		conflict, main := len(ownership.Conflicts(entries)) > 0, mainOf(chainOf(links{holds("Groupe", 100, "Levant")}, entries...))
		if overruled := ownership.Overruled(entries, "groupe", "a"); conflict != tc.conflict || main != tc.main || slices.Equal(overruled, entries[1:]) != conflict {
			t.Errorf("%s: conflict %t, main owner %q, overruled %v", name, conflict, main, overruled)
		}
	}
}
