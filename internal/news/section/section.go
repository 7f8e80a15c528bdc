// Package section tells an article's section and genre from what its publisher has said of it.
package section

import (
	"strings"

	"github.com/kiosque/kiosque/internal/press"
)

// Feed is the feed that brought an article.
type Feed struct{ URL, Title string }

// Of gives an article's section and genre. Either is empty when nothing says it.
func Of(link, _ string, _ Feed) (press.Section, press.Genre) {
	if strings.Contains(link, "/sport/") {
		return press.SectionSport, ""
	}
	return "", ""
}
