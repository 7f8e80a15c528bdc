package worker_test

import (
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/news/grouping"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/newsdb"
	"github.com/kiosque/kiosque/internal/testkit/expect"
	"github.com/kiosque/kiosque/internal/testkit/rig"
	"github.com/kiosque/kiosque/internal/text"
)

const (
	flood1  = "Crue de l’Aurette : 600 habitants évacués à Saint-Elvan"
	flood2  = "Saint-Elvan évacuée après la crue de l’Aurette"
	flood3  = "L’Aurette en crue, des évacuations à Saint-Elvan"
	flood4  = "À Saint-Elvan, la crue de l’Aurette chasse les habitants"
	bridge1 = "Le pont de Valmore rouvrira après les travaux"
	bridge2 = "Fin des travaux, le pont de Valmore rouvre"
	comet   = "Une comète visible à l’œil nu"
)

// kiosk is several outlets in one database, each added when it first prints.
type kiosk struct {
	*rig.Rig
	sites map[string]*fakepress.Site
}

func newKiosk(t *testing.T) kiosk { return kiosk{rig.New(t), map[string]*fakepress.Site{}} }

func (k kiosk) site(outlet string) *fakepress.Site {
	if k.sites[outlet] == nil {
		k.sites[outlet] = k.Site()
		k.Add(outlet, k.sites[outlet].URL("/"), k.sites[outlet].URL(feedPath))
	}
	return k.sites[outlet]
}

// print has an outlet publish articles, each a title or "title|description", and reads them.
func (k kiosk) print(outlet string, articles ...string) {
	k.T.Helper()
	site := k.site(outlet)
	var items []fakepress.Item
	for _, article := range articles {
		title, description, _ := strings.Cut(article, "|")
		items = append(items, fakepress.Item{Title: title, Description: description, Image: feedImage, Link: site.URL(pagePath(text.Slug(title)))})
	}
	site.Handle(feedPath, fakepress.Feed(outlet, items...))
	k.Refresh(outlet, press.PartFeeds)
	k.Run()
}

// storyOf returns an article's story, or 0.
func (k kiosk) storyOf(outlet, title string) int64 {
	k.T.Helper()
	if id := k.Article(outlet, title).StoryID; id != nil {
		return *id
	}
	return 0
}

func (k kiosk) story(id int64) news.StoryCoverage {
	k.T.Helper()
	story, err := newsdb.Story(k.T.Context(), k.Store, id)
	k.Must(err)
	return story
}

func (k kiosk) ranking(query newsdb.StoryQuery) (ids []int64) {
	k.T.Helper()
	found, err := newsdb.Stories(k.T.Context(), k.Store, query)
	k.Must(err)
	for _, story := range found {
		ids = append(ids, story.ID)
	}
	return ids
}

func (k kiosk) split(id int64, outlet, title string) int64 {
	k.T.Helper()
	created, err := k.Editor.SplitStory(k.T.Context(), id, []int64{k.Article(outlet, title).ID}, "another event")
	k.Must(err)
	return created
}

func wantIDs(t *testing.T, what string, got []int64, want ...int64) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestAStoryKeepsItsIDAsItGrowsAndIsRankedByOutlets(t *testing.T) {
	t.Parallel()
	k := newKiosk(t)
	k.print("a", flood1, bridge1, comet)
	k.print("b", flood2, bridge2)
	flood, bridge := k.storyOf("a", flood1), k.storyOf("a", bridge1)
	k.print("c", flood3)

	expect.Equal(t, "the newcomer's story", k.storyOf("c", flood3), flood)
	expect.Equal(t, "a lone article's story", k.storyOf("a", comet), 0)
	wantIDs(t, "ranking", k.ranking(newsdb.StoryQuery{}), flood, bridge)
	wantIDs(t, "three outlets", k.ranking(newsdb.StoryQuery{MinOutlets: 3}), flood)
	wantIDs(t, "search", k.ranking(newsdb.StoryQuery{With: store.ArticleQuery{Search: "ponts"}}), bridge)
	wantIDs(t, "second page", k.ranking(newsdb.StoryQuery{After: newsdb.StoryCursor{Outlets: 3, Articles: 3, ID: flood}}), bridge)
}

func TestCoverageCountsOwnersOnceAndGuessesNone(t *testing.T) {
	t.Parallel()
	k := newKiosk(t)
	k.print("a", flood1)
	k.print("b", flood2)
	k.print("c", flood3)
	k.print("d", flood4)
	for outlet, owner := range map[string]string{"a": "Groupe Sablier", "b": "GROUPE SABLIER", "c": "Fondation Luciole"} {
		k.Must(k.Editor.EnterOwner(t.Context(), outlet, editor.NewStake{Owner: owner, Controls: true, SourceURL: "https://example.org/"}))
	}
	story := k.story(k.storyOf("a", flood1))
	expect.Equal(t, "outlets, owners, unknown", [3]int{story.OutletCount, story.OwnerCount, story.UnknownOwnerCount}, [3]int{4, 2, 1})
	expect.Equal(t, "the first owner's outlets", strings.Join(story.Owners[0].Media, " "), "a b")
	third := *story.Articles[2].FinalOwner
	expect.Equal(t, "the third article's owner", third,
		press.FinalOwner{Slug: "fondation-luciole", Name: "Fondation Luciole", Controls: true, Source: "editor", AsOf: third.AsOf})
	expect.Equal(t, "an unknown owner", story.Articles[3].FinalOwner, nil)

	search, err := newsdb.Coverage(t.Context(), k.Store, store.ArticleQuery{Search: "habitant", Limit: 1})
	k.Must(err)
	expect.Equal(t, "a search's articles, outlets, owners", [3]int{search.ArticleCount, search.OutletCount, search.OwnerCount}, [3]int{2, 2, 1})
	if len(search.Articles) != 1 || search.Articles[0].Title != flood4 {
		t.Errorf("listed %+v, want only the newest", search.Articles)
	}
}

func TestGroupingLooksBackOverItsWindow(t *testing.T) {
	t.Parallel()
	k := newKiosk(t)
	k.print("a", flood1, bridge1)
	k.Advance(press.Day)
	k.print("b", flood2)
	k.Advance(grouping.Window - press.Day + time.Hour)
	k.print("c", bridge2)
	expect.Equal(t, "articles of the story that went on", k.story(k.storyOf("a", flood1)).ArticleCount, 2)
	expect.Equal(t, "story of an article that came too late", k.storyOf("c", bridge2), 0)

	wantIDs(t, "current stories", k.ranking(newsdb.StoryQuery{}))
	wantIDs(t, "past stories", k.ranking(newsdb.StoryQuery{With: store.ArticleQuery{Until: k.Now().Add(-5 * press.Day)}}), k.storyOf("a", flood1))
}

func TestGroupingReadsOnlyFeedDescriptionsThatMayBeMined(t *testing.T) {
	t.Parallel()
	const title = "Les pieds mouillés"
	for name, c := range map[string]struct {
		prepare func(*fakepress.Site)
		article string
		grouped bool
	}{
		"nothing reserved": {func(*fakepress.Site) {}, title + "|" + flood2, true},
		"reserved": {func(s *fakepress.Site) {
			s.Handle(tdmrepPath, fakepress.JSON(`[{"location": "/", "tdm-reservation": 1}]`))
		}, title + "|" + flood2, false},
		"unknown": {func(s *fakepress.Site) { s.Handle(tdmrepPath, fakepress.Status(http.StatusForbidden)) }, title + "|" + flood2, false},
		"a preview's description": {func(s *fakepress.Site) {
			s.Handle(pagePath(text.Slug(title)), fakepress.Page(fakepress.Article{Title: title, Description: flood2}))
		}, title, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			k := newKiosk(t)
			k.print("a", flood1)
			c.prepare(k.site("b"))
			k.print("b", c.article)
			expect.Equal(t, "description", string(k.Article("b", title).Description), flood2)
			expect.Equal(t, "grouped", k.storyOf("b", title) != 0, c.grouped)
		})
	}
}

func TestASplitHoldsThroughMergesUntilAnEditorUndoesIt(t *testing.T) {
	t.Parallel()
	k := newKiosk(t)
	k.print("a", flood1, bridge1)
	k.print("b", flood2, bridge2)
	k.print("c", flood3)
	flood, bridge := k.storyOf("a", flood1), k.storyOf("a", bridge1)
	second, third := k.split(flood, "b", flood2), k.split(flood, "c", flood3)
	k.Must(k.Editor.MergeStories(t.Context(), third, bridge, ""))

	k.print("d", flood4)
	wantIDs(t, "stories after a round", []int64{k.storyOf("a", flood1), k.storyOf("b", flood2), k.storyOf("c", flood3)}, flood, second, bridge)
	if k.storyOf("d", flood4) == 0 {
		t.Error("a split kept a new article out of every part")
	}

	k.Must(k.Editor.MergeStories(t.Context(), bridge, flood, ""))
	wantIDs(t, "where merged ids lead", []int64{k.story(third).ID, k.story(bridge).ID}, flood, flood)
	edits, err := store.Edits(t.Context(), k.Store, "", 0, 1)
	k.Must(err)
	expect.Equal(t, "the record", edits[0].Author+": "+edits[0].Action, rig.Author+": merge story")
}

func TestEditsOfStoriesAreChecked(t *testing.T) {
	t.Parallel()
	k, ctx := newKiosk(t), t.Context()
	k.print("a", flood1, bridge1, comet)
	k.print("b", flood2, bridge2)
	flood, lone, other := k.storyOf("a", flood1), k.Article("a", comet).ID, k.Article("a", bridge1).ID
	split := func(articles ...int64) error {
		_, err := k.Editor.SplitStory(ctx, flood, articles, "")
		return err
	}
	for name, c := range map[string]struct{ got, want error }{
		"split of nothing":          {split(), press.ErrInvalid},
		"split of everything":       {split(k.Article("a", flood1).ID, k.Article("b", flood2).ID), press.ErrInvalid},
		"split of a stranger":       {split(other), press.ErrInvalid},
		"split of no such article":  {split(999), press.ErrInvalid},
		"merge with itself":         {k.Editor.MergeStories(ctx, flood, flood, ""), press.ErrConflict},
		"merge with no such story":  {k.Editor.MergeStories(ctx, flood, 999, ""), press.ErrNotFound},
		"adding another's article":  {k.Editor.AddToStory(ctx, flood, []int64{other}, ""), press.ErrConflict},
		"adding an article of none": {k.Editor.AddToStory(ctx, flood, []int64{lone}, ""), nil},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
	expect.Equal(t, "articles in the end", k.story(flood).ArticleCount, 3)
}

func TestAStoryKeepsNothingOfAWithdrawnArticle(t *testing.T) {
	t.Parallel()
	k := newKiosk(t)
	k.print("a", flood1)
	k.print("b", flood2)
	story := k.story(k.storyOf("a", flood1))
	k.Must(k.Editor.Remove(t.Context(), story.Lead.Media, ""))
	rest := k.story(story.ID)
	if rest.Title == story.Title || rest.ArticleCount != 1 {
		t.Errorf("the story is still %q, with %d articles", rest.Title, rest.ArticleCount)
	}
	k.Must(k.Editor.Remove(t.Context(), rest.Lead.Media, ""))
	if _, err := newsdb.Story(t.Context(), k.Store, story.ID); !errors.Is(err, press.ErrNotFound) {
		t.Errorf("a story with no article gave %v", err)
	}
}

func TestJoiningAStoryIsInTheChangesStream(t *testing.T) {
	t.Parallel()
	k := newKiosk(t)
	k.print("a", flood1)
	k.print("b", flood2)
	id := k.Article("a", flood1).ID
	// The stream waits for the transactions of other tests on the same server.
	edits := func() (n int) {
		k.Must(k.DB.Pool().QueryRow(t.Context(), `SELECT count(*) FROM changes WHERE article_id = $1 AND action = 'edited'`, id).Scan(&n))
		return n
	}
	before := edits()
	k.print("c", flood3)
	expect.Equal(t, "edits when the story grows", edits(), before)
	k.split(k.storyOf("a", flood1), "a", flood1)
	expect.Equal(t, "edits when the article moves", edits(), before+1)
}
