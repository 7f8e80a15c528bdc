package main

import (
	"net/http"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/fakepress"
)

func TestAnEditorLearnsWhatHappenedInABrowser(t *testing.T) {
	t.Parallel()
	const password = "un mot de passe assez long"
	b, sh := newBrowser(t, true), newShell(t).with("KIOSQUE_TIMEOUT=3m")
	site := sh.proxy.Site("www.gazette.test")
	publish := func(title string) {
		site.Handle("/rss.xml", fakepress.Feed("La Gazette",
			fakepress.Item{Title: title, Link: site.URL("/" + title), Description: title, Image: site.URL("/a.jpg"), Published: time.Now()}))
	}
	publish("Crue")
	sh.run("add", site.URL("/rss.xml"))
	sh.run("refresh", "gazette", "--only", "feeds")
	server := sh.start("serve")
	b.open(server.link() + "?lang=fr")
	b.fill("editor", "Bastien")
	b.fill("new_password", password)
	b.fill("new_password_again", password)
	b.follow("#submit")
	refresh := func(part string) {
		b.open(server.url() + "/desk/outlets/gazette/refresh")
		b.pick(part)
		b.follow("#submit")
	}

	publish("Pont")
	refresh("feeds")
	b.await("1 nouvel article")
	b.open(server.url() + "/desk")
	b.await("Compléter par le plan du site")
	b.follow("#gaps button")
	b.await("Un nouveau trou serait signalé")

	site.Handle("/rss.xml", fakepress.Status(http.StatusNotFound))
	refresh("feeds")
	b.await("Il n’y a rien à cette adresse")
	wantText(t, sh.run("explain", site.URL("/rss.xml")), "broken", "404")

	site.Handle("/robots.txt", fakepress.Text("User-agent: *\nDisallow: /"))
	refresh("policy")
	b.await("ferme le site au robot")
	b.open(server.url() + "/desk/outlets/gazette")
	b.await("Rien n’est lu sur ce site")
}
