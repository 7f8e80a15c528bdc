package web

import (
	"errors"
	"fmt"
	"net/http"
	"net/mail"
	"net/netip"
	"strings"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/registerdb"
	"github.com/kiosque/kiosque/internal/web/page"
)

// botView is what the bot promises. Its messages hold no figure of their own: each comes from
// the setting or the constant that the gate and the worker obey.
type botView struct {
	press.Conduct
	ContactLink string
	Addresses   []netip.Prefix
	Thumbprints []string
	Figures     page.Args
	Lines       pasteLines
	// Official are the official sources in use, and OptIn the optional readings that are on (R7).
	Official, OptIn []press.Source
}

func (s *site) bot(r *http.Request) (botView, error) {
	conduct, err := store.WorkersConduct(r.Context(), s.Store)
	if errors.Is(err, press.ErrNotFound) {
		conduct = s.Conduct
	} else if err != nil {
		return botView{}, err
	}
	view := botView{
		Conduct: conduct, ContactLink: contactLink(conduct.Contact), Addresses: s.Addresses, Thumbprints: s.Thumbprints,
		Figures: figures(conduct), Lines: linesFor(conduct),
	}
	sources, err := registerdb.Sources(r.Context(), s.Store)
	for _, source := range sources {
		switch {
		case source.State == press.SourceNotConfigured:
		case source.Official:
			view.Official = append(view.Official, source)
		case source.Name == press.SourceSitemaps, source.Name == press.SourceOffers:
			view.OptIn = append(view.OptIn, source)
		}
	}
	return view, err
}

func figures(c press.Conduct) page.Args {
	args := page.Args{
		"bot": c.BotName, "spacing": c.Spacing, "timeout": c.Timeout, "pages": c.PagesPerDay,
		"feed_interval": c.FeedInterval, "policy_interval": c.PolicyInterval, "facts_interval": c.FactsInterval,
		"retention": c.ArticleRetention, "assemblee": c.SpacingFor(press.AssembleeSite), "slower": slowerThan(c.Spacing),
		"day": press.Day, "raw_pages": press.RawPageRetention, "patience": press.PreviewPatience, "pause": press.DefaultPause,
		"streak": press.MaxFailureStreak, "refusal": press.RefusalTerm, "lapse": press.ReservationTerm, "log": press.LogRetention,
		"first_refusal": press.FirstRefusalTerm, "second_refusal": press.SecondRefusalTerm, "retire": press.RetireAfter, "max_pause": press.MaxPause,
		"offers_interval": press.OffersInterval, "sitemap_requests": press.MaxSitemapRequests, "older_pages": press.MaxOlderPages,
		"policy_turns": press.PolicyTurns, "long_spacing": c.PolicyInterval / press.PolicyTurns,
		"suspend": press.SuspendWithin, "answer": press.AnswerWorkingDays,
	}
	for n := 1; ; n++ {
		delay, ok := press.RetryDelay(n)
		if !ok {
			return args
		}
		args[fmt.Sprint("retry", n)] = delay
	}
}

// contactLink returns where a contact leads, or "" if it is neither an email nor a web address.
func contactLink(contact string) string {
	if strings.HasPrefix(contact, "https://") || strings.HasPrefix(contact, "http://") {
		return contact
	}
	if address, err := mail.ParseAddress(strings.TrimPrefix(contact, "mailto:")); err == nil {
		return "mailto:" + address.Address
	}
	return ""
}

// pasteLines are what a publisher can copy to steer the bot. Each robots.txt group ends with a
// path rule, without which it would run into the group that follows it.
type pasteLines struct {
	Stop, FeedOnly, Section, Slow string
	TDMFile, TDMHeader, TDMTag    string
	NoPreview                     string
}

func linesFor(c press.Conduct) pasteLines {
	group := "User-agent: " + c.BotName + "\n"
	return pasteLines{
		Stop:      group + "Disallow: /",
		FeedOnly:  group + "Allow: /rss.xml\nDisallow: /",
		Section:   group + "Disallow: /abonnes/",
		Slow:      group + fmt.Sprintf("Crawl-delay: %.0f\nDisallow:", slowerThan(c.Spacing).Seconds()),
		TDMFile:   `[{"location": "/", "tdm-reservation": 1}]`,
		TDMHeader: "tdm-reservation: 1",
		TDMTag:    `<meta name="tdm-reservation" content="1">`,
		NoPreview: `<meta name="` + c.BotName + `" content="noindex">`,
	}
}

// slowerThan returns a round Crawl-delay that makes a difference.
func slowerThan(spacing time.Duration) time.Duration {
	const step = 30 * time.Second
	return spacing.Truncate(step) + step
}
