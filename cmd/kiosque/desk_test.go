package main

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/accountdb"
)

var printedLink = regexp.MustCompile(`http\S+/desk/welcome/\w+`)

func (p *process) link() (link string) {
	p.t.Helper()
	p.url()
	eventually(p.t, "a link is printed", func() bool {
		link = printedLink.FindString(p.stdout.String())
		return link != ""
	})
	return link
}

func TestAnEditorsDayInABrowser(t *testing.T) {
	t.Parallel()
	for _, scripts := range []bool{true, false} {
		t.Run(fmt.Sprint("scripts=", scripts), func(t *testing.T) { editorsDay(t, newBrowser(t, scripts)) })
	}
}

func editorsDay(t *testing.T, b browser) {
	const password, correction = "un mot de passe assez long", "Odile <b>Varnecourt</b>"
	sh := newShell(t).with("KIOSQUE_TIMEOUT=3m")
	site := sh.proxy.Site("www.gazette.test")
	site.Handle("/", fakepress.HTML(`<meta property="og:site_name" content="La Gazette">
		<link rel="alternate" type="application/rss+xml" title="À la une" href="/une.xml">
		<link rel="alternate" type="application/rss+xml" title="Sport" href="/sport.xml">
		<footer><a href="/mentions-legales">Mentions légales</a></footer>`))
	site.Handle("/les-flux-migratoires_456.html", fakepress.HTML(`<title>Les flux migratoires</title>`))
	site.Handle("/mentions-legales", fakepress.HTML(`<h1>Mentions légales</h1><p>Directeur de la publication : Firmin Aubrelac</p>`))
	item := func(title string) fakepress.Item {
		return fakepress.Item{Title: title, Link: site.URL("/" + title), Description: title, Image: site.URL("/a.jpg"), Published: time.Now()}
	}
	site.Handle("/une.xml", fakepress.Feed("À la une", item("Crue")))
	server := sh.start("serve")

	b.open(server.link() + "?lang=en")
	b.fill("editor", "Bastien")
	b.fill("new_password", password)
	b.fill("new_password_again", password)
	b.follow("#submit")
	b.follow(".whoami button")
	b.await("You are signed out")
	b.fill("editor", "Bastien")
	b.fill("password", password)
	b.follow("#submit")
	b.await("No outlet yet")

	b.follow(`a[href="/desk/outlets/-/add"]`)
	b.fill("address", "www.gazette.test/les-flux-migratoires_456.html?xtor=RSS-3208")
	b.follow("#submit")
	wantText(t, b.await("Feeds found"), "Nothing is published yet", "À la une", "Sport")
	if outlets := get(t, server.url()+"/v1/media"); strings.Contains(outlets, "gazette") {
		t.Errorf("public before it was confirmed: %s", outlets)
	}
	b.follow("#submit")
	eventually(t, "the feed is read", func() bool { return strings.Contains(get(t, server.url()+"/v1/articles"), "Crue") })

	// The feed answers only once the page has shown its progress.
	seen := make(chan struct{})
	site.Handle("/une.xml", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-seen:
			fakepress.Feed("À la une", item("Crue"), item("Pont"), item("Criée")).ServeHTTP(w, r)
		case <-r.Context().Done():
		}
	}))
	b.follow("#refresh")
	b.await("Reading: 0 of 1")
	close(seen)
	b.await("It is up to date. 2 new articles.")

	eventually(t, "the notice is read", func() bool { return strings.Contains(get(t, server.url()+"/v1/media/gazette"), "Aubrelac") })
	b.follow(`a[href$="/facts"]`)
	b.follow(`a[href$="/facts/publication_director"]`)
	b.await("Directeur de la publication : Firmin Aubrelac")
	b.fill("value", correction)
	b.follow("#submit")
	b.await("Your entry is published")
	b.follow(`a[href="/media/gazette"]`)
	b.await(correction)

	b.open(server.url() + "/desk/outlets/gazette")
	b.follow(`a[href*="/exclude"]`)
	b.follow("#submit")
	b.await("the bot sends it nothing more")
	sent := len(site.Paths())
	b.follow(`a[href="/desk/outlets/gazette"]`)
	b.follow("#refresh")
	b.await("Nothing could be read")
	if card := runJSON[press.Card](sh, "show", "gazette"); card.Status != press.StatusExcluded || len(site.Paths()) != sent || site.Count("/sport.xml") > 0 {
		t.Errorf("status %s; of the requests %v, %d came before the exclusion", card.Status, site.Paths(), sent)
	}

	server.stop(syscall.SIGTERM)
	again := sh.start("serve")
	again.url()
	if again.stop(syscall.SIGTERM); printedLink.MatchString(again.stdout.String()) {
		t.Error("serve still offers to create the first editor")
	}
}

func TestEditorCommands(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	url := sh.start("serve").url()
	sh = sh.with("KIOSQUE_PUBLIC_URL=" + url)
	added := printedLink.FindString(sh.run("editor", "add", "Odile"))
	wantText(t, get(t, added), "Odile", `type="password"`)
	reset := runJSON[struct{ Link string }](sh, "editor", "reset", "odile").Link
	wantText(t, get(t, reset), "Odile")
	sh.run("token", "create", "Odile")
	sh.run("editor", "remove", "Odile")
	if tokens := runJSON[[]accountdb.Token](sh, "token", "list"); len(tokens) > 0 {
		t.Errorf("tokens outlive their editor: %v", tokens)
	}
	failed := sh.start("editor", "reset", "Odile")
	if status := failed.wait(); status != exitFailure {
		t.Errorf("exit %d", status)
	}
	wantText(t, failed.stderr.String(), `no editor is named "Odile"`)
}

func TestTheDemosLinkSignsIn(t *testing.T) {
	t.Parallel()
	b := newBrowser(t, true)
	b.open(bareShell(t).start("demo").link())
	b.await("demo")
	b.follow(`a[href="/desk/outlets"]`)
	b.await("Le Courrier du Levant")
}
