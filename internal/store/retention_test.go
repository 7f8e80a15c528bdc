package store_test

import (
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/testkit/rig"
)

func TestOldArticlesGoAndDoNotComeBack(t *testing.T) {
	t.Parallel()
	r := rig.New(t, func(config *gate.Config) { config.Conduct.ArticleRetention = 10 * press.Day })
	site := r.Site()
	old := fakepress.Item{Title: "ancien", Link: site.URL("/ancien")}
	site.Handle("/rss", fakepress.Feed("La Gazette", old))
	r.Add("gazette", site.URL("/"), site.URL("/rss"))
	r.Run()
	r.Article("gazette", "ancien")

	r.Advance(11 * press.Day)
	site.Handle("/rss", fakepress.Feed("La Gazette", old, fakepress.Item{Title: "neuf", Link: site.URL("/neuf")}))
	r.Run()
	if articles := r.Articles("gazette"); len(articles) != 1 || articles[0].Title != "neuf" {
		t.Errorf("articles = %+v, want only the new one", articles)
	}
}

func TestX5_PrivateDataStaysOffTheCardUntilAWrittenAgreement(t *testing.T) {
	t.Parallel()
	r, ctx := rig.New(t), t.Context()
	outlet := r.Add("gazette", "http://www.gazette.test/")
	state := func(origin press.Origin, source, publisher string) {
		facts := []press.Observation{{Key: press.FactPublisher, Value: press.Value{Text: publisher}}}
		r.Must(carddb.ReplaceFacts(ctx, r.Store, outlet.ID, origin, source, facts, time.Now()))
	}
	want := func(publisher string, observations int) {
		t.Helper()
		history, err := carddb.FactHistory(ctx, r.Store, outlet.ID, "", 0, 10)
		r.Must(err)
		fact := r.Card("gazette").Facts[press.FactPublisher]
		if fact.Value.Text != publisher || len(history) != observations || fact.Disputed != (observations > 1) {
			t.Errorf("the card shows %+v and the history %+v, want %s", fact, history, publisher)
		}
	}
	state(press.OriginPage, "legal", "Éditions du Levant")
	state(press.OriginRegistry, "pappers", "Holding Ponant")
	want("Éditions du Levant", 1)

	_, err := r.Editor.RecordAgreement(ctx, editor.Consent{Source: press.SourcePappers, Domain: "autre.test", Reference: "lettre"})
	r.Must(err)
	want("Éditions du Levant", 1)

	agreement, err := r.Editor.RecordAgreement(ctx, editor.Consent{Source: press.SourcePappers, Reference: "contrat"})
	r.Must(err)
	want("Holding Ponant", 2)

	r.Must(r.Editor.EndAgreement(ctx, agreement.ID, ""))
	want("Éditions du Levant", 1)
}
