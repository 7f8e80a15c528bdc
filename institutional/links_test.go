package institutional_test

import (
	"testing"

	"github.com/kiosque/kiosque/institutional"
)

func TestLinks(t *testing.T) {
	const site = "https://www.lavigie.test"
	type links = institutional.Links
	for name, c := range map[string]struct {
		markup string
		want   links
	}{
		"the three pages": {
			`<footer><a href="/ml#haut">Mentions légales</a><a href="c">Charte d’éthique et de déontologie</a><a href="/q">Qui sommes-nous&nbsp;?</a></footer>`,
			links{Legal: site + "/ml", Charter: site + "/c", About: site + "/q"},
		},
		"a group's domain, a subdomain and a PDF": {
			`<a href="https://groupe.test/ml">CGU et mentions légales</a><a href="//doc.lavigie.test/c.pdf">Charte éditoriale (PDF)</a>`,
			links{Legal: "https://groupe.test/ml", Charter: "https://doc.lavigie.test/c.pdf"},
		},
		"the outlet's name":  {`<a href="/x">À propos de La Vigie</a><a href="/y">La charte de la Vigie</a>`, links{About: site + "/x", Charter: site + "/y"}},
		"a base":             {`<base href="/fr/"><a href="ml">Infos légales</a>`, links{Legal: site + "/fr/ml"}},
		"a span in base64":   {`<span data-x="L21s">Mentions légales</span>`, links{Legal: site + "/ml"}},
		"its own site first": {`<a href="/ml">Mentions légales</a><a href="https://b.test/mentions-legales">Mentions légales</a>`, links{Legal: site + "/ml"}},
	} {
		t.Run(name, func(t *testing.T) {
			if got := parseHTML(t, c.markup).Links(); got != c.want {
				t.Errorf("got %+v, want %+v", got, c.want)
			}
		})
	}
}

func TestR4LinksLeadToNothingElse(t *testing.T) {
	for _, markup := range []string{
		`<a href="/a-propos-de-la-greve">À propos de la grève</a>`,
		`<a href="/charte-ethique-du-club">La charte éthique du club fait débat</a>`,
		`<a href="/mentions-legales-que-dit-la-loi">Mentions légales : que dit la loi ?</a>`,
		`<article><h2><a href="/2031/05/04/qui-sommes-nous">Qui sommes-nous ?</a></h2></article>`,
		`<article><footer><a href="/tag/deontologie">Déontologie</a></footer></article>`,
		`<nav><a href="/sciences/ethique/">Éthique</a></nav>`,
		`<footer><a href="/annonces-legales">Annonces légales</a></footer>`,
		`<footer><a href="/charte-des-commentaires">Notre charte</a><a href="/c">Charte de modération</a></footer>`,
		`<footer><a href="/charte">Charte de confidentialité</a><a href="/cgv">CGV</a></footer>`,
		`<footer><a href="/">À propos</a><a href="#ml">Mentions légales</a><a href="https://lavigie.test">Qui sommes-nous</a></footer>`,
		`<footer><a href="mailto:a@lavigie.test">À propos</a><a href="javascript:ml()">Mentions légales</a></footer>`,
		`<footer><a href="https://www.facebook.com/lavigie/about">À propos</a></footer>`,
		`<div id="cookie-banner"><a href="https://cmp.test/mentions-legales">Mentions légales</a></div>`,
		`<footer><a href="https://studio.test/">Réalisé par Studio</a><a href="https://studio.test/ml">Mentions légales</a></footer>`,
	} {
		if got := parseHTML(t, markup).Links(); got != (institutional.Links{}) {
			t.Errorf("%s gives %+v", markup, got)
		}
	}
}
