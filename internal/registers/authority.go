package registers

import (
	"regexp"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

// authorities match the slugs of what editors may call the sources that are themselves authorities.
var authorities = map[press.SourceName]*regexp.Regexp{
	press.SourceArcom: regexp.MustCompile(`^(le?-)?(arcom|csa|autorite-de-regulation-de-la-communication-audiovisuelle|conseil-superieur-de-l-audiovisuel)\b`),
	press.SourceCDJM:  regexp.MustCompile(`^(le-)?(cdjm|conseil-de-deontologie-journalistique)\b`),
}

// SourceOf returns the source that an editor means by an authority's name, or else that name.
func SourceOf(authority string) string {
	for source, names := range authorities {
		if names.MatchString(text.Slug(authority)) {
			return string(source)
		}
	}
	return authority
}

// SameAuthority reports whether two names mean one authority, whatever their case and accents.
func SameAuthority(a, b string) bool {
	fold := func(name string) string { return strings.ReplaceAll(text.Fold(SourceOf(name)), "’", "'") }
	return fold(a) == fold(b)
}
