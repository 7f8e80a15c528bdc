package survey

import (
	"bytes"
	"net/url"
	"strings"

	"github.com/kiosque/kiosque/feeds"
	"github.com/kiosque/kiosque/institutional"
	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
	"github.com/kiosque/kiosque/tdmrep"
)

// ParseHome returns the name, feeds and links of the page that was asked for at an address, and its TDM tag.
func ParseHome(asked string, document institutional.Document) (crawl.Home, tdmrep.Signal, error) {
	address, err := url.Parse(document.URL)
	if err != nil {
		return crawl.Home{}, tdmrep.Signal{}, err
	}
	page, err := institutional.Parse(document)
	if err != nil {
		return crawl.Home{}, tdmrep.Signal{}, err
	}
	site, err := feeds.Discover(bytes.NewReader(document.Body), address, document.ContentType)
	links := page.Links()
	home := crawl.Home{
		Name: site.Name, Feeds: draftsOf(site.Feeds),
		Links: map[press.Kind]string{press.KindLegal: links.Legal, press.KindCharter: links.Charter, press.KindAbout: links.About},
	}
	for kind, link := range home.Links {
		// A platform's footer leads to the platform's notice, which says nothing of its tenant.
		if press.SharedHost(asked) && !strings.HasPrefix(text.Identity(link), text.Identity(asked)) {
			delete(home.Links, kind)
		}
	}
	return home, page.Reservation(), err
}

func draftsOf(links []feeds.Link) []press.FeedDraft {
	var drafts []press.FeedDraft
	for _, link := range links {
		drafts = append(drafts, press.FeedDraft{URL: link.URL, Title: link.Title})
	}
	return drafts
}
