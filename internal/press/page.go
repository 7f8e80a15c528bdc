package press

// RawPageRetention is how long a copy of an outlet's own page may be kept (R6).
const RawPageRetention = 30 * Day

// OwnPages are the three pages that a fact sheet is read from.
var OwnPages = []Kind{KindLegal, KindCharter, KindAbout}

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

// Pages are the three pages that a fact sheet is read from, and the one that links to them.
type Pages struct {
	Home    Page `json:"home"`
	Legal   Page `json:"legal"`
	Charter Page `json:"charter"`
	About   Page `json:"about"`
}

// Of returns the page of a kind.
func (p *Pages) Of(kind Kind) *Page {
	return map[Kind]*Page{KindHome: &p.Home, KindLegal: &p.Legal, KindCharter: &p.Charter, KindAbout: &p.About}[kind]
}

// Infer gives each page that has no address the state that follows from the home page's: a
// page is "not published" only if the home page was read and had no link to it.
func (p *Pages) Infer() {
	for _, kind := range OwnPages {
		if page := p.Of(kind); page.URL == "" {
			*page = p.Home
			page.URL = ""
			if page.State == PageRead {
				page.State = PageNotPublished
			}
		}
	}
}
