package feeds_test

import (
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"
	"testing"
	"testing/iotest"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/kiosque/kiosque/feeds"
)

var feedAddress = &url.URL{Scheme: "https", Host: "journal.test", Path: "/rss/une.xml"}

const (
	rssOpening = `<rss version="2.0" xmlns:media="http://search.yahoo.com/mrss/" xmlns:dc="http://purl.org/dc/elements/1.1/"
		xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel><title>Le Journal</title><link>/</link>`
	jsonOpening = `{"version": "https://jsonfeed.org/version/1.1", "title": "Le Journal", "home_page_url": "/", "items": [`
)

// rss returns a feed with one <item> around each argument.
func rss(items ...string) string {
	return rssOpening + "<item>" + strings.Join(items, "</item><item>") + "</item></channel></rss>"
}

func mustParse(t *testing.T, document, contentType string) *feeds.Feed {
	t.Helper()
	feed, err := feeds.Parse(strings.NewReader(document), feedAddress, contentType)
	if err != nil {
		t.Fatal(err)
	}
	checkBounds(t, feed)
	return feed
}

// checkBounds checks what is promised of every feed.
func checkBounds(t *testing.T, feed *feeds.Feed) {
	t.Helper()
	storable := func(s string, maxRunes int) {
		if !utf8.ValidString(s) || strings.ContainsFunc(s, unicode.IsControl) || utf8.RuneCountInString(s) > maxRunes {
			t.Errorf("%.80q is not clean text of at most %d characters", s, maxRunes)
		}
	}
	storable(feed.Title, 500)
	for _, warning := range feed.Warnings {
		storable(warning, 300)
	}
	for _, item := range feed.Items {
		storable(item.GUID, 2048)
		storable(item.Title, 500)
		storable(item.Description, 500)
		for _, address := range []string{item.Link, item.Image} {
			storable(address, 2048)
			if address != "" && !strings.HasPrefix(address, "http://") && !strings.HasPrefix(address, "https://") {
				t.Errorf("%q is not a web address", address)
			}
		}
	}
}

var formats = map[string]string{
	"RSS": rss(`<guid isPermaLink="false">7</guid><title>Crue</title><link>/crue?utm_source=rss#x</link>
		<pubDate>Tue, 13 Sep 2022 10:00:00 +0200</pubDate><description>&lt;p&gt;L'eau monte.&lt;/p&gt;</description>
		<media:content url="/crue.jpg"/>`),
	"RDF": `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/"
		xmlns:d="http://purl.org/dc/elements/1.1/"><channel><title>Le Journal</title><link>/</link></channel>
		<image><title>Logo</title></image><item><guid>7</guid><title>Crue</title><link>/crue?utm_source=rss#x</link>
		<d:date>2022-09-13T08:00Z</d:date><description><![CDATA[<img src="/crue.jpg">L'eau monte.]]></description></item></rdf:RDF>`,
	"Atom": `<feed xmlns="http://www.w3.org/2005/Atom"><title>Le Journal</title><link rel="self" href="/atom"/><link href="/"/>
		<entry><id>7</id><title type="html">&lt;b&gt;Crue&lt;/b&gt;</title><link rel="enclosure" href="/crue.jpg"/>
		<link href="/crue?utm_source=rss#x"/><updated>2023-01-01T00:00:00Z</updated><published>2022-09-13T08:00:00Z</published>
		<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>L'eau</p><p>monte.</p></div></content></entry></feed>`,
	"JSON": jsonOpening + `{"id": 7, "title": "Cr\u0000ue", "url": "/crue?utm_source=rss#x", "image": false, "banner_image": "/crue.jpg",
		"date_modified": "2022-09-13T10:00:00+02:00", "content_text": "L'eau monte."}], "authors": [{}]}`,
}

func TestFormatsAgree(t *testing.T) {
	want := &feeds.Feed{Title: "Le Journal", SiteURL: "https://journal.test/", Items: []feeds.Item{{
		GUID: "7", Title: "Crue", Link: "https://journal.test/crue?utm_source=rss#x",
		Published: time.Date(2022, 9, 13, 8, 0, 0, 0, time.UTC),
		Image:     "https://journal.test/crue.jpg", Description: "L'eau monte.",
	}}}
	for name, document := range formats {
		if diff := cmp.Diff(want, mustParse(t, document, "")); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestUntidyDocuments(t *testing.T) {
	const (
		good   = "<title>Été</title>"
		latin1 = `<?xml version="1.0" encoding="ISO-8859-1"?>`
	)
	utf16 := "\xff\xfe"
	for _, r := range `<?xml version="1.0" encoding="UTF-16"?>` + rss(good) {
		utf16 += string([]byte{byte(r), 0})
	}
	for name, c := range map[string]struct{ document, contentType, titles, warning string }{
		"mark, space, junk":   {document: "\ufeff\n <?xml version='1.0'?>" + rss(good) + "<p>cache <", titles: "Été"},
		"declared charset":    {document: latin1 + rss("<title>\xc9t\xe9 \x9c</title>"), titles: "Été œ"},
		"header charset":      {document: rss("<title>\xc9t\xe9</title>"), contentType: "text/xml; charset=latin1", titles: "Été"},
		"header wins":         {latin1 + rss(good), "text/xml; charset=utf-8", "Été", "the header was followed"},
		"UTF-16":              {document: utf16, titles: "Été"},
		"stray byte":          {document: rss("<title>Ét\xe9</title>"), titles: "Ét\ufffd", warning: "not valid in the charset utf-8"},
		"control characters":  {document: rss("<title>É\x00t\x0b&#27;&#x1;\uffffé</title>"), titles: "Été", warning: "NUL"},
		"entities":            {document: rss("<title>&Eacute;t&amp;eacute;&amp;nbsp;& &zz;</title>"), titles: "Été & &zz;"},
		"brackets":            {document: rss("<title>3 < 4 ]]> &lt;vide&gt;</title>"), titles: "3 < 4 ]]> <vide>"},
		"unbalanced tags":     {document: rss(good+"<description>a<br>b</p></description>", good), titles: "Été|Été"},
		"unclosed item":       {document: rss(good + "<item>" + good), titles: "Été|Été"},
		"broken item":         {document: rss(good, `<link =a>x</link>`, good), titles: "Été|Été", warning: "item 2: dropped: malformed RSS"},
		"crowded item":        {document: rss("<media:group>"+strings.Repeat("<a/>", 30000)+"</media:group>", good), titles: "Été", warning: "more than 20000 tags"},
		"cut short":           {document: rssOpening + "<item>" + good + "</item><item><title>Hi", titles: "Été", warning: "cut short or broken after item 1"},
		"JSON cut short":      {document: jsonOpening + `{"title": "Été"}, {"title": "Hi`, titles: "Été", warning: "cut short"},
		"no item":             {document: rssOpening + "</channel></rss>"},
		"script link":         {document: rss("<title>Piège</title><link>javascript:a()</link>", good), titles: "Été", warning: `item 1 (Piège): dropped: its link is unusable: address has the scheme "javascript:"`},
		"long link":           {document: rss("<link>/" + strings.Repeat("a", 3000) + "</link>"), warning: "longer than 2048 bytes"},
		"no title, no link":   {document: rss("<description>a</description>"), warning: "neither title nor link"},
		"long title and GUID": {document: rss("<title>" + strings.Repeat("é", 1<<20) + "</title><guid>" + strings.Repeat("a", 5000) + "</guid>"), titles: strings.Repeat("é", 499) + "…", warning: "title is longer than 500"},
		"bad date":            {document: rss(good + "<pubDate>hier</pubDate>"), titles: "Été", warning: `date "hier" was not understood`},
		"many warnings":       {document: rss(make([]string, 120)...), warning: "and 100 more warnings"},
	} {
		t.Run(name, func(t *testing.T) {
			feed := mustParse(t, c.document, c.contentType)
			var titles []string
			for _, item := range feed.Items {
				titles = append(titles, item.Title)
			}
			if got := strings.Join(titles, "|"); got != c.titles {
				t.Errorf("titles = %q, want %q", got, c.titles)
			}
			if got := strings.Join(feed.Warnings, "\n"); !strings.Contains(got, c.warning) || (got == "") != (c.warning == "") {
				t.Errorf("warnings = %q, want %q", got, c.warning)
			}
		})
	}
}

// checkField parses each fragment inside an item and compares one field.
func checkField(t *testing.T, field func(feeds.Item) string, cases map[string]string) {
	t.Helper()
	for fragment, want := range cases {
		if got := field(mustParse(t, rss("<title>a</title>"+fragment), "").Items[0]); got != want {
			t.Errorf("%.200s gives %q, want %q", fragment, got, want)
		}
	}
}

func TestLink(t *testing.T) {
	checkField(t, func(item feeds.Item) string { return item.Link }, map[string]string{
		`<link>http://a.test/?a=1&copy=2&amp;b</link>`:        "http://a.test/?a=1&copy=2&b",
		`<guid>http://a.test/1</guid>`:                        "http://a.test/1",
		`<link>#xtor=RSS-1</link><guid>http://a.test/</guid>`: "http://a.test/",
		`<guid isPermaLink="false">http://a.test/1</guid>`:    "",
		`<guid>1234</guid>`:                                   "",
	})
}

func TestR1DescriptionIsShortPlainText(t *testing.T) {
	content := "<content:encoded><![CDATA[" + strings.Repeat("<p>mot</p>", 200000) + "]]></content:encoded>"
	checkField(t, func(item feeds.Item) string { return item.Description }, map[string]string{
		"<description>Chapô</description>" + content:                                  "Chapô",
		"<description>&lt;p&gt;&amp;nbsp;</description>" + content:                    strings.Repeat("mot ", 124) + "mot…",
		"<media:content><media:description>Photo</media:description></media:content>": "",
	})
}

func TestImage(t *testing.T) {
	const photo = "https://journal.test/p.jpg"
	inline := func(markup string) string { return "<description><![CDATA[" + markup + "]]></description>" }
	checkField(t, func(item feeds.Item) string { return item.Image }, map[string]string{
		inline(`<img src="/b.jpg">`) + `<media:thumbnail url="/p.jpg"/>`:                                  photo,
		`<media:group><media:content url="/p.jpg" width="0"/></media:group>`:                              photo,
		`<media:content url="/v" medium="video"><media:thumbnail url="/p.jpg"/></media:content>`:          photo,
		`<enclosure url="/a.pdf" type="image/jpeg"/><enclosure url="/p.jpg" type="text/html"/>`:           photo,
		`<image><url>/p.jpg</url></image>`:                                                                photo,
		inline(`<img src="/t" width="1"><img class="wp-smiley" src="/s.png"><img src="/p.jpg">`):          photo,
		inline(`<img src="data:image/gif;base64,AA" data-src="/p.jpg">`):                                  photo,
		`<media:content url="/une photo"/>`:                                                               "https://journal.test/une%20photo",
		`<enclosure url="/inconnu"/><media:content url="/t.gif" height="1"/>`:                             "",
		inline(`<img src="/smilies/a.gif"><img src="https://logs.xiti.com/hit"><img src="javascript:a">`): "",
	})
}

func TestXMLBase(t *testing.T) {
	item := mustParse(t, `<feed xmlns="http://www.w3.org/2005/Atom" xml:base="https://autre.test/a/atom.xml">
		<entry xml:base="b/"><link href="c"/><content type="html" xml:base="d/page.html">&lt;img src="e.jpg"></content></entry></feed>`, "").Items[0]
	if item.Link != "https://autre.test/a/b/c" || item.Image != "https://autre.test/a/b/d/e.jpg" {
		t.Errorf("link %q, image %q", item.Link, item.Image)
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestRefusals(t *testing.T) {
	text := strings.NewReader
	for _, c := range []struct {
		body  io.Reader
		want  error
		cause string
	}{
		{text(" \n"), feeds.ErrNotFeed, "empty"},
		{text("<!DOCTYPE html><html lang=fr>"), feeds.ErrNotFeed, "HTML page"},
		{text("<urlset/>"), feeds.ErrNotFeed, "<urlset>"},
		{text("Maintenance"), feeds.ErrNotFeed, "neither XML nor"},
		{text(`{"items": []}`), feeds.ErrNotFeed, "JSON Feed version"},
		{text(rssOpening + "<item><title>a"), feeds.ErrNotFeed, "cut short"},
		{endless{}, feeds.ErrTooLarge, "20 MiB"},
		{text(rss(strings.Repeat("<a>", 5000))), feeds.ErrTooLarge, "nested"},
		{text(rss(make([]string, feeds.MaxItems+1)...)), feeds.ErrTooManyItems, "10000"},
		{text(jsonOpening + strings.Repeat("{},", feeds.MaxItems) + "{}]}"), feeds.ErrTooManyItems, "10000"},
		{io.MultiReader(text(formats["RSS"]), iotest.ErrReader(io.ErrUnexpectedEOF)), io.ErrUnexpectedEOF, "read"},
	} {
		if _, err := feeds.Parse(c.body, nil, ""); !errors.Is(err, c.want) || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("error = %v, want %v with %q", err, c.want, c.cause)
		}
	}
}

func TestMaxItemsAreReadInOrder(t *testing.T) {
	items := make([]string, feeds.MaxItems)
	for i := range items {
		items[i] = fmt.Sprintf("<title>%d</title>", i)
	}
	feed := mustParse(t, rss(items...), "")
	if len(feed.Items) != feeds.MaxItems || feed.Items[4321].Title != "4321" {
		t.Errorf("%d items, or not in order", len(feed.Items))
	}
}

func FuzzParse(f *testing.F) {
	for _, document := range formats {
		f.Add(document)
		f.Add(document[:len(document)-20])
	}
	f.Fuzz(func(t *testing.T, document string) {
		if feed, err := feeds.Parse(strings.NewReader(document), feedAddress, ""); err == nil {
			checkBounds(t, feed)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	const paragraph = "<p>Le conseil a voté, mardi, la <a href='/a'>rénovation</a> du pont qui traverse la rivière.</p>"
	for name, body := range map[string]string{
		"summaries":    "<description><![CDATA[" + strings.Repeat(paragraph, 2) + "]]></description>",
		"50KB-content": "<content:encoded><![CDATA[" + strings.Repeat(paragraph, 500) + "]]></content:encoded>",
	} {
		items := make([]string, 50)
		for i := range items {
			items[i] = fmt.Sprintf(`<title>Le pont sera rénové</title><link>https://journal.test/%d</link><guid>%[1]d</guid>
				<pubDate>Tue, 13 Sep 2022 10:00:00 +0200</pubDate><media:content url="https://journal.test/%[1]d.jpg"/>%s`, i, body)
		}
		document := rss(items...)
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(document)))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := feeds.Parse(strings.NewReader(document), feedAddress, ""); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(items)), "ns/item")
		})
	}
}
