package main

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/dbtest"
)

func TestR2_ARestoredDatabaseRequestsNoEarlierPage(t *testing.T) {
	t.Parallel()
	first := newShell(t)
	site := first.proxy.Site("www.gazette.test")
	var items []fakepress.Item
	publish := func(path string, at time.Time) {
		items = append(items, fakepress.Item{Title: "Article " + path, Link: site.URL(path), Published: at})
		site.Handle(path, fakepress.Page(fakepress.Article{Description: "Le récit de " + path}))
		site.Handle("/rss", fakepress.Feed("La Gazette", items...))
	}
	earlier, undated := time.Now().Add(-time.Hour), time.Time{}

	publish("/pending-in-the-backup", earlier)
	first.run("add", site.URL("/"), "--feed", site.URL("/rss"), "--slug", "gazette")
	first.run("refresh", "gazette", "--only", "feeds")
	file := filepath.Join(t.TempDir(), "backup.zip")
	first.run("backup", file)
	publish("/dated-after-the-backup", earlier)
	publish("/undated-after-the-backup", undated)
	first.run("refresh", "gazette")

	second := first.with("KIOSQUE_DATABASE_URL=" + dbtest.URL(t))
	second.run("restore", file)
	publish("/dated-after-the-restore", time.Now().Add(time.Second))
	second.run("refresh", "gazette")
	publish("/undated-at-the-second-poll", undated)
	second.run("refresh", "gazette")

	articles := runJSON[[]press.Article](second, "articles", "gazette")
	if len(articles) != len(items) {
		t.Errorf("%d articles, want %d", len(articles), len(items))
	}
	for _, article := range articles {
		path := string(article.Link[len(site.URL("")):])
		if n := site.Count(path); n != 1 || article.PreviewState == press.PreviewPending {
			t.Errorf("%s was requested %d times, and its preview is %s", path, n, article.PreviewState)
		}
	}
}
