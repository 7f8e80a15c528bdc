package institutional

import (
	"net"
	"net/url"
	"path"
	"regexp"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/kiosque/kiosque/internal/text"
)

// Links are the absolute addresses of an outlet's three pages, empty where none was found.
// They may be on another host than the home page, and may be PDF files.
type Links struct{ Legal, Charter, About string }

// Links returns the best link to each of the three pages. It never returns the page itself.
func (p *Page) Links() Links {
	home := newHome(p.url, p.anchors)
	var candidates []candidate
	for _, a := range p.anchors {
		if c := home.describe(a); home.mayFollow(c) {
			candidates = append(candidates, c)
		}
	}
	return Links{
		Legal:   legalNotice.best(candidates, home),
		Charter: ethicsCharter.best(candidates, home),
		About:   aboutPage.best(candidates, home),
	}
}

// candidate is a link, with its words as slugs.
type candidate struct {
	anchor
	words   string // of the label
	slug    string // of the last part of the address
	onSite  bool
	isDated bool // its address is shaped like an article's
}

// home is the page whose links are judged.
type home struct {
	url   *url.URL
	site  string
	brand string          // the site's name, in letters and digits
	third map[string]bool // the sites credited as suppliers
}

var (
	credit = regexp.MustCompile(`(^|-)(realis(e|ation)|concu|conception|creation|cree-par|developpe|propulse|powered|design(ed)?-(by|par)|agence-(web|digitale)|webdesign|heberge)`)
	// Platforms and suppliers whose own notices are linked from other people's pages.
	thirdParty = regexp.MustCompile(`^(facebook|instagram|twitter|x|linkedin|youtube|tiktok|pinterest|snapchat|threads|bsky|mastodon|t|whatsapp|twitch|dailymotion|vimeo|spotify|apple|google|microsoft|wikipedia|wordpress|automattic|wix|spip|didomi|onetrust|cookiebot|cookiedatabase|axept|axeptio|sirdata|consentmanager|usercentrics|quantcast|iabeurope|utiq|cnil|taboola|outbrain|cloudflare|mailchimp|brevo|helloasso)\.`)
	newWindow  = regexp.MustCompile(`-(s-ouvre|ouvre|ouvrir|opens?|nouvel(le)?|new|lien-externe|pdf)(-.*)?$`)
	dated      = regexp.MustCompile(`/(19|20)\d\d/\d\d?/|\d{6}`)
)

func newHome(address *url.URL, links []anchor) home {
	h := home{url: address, site: siteOf(address), third: map[string]bool{}}
	name, _, _ := strings.Cut(h.site, ".")
	h.brand = strings.ReplaceAll(name, "-", "")
	for _, a := range links {
		if site := siteOf(a.url); site != h.site && credit.MatchString(text.Slug(a.label)) {
			h.third[site] = true
		}
	}
	return h
}

func siteOf(address *url.URL) string {
	host := strings.ToLower(address.Hostname())
	if site, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil && net.ParseIP(host) == nil {
		return site
	}
	return host
}

func (h home) describe(a anchor) candidate {
	last := path.Base(a.url.Path)
	if page := a.url.Query().Get("page"); page != "" {
		last = page
	}
	return candidate{
		anchor:  a,
		words:   newWindow.ReplaceAllString(text.Slug(a.label), ""),
		slug:    text.Slug(strings.TrimSuffix(last, path.Ext(last))),
		onSite:  siteOf(a.url) == h.site,
		isDated: dated.MatchString(a.url.Path),
	}
}

func (h home) mayFollow(c candidate) bool {
	if c.region == inConsent || text.Identity(c.url.String()) == text.Identity(h.url.String()) {
		return false
	}
	if isRoot := strings.Trim(c.url.Path, "/") == "" && c.url.RawQuery == ""; isRoot {
		// A home page, unless a whole subdomain is given to the page.
		subdomain, _, _ := strings.Cut(c.url.Hostname(), ".")
		return c.onSite && dedicatedHost.MatchString(subdomain)
	}
	site := siteOf(c.url)
	return c.onSite || !h.third[site] && !thirdParty.MatchString(site)
}

var leadingArticle = regexp.MustCompile(`^(le|la|les|l)-`)

// isNamed reports whether a slug is the outlet's name, as far as its domain tells.
func (h home) isNamed(slug string) bool {
	name := strings.ReplaceAll(leadingArticle.ReplaceAllString(slug, ""), "-", "")
	if len(name) < 2 || len(h.brand) < 2 {
		return false
	}
	return strings.HasSuffix(h.brand, name) && len(h.brand)-len(name) <= len("les") ||
		strings.HasPrefix(name, h.brand) && len(name)-len(h.brand) <= len("magazine")
}

// target describes the links that lead to one kind of page. Patterns match whole slugs.
type target struct {
	label *regexp.Regexp // says it plainly
	named *regexp.Regexp // says it if its last group is the outlet's name
	vague *regexp.Regexp // says it only if the address agrees
	slug  *regexp.Regexp
	decoy *regexp.Regexp // anywhere in the address's last part or in the label
}

// best returns the address of the likeliest candidate. Among equals the last wins, being nearest the foot.
func (t target) best(candidates []candidate, h home) string {
	address, top := "", 1
	for _, c := range candidates {
		if score := t.score(c, h); score >= top {
			address, top = c.url.String(), score
		}
	}
	return address
}

// maxVagueWords is the length past which, above the footer, a vague label is taken for a headline.
const maxVagueWords = 2

// score is 0 for a link that must not be followed.
func (t target) score(c candidate, h home) int {
	plain := t.label.MatchString(c.words)
	if match := t.named.FindStringSubmatch(c.words); match != nil {
		plain = plain || h.isNamed(match[len(match)-1])
	}
	if !plain && !t.vague.MatchString(c.words) {
		return 0
	}
	agrees := t.slug.MatchString(c.slug)
	inMargins := c.region == inFooter || c.region == inMenu
	switch {
	case t.decoy.MatchString(c.slug) && !agrees, t.decoy.MatchString(c.words):
		return 0
	case !plain && (!agrees || !c.onSite):
		return 0
	case isTopic(c), !plain && c.region != inFooter && strings.Count(c.words, "-") >= maxVagueWords:
		return 0
	case c.region == inStory && (!agrees || c.isDated || !c.onSite), c.isDated && !inMargins && !agrees:
		return 0 // a headline can say anything
	}
	return 1 + points(plain, 8) + points(c.onSite, 4) + points(agrees, 2) + points(c.region == inFooter, 1)
}

var topicPath = regexp.MustCompile(`/(tags?|themes?|sujets?|mots?-cles?|category|categorie|dossiers?|topics?)/`)

// isTopic reports whether a link leads to articles on a subject, such as ethics.
func isTopic(c candidate) bool {
	isSubject := c.words == "ethique" || c.words == "deontologie"
	return isSubject && (c.region != inFooter || topicPath.MatchString(c.url.Path))
}

func points(earned bool, worth int) int {
	if earned {
		return worth
	}
	return 0
}
