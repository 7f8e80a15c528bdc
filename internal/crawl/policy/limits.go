package policy

import (
	"cmp"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/kiosque/kiosque/internal/crawl/policy/pathpattern"
	"github.com/kiosque/kiosque/internal/text"
)

const (
	ruleReserved = "T2"
	ruleUnknown  = "T3"
	ruleSignals  = "T5"

	maxSignals = 16
)

// TDMState is what is known of a site's text and data mining reservation (T3).
type TDMState string

// Any other value counts as TDMUnknown.
const (
	TDMReserved TDMState = "reserved"
	TDMNone     TDMState = "none"
	TDMUnknown  TDMState = "unknown"
)

// Stops is how much of a preview a reservation stops (T2).
type Stops string

// Any other value counts as StopsDescription.
const (
	StopsDescription Stops = "description"
	StopsPreview     Stops = "preview"
)

// Meta is a meta tag that may carry robots directives.
type Meta struct{ Name, Content string }

// Evidence is what is known about a page. Before the request, that leaves out Header and Meta.
type Evidence struct {
	BotName string
	URL     *url.URL
	Now     time.Time
	TDM     TDMState // of the site, with the page's own header and meta tag already counted
	Stops   Stops
	Robots  *Robots
	Header  http.Header
	Meta    []Meta
	CutOff  bool // the head's end was not seen
}

// Limits is what a preview may keep. The zero value allows everything.
type Limits struct {
	// NoDescription and NoImage are the id of the rule that forbids each, or "" if it is allowed.
	NoDescription, NoImage string

	MaxSnippet int       // in characters; 0 for no limit
	Until      time.Time // when the preview must go; zero for never
	Signals    []string  // the AI-only signals and RSL licences seen, which stop nothing
}

// PreviewLimits applies rules T2, T3 and T5. Where several forbid a thing, it names the first.
func PreviewLimits(e Evidence) Limits {
	var l Limits
	l.obeyReservation(e)
	if e.Robots != nil {
		page := cmp.Or(e.URL, &url.URL{})
		l.obeyPreferences(preferencesFor(e.Robots.preferences, pathpattern.Of(page)))
		l.noteLicenses(e.Robots.licenses)
	}
	bot := newAgent(e.BotName)
	l.obeyHeader(bot, e.Header)
	l.noteLicenses(linkedLicenses(e.URL, e.Header))
	for _, m := range e.Meta {
		if strings.EqualFold(m.Name, "robots") || bot.isNamedBy(m.Name) {
			l.obeyDirectives(m.Content)
		}
	}
	if !l.Until.IsZero() && !e.Now.Before(l.Until) {
		l.stopPreview(ruleSignals)
	}
	slices.Sort(l.Signals)
	return l
}

// Apply returns what may be kept of an image address and a description.
func (l Limits) Apply(image, description string) (string, string) {
	if l.NoImage != "" {
		image = ""
	}
	switch {
	case l.NoDescription != "":
		description = ""
	case l.MaxSnippet > 0:
		description = text.Truncate(description, l.MaxSnippet)
	}
	return image, description
}

func (l *Limits) obeyReservation(e Evidence) {
	switch {
	case e.TDM == TDMReserved:
		l.stopDescription(ruleReserved)
	case e.TDM != TDMNone || e.CutOff:
		l.stopDescription(ruleUnknown)
	}
	if e.Stops == StopsPreview {
		l.stopImage(l.NoDescription)
	}
}

func (l *Limits) obeyHeader(bot agent, h http.Header) {
	for field, prefix := range botPrefix {
		for _, line := range h.Values(field) {
			l.obeyDirectives(addressedTo(bot, line, prefix))
		}
	}
	for _, field := range []string{"Content-Signal", "Content-Usage"} {
		for _, line := range h.Values(field) {
			l.obeyPreferences(parsePreferences(field, line))
		}
	}
}

var rslLink = regexp.MustCompile(`(?i)<([^<>]+)>[^<]*application/rsl\+xml`)

func linkedLicenses(base *url.URL, h http.Header) []string {
	var licenses []string
	for _, m := range rslLink.FindAllStringSubmatch(strings.Join(h.Values("Link"), ","), maxSignals) {
		if address, err := text.Address(base, m[1]); err == nil {
			licenses = append(licenses, address)
		}
	}
	return licenses
}

func (l *Limits) stopDescription(rule string) { l.NoDescription = cmp.Or(l.NoDescription, rule) }

func (l *Limits) stopImage(rule string) { l.NoImage = cmp.Or(l.NoImage, rule) }

func (l *Limits) stopPreview(rule string) {
	l.stopDescription(rule)
	l.stopImage(rule)
}

func (l *Limits) noteLicenses(addresses []string) {
	for _, address := range addresses {
		l.note("rsl=" + address)
	}
}

func (l *Limits) note(signal string) {
	if len(l.Signals) < maxSignals && !slices.Contains(l.Signals, signal) {
		l.Signals = append(l.Signals, signal)
	}
}
