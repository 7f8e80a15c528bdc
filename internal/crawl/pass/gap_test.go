package pass_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/expect"
)

// dated returns the markup of an item published so long ago. With a GUID, it has no link.
func (p paper) dated(name string, age time.Duration, byGUID bool) string {
	key := "<link>" + p.site.URL(pagePath(name)) + "</link>"
	if byGUID {
		key = `<guid isPermaLink="false">` + name + "</guid>"
	}
	return fmt.Sprintf(`<item><title>%s</title>%s<pubDate>%s</pubDate><description>Résumé.</description><enclosure type="image/jpeg" url="%s"/></item>`,
		name, key, p.Now().Add(-age).Format(time.RFC1123Z), feedImage)
}

func paged(next, items string) http.Handler {
	return rss(`<link xmlns="http://www.w3.org/2005/Atom" rel="next" href="` + next + `"/>` + items)
}

func TestR9APinnedItemHidesNoGapButStillRulesOutOlderPages(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ byGUID, redated, overflows bool }{
		"pinned":                 {overflows: true},
		"pinned, with a GUID":    {byGUID: true, overflows: true},
		"pinned, and dated anew": {redated: true, overflows: true},
		"no overflow":            {},
		"no overflow, with GUID": {byGUID: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newPaper(t)
			item := func(name string, age time.Duration) string { return p.dated(name, age, c.byGUID) }
			pinned := item("charte", time.Hour)
			p.site.Handle(feedPath, rss(pinned))
			p.Run()
			p.Advance(3 * press.Day)
			last := item("pont", time.Minute)
			p.site.Handle(feedPath, rss(pinned+last))
			p.Run()
			expect.Equal(t, "a gap before the busy hours", !p.feed().GapAt.IsZero(), false)

			p.Advance(pollGap)
			if c.redated {
				pinned = item("charte", 0)
			}
			items := pinned + item("port", time.Minute) + item("gare", 2*time.Minute) + item("halle", 3*time.Minute)
			if !c.overflows {
				items += last
			}
			p.site.Handle(feedPath, paged("/page2.xml", items))
			p.Run()
			expect.Equal(t, "articles", len(p.Articles(slug)), 5)
			expect.Equal(t, "gap", !p.feed().GapAt.IsZero(), c.overflows)
			expect.Equal(t, "requests for the older page", p.site.Count("/page2.xml"), 0)
		})
	}
}

func TestR9AnItemFromAnotherFeedHidesNoGap(t *testing.T) {
	t.Parallel()
	for name, onOlderPage := range map[string]bool{"on the first page": false, "on an older page": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newPaper(t)
			p.site.Handle(feedPath, rss(p.dated("pont", time.Minute, false)))
			p.Run()

			// A feed that is new to the outlet is read at once, while the first is not due.
			p.Advance(time.Hour)
			shared := p.dated("match", time.Minute, false)
			p.site.Handle("/sport.xml", rss(shared))
			p.Add(slug, p.site.URL("/"), p.site.URL("/sport.xml"))
			p.Run()
			p.Article(slug, "match")

			p.Advance(pollGap)
			first, older := p.dated("port", time.Minute, false), p.dated("gare", time.Hour, false)+shared
			wantRequests := 1
			if !onOlderPage {
				first, wantRequests = first+older, 0
			}
			p.site.Handle(feedPath, paged("/page2.xml", first))
			p.site.Handle("/page2.xml", paged("/page3.xml", older))
			p.Run()
			expect.Equal(t, "articles", len(p.Articles(slug)), 4)
			expect.Equal(t, "gap", !p.feed().GapAt.IsZero(), true)
			expect.Equal(t, "requests for older pages", p.site.Count("/page2.xml")+p.site.Count("/page3.xml"), wantRequests)
		})
	}
}
