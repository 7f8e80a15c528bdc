package worker_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/news/grouping"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/testkit/expect"
	"github.com/kiosque/kiosque/internal/text"
)

// insertArticles takes an outlet's id, some titles and their time.
const insertArticles = `
	INSERT INTO articles (outlet_id, feed_id, digest, first_seen_at, listed_at, updated_at, guid, link, site,
		title, image, image_from, description, description_from, preview_state)
	SELECT $1, 0, 0, $3, $3, $3, '', '', '', title, '', '', '', '', 'not_needed' FROM unnest($2::text[]) AS title`

func (k kiosk) exec(statement string, args ...any) {
	k.T.Helper()
	_, err := k.DB.Pool().Exec(k.T.Context(), statement, args...)
	k.Must(err)
}

// store gives an outlet articles of some age, and groups nothing.
func (k kiosk) store(outlet string, age time.Duration, titles ...string) {
	k.T.Helper()
	k.site(outlet)
	k.exec(insertArticles, k.Card(outlet).ID, titles, k.Now().Add(-age))
}

func (k kiosk) group() {
	k.T.Helper()
	k.Must(k.Worker.GroupStories(k.T.Context()))
}

func (k kiosk) wantTogether(outlet, title, otherOutlet, otherTitle string, want bool) {
	k.T.Helper()
	story := k.storyOf(outlet, title)
	if got := story != 0 && story == k.storyOf(otherOutlet, otherTitle); got != want {
		k.T.Errorf("%q and %q in one story: got %v, want %v", title, otherTitle, got, want)
	}
}

func TestGroupingNeitherWaitsForASlowPollNorMissesIt(t *testing.T) {
	t.Parallel()
	k, ctx := newKiosk(t), t.Context()
	k.site("slow")
	slow, err := k.DB.Pool().Begin(ctx)
	k.Must(err)
	defer func() { _ = slow.Rollback(ctx) }()
	_, err = slow.Exec(ctx, insertArticles, k.Card("slow").ID, []string{flood3}, k.Now())
	k.Must(err)

	k.store("a", 0, flood1)
	k.store("b", 0, flood2)
	k.group()
	k.wantTogether("a", flood1, "b", flood2, true)
	k.group()
	k.Must(slow.Commit(ctx))
	k.group()
	k.wantTogether("a", flood1, "slow", flood3, true)
}

func TestABacklogIsGroupedWholeButForWhatIsTooOld(t *testing.T) {
	t.Parallel()
	k := newKiosk(t)
	var others []string
	for i := range grouping.MaxBatch {
		others = append(others, fmt.Sprintf("Mot%d", i))
	}
	k.store("old", grouping.Window+time.Hour, flood3)
	k.store("a", 2*time.Hour, flood1)
	k.store("filler", time.Hour, others...)
	k.store("b", 0, flood2)
	k.group()
	k.wantTogether("a", flood1, "b", flood2, true)
	expect.Equal(t, "the old article's story", k.storyOf("old", flood3), 0)
}

func TestAnEditedArticleChangesStoryEvenAcrossARestart(t *testing.T) {
	t.Parallel()
	k := newKiosk(t)
	k.store("a", 0, flood1, bridge1)
	k.store("b", 0, flood2)
	k.store("c", 0, flood3)
	k.group()
	flood := k.storyOf("c", flood3)
	k.exec(`UPDATE articles SET title = $1 WHERE title = $2`, bridge2, flood3)
	k.Must(k.Twin().Worker.GroupStories(t.Context()))
	k.wantTogether("a", bridge1, "c", bridge2, true)
	expect.Equal(t, "the story that it left", k.storyOf("a", flood1), flood)

	// The first process must notice what the other did.
	k.store("d", 0, bridge1)
	k.group()
	k.wantTogether("c", bridge2, "d", bridge1, true)
}

func TestANewReservationTakesADescriptionOutOfGrouping(t *testing.T) {
	t.Parallel()
	const title = "Les pieds mouillés"
	k := newKiosk(t)
	k.print("b", title+"|"+flood2)
	k.print("a", flood1)
	k.wantTogether("a", flood1, "b", title, true)
	site := press.SiteOf(k.site("b").URL("/"))
	k.Must(store.RecordSighting(t.Context(), k.Store, crawl.Sighting{Site: site, Via: crawl.ViaHeader, Reserved: true}))
	k.group()
	k.wantTogether("a", flood1, "b", title, false)
}

func TestANewReservationTakesTheWordsOfALinkOutOfGrouping(t *testing.T) {
	t.Parallel()
	const title = "Les pieds mouillés"
	k := newKiosk(t)
	site := k.site("b")
	site.Handle(feedPath, fakepress.Feed("b", fakepress.Item{
		Title: title, Description: "Récit.", Image: feedImage, Link: site.URL(pagePath(text.Slug(flood1))),
	}))
	k.Refresh("b", press.PartFeeds)
	k.print("a", flood1)
	k.wantTogether("a", flood1, "b", title, true)
	k.Must(store.RecordSighting(t.Context(), k.Store, crawl.Sighting{Site: press.SiteOf(site.URL("/")), Via: crawl.ViaHeader, Reserved: true}))
	k.group()
	k.wantTogether("a", flood1, "b", title, false)
}

func TestOneWorkerKeepsTheJobOfGroupingUntilItStopsComing(t *testing.T) {
	t.Parallel()
	k, ctx := newKiosk(t), t.Context()
	second := k.Twin().Worker
	k.Must(k.Worker.GroupAs(ctx, "first"))
	k.store("a", 0, flood1)
	k.store("b", 0, flood2)
	k.Must(second.GroupAs(ctx, "second"))
	k.wantTogether("a", flood1, "b", flood2, false)

	k.exec(`UPDATE grouping_state SET held_until = now() - interval '1 second'`)
	k.Must(second.GroupAs(ctx, "second"))
	k.wantTogether("a", flood1, "b", flood2, true)
	k.store("c", 0, flood3)
	k.Must(k.Worker.GroupAs(ctx, "first"))
	k.wantTogether("a", flood1, "c", flood3, false)
}

func TestAFailedRoundLosesNothing(t *testing.T) {
	t.Parallel()
	k := newKiosk(t)
	k.store("a", 0, flood1)
	k.group()
	k.store("b", 0, flood2)
	k.exec(`ALTER TABLE subject_articles ADD CONSTRAINT broken CHECK (false) NOT VALID`)
	if k.Worker.GroupStories(t.Context()) == nil {
		t.Fatal("the round did not fail")
	}
	k.exec(`ALTER TABLE subject_articles DROP CONSTRAINT broken`)
	k.group()
	k.wantTogether("a", flood1, "b", flood2, true)
}

func TestAPinnedStoryKeepsItsIDBesideALargerOne(t *testing.T) {
	t.Parallel()
	k := newKiosk(t)
	k.store("a", time.Hour, flood1)
	k.store("b", time.Hour, flood2)
	k.group()
	pinned := k.storyOf("a", flood1)
	k.Must(k.Editor.EditStory(t.Context(), pinned, editor.StoryEdit{Pinned: new(true)}))
	for _, outlet := range []string{"c", "d", "e"} {
		k.store(outlet, 0, flood3)
	}
	// As if grouping had first taken them for another event.
	k.exec(`INSERT INTO story_articles SELECT id, 1000 FROM articles WHERE title = $1`, flood3)
	k.exec(`INSERT INTO subject_articles SELECT id, 1001 FROM articles WHERE title = $1`, flood3)
	k.group()
	wantIDs(t, "stories", []int64{k.storyOf("a", flood1), k.storyOf("e", flood3), k.story(1000).ID}, pinned, pinned, pinned)
	expect.Equal(t, "the subject", *k.Article("e", flood3).SubjectID, *k.Article("a", flood1).SubjectID)
}

func TestAnEditorsSplitOutlastsTheWindow(t *testing.T) {
	t.Parallel()
	k := newKiosk(t)
	const past = grouping.Window + time.Hour
	for id, outlet := range map[int]string{1000: "a", 2000: "b"} {
		k.store(outlet, past, comet)
		k.store(outlet, time.Hour, flood1)
		k.exec(`INSERT INTO subject_articles SELECT id, $1, title = $2 FROM articles WHERE outlet_id = $3`, id, comet, k.Card(outlet).ID)
	}
	k.group()
	wantIDs(t, "subjects", []int64{*k.Article("a", flood1).SubjectID, *k.Article("b", flood1).SubjectID}, 1000, 2000)
}
