package naming

import "strings"

// These lists are folded.
var (
	// definite are the determiners of something that readers already know, as they do a running matter.
	definite = setOf(`le la les l' du des au aux ce cet cette son sa ses leur`)
	// complements open what completes a noun.
	complements = setOf(`de du des d'`)
	particles   = setOf(`von van der den ben bin el al di da`)
	joiners     = setOf(`de du des d' en a au aux la l' le les sur et contre`)
	grammar     = setOf(`le la les l' un une du des de d' au aux a en ce cet cette ces c' son sa ses leur leurs
		je j' il ils elle elles on nous vous se s' y ne n' pas plus qui que qu' dont ou et mais si comme quand pourquoi comment
		dans par pour sur sous avec sans chez vers entre contre depuis apres avant selon lors face jusqu' est sont ont ete va`)

	// broad are the words that tell no affair from another: genres, sections, sports and their
	// yearly competitions, days, and the places and people that are in the news every day.
	broad = setOf(`direct live video videos images photos podcast replay info infos exclusif exclusivite entretien interview
		reportage recit analyse enquete tribune edito editorial chronique portrait temoignage temoignages decryptage carte infographie
		sondage actualite actualites faits divers fait journal revue presse
		politique international monde economie societe justice police sante education environnement climat ecologie science sciences
		culture cinema musique livre livres litterature television tele medias people sport sports meteo consommation conso
		reseaux sociaux intelligence artificielle ia entreprises emploi immobilier bourse automobile transports tech technologie religion histoire gouvernement president ministre premier
		football foot rugby tennis basket basket-ball handball cyclisme ski alpin biathlon athletisme natation golf boxe voile hockey glace
		formule f1 nba nhl top 14 ligue 1 2 league super
		france francais francaise francaises suisse europe ue union europeenne etats-unis usa amerique paris
		nord sud ouest sud-est sud-ouest nord-est nord-ouest ile-de-france onu assemblee nationale senat etat
		donald trump emmanuel macron
		lundi mardi mercredi jeudi vendredi samedi dimanche tout tous ans an mois jours jour fois homme femme personnes morts mort prison dizaines centaines milliers millions milliards euros`)
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
