package attribution

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
)

// publicationDelay is how long after its day a decision may be dated by the source that publishes it.
const publicationDelay = 60 * press.Day

var (
	// number is a decision's or a case's, as in 24-105, 2024-1012, 89-15.231 or 492834.
	number = regexp.MustCompile(`\d[\d./-]{3,}\d`)
	// ownNumber finds it in the line that offers the full text. One inside a sentence may be a precedent's.
	ownNumber = regexp.MustCompile(`(?m)^Décision n° ?(` + number.String() + `)`)
)

// Same reports whether a decision that an editor entered is one that a source gives.
func Same(entered press.Decision, source press.SourceName, given registers.SourceDecision) bool {
	sameAuthority := registers.SourceOf(entered.Source) == string(source)
	apart := entered.Date.Sub(given.Date.Time).Abs()
	if samePage(string(entered.URL), given.URL) && (sameAuthority || apart <= publicationDelay) {
		return true
	}
	if sameAuthority && Key(entered.Reference) == Key(given.Reference) {
		return true
	}
	wanted := number.FindString(entered.Reference)
	if wanted == "" {
		return false
	}
	if source == press.SourceLegifrance { // its titles give the court and the case's number
		return apart < press.Day && slices.Contains(number.FindAllString(given.Title, -1), wanted)
	}
	isWanted := func(found []string) bool { return found[1] == wanted }
	return sameAuthority && (wanted == strings.SplitN(given.Reference, " ", 2)[0] ||
		slices.ContainsFunc(ownNumber.FindAllStringSubmatch(given.Title+"\n"+given.Body, -1), isWanted))
}

// samePage compares sites and the last parts of paths, which outlive the move of a section.
func samePage(a, b string) bool {
	first, errA := url.Parse(a)
	second, errB := url.Parse(b)
	return errA == nil && errB == nil && len(first.Path) > 1 &&
		path.Base(first.Path) == path.Base(second.Path) && press.SiteOf(a) == press.SiteOf(b)
}
