package store_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/kiosque/kiosque/internal/news/search"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/testkit/realfiles"
	"github.com/kiosque/kiosque/internal/testkit/rig"
)

type headline struct{ Title, Description string }

func readWeeks(t *testing.T, r *rig.Rig) []headline {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(realfiles.Root(t), "weeks", "*.jsonl"))
	r.Must(err)
	var all []headline
	for _, file := range files {
		lines, err := os.ReadFile(file)
		r.Must(err)
		for line := range bytes.Lines(lines) {
			var h headline
			r.Must(json.Unmarshal(line, &h))
			all = append(all, h)
		}
	}
	if len(all) == 0 {
		t.Fatal("the corpus has no week of headlines")
	}
	return all
}

// Each search must find just the articles that a pattern, written by hand, matches.
func TestSearchOnRealWeeks(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	headlines := readWeeks(t, r)
	var titles, descriptions, words []string
	for _, h := range headlines {
		titles, descriptions = append(titles, h.Title), append(descriptions, h.Description)
		words = append(words, search.Index(h.Title, h.Description).String())
	}
	_, err := r.DB.Pool().Exec(t.Context(), `
		INSERT INTO articles (outlet_id, feed_id, digest, first_seen_at, listed_at, updated_at, guid, link, site,
			title, image, image_from, description, description_from, preview_state, words)
		SELECT $1, 0, 0, now(), now(), now(), '', '', '', title, '', '', description, '', 'not_needed', words::tsvector
		FROM unnest($2::text[], $3::text[], $4::text[]) AS i (title, description, words)`,
		r.Add("gazette", "http://www.gazette.test/").ID, titles, descriptions, words)
	r.Must(err)

	const verb = `(er|[eé]e?s?|ez|ent|ai(en)?t|er(a|ai|ons|ez|ont|ais|ai(en)?t))`
	for query, pattern := range map[string]string{
		"lois": `(?i)loi|lo[iï]s`, "Loi": `(?i)loi|lo[iï]s`, "députée": `(?i)d[eé]put` + verb, "condamnée": `(?i)condamn` + verb,
		"détenu": `(?i)d[eé]t(enue?s?|enir|ient|iennent|enai(en)?t|iendrai(en)?t|enons|enez)`, "empecher": `(?i)emp[eê]ch` + verb,
		"maïs": `[Mm]aïs|MA[IÏ]S`, "Mali": `Mali|MALI`, "gaz": `(?i)gaz`, "Tours": `Tours|TOURS`,
		"« prix Goncourt »": `(?i)prix\PL+Goncourt`, `"Grand Est"`: `(?i:grand)\PL+E(st|ST)`, "New-York": `(?i)new\PL*york`,
		`"Grand Prix"`: `(?i)grand\PL+prix`, "PSG - Bayern": `(?is)PSG\PL(.*\PL)?Bayern|Bayern\PL(.*\PL)?PSG`,
	} {
		whole := regexp.MustCompile(`(^|[^\pL\d])(?:` + pattern + `)([^\pL\d]|$)`)
		want := 0
		for _, h := range headlines {
			if whole.MatchString(h.Title + " x " + h.Description) {
				want++
			}
		}
		found, err := store.Articles(t.Context(), r.Store, store.ArticleQuery{Search: query, Limit: len(headlines)})
		r.Must(err)
		for _, article := range found {
			if !whole.MatchString(article.Title + " x " + string(article.Description)) {
				t.Errorf("%s finds %q: %q", query, article.Title, article.Description)
			}
		}
		if t.Logf("%s: %d articles", query, len(found)); len(found) != want {
			t.Errorf("%s finds %d articles, want %d", query, len(found), want)
		}
	}
}
