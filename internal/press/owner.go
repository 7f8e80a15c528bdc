package press

// OwnerShareDays is how far back an owner's share of the articles is counted.
const OwnerShareDays = 30

// Owner is a person or a body in the chain of some outlet that is followed.
type Owner struct {
	Slug     string    `json:"slug" example:"groupe-sablier"`
	Name     string    `json:"name" example:"Groupe Sablier"`
	Kind     OwnerKind `json:"kind,omitempty" enum:"staff,readers,association"`
	Final    bool      `json:"final" doc:"Nobody is known to own it."`
	Controls Holdings  `json:"controls" doc:"The outlets that it controls, directly or not."`
	Stakes   Holdings  `json:"stakes" doc:"The outlets in which it has a stake, with no control established."`
}

// Holdings is some of an owner's outlets, with their share of the articles.
type Holdings struct {
	Outlets      []Holding `json:"outlets" nullable:"false"`
	ArticleCount int       `json:"article_count" doc:"Their articles of the last 30 days."`
	Share        *float64  `json:"share" example:"0.05" doc:"article_count divided by all outlets' articles of those days. Null if there are none."`
}

// Holding is an owner's part in one outlet.
type Holding struct {
	Media        string     `json:"media" doc:"The outlet's slug." example:"courrier-du-levant"`
	Name         string     `json:"name" example:"Le Courrier du Levant"`
	Part         FinalOwner `json:"part"`
	Main         bool       `json:"main" doc:"It is the outlet's main owner."`
	ArticleCount int        `json:"article_count" doc:"In the last 30 days."`
}

// OwnerRecord is an owner with its own links, each of which has its source and date.
type OwnerRecord struct {
	Owner
	OwnedBy []Stake         `json:"owned_by" nullable:"false"`
	Owns    []Stake         `json:"owns" nullable:"false" doc:"Its direct stakes, in the chains of the outlets that are followed."`
	Notes   []OwnershipNote `json:"notes" nullable:"false"`
}
