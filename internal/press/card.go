package press

// Card is all that is known of an outlet.
type Card struct {
	ID           int64            `json:"-"`
	Slug         string           `json:"slug" example:"courrier-du-levant"`
	Name         string           `json:"name" example:"Le Courrier du Levant"`
	SiteURL      Text             `json:"site_url"`
	Aliases      []string         `json:"aliases"`
	Status       Status           `json:"status" enum:"active,paused,suspended,refused,excluded"`
	StatusDetail *StatusDetail    `json:"status_detail"`
	ArticleCount int64            `json:"article_count" example:"1240"`
	Feeds        []FeedHealth     `json:"feeds"`
	TDM          TDM              `json:"tdm"`
	Pages        Pages            `json:"pages"`
	Facts        map[FactKey]Fact `json:"facts" doc:"By key: an editor's entry, else a register's, else a page's."`
	Mentions     *Mentions        `json:"required_mentions" doc:"Null until the legal notice has been read."`

	Registration   *Registration        `json:"press_registration" doc:"The site's entry with the CPPAP."`
	Companies      []Company            `json:"company_records" doc:"What company registers say of the publisher."`
	Ownership      []Stake              `json:"ownership" doc:"From the outlet upward."`
	FinalOwners    []FinalOwner         `json:"final_owners" doc:"Those at the top of the chain. The main one, if there is one, comes first."`
	MainOwner      *FinalOwner          `json:"main_owner" doc:"Null on a tie, or if the figures do not tell."`
	OwnershipNotes []OwnershipNote      `json:"ownership_notes"`
	Decisions      []Decision           `json:"decisions" doc:"Newest first. Read checks before taking an empty list for a clean record."`
	Checks         map[SourceName]Check `json:"checks"`

	DecisionSummaries []DecisionSummary `json:"decision_summaries" doc:"One for each source of decisions, then for each other authority."`
}

// TDM is a site's position on text and data mining.
type TDM struct {
	State     string   `json:"state" enum:"reserved,none,unknown"`
	Via       Text     `json:"via" doc:"file, header, meta, legal_notice or editor."`
	PolicyURL Text     `json:"policy_url"`
	CheckedAt Time     `json:"checked_at"`
	Signals   []string `json:"signals" doc:"AI-only signals and licences seen on the site. They stop nothing."`
}

// CardSummary is what a directory shows of a card.
type CardSummary struct {
	Slug         string       `json:"slug" example:"courrier-du-levant"`
	Name         string       `json:"name" example:"Le Courrier du Levant"`
	SiteURL      Text         `json:"site_url"`
	Aliases      []string     `json:"aliases"`
	Status       Status       `json:"status" enum:"active,paused,suspended,refused,excluded"`
	ArticleCount int64        `json:"article_count" example:"1240"`
	TDM          TDM          `json:"tdm"`
	FinalOwners  []FinalOwner `json:"final_owners" doc:"Those at the top of the chain. The main one, if there is one, comes first."`
	MainOwner    *FinalOwner  `json:"main_owner" doc:"Null on a tie, or if the figures do not tell."`
}
