package notice

import "regexp"

var (
	hostAnnounced  = regexp.MustCompile(`\bheberge(?:ur|ment)\b[^:]{0,80}:$`)
	otherAnnounced = regexp.MustCompile(`\b(?:prestataires?|sous-traitants?|partenaires?|agence web|regie|imprimeur|serveurs?|hebergee?s?)\b[^:]{0,60}:$|` +
		`\b(?:a|de|contacte[rz]) (?:son |notre |l')hebergeur(?: du site)?\.$|\bsite est heberge\b`)
	hostInApposition = regexp.MustCompile(`\bhebergeur(?: du site)?(?:,| \() ?`)
	// withPublisher matches wording after which the publisher may come first.
	withPublisher = regexp.MustCompile(`\bedit(?:eur|ion)(?: du site)?(?:,| et| ou) (?:(?:de|a) )?(?:l'|son |d')?heberge|\bheberge.*\b(?:editeur|nous|proprietaire)\b`)
)

// announcement finds the third party whose details follow a mere mention of
// its role, and would otherwise pass for the publisher's.
func announcement(l line) []cue {
	if l.has(withPublisher) || l.has(pressField) {
		return nil
	}
	if at := hostInApposition.FindStringIndex(l.key); at != nil && presentedCompany(l.from(at[1])) != "" {
		return []cue{{cueKind{party: host}, at[0], at[1]}}
	}
	if at := hostAnnounced.FindStringIndex(l.key); at != nil {
		return []cue{{cueKind{party: host}, at[0], at[1]}}
	}
	if at := otherAnnounced.FindStringIndex(l.key); at != nil {
		return []cue{{cueKind{party: provider}, at[0], len(l.key)}}
	}
	return nil
}
