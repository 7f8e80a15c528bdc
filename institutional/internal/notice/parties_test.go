package notice

import (
	"strings"
	"testing"
)

// checkNotices reads each body as the outlet's legal notice, and compares its summary.
func checkNotices(t *testing.T, outlet Outlet, cases map[string]string) {
	t.Helper()
	for body, want := range cases {
		if got := summary(readHTML(t, heading+body, outlet)); got != want {
			t.Errorf("%s\n got %s\nwant %s", body, got, want)
		}
	}
}

func TestAnAnnouncedThirdPartyIsNotThePublisher(t *testing.T) {
	const details = `<p>Nuagerie SAS au capital de 500 €<br>RCS Lille 123 456 782<br>Directeur de la publication : Marc Oriol`
	checkNotices(t, phare, map[string]string{
		`<p>L'auteur a confié son identité à son hébergeur :` + details:                                                "Nuagerie",
		`<p>L'auteur a confié son identité à son hébergeur.` + details:                                                 "",
		`<p>Écrivez à l'hébergeur, dont voici les coordonnées :` + details:                                             "Nuagerie",
		`<p>Ce blog est stocké sur les serveurs de :` + details:                                                        "Nuagerie",
		`<p>Ce site est hébergé en France.` + details:                                                                  "",
		`<h2>Serveur</h2>` + details:                                                                                   "",
		`<p>Ce site est hébergé par la société suivante :` + details:                                                   "Nuagerie",
		`<p>Écrivez à notre hébergeur :<p>Nuagerie<p>RCS Lille 123 456 782<p>Directeur de la publication : Marc Oriol`: "Nuagerie",
		`<p>L'auteur est connu de son hébergeur, Nuagerie, SAS au capital de 500 €.`:                                   "Nuagerie",
		`<p>Notre hébergeur est Nuagerie, SAS au capital de 500 €.`:                                                    "Nuagerie",
		`<p>Le directeur de la publication de l'hébergeur est Marc Oriol.`:                                             "",
		`<p>Vos données sont stockées sur les serveurs de Nuagerie.`:                                                   "",
		`<p>En cas de panne, vous pouvez joindre notre prestataire :` + details:                                        "",
		`<p>Voici qui sont l'éditeur et l'hébergeur :<p>Rivage, SA au capital de 9 €`:                                  "Rivage|SA|9",
	})
}

func TestTheHostIsTheSites(t *testing.T) {
	checkNotices(t, phare, map[string]string{
		`<p>Le flux audio du site est hébergé par Ondes. Le site est hébergé par Nuagerie.`:                 "Nuagerie",
		`<p>La billetterie est hébergée par Ondes. Le site est hébergé par Nuagerie.`:                       "Nuagerie",
		`<p>L'application est hébergée par Ondes, RCS Lille 123 456 782. Ce site est hébergé par Nuagerie.`: "Nuagerie",
		`<p>Hébergement du flux : Ondes<p>Hébergement du site : Nuagerie`:                                   "Nuagerie",
		`<p>Les podcasts et le site sont hébergés par Nuagerie.`:                                            "Nuagerie",
		`<p>Le Forum est hébergé par Nuagerie.`:                                                             "Nuagerie",
		`<p>Nos podcasts sont hébergés par Ondes.`:                                                          "",
		`<p>L'hébergement de la boutique est assuré par Ondes.`:                                             "",
	})
}

func TestAFormerPublisherGivesWay(t *testing.T) {
	const now = ` Depuis mai 2020, il est édité par Rivage SAS.`
	checkNotices(t, phare, map[string]string{
		`<p>Jusqu'en 2020, le site était édité par Brumes SARL, au capital de 500 €.` + now: "Rivage|SAS",
		`<p>De 2001 à 2020, le site a été édité par Brumes SARL.` + now:                     "Rivage|SAS",
		`<p>Ancien éditeur : Brumes SARL<p>Éditeur : Rivage SAS`:                            "Rivage|SAS",
	})
}

func TestThePublisherOfATitle(t *testing.T) {
	const two = `<h2>La Vigie</h2><p>Le site vigie.test est édité par Brumes SARL.<h2>L'Écho du Port</h2><p>Le site edp.test est édité par Rivage SAS.`
	checkNotices(t, Outlet{Host: "www.edp.test"}, map[string]string{two: "Rivage|SAS"})
	checkNotices(t, Outlet{Host: "echoduport.test"}, map[string]string{two: "Rivage|SAS"})
	checkNotices(t, Outlet{}, map[string]string{
		two: "",
		`<p>« La Vigie » est publiée par l'association Les Mouettes.`:                   "Les Mouettes|association",
		`<p>La Vigie est publiée par Brumes SARL. L'Écho est publié par Rivage SAS.`:    "",
		`<p>Rivage, SAS au capital de 9 €<p>Le Guide des Plages est publié par Brumes.`: "Rivage|SAS|9",
	})
}

func TestAnAideHoldsNoOffice(t *testing.T) {
	checkNotices(t, phare, map[string]string{
		`<p>Assistant de la rédactrice en chef : Luc Morvan<p>Rédactrice en chef : Inès Calvez`: "Inès Calvez",
		`<p>Secrétariat du directeur de la publication : Luc Morvan`:                            "",
		`<p>Nom du directeur de la publication : Marc Oriol`:                                    "Marc Oriol",
	})
}

func TestR6ASoleTraderHasAFormAndNoAddress(t *testing.T) {
	facts := readHTML(t, heading+`<p>Éditeur : Anne Quéré, entreprise individuelle, 3 rue des Mouettes, 29200 Brest`, phare)
	if got := summary(facts); got != "Anne Quéré|entrepreneur individuel" || strings.Contains(facts.LegalForm.Quote, "Mouettes") {
		t.Errorf("got %s, quoted as %q", got, facts.LegalForm.Quote)
	}
}

func TestAnothersDetailsAreNotThePublishers(t *testing.T) {
	const other = `Kerbrat, SA au capital de 900 €, RCS Paris 123 456 782`
	checkNotices(t, phare, map[string]string{
		`<p>Ce site est édité par Rivage pour le compte de ` + other:                                        "Rivage",
		`<p>Ce site est édité par Rivage, membre du groupe ` + other:                                        "Rivage",
		`<p>Éditeur : Rivage<p>Société mère : ` + other:                                                     "Rivage",
		`<p>Éditeur : Rivage<p>Présidente : ` + other:                                                       "Rivage",
		`<p>Éditeur : Rivage SA<p>Abonnements : 1 rue Haute, 59000 Lille<p>Siège : 4 quai Bas, 29200 Brest`: "Rivage|SA|4 quai Bas, 29200 Brest",
	})
}

func TestAPastOrPartialOfficeIsNotGiven(t *testing.T) {
	checkNotices(t, phare, map[string]string{
		`<p>Directeur de la publication (1990-2010) : Marc Oriol`:                         "",
		`<p>Anciens directeurs de la publication : Marc Oriol et Luc Morvan`:              "",
		`<p>Rédacteur en chef des sports : Luc Morvan<p>Rédactrice en chef : Inès Calvez`: "Inès Calvez",
		`<p>Hébergeur : Brumes jusqu'en 2020`:                                             "",
	})
}
