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
	if view.Previous, err = s.previousPage(r, query); err != nil {
		return view, err
	}
	query.Limit = articlesPerPage + 1
	articles, err := newsdb.ArticlesWithOwners(ctx, s.Store, query)
	view.Articles, view.Next = paginate(r, articles, articlesPerPage, func(last news.CoveredArticle) string {
		return formatCursor(store.ArticleCursor{ListedAt: last.ListedAt.Time, ID: last.ID})
	})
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
