package press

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

// Home is what a home page is read for.
type Home struct {
	Name  string
	Feeds []FeedDraft
	// SiteURL is set when the address given for the home page turned out to be a feed's.
	SiteURL string
}

// Pages are the three pages that a fact sheet is read from, and the one that links to them.
type Pages struct {
	Home    Page `json:"home"`
	Legal   Page `json:"legal"`
	Charter Page `json:"charter"`
	About   Page `json:"about"`
}
