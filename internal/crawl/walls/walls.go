// Package walls recognises the pages that sites put in front of their content: consent, sign-in,
// captcha and subscription. What such a page says is not the outlet's word on anything.
package walls

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/text"
)

// Kind is a set of walls, known by their addresses and by their words.
type Kind struct{ address, title, description *regexp.Regexp }

const (
	entryAddresses = `consent(ement)?|cookies?|privacy-?gate|gdpr|rgpd|log-?in|sign-?in|sign-?up|connexion|se-connecter|identification|` +
		`auth|authentification|sso|(re|h)?captcha|challenge|verif(y|ication)|anti-?bot|blocked|access-denied|acces-refuse`
	entryTitles = `avant de continuer|before you continue|consentement|(vos choix|gestion|parametres) (de |des |en matiere de )?cookies|` +
		`connexion|se connecter|connectez-vous|identifiez-vous|sign in|log in|login|(re)?captcha|verification( de securite| en cours)?|` +
		`etes-vous (un )?(robot|humain)|are you (a )?(robot|human)|just a moment|un instant|attention required|acces refuse|access denied`
	entryDescriptions = `(prouvez|confirmez|verifiez|verifions) que vous|(veuillez )?(activez|activer) (le )?javascript|` +
		`(nous et nos partenaires|nous) utilisons des cookies|connectez-vous (pour|a votre)`

	offerAddresses    = `abo|abonnements?|s-?abonner|abonnez-vous|offres?(-d)?(-abonnements?)?|subscribe|subscriptions?|paywall|inscription|register`
	offerTitles       = `abonnements?|abonnez-vous( .*)?|s'abonner( .*)?|(nos |les )?offres( d'abonnements?)?|subscribe( .*)?|(contenu|article) reserve aux abonnes`
	offerDescriptions = `abonnez-vous|decouvrez (toutes )?nos offres|(ce contenu|cet article) est reserve aux abonnes`
)

// The kinds of wall.
var (
	// Entry walls ask for consent, a password or proof of being human.
	Entry = newKind(entryAddresses, entryTitles, entryDescriptions)
	// Any adds the pages that sell a subscription.
	Any = newKind(entryAddresses+"|"+offerAddresses, entryTitles+"|"+offerTitles, entryDescriptions+"|"+offerDescriptions)
)

func newKind(addresses, titles, descriptions string) Kind {
	return Kind{
		address: regexp.MustCompile(`(?i)(^|[/.])(` + addresses + `)([/._]|-?wall|$)`),
		// The wall's name is the whole title, but for the site's name.
		title:       regexp.MustCompile(`(^| [-|–—·] )(` + titles + `)[ .!?…]*($| [-|–—·] )`),
		description: regexp.MustCompile(`^(` + descriptions + `)`),
	}
}

// Redirected reports whether a request for one address ended on a wall at another.
func (k Kind) Redirected(asked, landed string) bool {
	from, fromErr := url.Parse(asked)
	to, toErr := url.Parse(landed)
	if fromErr != nil || toErr != nil || text.Identity(asked) == text.Identity(landed) {
		return false
	}
	if k.address.MatchString(path.Base(to.Path)) || (k.address.MatchString(to.Host) && !k.address.MatchString(from.Host)) {
		return true
	}
	// An article may be filed under /abo/ or /offres/.
	return !KeepsName(asked, landed) && (k.address.MatchString(to.Path) || promisesReturn(to, from))
}

// promisesReturn reports whether an address carries another's path, to send the visitor back there.
func promisesReturn(wall, asked *url.URL) bool {
	for _, values := range wall.Query() {
		if len(asked.Path) > 1 && slices.ContainsFunc(values, func(value string) bool { return strings.Contains(value, asked.Path) }) {
			return true
		}
	}
	return false
}

// Announced reports whether a page's title or description is a wall's.
func (k Kind) Announced(title, description string) bool {
	return k.title.MatchString(text.Fold(title)) || k.description.MatchString(text.Fold(description))
}

var articleNumber = regexp.MustCompile(`\d{4,}`)

// KeepsName reports whether a redirect kept the name or the number of the page that was asked for.
func KeepsName(asked, landed string) bool {
	from, fromErr := url.Parse(asked)
	to, toErr := url.Parse(landed)
	if fromErr != nil || toErr != nil {
		return false
	}
	name := path.Base("/" + from.Path)
	name = strings.TrimSuffix(name, path.Ext(name))
	number := articleNumber.FindString(name + " " + from.RawQuery)
	return (name != "/" && name != "" && strings.Contains(path.Base(to.Path), name)) || (number != "" && strings.Contains(to.Path, number))
}
