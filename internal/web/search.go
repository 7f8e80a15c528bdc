package web

import (
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/store/newsdb"
)

const (
	articlesPerPage = 25
	outletsInSearch = 6
)

// searchView is a page of articles. With no words, they are simply the latest.
type searchView struct {
	Words    string
	Within   press.Outlet // zero for every outlet
	Outlets  []press.Card // those whose name has the words
	Articles []news.CoveredArticle
	Next     string
}

func (s *site) search(r *http.Request) (view searchView, err error) {
	ctx, given := r.Context(), r.URL.Query()
	view.Words = strings.TrimSpace(given.Get("q"))
	query := store.ArticleQuery{Search: view.Words, Limit: articlesPerPage + 1}
	if query.After, err = parseCursor(given.Get("after")); err != nil {
		return view, err
	}
	switch slug := given.Get("media"); {
	case slug != "":
		view.Within, err = store.Outlet(ctx, s.Store, slug)
		query.Outlets = []int64{view.Within.ID}
	case view.Words != "" && query.After.ID == 0:
		view.Outlets, err = carddb.Cards(ctx, s.Store, carddb.CardQuery{Name: view.Words, Limit: outletsInSearch})
	}
	if err != nil {
		return view, err
	}
	articles, err := newsdb.ArticlesWithOwners(ctx, s.Store, query)
	view.Articles, view.Next = paginate(r, articles, articlesPerPage, cursorOf)
	return view, err
}

const cursorForm = "%d.%d"

func cursorOf(article news.CoveredArticle) string {
	return fmt.Sprintf(cursorForm, article.ListedAt.UnixMicro(), article.ID)
}

func parseCursor(cursor string) (place store.ArticleCursor, err error) {
	if cursor == "" {
		return place, nil
	}
	var microseconds int64
	_, err = fmt.Sscanf(cursor, cursorForm, &microseconds, &place.ID)
	place.ListedAt = time.UnixMicro(microseconds).UTC()
	if year := place.ListedAt.Year(); err != nil || year < 1 || year > 9999 {
		return place, press.Invalidf("%q is no place in a list of articles", cursor)
	}
	return place, nil
}
