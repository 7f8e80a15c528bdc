package profile

import (
	"regexp"
	"unicode"
	"unicode/utf8"
)

// collective matches a body that any paper may have, with no proper name after it.
var collective = regexp.MustCompile(`^(?i:(?:(?:soci[ée]t[ée]|association|coll[èe]ge) des )?` +
	`(?:salari[ée]|journaliste|r[ée]dacteur|lecteur|(?:co-?)?fondat(?:eur|rice)|dirigeant|soci[ée]taire|cadre|ami)e?s)(?:[ -]\p{Ll}+)*$`)

// ownerName ties such a body to its outlet. Otherwise two papers held by their staff would seem to have one owner.
func ownerName(holder, outlet string) string {
	if !collective.MatchString(holder) {
		return holder
	}
	initial, size := utf8.DecodeRuneInString(holder)
	return string(unicode.ToUpper(initial)) + holder[size:] + " (" + outlet + ")"
}
