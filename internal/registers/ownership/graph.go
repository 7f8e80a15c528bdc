package ownership

import (
	"cmp"
	"maps"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/text"
)

// Graph is the open data, indexed. It is safe for concurrent use.
type Graph struct {
	ofMedia     map[string][]press.Stake // by the outlet's exact name
	ofCompanies map[string][]press.Stake // by the company's key
	spelling    map[string]string        // owners' names, by key
}

// Outlet is what is known of an outlet's owners besides the open data.
type Outlet struct {
	Name      string
	MediaName string        // its name among Graph.Media, if any
	Notice    []press.Stake // shareholders from its legal notice
	Entered   []press.Stake // editors' links; Owned is Name or any name up the chain
	Struck    []press.Stake // links of the data or the notice that editors struck out, by Owner and Owned
}

// link is a stake's two ends.
type link struct{ owner, owned string }

// key is a name, case and accents aside.
func key(name string) string { return text.Fold(text.Clean(name)) }

// outletKey stands for the outlet itself, so that a company of the same name is another node.
// No name has it, as keys hold no control character.
const outletKey = "\x00"

// NewGraph indexes the data.
func NewGraph(data registers.OwnershipData) *Graph {
	g := &Graph{map[string][]press.Stake{}, map[string][]press.Stake{}, map[string]string{}}
	for _, name := range data.Media {
		g.ofMedia[name] = nil
	}
	for _, s := range data.Stakes {
		g.spelling[key(s.Owner)] = s.Owner
		if _, isOutlet := g.ofMedia[s.Owned]; isOutlet {
			g.ofMedia[s.Owned] = append(g.ofMedia[s.Owned], s)
		} else {
			g.ofCompanies[key(s.Owned)] = append(g.ofCompanies[key(s.Owned)], s)
		}
	}
	return g
}

// Media returns the names of the data's outlets, sorted.
func (g *Graph) Media() []string { return slices.Sorted(maps.Keys(g.ofMedia)) }

// Chain returns an outlet's links from the outlet upward, and its final owners, the main one first.
// Neither is nil. A final owner is one with no known owner, so a closed cycle has none.
// Each node is visited once, however many paths cross it.
func (g *Graph) Chain(outlet Outlet) ([]press.Stake, []press.FinalOwner) {
	edits := newEdits(outlet)
	stakes := []press.Stake{}
	nodes := []*node{{key: outletKey}}
	byKey := map[string]*node{}
	for i := 0; i < len(nodes); i++ {
		owned := nodes[i]
		for _, s := range edits.apply(owned.key, g.published(owned.key, outlet)) {
			k := key(s.Owner)
			if byKey[k] == nil {
				byKey[k] = &node{key: k, name: cmp.Or(g.spelling[k], s.Owner)}
				nodes = append(nodes, byKey[k])
			}
			owned.addOwner(byKey[k], s)
			stakes = append(stakes, s)
		}
	}
	return stakes, finalOwners(nodes)
}

// published returns a node's links before editors have their say. The notice only stands in for
// the data: beside it, the same shares would count twice under two names.
func (g *Graph) published(owned string, outlet Outlet) []press.Stake {
	if owned != outletKey {
		return g.ofCompanies[owned]
	}
	if stakes := g.ofMedia[outlet.MediaName]; len(stakes) > 0 {
		return stakes
	}
	return outlet.Notice
}

// edits is what editors changed in one outlet's chain.
type edits struct {
	entered map[string][]press.Stake // by the key of what is owned
	hidden  map[link]bool            // published links that are struck out or replaced
}

func newEdits(outlet Outlet) edits {
	e := edits{map[string][]press.Stake{}, map[link]bool{}}
	owned := func(s press.Stake) string {
		if k := key(s.Owned); k != key(outlet.Name) && k != key(outlet.MediaName) {
			return k
		}
		return outletKey
	}
	for _, s := range outlet.Entered {
		e.entered[owned(s)] = append(e.entered[owned(s)], s)
		e.hidden[link{key(s.Owner), owned(s)}] = true
	}
	for _, s := range outlet.Struck {
		e.hidden[link{key(s.Owner), owned(s)}] = true
		e.hidden[link{key(s.Owner), key(s.Owned)}] = true // a company may bear the outlet's name
	}
	return e
}

func (e edits) apply(owned string, published []press.Stake) []press.Stake {
	stakes := slices.Clone(e.entered[owned])
	for _, s := range published {
		if !e.hidden[link{key(s.Owner), owned}] {
			stakes = append(stakes, s)
		}
	}
	// A company's shares in itself say nothing of who owns it.
	return slices.DeleteFunc(distinct(stakes), func(s press.Stake) bool {
		return key(s.Owner) == "" || key(s.Owner) == owned
	})
}
