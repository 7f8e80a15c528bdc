package press

import (
	"net/url"
	"strings"
	"time"
	"unicode"
)

// Conduct is the settings that shape what the bot does to publishers. The gate, the worker
// and the page that describes the bot all read this one value, so they cannot disagree.
type Conduct struct {
	BotName, Contact, Operator, PublicURL string

	Spacing, Timeout time.Duration
	PagesPerDay      int

	FeedInterval, PolicyInterval, FactsInterval time.Duration

	// StopsImages makes a reservation stop preview images as well as descriptions.
	StopsImages bool
	Strict      bool

	// ArticleRetention is how long articles are kept, or 0 for ever.
	ArticleRetention time.Duration
}

// DefaultConduct returns the default settings, which lack a contact.
func DefaultConduct() Conduct {
	return Conduct{
		BotName: "KiosqueBot",
		Spacing: 3 * time.Second, Timeout: 10 * time.Second, PagesPerDay: 160,
		FeedInterval: 4 * time.Hour, PolicyInterval: Day, FactsInterval: 31 * Day,
	}
}

// UserAgent returns the one name that every request carries (I1).
func (c Conduct) UserAgent() string {
	comment := c.Contact
	if c.PublicURL != "" {
		comment = "+" + c.PublicAddress("/bot") + "; " + comment
	}
	return c.BotName + "/1.0 (" + comment + ")"
}

// PublicAddress returns the address at which the world reaches one of our paths.
func (c Conduct) PublicAddress(path string) string {
	return strings.TrimRight(c.PublicURL, "/") + path
}

// CheckIdentity says what keeps these settings from making an honest User-Agent.
func (c Conduct) CheckIdentity() error {
	notInName := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.", r)
	}
	notInComment := func(r rune) bool { return !unicode.IsPrint(r) || r == '(' || r == ')' }
	browser := strings.ToLower(c.BotName)
	switch {
	case strings.TrimSpace(c.Contact) == "":
		return Invalidf("no contact, no request (rule I1): set --contact or KIOSQUE_CONTACT to an address where publishers can reach you")
	case strings.ContainsFunc(c.Contact, notInComment):
		return Invalidf("the contact %q holds a parenthesis or a control character", c.Contact)
	case c.BotName == "" || strings.ContainsFunc(c.BotName, notInName):
		return Invalidf("the bot name %q must be one word of letters, digits, '-', '_' or '.', with no version", c.BotName)
	case browser == "mozilla" || browser == "chrome" || browser == "safari" || browser == "firefox" || browser == "opera":
		return Invalidf("the bot name %q is a browser's (rule I1)", c.BotName)
	case c.PublicURL == "":
		return nil
	}
	u, err := url.Parse(c.PublicURL)
	if err != nil || (u.Scheme != "http" && u.Scheme != "https") || u.Host == "" || u.User != nil ||
		strings.ContainsAny(c.PublicURL, "?# ") || strings.ContainsFunc(c.PublicURL, notInComment) {
		return Invalidf("the public URL must be a plain address such as https://example.org")
	}
	return nil
}

// SpacingFor returns the least time between two requests to a site, before any Crawl-delay (P1).
func (c Conduct) SpacingFor(site string) time.Duration {
	if site == AssembleeSite {
		return max(c.Spacing, AssembleeSpacing)
	}
	return c.Spacing
}

// The Assemblée nationale asks for this spacing, and gets it whatever the settings.
const (
	AssembleeSite    = "assemblee-nationale.fr"
	AssembleeSpacing = 30 * time.Second
)
