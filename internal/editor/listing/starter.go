package listing

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
)

//go:embed starter.csv
var starterCSV string

// Starter returns the built-in list of French outlets: national, regional, broadcast and
// independent, from left to right. The addresses come from public lists and were not tried live.
// A busy outlet has its section feeds too, since its main feed may hold less than one poll's news.
//
// Aliases decide which official decisions are put to an outlet, so a company that runs several
// services, such as Radio France, is the alias of none of them.
func Starter() []press.Draft {
	starter, err := Read(strings.NewReader(starterCSV))
	if err != nil || len(starter.Problems) > 0 {
		panic(fmt.Sprint("listing: starter.csv is broken: ", err, starter.Problems))
	}
	return starter.Outlets
}
