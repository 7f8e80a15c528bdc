package worker_test

import (
	"testing"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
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
	equal(t, "polls while the exclusion stands", host.Count(feedPath), 0)
	equal(t, "the feed's rule", p.feed().Rule, "X2")

	p.Must(p.Editor.Unexclude(t.Context(), p.site.Host(), ""))
	p.poll()
	equal(t, "polls once it is undone", host.Count(feedPath), 1)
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

	history, err := p.Store.FactHistory(t.Context(), p.Card(slug).ID, press.FactOffers, 0, 10)
	p.Must(err)
	if _, shown := p.Card(slug).Facts[press.FactOffers]; shown || len(history) > 0 || p.offers().Public {
		t.Error("another site's agreement has made the offers public")
	}
	equal(t, "offers kept privately", len(p.offers().Offers), 1)
}
