package feeds_test

import (
	"bytes"
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/kiosque/kiosque/feeds"
	"github.com/kiosque/kiosque/internal/testkit/realfiles"
)

// corpusFile is a real file, with what another reader found in it.
type corpusFile struct {
	File  string
	URL   string
	Feeds int
	Items []struct {
		Title          string
		Published      string
		Image          []string
		HasDescription bool `json:"has_description"`
	}
	content []byte
}

func readCorpus(t *testing.T, kind string) []corpusFile {
	t.Helper()
	root := realfiles.Root(t)
	read := func(name string) []byte {
		content, err := os.ReadFile(filepath.Join(root, kind, name))
		if err != nil {
			t.Fatal(err)
		}
		return content
	}
	var files []corpusFile
	for line := range bytes.Lines(read("expected.jsonl")) {
		var file corpusFile
		if err := json.Unmarshal(line, &file); err != nil {
			t.Fatal(err)
		}
		file.content = read(file.File)
		files = append(files, file)
	}
	if len(files) == 0 {
		t.Fatal("the corpus is empty")
	}
	return files
}

func TestCorpusFeeds(t *testing.T) {
	agreed, total := map[string]int{}, map[string]int{}
	count := func(field string, expected, agrees bool) {
		if expected {
			total[field]++
			if agrees {
				agreed[field]++
			}
		}
	}
	for _, file := range readCorpus(t, "feeds") {
		address, _ := url.Parse(file.URL)
		feed, err := feeds.Parse(bytes.NewReader(file.content), address, "")
		if err != nil {
			t.Errorf("%s: %v", file.File, err)
			continue
		}
		checkBounds(t, feed)
		for _, want := range file.Items {
			i := slices.IndexFunc(feed.Items, func(item feeds.Item) bool { return item.Title == want.Title })
			if count("title", true, i >= 0); i >= 0 {
				got := feed.Items[i]
				count("date", want.Published != "", got.Published.Format(time.RFC3339) == want.Published)
				count("image", len(want.Image) > 0, got.Image != "")
				count("description", want.HasDescription, got.Description != "")
			}
		}
	}
	// The other reader guesses charsets and takes a date without a zone for UTC.
	for _, field := range []string{"title", "date", "image", "description"} {
		if total[field] == 0 || agreed[field]*100 < total[field]*96 {
			t.Errorf("%s: %d of %d agree, want 96%%", field, agreed[field], total[field])
		}
	}
}

func TestCorpusOPML(t *testing.T) {
	for _, file := range readCorpus(t, "opml") {
		if got, err := feeds.ReadOPML(bytes.NewReader(file.content)); err != nil || len(got) != file.Feeds {
			t.Errorf("%s: %d subscriptions, error %v; want %d", file.File, len(got), err, file.Feeds)
		}
	}
}
