package main

import (
	"archive/zip"
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/kiosque/kiosque/db"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/dbtest"
)

// The fixture that an earlier release wrote. Its README says how.
const (
	releasedSchema = 8
	releasedDir    = "testdata/schema8"
	releasedBackup = releasedDir + "/backup.zip"
)

func TestAReleasedDatabaseUpgradesWhole(t *testing.T) {
	t.Parallel()
	url := blankDatabase(t)
	loadReleasedDatabase(t, url)
	wantReleasedData(t, url)
}

func TestAReleasedBackupRestores(t *testing.T) {
	t.Parallel()
	url := blankDatabase(t)
	bareShell(t).with("KIOSQUE_DATABASE_URL="+url).run("restore", releasedBackup)
	wantReleasedData(t, url)
}

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// blankDatabase returns the URL of a database that has no table.
func blankDatabase(t *testing.T) string {
	t.Helper()
	url := dbtest.URL(t)
	conn, err := pgx.Connect(t.Context(), url)
	noError(t, err)
	_, err = conn.Exec(t.Context(), "DROP SCHEMA public CASCADE; CREATE SCHEMA public")
	noError(t, err)
	noError(t, conn.Close(t.Context()))
	return url
}

// releasedTables returns the rows of each table, in COPY's text format, and the sequences' values.
func releasedTables(t *testing.T) (tables map[string]string, sequences map[string]int64) {
	t.Helper()
	archive, err := zip.OpenReader(releasedBackup)
	noError(t, err)
	defer func() { _ = archive.Close() }()
	tables = map[string]string{}
	for _, file := range archive.File {
		content, err := fs.ReadFile(archive, file.Name)
		noError(t, err)
		if table, ok := strings.CutSuffix(path.Base(file.Name), ".tsv"); ok {
			tables[table] = string(content)
			continue
		}
		var manifest struct{ Sequences map[string]int64 }
		noError(t, json.Unmarshal(content, &manifest))
		sequences = manifest.Sequences
	}
	return tables, sequences
}

// loadReleasedDatabase rebuilds the database as the release left it, without today's restore or migration code.
func loadReleasedDatabase(t *testing.T, url string) {
	t.Helper()
	ctx := t.Context()
	conn, err := pgx.Connect(ctx, url)
	noError(t, err)
	defer func() { _ = conn.Close(ctx) }()
	exec := func(sql string, args ...any) {
		_, err := conn.Exec(ctx, sql, args...)
		noError(t, err)
	}
	exec(`CREATE TABLE kiosque_migrations (version integer PRIMARY KEY, name text NOT NULL, applied_at timestamptz NOT NULL DEFAULT now())`)
	migrations, err := filepath.Glob("../../db/migrations/*.sql")
	noError(t, err)
	for i, file := range migrations[:releasedSchema] {
		exec(readText(t, file))
		exec(`INSERT INTO kiosque_migrations VALUES ($1, $2)`, i+1, filepath.Base(file))
	}
	exec(`SET session_replication_role = replica`) // no trigger or foreign key, so tables load in any order
	tables, sequences := releasedTables(t)
	for table, rows := range tables {
		exec("DELETE FROM " + table)
		_, err := conn.PgConn().CopyFrom(ctx, strings.NewReader(rows), "COPY "+table+" FROM STDIN")
		noError(t, err)
	}
	for sequence, value := range sequences {
		exec(`SELECT setval($1, $2)`, sequence, value)
	}
}

func readText(t *testing.T, file string) string {
	t.Helper()
	content, err := os.ReadFile(file)
	noError(t, err)
	return string(content)
}

// wantReleasedData opens a database, which migrates it, and checks that today's program finds all that the release left.
func wantReleasedData(t *testing.T, url string) {
	t.Helper()
	s, database := shellAndDatabase(t, url)
	tables, _ := releasedTables(t)
	delete(tables, "story_round") // grouping's own notes
	delete(tables, "story_separations")
	wantStoriesKept(t, database, strings.Count(tables["story_articles"], "\n"))
	for table, rows := range tables {
		if got, want := countRows(t, database, table), strings.Count(rows, "\n"); got < want {
			t.Errorf("%s has %d of its %d rows", table, got, want)
		}
	}
	cards := decode[[]map[string]any](t, readText(t, releasedDir+"/cards.json"))
	for _, card := range cards {
		slug := card["slug"].(string)
		if slug == "phare" { // its refusal has a term, so its status depends on today's date
			delete(card, "status")
			delete(card, "status_detail")
		}
		if slug == "retrait" { // it was purged, and the release still showed these of its site
			for _, feed := range card["feeds"].([]any) {
				maps.Copy(feed.(map[string]any), map[string]any{"title": nil, "last_article_at": nil, "next_at": nil})
			}
		}
		delete(card["tdm"].(map[string]any), "signals") // these lapse too
		wantIncluded(t, slug, runJSON[any](s, "show", slug), card)
	}
	articles := decode[map[string]any](t, readText(t, releasedDir+"/articles.json"))
	for slug, want := range articles {
		wantIncluded(t, slug+"'s articles", runJSON[any](s, "articles", slug), want)
	}
	wantText(t, s.run("limit", "echo.test"), "500", "/archives/")
	wantText(t, s.run("request", "list"), "gazette.test", "suspendu.test")
	wantText(t, s.run("token", "list"), "dominique")
	wantNoDoubles(s, database)
}

// wantStoriesKept checks that grouping may move none of the articles that were in stories, and that each story has a subject.
func wantStoriesKept(t *testing.T, database *db.DB, members int) {
	t.Helper()
	var kept, stories, subjects int
	noError(t, database.Pool().QueryRow(t.Context(), `
		SELECT count(*), count(DISTINCT story_id), count(DISTINCT subject_id)
		FROM story_articles story JOIN subject_articles USING (article_id) WHERE story.fixed`).Scan(&kept, &stories, &subjects))
	if kept != members || subjects != stories {
		t.Errorf("%d of %d articles are fixed, in %d stories and %d subjects", kept, members, stories, subjects)
	}
}

// wantIncluded checks that JSON still says all that it said. A later release may add fields.
func wantIncluded(t *testing.T, where string, got, want any) {
	t.Helper()
	switch want := want.(type) {
	case map[string]any:
		fields, _ := got.(map[string]any)
		for name, value := range want {
			wantIncluded(t, where+"."+name, fields[name], value)
		}
	case []any:
		elements, _ := got.([]any)
		if len(elements) != len(want) {
			t.Errorf("%s: got %v, want %v", where, got, want)
			return
		}
		for i, element := range want {
			wantIncluded(t, where+"[]", elements[i], element)
		}
	default:
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, want %v", where, got, want)
		}
	}
}

// wantNoDoubles polls the feeds that the release had read. Nothing in them is new, and what was deleted stays so.
func wantNoDoubles(s *shell, database *db.DB) {
	t := s.t
	t.Helper()
	for _, feed := range []struct{ host, path, file string }{
		{"www.gazette.test", "/une.xml", "gazette-une.xml"},
		{"www.gazette.test", "/locale.xml", "gazette-locale.xml"},
		{"echo.test", "/atom.xml", "echo-atom.xml"},
		{"www.phare.test", "/rss.xml", "phare-rss.xml"},
		{"www.retrait.test", "/rss.xml", "retrait-rss.xml"},
	} {
		s.proxy.Site(feed.host).Handle(feed.path, fakepress.Content("application/xml", readText(t, releasedDir+"/feeds/"+feed.file)))
	}
	stored := countRows(t, database, "articles")
	for _, poll := range []string{"the first poll", "a poll that skips no item"} {
		feedsRead := 0
		for _, refresh := range runJSON[[]press.Refresh](s, "refresh", "--all", "--only", "feeds") {
			for _, step := range refresh.Steps {
				if step.Kind == press.KindFeed && step.Outcome == press.OutcomeRead {
					feedsRead++
				}
			}
		}
		const feedsNotExcluded = 4
		if articles := countRows(t, database, "articles"); feedsRead != feedsNotExcluded || articles != stored {
			t.Errorf("%s read %d feeds, and left %d articles in place of %d", poll, feedsRead, articles, stored)
		}
		execSQL(t, database.URL(), "UPDATE feeds SET settled = NULL")
	}
	if paths := s.proxy.Site("www.retrait.test").Paths(); len(paths) > 0 {
		t.Errorf("the excluded site was asked for %v", paths)
	}
}
