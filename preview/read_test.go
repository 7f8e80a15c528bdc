package preview_test

import (
	"errors"
	"io"
	"net/url"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/kiosque/kiosque/internal/testkit/seeded"
	"github.com/kiosque/kiosque/preview"
	"github.com/kiosque/kiosque/tdmrep"
)

const (
	description = `<meta name="description" content="Le port rouvre.">`
	reservation = `<meta name="tdm-reservation" content="1">`
)

var (
	article      = &url.URL{Scheme: "https", Host: "journal.test", Path: "/mer/port.html"}
	sameFindings = cmpopts.IgnoreFields(preview.Head{}, "URL", "BytesRead")
)

func read(t *testing.T, page, contentType string) preview.Head {
	t.Helper()
	head, err := preview.Read(strings.NewReader(page), article, contentType)
	if err != nil {
		t.Fatal(err)
	}
	return head
}

func TestR3WhatIsKept(t *testing.T) {
	for name, tc := range map[string]struct {
		head string
		want preview.Head
	}{
		"og first":     {description + `<META Property="OG:Description" content=Une>`, preview.Head{Description: "Une"}},
		"empty og":     {`<meta property="og:description" content=" ">` + description, preview.Head{Description: "Le port rouvre."}},
		"plain text":   {`<meta name=description content="<b>Mer</b> &amp;amp;` + "\n" + ` vent">`, preview.Head{Description: "Mer & vent"}},
		"relative":     {`<meta property=og:image content="a.jpg?w=1&copy=2">`, preview.Head{Image: "https://journal.test/mer/a.jpg?w=1&copy=2"}},
		"base":         {`<meta name=og:image content=a.jpg><base href="//img.test/">`, preview.Head{Image: "https://img.test/a.jpg"}},
		"script image": {`<meta property=og:image content="javascript:go()">`, preview.Head{}},
		"no article":   {`<script type="application/ld+json">{"articleBody":"Texte","description":"Texte"}</script>`, preview.Head{}},
		"title":        {`<meta property=og:title content=Autre><title> Mer &amp; <vent> </title>` + description, preview.Head{Title: "Mer & <vent>", Description: "Le port rouvre."}},
		"og title":     {`<title></title><meta property=og:title content=Mer>`, preview.Head{Title: "Mer"}},
		"image url":    {`<meta property=og:image:url content=/a.jpg>`, preview.Head{Image: "https://journal.test/a.jpg"}},
		"secure url":   {`<meta property=og:image><meta property=og:image:secure_url content=/a.jpg>`, preview.Head{Image: "https://journal.test/a.jpg"}},
		"signed":       {`<meta property=og:description content="Lire la suite">` + description, preview.Head{Description: "Le port rouvre."}},
		"windows":      {"<meta name=description content='D\u0092un c&#156;ur\u0085'>", preview.Head{Description: "D’un cœur…"}},
		"no scheme":    {`<meta property=og:image content=journal.test/a.jpg>`, preview.Head{Image: "https://journal.test/a.jpg"}},
		"commented":    {`<!--` + description + `-->`, preview.Head{}},
		"licence": {
			`<link rel=license href=/cc><link rel=license type="application/rsl+xml" href=/rsl.xml>`,
			preview.Head{License: "https://journal.test/rsl.xml"},
		},
		"repeated reservation": {
			reservation + `<meta name=tdm-reservation content=0><meta name=tdm-policy content=/cgu>`,
			preview.Head{TDM: tdmrep.Signal{Reservation: tdmrep.Reserved, Policy: "https://journal.test/cgu"}},
		},
		"directives": {
			`<meta name=ROBOTS content=all><meta name=KiosqueBot content="max-snippet:20">` +
				`<meta name=author content="La rédaction"><meta name=keywords content="seo, noindex">`,
			preview.Head{Robots: []preview.Directive{{Name: "robots", Content: "all"}, {Name: "kiosquebot", Content: "max-snippet:20"}}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			tc.want.Complete = true
			if diff := cmp.Diff(tc.want, read(t, "<head>"+tc.head+"</head>", "text/html"), sameFindings); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestDescriptionIsBounded(t *testing.T) {
	head := read(t, `<meta name=description content="`+strings.Repeat("é", 900)+`"><body>`, "")
	if got := utf8.RuneCountInString(head.Description); got != 500 {
		t.Errorf("got %d characters, want 500", got)
	}
}

var strays = []string{
	`<img src=pixel.gif>`, `<div id=consent><p>Nous utilisons des cookies.</p></div>`, `<iframe src=ad></iframe>`,
	`<iframe src=ad>`, `<noscript><h1>Activez JavaScript</h1></noscript>`, `<template><article></article></template>`,
	`<script>write("</head><body>")</script>`, `<!-- </head> -->`, `<svg><title/></svg>`, `<script src="a.js"/>`,
	`<br><b>Warning</b>: undefined index`, `<style>` + strings.Repeat("a{}", 4000) + `</style>`,
}

func TestT1ReservationAnywhereInHead(t *testing.T) {
	for _, stray := range strays {
		head := read(t, "<head>"+description+stray+reservation+"</head>", "text/html")
		if head.TDM.Reservation != tdmrep.Reserved || !head.Complete {
			t.Errorf("after %.60s: got %+v", stray, head)
		}
	}
}

func TestR3StopsWhereTheBodyStarts(t *testing.T) {
	longScript := "<script>" + strings.Repeat("f();", 100_000) + "</script>"
	for _, start := range []string{
		"<head>" + description + "</HEAD\n>",
		"<head>" + description + longScript + "</head>",
		"<head>" + description + "<body class=a>",
		"<head>" + description + "<article>",
		"<head>" + description + strings.Repeat("<p>Un paragraphe.", 400),
		"<!doctype html>" + description + "<p>",
	} {
		body := `<meta property=og:description content=Corps>` + strings.Repeat("<p>Texte.</p>", 50_000)
		head := read(t, start+body, "text/html")
		if past := head.BytesRead - int64(len(start)); head.Description != "Le port rouvre." || !head.Complete || past > 8<<10 {
			t.Errorf("%.90s: read %d bytes past the head, got %+v", start, past, head)
		}
	}
}

func TestShortPageNeedsNoClosingTags(t *testing.T) {
	for rest, want := range map[string]bool{"<p>Texte.</p>": true, "<": false, "<title>Port</title>\n": false} {
		if got := read(t, "\ufeff<head>"+description+rest, "text/html").Complete; got != want {
			t.Errorf("ending with %q: complete = %t", rest, got)
		}
	}
}

func TestCharsets(t *testing.T) {
	const latin, unicode = "<meta name=description content='\xe9t\xe9 &agrave; 5 \x80'></head>", "<meta name=description content='été &agrave; 5 €'></head>"
	utf16 := []byte{0xFF, 0xFE}
	for _, r := range unicode {
		utf16 = append(utf16, byte(r), byte(r>>8))
	}
	for name, tc := range map[string]struct{ page, contentType string }{
		"header":           {latin, "text/html; charset=ISO-8859-1"},
		"header over meta": {"<meta charset=latin1>" + unicode, "text/html; charset=utf-8"},
		"late meta":        {strings.Repeat("<meta name=a>", 200) + "<meta charset=windows-1252>" + latin, "text/html"},
		"http-equiv":       {`<meta http-equiv=Content-Type content="text/html; charset=iso-8859-1">` + latin, "text/html"},
		"undeclared":       {unicode, "text/html"},
		"mark over header": {"\ufeff" + unicode, "text/html; charset=latin1"},
		"UTF-16":           {string(utf16), "text/html"},
		"false UTF-16":     {"<meta charset=utf-16>" + unicode, "text/html"},
	} {
		if got := read(t, tc.page, tc.contentType).Description; got != "été à 5 €" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestT3CutOffHead(t *testing.T) {
	for want, rest := range map[error]io.Reader{
		nil:                 strings.NewReader(`<meta name="tdm-res`),
		io.ErrUnexpectedEOF: iotest.ErrReader(io.ErrUnexpectedEOF),
		preview.ErrTooLarge: strings.NewReader("<script>" + strings.Repeat(" ", 2*preview.MaxBytes)),
	} {
		head, err := preview.Read(io.MultiReader(strings.NewReader("<head>"+description), rest), article, "text/html")
		if !errors.Is(err, want) || head.Complete || head.Description == "" || head.BytesRead > preview.MaxBytes {
			t.Errorf("got %+v and error %v, want an incomplete head and %v", head, err, want)
		}
	}
}

func TestChunkingChangesNothing(t *testing.T) {
	pieces := append([]string{
		"\ufeff", "<head>", "</head>", "<body>", "<p>", "\r\n", "<", "<meta charset=latin1>", description, reservation,
		`<meta property=og:description content="été &eacute;">`, `<meta property=og:image content=/a.jpg>`,
	}, strays...)
	seeded.Check(t, func(t *rapid.T) {
		page := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 20).Draw(t, "page"), "")
		contentType := rapid.SampledFrom([]string{"", "text/html; charset=utf-8", "text/html; charset=latin1"}).Draw(t, "type")
		sizes := rapid.SliceOfN(rapid.IntRange(1, 100), 1, 10).Draw(t, "sizes")
		var chunks []io.Reader
		for rest := page; rest != ""; {
			size := min(len(rest), sizes[len(chunks)%len(sizes)])
			chunks, rest = append(chunks, strings.NewReader(rest[:size])), rest[size:]
		}
		want, wantErr := preview.Read(strings.NewReader(page), article, contentType)
		got, err := preview.Read(iotest.DataErrReader(io.MultiReader(chunks...)), article, contentType)
		if diff := cmp.Diff(want, got, sameFindings); diff != "" || err != nil || wantErr != nil {
			t.Fatal(diff, wantErr, err)
		}
	})
}

func FuzzRead(f *testing.F) {
	f.Add("<head>"+description+reservation+"</head>", "text/html")
	f.Add("<meta charset=shift_jis><meta property=og:image content='//a.test/\x00\xff'><meta name=description content=\x83>", "")
	f.Fuzz(func(t *testing.T, page, contentType string) {
		head, _ := preview.Read(strings.NewReader(page), article, contentType)
		if kept := head.Image + head.Description + head.License + head.TDM.Policy; !utf8.ValidString(kept) || strings.Contains(kept, "\x00") {
			t.Errorf("not clean text: %q", kept)
		}
		if utf8.RuneCountInString(head.Description) > 500 {
			t.Errorf("description too long: %q", head.Description)
		}
		if head.Image != "" && !strings.HasPrefix(strings.ToLower(head.Image), "http") {
			t.Errorf("image is not a web address: %q", head.Image)
		}
	})
}
