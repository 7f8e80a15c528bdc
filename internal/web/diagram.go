package web

import "github.com/kiosque/kiosque/internal/press"

// maxAbreast is how many boxes fit side by side. A wider chain is drawn as an indented tree.
const maxAbreast = 6

// diagram is an ownership chain as a tree. It becomes nested lists, which the stylesheet draws:
// unlike a picture, they wrap long names, fold on a phone and can be read aloud.
type diagram struct {
	Owners []branch
	Fits   bool
}

// branch is an owner, with its stake in the box that it hangs from.
type branch struct {
	press.Stake
	Owners []branch
	// Repeated says that its own owners are drawn elsewhere, which also ends a cycle.
	Repeated bool
}

// Final reports whether nobody is known to own it.
func (b branch) Final() bool { return len(b.Owners) == 0 && !b.Repeated }

func diagramOf(chain []press.Stake) diagram {
	stakesIn := map[string][]press.Stake{}
	for _, stake := range chain {
		stakesIn[string(stake.OwnedSlug)] = append(stakesIn[string(stake.OwnedSlug)], stake)
	}
	drawn, abreast := map[string]bool{}, 0
	var grow func([]press.Stake) []branch
	grow = func(stakes []press.Stake) (branches []branch) {
		for _, stake := range stakes {
			b, owner := branch{Stake: stake}, stake.OwnerSlug
			b.Repeated = drawn[owner] && len(stakesIn[owner]) > 0
			if !b.Repeated {
				drawn[owner] = true
				b.Owners = grow(stakesIn[owner])
			}
			if len(b.Owners) == 0 {
				abreast++
			}
			branches = append(branches, b)
		}
		return branches
	}
	owners := grow(stakesIn[""])
	return diagram{Owners: owners, Fits: abreast <= maxAbreast}
}
