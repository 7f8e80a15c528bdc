package pass_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/testkit/expect"
)

func (p paper) purge() {
	p.T.Helper()
	_, err := p.Editor.Exclude(p.T.Context(), p.site.Host(), true, "")
	p.Must(err)
}

func TestX2_NoOtherFeedBringsBackAPurgedSitesArticles(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	theirs := p.complete("une")
	p.read(theirs)
	p.purge()

	review := p.Site()
	review.Handle(feedPath, fakepress.Feed("La Revue", theirs, fakepress.Item{Title: "deux", Link: review.URL("/deux")}))
	p.Add("revue", review.URL("/"), review.URL(feedPath))
	p.Run()
	if articles := p.Articles("revue"); len(articles) != 1 || articles[0].Title != "deux" {
		t.Errorf("the other outlet has %+v, want only its own article", articles)
	}
}

func TestX2_AFeedHostedElsewhereStaysExcludedOnceItsOutletIsRemoved(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	host := p.Site()
	host.Handle(feedPath, fakepress.Feed("La Gazette"))
	p.Must(p.Editor.AddFeed(t.Context(), slug, press.FeedDraft{URL: host.URL(feedPath)}))
	p.purge()
	p.Must(p.Editor.Remove(t.Context(), slug, ""))

	p.Add(slug, host.URL("/"), host.URL(feedPath))
	p.Run()
	expect.Equal(t, "polls while the exclusion stands", host.Count(feedPath), 0)
	expect.Equal(t, "the feed's rule", p.feed().Rule, "X2")

	p.Must(p.Editor.Unexclude(t.Context(), p.site.Host(), ""))
	p.poll()
	expect.Equal(t, "polls once it is undone", host.Count(feedPath), 1)
}

func TestAPurgedCardDoesNotSayThatMentionsAreMissing(t *testing.T) {
	t.Parallel()
	p := newPublisher(t)
	p.Run()
	p.purge()
	if card := p.Card(slug); card.Mentions != nil || card.Pages.Legal.State != press.PageNotChecked || len(card.Facts) > 0 {
		t.Errorf("the card has the mentions %+v, the notice %+v and the facts %+v", card.Mentions, card.Pages.Legal, card.Facts)
	}
}

func TestX5_OffersNeedTheAgreementOfTheSiteThatTheyWereReadOn(t *testing.T) {
	t.Parallel()
	p := newShop(t)
	p.setOffers(p.site.URL(offersPath))
	p.Run()
	other := p.Site()
	_, err := p.Editor.RecordAgreement(t.Context(), editor.Consent{Source: press.SourceOffers, Domain: other.Host(), Reference: "A letter"})
	p.Must(err)
	p.Must(p.Editor.Edit(t.Context(), slug, editor.OutletEdit{SiteURL: new(other.URL("/"))}))

	history, err := carddb.FactHistory(t.Context(), p.Store, p.Card(slug).ID, press.FactOffers, 0, 10)
	p.Must(err)
	if _, shown := p.Card(slug).Facts[press.FactOffers]; shown || len(history) > 0 || p.offers().Public {
		t.Error("another site's agreement has made the offers public")
	}
	expect.Equal(t, "offers kept privately", len(p.offers().Offers), 1)
}

func TestX2_AnExclusionCoversTheFeedsOfAnOutletThatWasMerged(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	old, host := p.Site(), p.Site()
	host.Handle(feedPath, fakepress.Redirect(http.StatusMovedPermanently, host.URL("/new.xml")))
	host.Handle("/new.xml", fakepress.Feed("L'Ancienne", fakepress.Item{Title: "une", Link: host.URL("/r/1"), Image: feedImage, Description: feedText}))
	p.Add("ancienne", old.URL("/"), host.URL(feedPath))
	p.Must(p.Editor.Merge(t.Context(), "ancienne", slug, ""))
	for range 3 {
		p.poll() // until the feed has taken its new address
	}
	purged, err := p.Editor.Exclude(t.Context(), old.Host(), true, "")
	p.Must(err)
	p.poll()
	expect.Equal(t, "articles purged", purged.Purged, 1)
	expect.Equal(t, "polls", host.Count("/new.xml"), 3)
	log, err := store.RequestLog(t.Context(), p.Store, press.Place(old.Host()), time.Time{})
	p.Must(err)
	if len(log) == 0 || log[len(log)-1].URL != host.URL("/new.xml") || log[len(log)-1].Sent {
		t.Errorf("the publisher's log does not end with the poll withheld: %+v", log)
	}
}

func TestX2_NoEditLinksAnArticleToAPurgedSite(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	item, purged := p.complete("pont"), p.Site()
	p.read(item)
	_, err := p.Editor.Exclude(t.Context(), purged.Host(), true, "")
	p.Must(err)
	item.Link = purged.URL("/pont")
	p.read(item)
	expect.Equal(t, "link", string(p.Article(slug, "pont").Link), p.site.URL(pagePath("pont")))
}
