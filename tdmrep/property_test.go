package tdmrep_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/kiosque/kiosque/internal/testkit/seeded"
	"github.com/kiosque/kiosque/tdmrep"
)

func TestTheFirstRuleThatCoversAPathDecides(t *testing.T) {
	paths := rapid.StringMatching(`/[ab/]{0,3}`)
	seeded.Check(t, func(t *rapid.T) {
		path := paths.Draw(t, "path")
		var rules []string
		want, reservesAny := tdmrep.Unset, false
		for _, location := range rapid.SliceOfN(paths, 1, 6).Draw(t, "locations") {
			value := rapid.IntRange(0, 1).Draw(t, "reservation")
			rules = append(rules, fmt.Sprintf(`{"location": %q, "tdm-reservation": %d}`, location, value))
			reservesAny = reservesAny || value == 1
			if want == tdmrep.Unset && strings.HasPrefix(path, location) {
				want = []tdmrep.Reservation{tdmrep.NotReserved, tdmrep.Reserved}[value]
			}
		}
		file, err := tdmrep.Parse(strings.NewReader("[" + strings.Join(rules, ",") + "]"))
		if err != nil {
			t.Fatal(err)
		}
		if got := file.Match(&url.URL{Path: path}).Reservation; got != want {
			t.Errorf("%s is %v, want %v, under %s", path, got, want, rules)
		}
		if _, found := file.AnyReservation(); found != reservesAny {
			t.Errorf("AnyReservation gives %t for %s", found, rules)
		}
	})
}
