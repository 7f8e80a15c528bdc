package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/kiosque/kiosque/internal/fakepress"
)

// The tests of this file do not run in parallel with the others. Linux starts a child's peak
// memory at its parent's, so they go first, while the test process is still small.

const mebibyte = 1 << 20

// wantSmallPeak checks the memory of a process that has exited.
func (p *process) wantSmallPeak() {
	p.t.Helper()
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		p.t.Log("memory is not judged: the race detector multiplies it")
		return
	}
	peak := p.cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	p.t.Logf("peak memory: %d MiB", peak/mebibyte)
	if peak >= 256*mebibyte {
		p.t.Error("want under 256 MiB")
	}
}

// oversized is a document that opens well and never closes.
type oversized struct{ contentType, opening, filler string }

var (
	oversizedFeed   = oversized{"application/rss+xml", `<rss version="2.0"><channel><item><description>`, "encore "}
	oversizedHead   = oversized{"text/html", "<!doctype html><html><head><script>", "encore();"}
	oversizedPage   = oversized{"text/html", "<!doctype html><html><body>", "<p>encore"}
	oversizedTDMRep = oversized{"application/json", "[", `{"location": "/a", "tdm-reservation": 0},`}
	oversizedRobots = oversized{"text/plain", "User-agent: *\nDisallow: /article/0\n", "# encore\n"}
)

func (o oversized) block() string { return strings.Repeat(o.filler, mebibyte/len(o.filler)) }

// endless sends the document until the client hangs up.
func (o oversized) endless() http.Handler {
	block := o.block()
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", o.contentType)
		for _, err := io.WriteString(w, o.opening); err == nil; {
			_, err = io.WriteString(w, block)
		}
	})
}

// bomb sends a gibibyte of the document in a few mebibytes, as a series of gzip members.
func (o oversized) bomb() http.Handler {
	compress := func(text string) string {
		var out bytes.Buffer
		w := gzip.NewWriter(&out)
		_, _ = io.WriteString(w, text) // a buffer takes everything
		_ = w.Close()
		return out.String()
	}
	body := compress(o.opening) + strings.Repeat(compress(o.block()), 1024)
	return fakepress.WithHeader(fakepress.Content(o.contentType, body), "Content-Encoding", "gzip")
}

func feedOfSize(d *daily, items int) http.Handler {
	list := make([]fakepress.Item, items)
	for i := range list {
		list[i] = fakepress.Item{Title: "Titre", Link: d.URL(fmt.Sprint("/", i)), Description: "Résumé", Image: d.URL("/image.jpg")}
	}
	return fakepress.Feed(d.slug, list...)
}

// redirectedFeed moves a site's feed to the end of a chain.
func redirectedFeed(d *daily, redirects int) {
	path := "/feed"
	for range redirects {
		d.Handle(path, fakepress.Redirect(http.StatusFound, path+"/plus"))
		path += "/plus"
	}
	d.Handle(path, feedOfSize(d, 1))
}

func TestLimitsRefuseAnImportOfAGibibyte(t *testing.T) {
	s := newShell(t)
	file := s.file("medias.csv", "name,feed\nLa Gazette,http://www.gazette.test/feed\n")
	if err := os.Truncate(file, 1024*mebibyte); err != nil {
		t.Fatal(err)
	}
	p := s.start("import", file)
	if status := p.wait(); status != exitFailure {
		t.Errorf("exit %d, want %d", status, exitFailure)
	}
	wantText(t, p.stderr.String(), "limit of 20 MiB")
	p.wantSmallPeak()
}

func TestLimitsRefuseAnAPIBodyOverAMebibyte(t *testing.T) {
	s := newShell(t)
	token := strings.TrimSpace(s.run("token", "create", "redaction"))
	server := s.start("serve")
	body := `{"url": "http://www.gazette.test/", "name": "` + strings.Repeat("a", mebibyte) + `"}`

	status, problem := callServer(t, http.MethodPost, server.url()+"/v1/media", token, body)
	if status != http.StatusRequestEntityTooLarge {
		t.Errorf("status %d, want 413", status)
	}
	wantText(t, problem, "1048576")
	server.stop(syscall.SIGTERM)
	server.wantSmallPeak()
}

func TestLimitsRefuseDocumentsOnManySitesAtOnce(t *testing.T) {
	s := newShell(t).with(noTimeout)
	var dailies, longRobots []*daily
	says := map[string]string{} // by slug, what the refusal must name
	site := func(name, limit string) *daily {
		d := newDaily(s, fmt.Sprint(name, len(dailies)))
		d.publish(2)
		if dailies = append(dailies, d); limit != "" {
			says[d.slug] = limit
		}
		return d
	}
	for _, send := range []func(oversized) http.Handler{oversized.endless, oversized.bomb} {
		feed := send(oversizedFeed)
		for range 8 {
			site("flux", "more than 20 MiB").Handle("/feed", feed)
		}
		site("tete", "head is larger than 2 MiB").Handle("/article/0", send(oversizedHead))
		site("tdm", "tdmrep.json is larger than 1 MiB").Handle("/.well-known/tdmrep.json", send(oversizedTDMRep))
		site("accueil", "more than 5 MiB").Handle("/", send(oversizedPage))
		legal := site("mentions", "more than 5 MiB")
		legal.Handle("/", fakepress.HTML(`<footer><a href="/mentions-legales">Mentions légales</a></footer>`))
		legal.Handle("/mentions-legales", send(oversizedPage))
		robots := site("robots", "")
		robots.Handle("/robots.txt", send(oversizedRobots))
		longRobots = append(longRobots, robots)
	}
	tooMany, justEnough, nearEnough := site("long", "too many items: more than 10000"), site("long", ""), site("detour", "")
	tooMany.Handle("/feed", feedOfSize(tooMany, 10_001))
	justEnough.Handle("/feed", feedOfSize(justEnough, 10_000))
	redirectedFeed(site("detour", "more than 5 redirects"), 6)
	redirectedFeed(nearEnough, 5)
	importDailies(s, dailies...)

	run := s.start("run", "--json")
	if status := run.wait(); status != 0 {
		t.Fatalf("exit %d\n%s", status, run.stderr.String())
	}
	run.wantSmallPeak()
	problems := decode[*summary](t, run.stdout.String()).Problems
	for slug, limit := range says {
		own := slices.DeleteFunc(slices.Clone(problems), func(p trouble) bool { return p.Media != slug })
		if !slices.ContainsFunc(own, func(p trouble) bool { return strings.Contains(p.Detail, limit) }) {
			t.Errorf("%s: no problem says %q in %+v", slug, limit, own)
		}
	}
	for _, d := range longRobots {
		if d.Count("/article/0") != 0 || d.Count("/article/1") != 1 {
			t.Errorf("the opening of %s's robots.txt was not applied: %v", d.slug, d.Paths())
		}
	}
	for d, want := range map[*daily]int{tooMany: 0, justEnough: 10_000, nearEnough: 1} {
		if got := runJSON[struct {
			Articles int `json:"article_count"`
		}](s, "show", d.slug).Articles; got != want {
			t.Errorf("%s has %d articles, want %d", d.slug, got, want)
		}
	}
}
