package listing

import (
	"bytes"
	"cmp"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/kiosque/kiosque/feeds"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

func (f *findings) readOPML(raw []byte) error {
	subscriptions, err := feeds.ReadOPML(bytes.NewReader(raw))
	if err != nil {
		return press.Invalidf("%v", err)
	}
	for _, s := range subscriptions {
		e := entry{feeds: []string{s.FeedURL}, feedTitle: text.Clean(s.Title)}
		// Feed readers fill htmlUrl with whatever the feed said, so a bad one does not cost the feed.
		if isAddress(s.SiteURL) {
			e.site = s.SiteURL
		}
		f.add(s.Line, e)
	}
	return nil
}

// WriteOPML writes the outlets' feeds, with titles and sites from which Read finds the outlets again.
// OPML has no place for slugs, SIRENs, aliases or outlets without a feed, and Read merges the
// outlets of one site: only WriteCSV keeps everything.
func WriteOPML(w io.Writer, outlets []press.Draft) error {
	var subscriptions []feeds.Subscription
	for _, outlet := range outlets {
		site := bindingSite(outlet)
		for _, feed := range outlet.Feeds {
			subscriptions = append(subscriptions, feeds.Subscription{
				Title: subscriptionTitle(outlet, feed), FeedURL: feed.URL, SiteURL: site,
			})
		}
	}
	return feeds.WriteOPML(w, "Kiosque", subscriptions)
}

// bindingSite returns the htmlUrl that holds an outlet's feeds together. If the outlet has
// no site and its feeds are scattered, the first one's own origin stands in.
func bindingSite(outlet press.Draft) string {
	home := press.SiteOf(homeOf(outlet))
	scattered := slices.ContainsFunc(outlet.Feeds, func(feed press.FeedDraft) bool { return press.SiteOf(feed.URL) != home })
	if outlet.SiteURL != "" || !scattered {
		return outlet.SiteURL
	}
	for _, feed := range outlet.Feeds {
		if address, err := url.Parse(feed.URL); err == nil && !press.SharedHost(feed.URL) {
			return press.OriginOf(address) + "/"
		}
	}
	return ""
}

func subscriptionTitle(outlet press.Draft, feed press.FeedDraft) string {
	switch {
	case outlet.Name == "", feed.Title == "", len(outlet.Feeds) == 1:
		return cmp.Or(outlet.Name, feed.Title)
	case feed.Title == outlet.Name, strings.HasPrefix(feed.Title, outlet.Name+" - "):
		return feed.Title
	}
	return outlet.Name + " - " + feed.Title
}
