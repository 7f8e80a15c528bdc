package listing_test

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/kiosque/kiosque/internal/editor/listing"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/seeded"
)

func TestWhatIsExportedIsImportedUnchanged(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		var outlets []press.Draft
		for i := range rapid.IntRange(1, 4).Draw(t, "outlets") {
			outlet := press.Draft{
				Name:    fmt.Sprint(rapid.StringMatching(`[=@+'"A-ZÉ][a-zé;,"'&-]{1,8}`).Draw(t, "name"), " ", i),
				SiteURL: fmt.Sprintf("https://outlet%d.test/", i),
			}
			for j := range rapid.IntRange(1, 3).Draw(t, "feeds") {
				query := rapid.StringMatching(`[a-z][a-z,;&=]{0,6}`).Draw(t, "query")
				outlet.Feeds = append(outlet.Feeds, press.FeedDraft{URL: fmt.Sprintf("%srss/%d?%s", outlet.SiteURL, j, query)})
			}
			outlets = append(outlets, outlet)
		}
		for _, write := range []func(io.Writer, []press.Draft) error{listing.WriteCSV, listing.WriteOPML} {
			var file strings.Builder
			if err := write(&file, outlets); err != nil {
				t.Fatal(err)
			}
			got, err := listing.Read(strings.NewReader(file.String()))
			if err != nil || !slices.Equal(summary(got.Outlets), summary(outlets)) {
				t.Errorf("got %q and %v from:\n%s", summary(got.Outlets), err, file.String())
			}
		}
	})
}
