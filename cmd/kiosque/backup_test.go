package main

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/fakepress"
)

// embedded returns s with an embedded database of its own. When root runs the tests, the server's
// account must be able to reach the folder, which t.TempDir does not promise.
func (s *shell) embedded() *shell {
	s.t.Helper()
	dir, err := os.MkdirTemp("", "kiosque-data")
	if err == nil {
		err = os.Chmod(dir, 0o711)
	}
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return s.with("KIOSQUE_DATA_DIR=" + dir)
}

// refuses runs a command that must fail, and say why.
func (s *shell) refuses(why string, args ...string) {
	s.t.Helper()
	if p := s.start(args...); p.wait() == 0 || !strings.Contains(p.stderr.String(), why) {
		s.t.Errorf("kiosque %s: exit %d, want a failure with %q:\n%s", strings.Join(args, " "), p.wait(), why, p.stderr.String())
	}
}

func wantPrivate(t *testing.T, path string) {
	t.Helper()
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("%s is not a private file: %v, %v", path, info, err)
	}
}

func TestABackupRestoresToTheSameAnswers(t *testing.T) {
	t.Parallel()
	bare := bareShell(t).with("KIOSQUE_SOURCES=none")
	first, second := bare.embedded(), bare.embedded()
	site := gazette(bare)
	first.run("add", site.URL("/"))
	first.run("run")
	first.run("pause", "gazette") // so that neither server has work that would change its answers
	before := first.start("serve").url()
	cursor := func(query string) string {
		page := decode[struct {
			Next string `json:"next_cursor"`
		}](t, get(t, before+"/v1/changes"+query))
		return "/v1/changes?cursor=" + url.QueryEscape(page.Next)
	}
	answers := map[string]string{}
	for _, path := range []string{"/v1/media", "/v1/media/gazette", "/v1/articles", "/v1/articles?q=pont", "/v1/changes", cursor("?limit=1")} {
		answers[path] = get(t, before+path)
	}
	wantText(t, answers["/v1/articles?q=pont"], "Lundi, enfin.")
	atBackup := cursor("")

	file := filepath.Join(t.TempDir(), "kiosque.backup")
	first.run("backup", file)
	wantPrivate(t, file)
	first.refuses("already exists", "backup", file)
	first.refuses("not empty", "restore", file)
	first.run("add", "http://late.test/", "--feed", "http://late.test/feed/")
	afterBackup := cursor("")

	second.refuses("not a Kiosque backup", "restore", bare.file("notes.txt", "bonjour"))
	second.run("list")
	second.run("restore", file)
	after := second.start("serve").url()
	for path, want := range answers {
		if got := get(t, after+path); got != want {
			t.Errorf("%s was:\n%s\nand is:\n%s", path, want, got)
		}
	}

	site.Handle("/feed/", fakepress.Feed("La Gazette",
		fakepress.Item{Title: "Le pont rouvre", Link: site.URL("/pont")}, fakepress.Item{Title: "Le bac s'arrête", Link: site.URL("/bac")}))
	second.run("resume", "gazette")
	second.run("refresh", "gazette", "--only", "feeds")
	for _, path := range []string{atBackup, afterBackup} {
		eventually(t, "an old cursor gets the new article", func() bool { return strings.Contains(get(t, after+path), "Le bac") })
	}
	if n := site.Count("/pont"); n != 1 {
		t.Errorf("the article was visited %d times across a restoration", n)
	}
}
