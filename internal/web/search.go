package web

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/store/newsdb"
	"github.com/kiosque/kiosque/internal/text"
)

const (
	articlesPerPage = 25
	outletsInSearch = 6
)

// searchView is a page of articles. With no words, they are simply the latest.
type searchView struct {
	searchForm
	Choices        []press.Outlet // for the form, by name
	Sections       []press.Section
	Outlets        []press.Card // those whose name has the words
	Articles       []news.CoveredArticle
	Total          store.ArticleCount
	Previous, Next string
	Views          []choice
	Chart          seriesChart
	Comparison     comparisonView
}

func (s *site) search(r *http.Request) (view searchView, err error) {
	ctx := r.Context()
	view.searchForm, view.Sections = searchFormOf(r.URL.Query()), press.Sections()
	query, err := view.query()
	if err != nil {
		return view, err
	}
	if view.Choices, err = s.outletsByName(ctx); err != nil {
		return view, err
	}
	switch {
	case view.Media != "":
		query.Outlets, err = s.searchedOutlet(r, view.Media)
	case view.Words != "" && view.After == "":
		view.Outlets, err = carddb.Cards(ctx, s.Store, carddb.CardQuery{Name: view.Words, Limit: outletsInSearch})
	}
	if err != nil {
		return view, err
	}
	if view.Total, err = store.CountArticles(ctx, s.Store, query); err != nil {
		return view, err
	}
	selection := view.parameters()
	view.Views = []choice{
		{"compare.list_view", "/search?" + selection.Encode(), !view.Compared},
		{"compare.view", "/search?" + selection.Encode() + "&view=compare", view.Compared},
	}
	if view.Compared {
		return s.compareSearch(r, view, query)
	}
	if view.Previous, err = s.previousPage(r, query); err != nil {
		return view, err
	}
	query.Limit = articlesPerPage + 1
	articles, err := newsdb.ArticlesWithOwners(ctx, s.Store, query)
	view.Articles, view.Next = paginate(r, articles, articlesPerPage, func(last news.CoveredArticle) string {
		return formatCursor(store.ArticleCursor{ListedAt: last.ListedAt.Time, ID: last.ID})
	})
	if err != nil {
		return view, err
	}
	return view, s.unlinkHiddenStories(ctx, view.Articles)
}

// unlinkHiddenStories takes articles out of the stories that have no page.
func (s *site) unlinkHiddenStories(ctx context.Context, articles []news.CoveredArticle) error {
	var ids []int64
	for _, article := range articles {
		if article.StoryID != nil {
			ids = append(ids, *article.StoryID)
		}
	}
	choices, err := newsdb.ChoicesOfStories(ctx, s.Store, ids)
	for i, article := range articles {
		if article.StoryID != nil && choices[*article.StoryID].Hidden {
			articles[i].StoryID = nil
		}
	}
	return err
}

func (s *site) compareSearch(r *http.Request, view searchView, query store.ArticleQuery) (searchView, error) {
	comparison, err := newsdb.Compare(r.Context(), s.Store, query)
	if err != nil {
		return view, err
	}
	view.Comparison = comparisonOf(comparison, view.parameters())
	if query.Story == 0 { // a story is one event, and the API has no series of one
		view.Chart, err = s.seriesChart(r, query, view.parameters())
	}
	return view, err
}

func (s *site) outletsByName(ctx context.Context) ([]press.Outlet, error) {
	outlets, err := store.Outlets(ctx, s.Store)
	slices.SortFunc(outlets, func(a, b press.Outlet) int { return cmp.Compare(text.Fold(a.Name), text.Fold(b.Name)) })
	return outlets, err
}

// searchedOutlet returns the id of the outlet that a search is limited to.
func (s *site) searchedOutlet(r *http.Request, slug string) ([]int64, error) {
	outlet, err := store.PresentOutlet(r.Context(), s.Store, slug)
	if err != nil {
		return nil, err
	}
	if outlet.Slug != slug {
		return nil, moved(searchWith(r, "media", outlet.Slug))
	}
	return []int64{outlet.ID}, nil
}

// previousPage returns the address of the newer articles, or "" on the first page.
func (s *site) previousPage(r *http.Request, query store.ArticleQuery) (string, error) {
	if query.After.ID == 0 {
		return "", nil
	}
	cursor, err := store.PreviousCursor(r.Context(), s.Store, query, articlesPerPage)
	return searchWith(r, "after", formatCursor(cursor)), err
}

// searchWith returns the address of the same search with one parameter changed, or dropped if value is empty.
func searchWith(r *http.Request, name, value string) string {
	parameters := r.URL.Query()
	parameters.Del(name)
	if value != "" {
		parameters.Set(name, value)
	}
	address := url.URL{Path: r.URL.Path, RawQuery: parameters.Encode()}
	return address.RequestURI()
}
