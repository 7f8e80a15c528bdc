package desk

import (
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/newsdb"
)

func listArticles(v *visit) error {
	query := store.ArticleQuery{Search: v.query("q"), Limit: pageSize + 1}
	if v.query("chosen") != "" {
		query.Hidden = store.OnlyHidden
	}
	articles, err := newsdb.ArticlesWithOwners(v.ctx, v.Store, query)
	if err != nil {
		return err
	}
	return show(v, "articles", newsListOf(v, articles))
}

// setArticleHidden returns the handler of the form with a key, which hides an article or shows it again.
func setArticleHidden(key string, hidden bool) handler {
	return func(v *visit) error {
		article, err := store.Article(v.ctx, v.Store, v.id(), store.WithHidden)
		if err != nil {
			return err
		}
		return v.change(form{Key: key, Subject: article.Title, Back: articlesPath, Fields: []field{reason}}, func(in input) error {
			return v.editor.SetArticleHidden(v.ctx, article.ID, hidden, in.reason())
		})
	}
}
