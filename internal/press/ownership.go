package press

// Relation is how an owner holds what it owns.
type Relation string

// The relations. With RelationHolds, the stake is exact if there is one.
const (
	RelationHolds    Relation = "holds"
	RelationMoreThan Relation = "more_than"
	RelationLessThan Relation = "less_than"
	RelationControls Relation = "controls"
)

// Stake is one link of an ownership chain.
type Stake struct {
	Owner     string   `json:"owner" example:"Groupe Sablier"`
	Owned     string   `json:"owned" example:"Le Courrier du Levant"`
	Percent   *float64 `json:"percent"`
	Relation  Relation `json:"relation" enum:"holds,more_than,less_than,controls"`
	Source    string   `json:"source" doc:"ownership (open data), legal_notice or editor."`
	SourceURL Text     `json:"source_url"`
	Licence   Text     `json:"licence"`
	AsOf      Time     `json:"as_of"`
}

// FinalOwner is an owner at the top of a chain.
type FinalOwner struct {
	Name     string   `json:"name"`
	Percent  *float64 `json:"percent" doc:"The stakes multiplied along the chain; null if a link has no exact figure."`
	Controls bool     `json:"controls" doc:"Every link of some path is a majority or a stated control."`
}

// EnteredStake is an editor's link in an outlet's chain. With no Stake, it strikes that link out.
type EnteredStake struct {
	OutletID int64
	Owner    string
	Owned    string // "" for the outlet itself
	Stake    *Stake
}

// TitleMatch ties an outlet to a title of the open data on ownership.
type TitleMatch struct {
	OutletID int64       `json:"-"`
	Media    string      `json:"media"`
	Title    string      `json:"title" doc:"As the open data spells it." example:"Le Courrier du Levant"`
	State    Attribution `json:"state" enum:"exact,candidate,confirmed,rejected"`
}
