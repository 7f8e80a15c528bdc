package main

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/kiosque/kiosque/internal/fakepress"
)

func TestAPublisherWithdrawsInABrowser(t *testing.T) {
	t.Parallel()
	const password = "un mot de passe assez long"
	b, sh := newBrowser(t, true), newShell(t).with("KIOSQUE_TIMEOUT=3m")
	site := sh.proxy.Site("www.gazette.test")
	site.Handle("/", fakepress.HTML(`<meta property="og:site_name" content="La Gazette"><footer><a href="/mentions-legales">Mentions légales</a></footer>`))
	site.Handle("/mentions-legales", fakepress.HTML(`<h1>Mentions légales</h1><p>Directeur de la publication : Firmin Aubrelac</p>`))
	site.Handle("/une.xml", fakepress.Feed("À la une",
		fakepress.Item{Title: "Crue", Link: site.URL("/crue"), Description: "Crue", Image: site.URL("/a.jpg"), Published: time.Now()}))
	sh.run("import", sh.file("liste.csv", "outlet,site,feed\nGazette,"+site.URL("/")+","+site.URL("/une.xml")+"\n"))
	sh.run("run")
	server := sh.start("serve")

	b.open(server.link() + "?lang=fr")
	b.fill("editor", "Bastien")
	b.fill("new_password", password)
	b.fill("new_password_again", password)
	b.follow("#submit")

	b.open(server.url() + "/desk/publishers/requests?lang=fr")
	b.fill("domain", "gazete.test")
	b.pick("withdrawal")
	b.write("message", "Bonjour,\nRetirez notre titre.")
	b.follow("#submit")
	b.await("ne concerne aucun des médias suivis")
	b.follow(`a[href$="/correct"]`)
	b.fill("domain", "gazette.test")
	b.follow("#submit")
	b.await("La demande est corrigée")

	b.follow(`a[href$="/requests/1"]`)
	b.await("Bonjour,\nRetirez notre titre.")
	b.write("answer", "Madame,\nC’est fait.")
	b.do("tick the purge", chromedp.Click(chromedp.CSS(`[name=purge]`)))
	b.follow("#submit")
	b.await("1 article, 1 information")
	b.follow("#submit")
	b.await("Supprimer le média")

	b.open(server.url() + "/media/gazette?lang=fr")
	if card := b.await("a demandé son retrait"); strings.Contains(card, "Aubrelac") || strings.Contains(card, "Crue") {
		t.Errorf("the card still shows what came from the site:\n%s", card)
	}
}
