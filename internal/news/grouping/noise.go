package grouping

import (
	"regexp"
	"strings"
)

// dates are the days and hours that all of a day's bulletins and live reports have in common.
var dates = regexp.MustCompile(`\b\d\d?(/\d\d?(/\d{2,4})?\b| ?h ?(\d\d)?\b|(er)? (janvier|février|mars|avril|mai|juin|juillet|août|septembre|octobre|novembre|décembre)\b)`)

// schedules mark a programme's blurb, which a broadcaster repeats under every episode.
var schedules = regexp.MustCompile(`\b(Chaque (jour|soir|matin|semaine|nuit)|Tous les (jours|soirs|matins)|[Dd]u lundi au)\b`)

// digests mark the titles of bulletins and round-ups, which touch many events and report none.
var digests = regexp.MustCompile(`(?i)\b(l['’]actu(alité)? du jour|l['’]essentiel de l['’]actu|revue de presse|infos? à retenir|^(le )?(journal|jt|flash) de \d)`)

// emptyWords are French grammar, the words that newsrooms put on any story, and the commonest English.
var emptyWords = func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(`
		le la les un une des du de au aux ce cet cette ces son sa ses leur leurs mon ma mes notre nos votre vos
		je tu il elle on nous vous ils elles se me te lui eux moi en qui que qu quoi dont ou quel quelle quels quelles cela ca celui celle ceux
		et mais donc or ni car si comme quand lorsque alors ainsi aussi pourquoi comment combien
		dans par pour sur sous avec sans chez vers entre contre depuis pendant avant apres selon lors face jusqu parmi malgre
		ne pas plus moins tres trop tout tous toute toutes encore deja toujours jamais bien meme autre autres plusieurs peu non
		est sont etait etaient ete etre sera seront serait suis ont avait avaient avoir aura aurait ai fait faire font va vont peut peuvent
		pourrait doit faut dit veut voici
		lundi mardi mercredi jeudi vendredi samedi dimanche hier aujourd hui demain matin soir
		janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre
		direct video videos images photos info infos reportage entretien interview tribune edito editorial analyse decryptage recit portrait
		chronique podcast exclusif temoignage suivez lire savoir retenir
		the of and to in is it at by be we for with from that this are was has have will not you`) {
		set[word] = true
	}
	return set
}()
