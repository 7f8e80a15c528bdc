package section

import (
	"strings"

	"github.com/kiosque/kiosque/internal/press"
)

// A label counts only as a whole folder, subdomain or part of a feed's name. One that papers use
// for different things, such as france, medias or jeux, is left out.

const sportNames = `football foot rugby tennis basket basketball handball volley volleyball cyclisme athletisme natation
	biathlon ski-alpin hockey hockey-sur-glace golf boxe judo mma formule-1 f1 motogp ligue-1 ligue-2 ligue-des-champions
	top-14 nba hippisme`

var sports = setOf(sportNames)

var sections = byLabel(map[press.Section]string{
	press.SectionPolitics: `politique politiques politics elections election-presidentielle presidentielle legislatives
		municipales gouvernement`,
	press.SectionWorld: `international internationale monde world etranger europe afrique amerique ameriques asie
		asie-pacifique proche-orient moyen-orient etats-unis geopolitique`,
	press.SectionEconomy: `economie eco economy economie-francaise economie-social conjoncture entreprise entreprises
		entreprises-finance societes business bourse finance finances finance-marches industrie industrie-services emploi
		argent votre-argent placements impots retraite immobilier conso consommation flash-eco`,
	press.SectionSociety: `societe society faits-divers fait-divers faits-divers-justice justice police-justice education
		etudiant campus religion religions famille immigration sante`,
	press.SectionEnvironment: `environnement environment planete ecologie climat biodiversite energie-environnement meteo`,
	press.SectionScience: `science sciences sciences-sante sciences-nature medecine archeologie astronomie tech high-tech
		techno technologie technologies numerique pixels`,
	press.SectionCulture: `culture cultures culture-loisirs cinema musique musiques livre livres litterature bibliobs bd
		theatre spectacles scenes arts arts-expositions series series-tv television tele tv teleobs tvmag medias-tele
		pop-culture jeux-video`,
	press.SectionSport: `sport sports rmcsport flash-sport jeux-olympiques les-jeux-olympiques tour-de-france
		roland-garros ` + sportNames,
	press.SectionLocal: `local locale locales region regions france3-regions communes`,
	press.SectionLifestyle: `lifestyle style styles m-styles art-de-vivre vie-pratique vie-quotidienne mode beaute madame
		deco jardin cuisine recettes gastronomie food vin vins avis-vin voyage voyages bien-etre tendances people`,
})

// places are the regions, the departments and the largest cities.
var places = setOf(`auvergne-rhone-alpes bourgogne-franche-comte bretagne centre-val-de-loire corse grand-est
	hauts-de-france ile-de-france normandie nouvelle-aquitaine occitanie pays-de-la-loire provence-alpes-cote-d-azur
	alsace lorraine cote-d-azur
	ain aisne allier alpes-de-haute-provence hautes-alpes alpes-maritimes ardeche ardennes ariege aube aude aveyron
	bouches-du-rhone calvados cantal charente charente-maritime cher correze corse-du-sud haute-corse cote-d-or
	cotes-d-armor creuse dordogne doubs drome eure eure-et-loir finistere gard haute-garonne gers gironde herault
	ille-et-vilaine indre indre-et-loire isere jura landes loir-et-cher loire haute-loire loire-atlantique loiret lot
	lot-et-garonne lozere maine-et-loire manche marne haute-marne mayenne meurthe-et-moselle meuse morbihan moselle
	nievre nord oise orne pas-de-calais puy-de-dome pyrenees-atlantiques hautes-pyrenees pyrenees-orientales bas-rhin
	haut-rhin rhone haute-saone saone-et-loire sarthe savoie haute-savoie paris seine-maritime seine-et-marne yvelines
	deux-sevres somme tarn tarn-et-garonne var vaucluse vendee vienne haute-vienne vosges yonne territoire-de-belfort
	essonne hauts-de-seine seine-saint-denis val-de-marne val-d-oise guadeloupe martinique guyane la-reunion mayotte
	marseille lyon toulouse nice nantes montpellier strasbourg bordeaux lille rennes`)

// programmeFolders hold programmes, whose names say nothing of an episode's subject.
var programmeFolders = setOf(`emission emissions replay replay-emissions replay-radio replay-magazine replay-jt`)

var forms = byLabel(map[press.Genre]string{
	press.GenreOpinion: `opinion opinions idees idees-et-debats idees-debats debats tribune tribunes edito editos editorial
		editoriaux chroniques billet vox a-vif`,
	press.GenreVideo:   `video videos`,
	press.GenrePodcast: `podcast podcasts replay-radio`,
})

var liveFolders = setOf(`live direct en-direct`)

var serviceFolders = setOf(`horoscope horoscopes mots-croises mots-fleches sudoku quiz shopping guide-shopping guide-achat
	guide-d-achat guides-d-achat bons-plans bon-plan code-promo codes-promo`)

// announcements are the words that open a title to give its genre.
var announcements = map[string]press.Genre{
	"direct": press.GenreLive, "en direct": press.GenreLive, "live": press.GenreLive, "direct video": press.GenreLive,
	"video": press.GenreVideo, "videos": press.GenreVideo, "en video": press.GenreVideo,
	"podcast": press.GenrePodcast,
	"tribune": press.GenreOpinion, "edito": press.GenreOpinion, "editorial": press.GenreOpinion,
	"opinion": press.GenreOpinion, "chronique": press.GenreOpinion, "point de vue": press.GenreOpinion,
}

func setOf(labels string) map[string]bool {
	set := map[string]bool{}
	for label := range strings.FieldsSeq(labels) {
		set[label] = true
	}
	return set
}

func byLabel[Kind comparable](lists map[Kind]string) map[string]Kind {
	kinds := map[string]Kind{}
	for kind, labels := range lists {
		for label := range strings.FieldsSeq(labels) {
			kinds[label] = kind
		}
	}
	return kinds
}
