package feeds_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/kiosque/kiosque/feeds"
)

const untidyOPML = "\ufeff" + `<?xml version="1.0"?>
<OPML><head><title/></head><body>
<outline text="Dossier" type="rss">
	<outline TEXT="L'&Eacute;cho & Cie" XMLURL=" https://a.test/?p=1&lang=fr&amp;b "
		htmlurl='https://a.test/'/>
	<!-- <outline xmlUrl="https://retire.test/"/> -->
	<outline text="b" title="<B>" xmlUrl="pas une adresse"></outline>
	<outline text="Sans adresse" type="rss"/>
	<outline text="Dossier vide"/>
</outline></body></OPML>`

var subscriptions = []feeds.Subscription{
	{Title: "L'Écho & Cie", FeedURL: "https://a.test/?p=1&lang=fr&b", SiteURL: "https://a.test/", Line: 4},
	{Title: "<B>", FeedURL: "pas une adresse", Line: 7},
	{Title: "Sans adresse", Line: 8},
}

func TestReadOPML(t *testing.T) {
	got, err := feeds.ReadOPML(strings.NewReader(untidyOPML))
	if diff := cmp.Diff(subscriptions, got); err != nil || diff != "" {
		t.Errorf("error %v (-want +got):\n%s", err, diff)
	}
}

func TestOPMLRoundTrip(t *testing.T) {
	var file bytes.Buffer
	if err := feeds.WriteOPML(&file, "</title>", subscriptions[:2]); err != nil {
		t.Fatal(err)
	}
	got, err := feeds.ReadOPML(&file)
	if diff := cmp.Diff(subscriptions[:2], got, cmpopts.IgnoreFields(feeds.Subscription{}, "Line")); err != nil || diff != "" {
		t.Errorf("error %v (-want +got):\n%s", err, diff)
	}
}

func TestReadOPMLNamesTheCause(t *testing.T) {
	for cause, document := range map[string]string{
		"not an OPML file": formats["RSS"],
		"cut short":        untidyOPML[:200],
		"charset":          "<opml><outline text='\xe9'/></opml>",
		"too large":        "<opml><outline " + strings.Repeat("a", 2<<20),
	} {
		if _, err := feeds.ReadOPML(strings.NewReader(document)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("error = %v, want %q", err, cause)
		}
	}
}

func FuzzReadOPML(f *testing.F) {
	f.Add(untidyOPML)
	f.Fuzz(func(t *testing.T, document string) {
		list, _ := feeds.ReadOPML(strings.NewReader(document))
		for _, s := range list {
			checkBounds(t, &feeds.Feed{Title: s.Title})
			if s.Line < 1 || s.Line > 1+strings.Count(document, "\n") {
				t.Errorf("line %d is outside the file", s.Line)
			}
		}
	})
}
