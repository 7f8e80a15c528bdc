package feeds_test

import (
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/feeds"
)

func TestOutputBeforeAFeedIsPassedOver(t *testing.T) {
	for _, preamble := range []string{
		"<br />\n<b>Notice</b>: Undefined index in <b>rss.php</b><br />\n", "Warning: a < b\n",
		"<html><body><table><tr><td>Erreur", "<script>let a = '<item>'</script>",
	} {
		for _, document := range []string{
			`<?xml version="1.0" encoding="ISO-8859-1"?>` + rss("<title>Mar\xe9e</title>"),
			`<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>Marée</title></entry></feed>`,
			`<rdf:RDF xmlns="http://purl.org/rss/1.0/"><channel></channel><item><title>Marée</title></item></rdf:RDF>`,
			jsonOpening + `{"title": "Marée"}]}`,
		} {
			if feed := mustParse(t, preamble+document, ""); len(feed.Items) != 1 || feed.Items[0].Title != "Marée" {
				t.Errorf("%s%s\ngives %+v", preamble, document, feed)
			}
		}
	}
}

func TestAPageThatQuotesAFeedIsNone(t *testing.T) {
	_, err := feeds.Parse(strings.NewReader("<html><textarea>"+rss("<title>a</title>")+"</textarea>"), feedAddress, "")
	if _, ok := errors.AsType[*feeds.PageError](err); !ok {
		t.Errorf("got %v", err)
	}
}

func TestLinksLeadToTheArticle(t *testing.T) {
	const article = "https://journal.test/digue#midi"
	for _, item := range []string{
		`<link>journal.test/digue#midi</link>`,
		`<link>https://relais.example/x</link><feedburner:origLink>` + article + `</feedburner:origLink>`,
		`<link>` + article + `</link><feedburner:origLink>aucun</feedburner:origLink>`,
		`<link>https://relais.example/~r/j/~3/x</link><guid>` + article + `</guid>`,
		`<link>https://clics.example/go?id=4&amp;url=https%3A%2F%2Fjournal.test%2Fdigue%23midi</link>`,
	} {
		if got := mustParse(t, rss(item), "").Items[0].Link; got != article {
			t.Errorf("%s gives %q", item, got)
		}
	}
	for _, link := range []string{"https://journal.test/voir?url=https://journal.test/a", "https://autre.example/?url=https://tiers.example/"} {
		if got := mustParse(t, rss("<link>"+link+"</link>"), "").Items[0].Link; got != link {
			t.Errorf("%s gives %q", link, got)
		}
	}
}

func TestWindowsPunctuationIsRestored(t *testing.T) {
	for _, written := range []string{"D&#146;un c&#156;ur&#133;", "D\u0092un c\u009cur\u0085", "<![CDATA[D\u0092un c&#x9c;ur\u0085]]>"} {
		item := mustParse(t, rss("<title>"+written+"</title><description>"+written+"</description>"), "").Items[0]
		if want := "D’un cœur…"; item.Title != want || item.Description != want {
			t.Errorf("%q gives %q and %q", written, item.Title, item.Description)
		}
	}
}

func TestASignatureIsNoDescription(t *testing.T) {
	const signed = "<title>Digue</title><description>The post Digue appeared first on Le Journal.</description>"
	items := mustParse(t, rss(signed, signed+"<content:encoded>Elle tient.</content:encoded>"), "").Items
	if items[0].Description != "" || items[1].Description != "Elle tient." {
		t.Errorf("got %+v", items)
	}
}

func TestPollSatisfiesAServerThatWantsHTMLNamed(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if !strings.Contains(r.Header.Get("Accept"), "text/html") {
			w.WriteHeader(http.StatusNotAcceptable)
		}
		_, _ = io.WriteString(w, rss("<title>a</title>"))
	})
	if _, err := feeds.Poll(t.Context(), server.Client(), server.URL, feeds.Validators{}); err != nil {
		t.Error(err)
	}
}
