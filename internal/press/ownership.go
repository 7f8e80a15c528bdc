package press

import (
	"strings"
	"unicode"

	"github.com/kiosque/kiosque/internal/text"
)

// OwnerSlug returns an owner's id. It is the whole name, so that it is the same in every source
// and every database, whatever the case, accents and punctuation.
func OwnerSlug(name string) string {
	folded := strings.ReplaceAll(text.Fold(text.Clean(name)), "+", " plus ")
	return strings.Join(strings.FieldsFunc(folded, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "-")
}

// OwnerKind marks the owners of independent outlets. It is empty for any other.
type OwnerKind string

// The kinds of owner that an editor can record.
const (
	OwnerStaff       OwnerKind = "staff"
	OwnerReaders     OwnerKind = "readers"
	OwnerAssociation OwnerKind = "association"
)

// OwnerKinds lists them.
func OwnerKinds() []OwnerKind { return []OwnerKind{OwnerStaff, OwnerReaders, OwnerAssociation} }

// Relation is how an owner holds what it owns.
type Relation string

// The relations. With RelationHolds and RelationControls, the stake is exact if there is one.
const (
	RelationHolds    Relation = "holds"
	RelationMoreThan Relation = "more_than"
	RelationLessThan Relation = "less_than"
	RelationControls Relation = "controls"
)

// Stake is one link of an ownership chain.
type Stake struct {
	Owner     string    `json:"owner" example:"Groupe Sablier"`
	OwnerSlug string    `json:"owner_slug" example:"groupe-sablier"`
	OwnerKind OwnerKind `json:"owner_kind,omitempty" enum:"staff,readers,association"`
	Owned     string    `json:"owned" example:"Le Courrier du Levant"`
	OwnedSlug Text      `json:"owned_slug" doc:"Null if it is the outlet itself that is owned."`
	Percent   *float64  `json:"percent"`
	Relation  Relation  `json:"relation" enum:"holds,more_than,less_than,controls" doc:"With controls, percent is the stake if it is known."`
	Source    string    `json:"source" doc:"ownership (open data), legal_notice or editor."`
	SourceURL Text      `json:"source_url"`
	Licence   Text      `json:"licence"`
	AsOf      Time      `json:"as_of"`
	Corrects  bool      `json:"corrects,omitempty" doc:"An editor entered it in place of what a source says."`
	Disputed  bool      `json:"disputed,omitempty" doc:"Editors' entries disagree, so it has no figure until one is chosen."`
}

// FinalOwner is an owner's part in an outlet, through the whole chain between them.
type FinalOwner struct {
	Slug     string    `json:"slug" example:"groupe-sablier"`
	Name     string    `json:"name"`
	Kind     OwnerKind `json:"kind,omitempty" enum:"staff,readers,association"`
	Percent  *float64  `json:"percent" doc:"The stakes multiplied along the chain; null if a link has no exact figure."`
	Controls bool      `json:"controls" doc:"Every link of some path is a majority or a stated control."`
	AsOf     Time      `json:"as_of" doc:"The date of the oldest link that this rests on; null if one has no date."`
	Source   string    `json:"source" doc:"The source of that link. For ownership, as_of is only the earliest date possible."`
}

// EnteredStake is an editor's word on a link. With no Stake, it strikes that link out.
type EnteredStake struct {
	ID int64 `json:"-" bun:",pk,autoincrement"`
	// OutletID is set, and Owned is not, if it is an outlet that is owned. Any other link is shared by all cards.
	OutletID  int64  `json:"-" bun:",nullzero"`
	Owner     string `json:"owner"`
	Owned     string `json:"owned"`
	Stake     *Stake `json:"stake,omitempty" doc:"Absent if the link is struck out."`
	EnteredOn string `json:"entered_on" doc:"The slug of the card that had this link to itself, before links were shared."`
}

// SameLink reports whether two entries are about the same owner of the same thing.
func (e EnteredStake) SameLink(other EnteredStake) bool {
	return e.OutletID == other.OutletID && OwnerSlug(e.Owner) == OwnerSlug(other.Owner) && OwnerSlug(e.Owned) == OwnerSlug(other.Owned)
}

// OwnerConflict is editors' entries on who owns a company, which cannot all be right.
type OwnerConflict struct {
	Slug    string         `json:"slug" example:"groupe-sablier"`
	Name    string         `json:"name" example:"Groupe Sablier"`
	Entries []EnteredStake `json:"entries" nullable:"false"`
}

// OwnershipNote is what links cannot say of a chain, such as a newsroom's veto.
type OwnershipNote struct {
	ID        int64  `json:"id" bun:",pk,autoincrement"`
	OutletID  int64  `json:"-" bun:",nullzero"`
	About     string `json:"about,omitempty" doc:"The owner that it is about. Absent if it is about the outlet."`
	AboutSlug string `json:"about_slug,omitempty"`
	Text      string `json:"text"`
	SourceURL string `json:"source_url"`
	AsOf      Time   `json:"as_of"`
}

// TitleMatch ties an outlet to a title of the open data on ownership.
type TitleMatch struct {
	OutletID int64       `json:"-"`
	Media    string      `json:"media"`
	Title    string      `json:"title" doc:"As the open data spells it." example:"Le Courrier du Levant"`
	State    Attribution `json:"state" enum:"exact,candidate,confirmed,rejected"`
}
