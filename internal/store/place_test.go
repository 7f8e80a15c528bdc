package store_test

import (
	"testing"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/testkit/dbtest"
)

func TestAPlaceCoversWholeSegmentsInAnySpelling(t *testing.T) {
	t.Parallel()
	database := dbtest.Open(t).Bun().DB
	for _, c := range []struct {
		given, address string
		want           bool
	}{
		{"blogs.test", "http://eve.blogs.test/a/b", true},
		{"blogs.test", "http://myblogs.test/", false},
		{"blogs.test", "http://other.test/a.blogs.test", false},
		{"127.0.0.1", "http://127.0.0.1:8080/a", true},
		{"www.co.uk", "http://a.www.co.uk/", true},
		{"alice.blogs.test", "http://bob.blogs.test/", false},
		{"blogs.test/@dan", "https://www.blogs.test:8443/@dan/", true},
		{"blogs.test/@dan", "http://blogs.test/%40Dan/feed?x=1#y", true},
		{"blogs.test/@dan", "http://blogs.test/@dan?format=rss", true},
		{"blogs.test/@dan", "http://blogs.test/@daniel", false},
		{"blogs.test/@dan", "http://blogs.test/@dan&eve", false},
		{"blogs.test/@dan", "http://blogs.test/@dan%2feve", false},
		{"blogs.test/@dan", "http://blogs.test/", false},
		{"blogs.test/@dan", "http://blogs.test/#/@dan?a", false},
		{"blogs.test/@dan", "http://eve.blogs.test/@dan", false},
		{"blogs.test/a_b", "http://blogs.test/axb", false},
		{"blogs.test/zoé", "http://blogs.test/zo%c3%a9/un%20billet%5C", true},
		{"blogs.test/zo%C3%A9", "http://blogs.test/zoé/l’été%25%7F%2D", true},
		{"blogs.test/feed?id=1", "http://blogs.test/feed/?id=1&page=2", true},
		{"blogs.test/feed?id=1", "http://blogs.test/feed?id=12", false},
		{"blogs.test/?blog=1", "http://blogs.test?blog=1", true},
	} {
		given, err := press.ParsePlace(c.given)
		if err != nil {
			t.Fatal(err)
		}
		var place press.Place
		var covered, barred bool
		err = database.QueryRowContext(t.Context(), `
			WITH exclusions AS (SELECT @given::text AS domain, bare(split_part(@given, '/', 1)) AS bare_host)
			SELECT place_of(@address), covers(@given, place_of(@address)), NOT `+store.NotBarred("ARRAY[place_of(@address)]"),
			pg.Args{"given": string(given), "address": c.address}).Scan(&place, &covered, &barred)
		if err != nil {
			t.Fatal(err)
		}
		if covered != c.want {
			t.Errorf("%s covers %s: %t, want %t", given, c.address, covered, c.want)
		}
		if barred != c.want {
			t.Errorf("the search by host finds that %s bars %s: %t, want %t", given, c.address, barred, c.want)
		}
		if want := press.PlaceOf(c.address); place != want {
			t.Errorf("the place of %s is %s in SQL, and %s in Go", c.address, place, want)
		}
	}
}
