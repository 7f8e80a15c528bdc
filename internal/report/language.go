package report

import (
	"cmp"
	"fmt"
)

// Language is the language of a report.
type Language string

// The languages.
const (
	English Language = "en"
	French  Language = "fr"
)

func (l Language) say(english string) string {
	if l == French {
		return cmp.Or(french[english], english)
	}
	return english
}

func (l Language) sayf(format string, args ...any) string { return fmt.Sprintf(l.say(format), args...) }

var french = map[string]string{
	"What %s did on %s, from %s to %s":           "Ce que %s a fait sur %s, du %s au %s",
	"This reaches none of the outlets followed.": "Aucun des médias suivis n’est concerné.",
	"This reaches 1 outlet: %s.":                 "Un média est concerné : %s.",
	"This reaches %d outlets: %s.":               "%d médias sont concernés : %s.",
	" (in part)":                                 " (en partie)",
	"Operator":                                   "Exploitant",
	"Rules, by id":                               "Règles, par numéro",

	"In force":                               "En vigueur",
	"rule %s":                                "règle %s",
	"rule %s: no request at all to %s":       "règle %s : aucune requête vers %s",
	"rule %s: %s stopped until %s, after %s": "règle %s : lecture arrêtée (%s) jusqu’au %s%.0s",
	"rule X3: %s":                            "règle X3 : %s",
	"rule X3, on %s: %s":                     "règle X3, sur %s : %s",
	"no exclusion, refusal or limitation":    "ni exclusion, ni refus, ni limitation",
	"%s between requests":                    "%s entre deux requêtes",
	"at most %d requests a day":              "au plus %d requêtes par jour",
	"only %s, Paris time":                    "seulement dans la plage %s, heure de Paris",
	"never %s":                               "jamais %s",

	"Totals":            "Totaux",
	"Sent: %s":          "Envoyées : %s",
	"Withheld: rule %s": "Retenues : règle %s",
	"Bytes read":        "Octets lus",

	"Every request": "Toutes les requêtes",
	"TIME (UTC)|KIND|ANSWER|BYTES|ADDRESS|NOTE": "HEURE (UTC)|OBJET|RÉPONSE|OCTETS|ADRESSE|NOTE",
	"not sent": "non envoyée",
	"none":     "aucune",

	"robots": "robots.txt", "tdmrep": "tdmrep.json", "feed": "flux", "sitemap": "plan du site", "offers": "offres",
	"home": "accueil", "home page": "page d’accueil", "legal": "mentions légales", "legal notice": "mentions légales",
	"charter": "charte", "about": "présentation", "about page": "page de présentation",
	"preview": "aperçu", "article head (preview)": "en-tête d’article (aperçu)",
	"open_data": "données ouvertes", "keyed_api": "API",
}
