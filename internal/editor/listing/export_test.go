package listing_test

import (
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/kiosque/kiosque/internal/editor/listing"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

var ignoreLines = cmp.Options{cmpopts.IgnoreFields(press.Draft{}, "Line"), cmpopts.IgnoreFields(press.FeedDraft{}, "Line")}

func export(t *testing.T, write func(io.Writer, []press.Draft) error, outlets []press.Draft) string {
	t.Helper()
	var file strings.Builder
	if err := write(&file, outlets); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestCSVExportHoldsNoFormulaAndReadsBack(t *testing.T) {
	outlets := append(listing.Starter(),
		press.Draft{
			Slug: "a", Name: `=HYPERLINK("x")`, SIREN: "356000000", Named: true,
			Aliases: []string{"@a", "b | c", `"d"`, "e;=1"},
			Feeds:   []press.FeedDraft{{URL: "https://a.test/1,2", Title: "+1"}, {URL: "https://b.test/", Title: "'-1"}},
		},
		press.Draft{Slug: "b.fr_2", Name: "'t Blad", SiteURL: "https://a.test/", Named: true},
		press.Draft{Slug: "c", Name: "'t Blad", SiteURL: "https://a.test/c", Named: true},
	)
	file := export(t, listing.WriteCSV, outlets)
	if formula := regexp.MustCompile(`(?m)(^|[,;])"?[=+@-].*`).FindString(file); formula != "" {
		t.Errorf("formula in the export: %s", formula)
	}
	for _, file := range []string{file, export(t, listing.WriteWorkbook, outlets)} {
		if diff := cmp.Diff(listing.Listing{Outlets: outlets}, read(t, file), ignoreLines); diff != "" {
			t.Error(diff)
		}
	}
}

func TestOPMLExportKeepsScatteredFeedsTogether(t *testing.T) {
	file := export(t, listing.WriteOPML, []press.Draft{
		{Name: "Pain & Vin", SiteURL: "https://pv.test/", Feeds: []press.FeedDraft{
			{URL: "https://cdn.test/1", Title: "Une"}, {URL: "https://pv.test/2"},
		}},
		{Name: "Sans site", Feeds: []press.FeedDraft{{URL: "https://feeds.feedburner.com/s"}, {URL: "https://s.test/rss"}}},
	})
	expect(t, file,
		"Pain & Vin|https://pv.test/|https://cdn.test/1 https://pv.test/2",
		"Sans site|https://s.test/|https://feeds.feedburner.com/s https://s.test/rss")
}

func TestStarterIsCompleteAndItsNamesUnambiguous(t *testing.T) {
	starter := listing.Starter()
	if len(starter) < 40 {
		t.Errorf("%d outlets", len(starter))
	}
	owners := make(map[string]string)
	for _, outlet := range starter {
		if outlet.Slug == "" || outlet.Name == "" || outlet.SiteURL == "" || len(outlet.Feeds) == 0 {
			t.Errorf("incomplete: %+v", outlet)
		}
		for _, name := range append(outlet.Aliases, outlet.Name) {
			if owner, taken := owners[text.Slug(name)]; taken && owner != outlet.Slug {
				t.Errorf("%q names both %s and %s", name, owner, outlet.Slug)
			}
			owners[text.Slug(name)] = outlet.Slug
		}
	}
}
