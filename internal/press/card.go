package press

// Status says whether the bot reads an outlet.
type Status string

// The statuses of an outlet.
const (
	StatusActive    Status = "active"
	StatusPaused    Status = "paused"
	StatusSuspended Status = "suspended"
	StatusRefused   Status = "refused"
	StatusExcluded  Status = "excluded"
)

// Card is all that is known of an outlet.
type Card struct {
	ID           int64         `json:"-"`
	Slug         string        `json:"slug" example:"courrier-du-levant"`
	Name         string        `json:"name" example:"Le Courrier du Levant"`
	SiteURL      Text          `json:"site_url"`
	Aliases      []string      `json:"aliases"`
	Status       Status        `json:"status" enum:"active,paused,suspended,refused,excluded"`
	StatusDetail *StatusDetail `json:"status_detail"`
	ArticleCount int64         `json:"article_count" example:"1240"`
	Feeds        []FeedHealth  `json:"feeds"`
	TDM          TDM           `json:"tdm"`
	Pages        Pages         `json:"pages"`
}

// StatusDetail names the rule that stops some or all of an outlet's reading.
type StatusDetail struct {
	Rule  Rule  `json:"rule" example:"X1"`
	Scope Scope `json:"scope" enum:"site,pages,feed"`
	Until Time  `json:"until"`
}

// TDM is a site's position on text and data mining.
type TDM struct {
	State     string   `json:"state" enum:"reserved,none,unknown"`
	Via       Text     `json:"via" doc:"file, header, meta, legal_notice or editor."`
	PolicyURL Text     `json:"policy_url"`
	CheckedAt Time     `json:"checked_at"`
	Signals   []string `json:"signals" doc:"AI-only signals and licences seen on the site. They stop nothing."`
}

// PageState is what is known of one of an outlet's own pages.
type PageState string

// The states of a page.
const (
	PageNotChecked   PageState = "not_checked"
	PageRead         PageState = "ok"
	PageNotPublished PageState = "not_published"
	PageRefused      PageState = "refused"
	PageFailed       PageState = "failed"
)

// Page is one of an outlet's own pages.
type Page struct {
	URL       Text      `json:"url"`
	State     PageState `json:"state" enum:"not_checked,ok,not_published,refused,failed"`
	Rule      Text      `json:"rule"`
	Detail    Text      `json:"detail"`
	CheckedAt Time      `json:"checked_at"`
}

// Pages are the three pages that a fact sheet is read from.
type Pages struct {
	Legal   Page `json:"legal"`
	Charter Page `json:"charter"`
	About   Page `json:"about"`
}
