package listing_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/kiosque/kiosque/feeds"
	"github.com/kiosque/kiosque/internal/editor/listing"
	"github.com/kiosque/kiosque/internal/testkit/realfiles"
	"github.com/kiosque/kiosque/internal/text"
)

func TestCorpusLosesNoFeed(t *testing.T) {
	corpus := realfiles.Root(t)
	load := func(name string) []byte {
		content, err := os.ReadFile(filepath.Join(corpus, "opml", name))
		if err != nil {
			t.Fatal(err)
		}
		return content
	}
	for line := range bytes.Lines(load("expected.jsonl")) {
		var want struct {
			File  string `json:"file"`
			Feeds int    `json:"feeds"`
		}
		if err := json.Unmarshal(line, &want); err != nil {
			t.Fatal(err)
		}
		file := load(want.File)
		t.Run(want.File, func(t *testing.T) {
			subscriptions, err := feeds.ReadOPML(bytes.NewReader(file))
			if err != nil || len(subscriptions) != want.Feeds {
				t.Fatalf("%d subscriptions, want %d: %v", len(subscriptions), want.Feeds, err)
			}
			got := read(t, string(file))
			t.Logf("%d feeds, %d outlets, problems %v", want.Feeds, len(got.Outlets), got.Problems)
			for _, s := range subscriptions {
				if n := timesListed(got, s); n != 1 {
					t.Errorf("line %d: %s is listed %d times", s.Line, s.FeedURL, n)
				}
			}
			if again := read(t, export(t, listing.WriteOPML, got.Outlets)); len(again.Outlets) != len(got.Outlets) {
				t.Errorf("%d outlets after an export, %d before", len(again.Outlets), len(got.Outlets))
			}
		})
	}
}

func timesListed(list listing.Listing, s feeds.Subscription) int {
	count, identity := 0, text.Identity(s.FeedURL)
	for _, outlet := range list.Outlets {
		for _, feed := range outlet.Feeds {
			if text.Identity(feed.URL) == identity {
				count++
			}
		}
	}
	return count
}
