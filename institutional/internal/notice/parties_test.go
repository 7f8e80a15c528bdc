package notice

import "testing"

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
		`<p>L'auteur a confié son identité à son hébergeur :` + details:               "Nuagerie",
		`<p>L'auteur a confié son identité à son hébergeur.` + details:                "",
		`<p>Écrivez à l'hébergeur, dont voici les coordonnées :` + details:            "Nuagerie",
		`<p>Ce blog est stocké sur les serveurs de :` + details:                       "Nuagerie",
		`<p>Vos données sont stockées sur les serveurs de Nuagerie.`:                  "",
		`<p>En cas de panne, vous pouvez joindre notre prestataire :` + details:       "",
		`<p>Voici qui sont l'éditeur et l'hébergeur :<p>Rivage, SA au capital de 9 €`: "Rivage|SA|9",
	})
}
