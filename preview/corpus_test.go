package preview_test

import (
	"bytes"
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/kiosque/kiosque/internal/testkit/realfiles"
	"github.com/kiosque/kiosque/preview"
	"github.com/kiosque/kiosque/tdmrep"
)

type realPage struct {
	File, URL   string
	ContentType string `json:"content_type"`
	FullBytes   int    `json:"full_bytes"`
	HeadBytes   int64  `json:"head_bytes"`
	Reserved    bool   `json:"tdm_reserved"`
	Image       string
	Description string `json:"description_start"`
	body        []byte
}

func realPages(tb testing.TB) []realPage {
	tb.Helper()
	dir := realfiles.Root(tb)
	index, err := os.ReadFile(filepath.Join(dir, "pages", "expected.jsonl"))
	if err != nil {
		tb.Fatal(err)
	}
	var pages []realPage
	for line := range bytes.Lines(index) {
		var page realPage
		if err := json.Unmarshal(line, &page); err != nil {
			tb.Fatal(err)
		}
		if page.body, err = os.ReadFile(filepath.Join(dir, "pages", page.File)); err != nil {
			tb.Fatal(err)
		}
		pages = append(pages, withBody(page))
	}
	return pages
}

// withBody brings a page, which the corpus cuts after its head, back to its real size.
func withBody(page realPage) realPage {
	const block = `<div class="teaser teaser--wide"><a href="/mer/le-port-rouvre.html"><img src="/port.jpg" alt=""></a>` +
		`<p class="teaser__text">Après trois jours de tempête, les <em>premiers</em> bateaux ont repris la mer ce matin.</p></div>`
	// The cut may have fallen inside a comment, a script or an attribute.
	page.body = append(page.body, `"'>--></script></style></noscript>`...)
	page.body = append(page.body, strings.Repeat(block, max(0, page.FullBytes-len(page.body))/len(block))...)
	return page
}

func TestCorpus(t *testing.T) {
	for _, page := range realPages(t) {
		address, err := url.Parse(page.URL)
		if err != nil {
			t.Fatal(err)
		}
		head, err := preview.Read(bytes.NewReader(page.body), address, page.ContentType)
		if err != nil || !head.Complete {
			t.Errorf("%s: complete = %t, error %v", page.File, head.Complete, err)
		}
		if got := head.TDM.Reservation == tdmrep.Reserved; got != page.Reserved {
			t.Errorf("%s: reserved = %t", page.File, got)
		}
		// The corpus gives values after the publisher's limits, so it may have fewer than the head.
		if page.Image != "" && unescaped(head.Image) != unescaped(page.Image) {
			t.Errorf("%s: image %q, want %q", page.File, head.Image, page.Image)
		}
		if !strings.HasPrefix(strings.Join(strings.Fields(head.Description), " "), page.Description) {
			t.Errorf("%s: description %q, want %q…", page.File, head.Description, page.Description)
		}
		if past := head.BytesRead - page.HeadBytes; page.HeadBytes > 0 && past > 8<<10 {
			t.Errorf("%s: read %d bytes past the head", page.File, past)
		}
	}
}

func unescaped(address string) string {
	address, _, _ = strings.Cut(address, "#")
	if plain, err := url.PathUnescape(address); err == nil {
		return plain
	}
	return address
}

// BenchmarkPages compares reading the heads of the corpus with parsing its pages whole.
func BenchmarkPages(b *testing.B) {
	pages := realPages(b)
	b.Run("Read", func(b *testing.B) {
		var past int64
		for b.Loop() {
			for _, page := range pages {
				head, err := preview.Read(bytes.NewReader(page.body), article, page.ContentType)
				if err != nil {
					b.Fatal(page.File, err)
				}
				if page.HeadBytes > 0 {
					past = max(past, head.BytesRead-page.HeadBytes)
				}
			}
		}
		b.ReportMetric(float64(past), "B-past-head")
	})
	b.Run("html.Parse", func(b *testing.B) {
		for b.Loop() {
			for _, page := range pages {
				if _, err := html.Parse(bytes.NewReader(page.body)); err != nil {
					b.Fatal(page.File, err)
				}
			}
		}
	})
}
