package institutional_test

import (
	"bytes"
	"compress/zlib"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/institutional"
	"github.com/kiosque/kiosque/tdmrep"
)

func parse(t *testing.T, doc institutional.Document) *institutional.Page {
	t.Helper()
	page, err := institutional.Parse(doc)
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func document(contentType, body string) institutional.Document {
	return institutional.Document{URL: "https://www.lavigie.test/", ContentType: contentType, Body: []byte(body)}
}

func parseHTML(t *testing.T, markup string) *institutional.Page {
	t.Helper()
	return parse(t, document("text/html", markup))
}

func TestFetch(t *testing.T) {
	mux := http.NewServeMux()
	mux.Handle("/old", http.RedirectHandler("/new", http.StatusFound))
	mux.HandleFunc("/new", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<p>Bonjour") })
	mux.HandleFunc("/large", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, institutional.MaxBytes+1)) })
	server := httptest.NewServer(mux)
	defer server.Close()

	doc, err := institutional.Fetch(t.Context(), server.Client(), server.URL+"/old")
	if err != nil || doc.URL != server.URL+"/new" || string(doc.Body) != "<p>Bonjour" || !strings.HasPrefix(doc.ContentType, "text/html") {
		t.Errorf("after a redirect: %+v, %v", doc, err)
	}
	if _, err := institutional.Fetch(t.Context(), server.Client(), server.URL+"/large"); !errors.Is(err, institutional.ErrTooLarge) {
		t.Errorf("past the limit: %v", err)
	}
	_, err = institutional.Fetch(t.Context(), server.Client(), server.URL+"/missing")
	if status, ok := errors.AsType[*institutional.StatusError](err); !ok || status.Code != http.StatusNotFound {
		t.Errorf("a missing page: %v", err)
	}
}

func deflate(data string) string {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	_, _ = w.Write([]byte(data))
	_ = w.Close()
	return out.String()
}

// pdfFile returns a one-page file. Each edit, given as old and new text, spoils it in some way.
func pdfFile(content string, edits ...string) string {
	content = deflate(content)
	file, table := "%PDF-1.7\n", "xref\n0 6\n0000000000 65535 f \n"
	for i, object := range []string{
		"<</Type/Catalog/Pages 2 0 R>>",
		"<</Type/Pages/Count 1/Kids[3 0 R]>>",
		"<</Type/Page/Parent 2 0 R/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>",
		fmt.Sprintf("<</Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream", len(content), content),
		"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
	} {
		table += fmt.Sprintf("%010d 00000 n \n", len(file))
		file += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	file += fmt.Sprintf("%strailer\n<</Size 6/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n", table, len(file))
	return strings.NewReplacer(edits...).Replace(file)
}

const pdfContent = "BT /F 12 Tf 50 700 Td (Qui nous sommes.) Tj 0 -14 Td [(Un journal)-250(sans publici)10(t\xe9.)] TJ ET"

func TestEveryFormGivesTheSameFact(t *testing.T) {
	const utf8, latin1 = "Un journal sans publicité.", "Un journal sans publicit\xe9."
	padding := "<!--" + strings.Repeat(" ", 2000) + "-->"
	packed := deflate("5 0 <</Type/Font/Encoding/WinAnsiEncoding>>")
	want := []institutional.Fact{{Key: institutional.Funding, Value: "ad_free", Quote: utf8}}
	for name, doc := range map[string]institutional.Document{
		"no charset":           document("text/html", padding+utf8),
		"charset in header":    document("text/html; charset=ISO-8859-1", `<meta charset="utf-8">`+latin1),
		"charset in late meta": document("text/html", padding+`<meta http-equiv="Content-Type" content="text/html; charset=latin1">`+latin1),
		"byte-order mark":      document("text/html; charset=ISO-8859-1", "\ufeff"+utf8),
		"unclosed formatting":  document("text/html", "<p><font size=1><i>"+utf8+"<p>Fin"),
		"plain text":           document("text/plain", utf8),
		"PDF":                  document("application/pdf", pdfFile(pdfContent)),
		"PDF with no type":     document("application/octet-stream", pdfFile(pdfContent)),
		"PDF with a bad table": document("application/pdf", pdfFile(pdfContent, "xref\n0 6", "xref\n9000000000 6")),
		"PDF with packed font": document("application/pdf", pdfFile(pdfContent,
			"5 0 obj", "6 0 obj<</Type/ObjStm/N 1/First 4/Filter/FlateDecode>>stream\n"+packed+"\nendstream endobj 7 0 obj")),
	} {
		t.Run(name, func(t *testing.T) {
			if got := parse(t, doc).Facts(); !slices.Equal(got, want) {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestParseNamesTheCauseOfARefusal(t *testing.T) {
	for _, c := range []struct {
		doc   institutional.Document
		cause string
		kind  error
	}{
		{document("image/png", "x"), "image/png", institutional.ErrUnsupported},
		{document("text/html", strings.Repeat(" ", institutional.MaxBytes+1)), "5 MiB", institutional.ErrTooLarge},
		{document("text/html", strings.Repeat("<p>", 200_000)), "tags", institutional.ErrTooLarge},
		{document("text/html; charset=runes", "x"), "runes", nil},
		{document("application/pdf", pdfFile(strings.Repeat(" ", 9<<20))), "decompressed", institutional.ErrTooLarge},
		{document("application/pdf", pdfFile(pdfContent)[:200]), "cut short", nil},
		{document("application/pdf", pdfFile("")), "no text", nil},
		{document("application/pdf", pdfFile("BT <4")), "PDF", nil},
		{document("application/pdf", pdfFile("BT (((")), "PDF", nil},
		{document("application/pdf", pdfFile("BT << /A [")), "PDF", nil},
		{document("application/pdf", pdfFile(pdfContent, "Kids[3", "Kids[2")), "without end", nil},
		{document("application/pdf", pdfFile(pdfContent, "/Size 6", "/Encrypt 9 0 R")), "encrypted", nil},
	} {
		_, err := institutional.Parse(c.doc)
		if err == nil || !strings.Contains(err.Error(), c.cause) || c.kind != nil && !errors.Is(err, c.kind) {
			t.Errorf("got %v, want %q", err, c.cause)
		}
	}
}

func TestReservation(t *testing.T) {
	got := parseHTML(t, `<meta name="TDM-Reservation" content="1"><meta name="tdm-reservation" content="0">`).Reservation()
	if got.Reservation != tdmrep.Reserved || parseHTML(t, "<p>").Reservation() != (tdmrep.Signal{}) {
		t.Errorf("got %+v", got)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("text/html", linkedData+`<p>Nous avons reçu le prix de la Hune.<a href="/ml">Mentions légales</a>`)
	f.Add("text/plain", "Ni publicité ni subvention.")
	f.Add("application/pdf", pdfFile(pdfContent))
	f.Fuzz(func(t *testing.T, contentType, body string) {
		page, err := institutional.Parse(document(contentType, body))
		if err != nil {
			return
		}
		links := page.Links()
		for _, link := range []string{links.Legal, links.Charter, links.About} {
			if link != "" && !strings.HasPrefix(link, "http") {
				t.Errorf("link %q", link)
			}
		}
		for _, fact := range page.Facts("La Vigie") {
			if fact.Value == "" || fact.Quote == "" || len([]rune(fact.Quote)) > 300 {
				t.Errorf("fact %+v", fact)
			}
		}
	})
}
