package feeds_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kiosque/kiosque/feeds"
)

// poller returns a function that polls a document from one server, skipping the items of an earlier poll.
func poller(t *testing.T) func(path, document string, earlier ...feeds.Item) *feeds.Feed {
	t.Helper()
	documents := make(chan string, 1)
	server := serve(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, <-documents) })
	return func(path, document string, earlier ...feeds.Item) *feeds.Feed {
		t.Helper()
		var skip []feeds.Fingerprint
		for _, item := range earlier {
			skip = append(skip, item.Fingerprint)
		}
		documents <- document
		result, err := feeds.Poll(t.Context(), server.Client(), server.URL+path, feeds.Validators{}, skip...)
		if err != nil {
			t.Fatal(err)
		}
		return result.Feed
	}
}

func TestPollSkipsKnownItemsAndKeepsTheirPlaces(t *testing.T) {
	const a, b, c, misdated = "<title>a</title>", "<title>b</title>", "<title>c</title>", "<title>d</title><pubDate>jamais</pubDate>"
	poll := poller(t)
	first := poll("/", rss(a, b, misdated))
	document := rss(c, a+"<comments>12</comments>", b+"<description>Ajout.</description>", misdated)
	want := poll("/", document)
	want.Items[1] = feeds.Item{Fingerprint: first.Items[0].Fingerprint, Skipped: true}
	if diff := cmp.Diff(want, poll("/", document, first.Items...)); diff != "" || len(want.Warnings) != 1 {
		t.Errorf("warnings %q, and (-want +got):\n%s", want.Warnings, diff)
	}
}

func TestAFingerprintCoversWhatAnItemIsReadAgainst(t *testing.T) {
	document := rss(`<link>article</link><description>&lt;img src="photo.jpg"&gt;</description>`)
	poll := poller(t)
	first := poll("/", document).Items
	if !poll("/", document, first...).Items[0].Skipped {
		t.Error("the same item was read again")
	}
	if poll("/ailleurs/", document, first...).Items[0].Skipped {
		t.Error("an item was skipped though the feed's address changed")
	}
	for _, tag := range []string{"<channel", "<item", "<description"} {
		if poll("/", strings.Replace(document, tag, tag+` xml:base="/ailleurs/"`, 1), first...).Items[0].Skipped {
			t.Errorf("an item was skipped though the base of %s> changed", tag)
		}
	}
	if poll("/", strings.Replace(document, "<rss", `<rss xmlns:x="urn:x"`, 1), first...).Items[0].Skipped {
		t.Error("an item was skipped though the namespaces changed")
	}
}
