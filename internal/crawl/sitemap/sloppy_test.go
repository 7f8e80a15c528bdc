package sitemap_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/sitemap"
)

func TestFetchReadsASloppySite(t *testing.T) {
	const entry = `<url><loc>www.a.test/b</loc><news><title>D&#146;un c` + "\u009c" + `ur&#133;</title></news></url>`
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.Contains(r.Header.Get("Accept"), "text/html") {
			w.WriteHeader(http.StatusNotAcceptable)
		}
		_, _ = io.WriteString(w, "<b>Notice</b>: x<br><urlset><urlset>"+entry+"</urlset><urlset/>"+entry+"</urlset>")
	}))
	defer server.Close()
	got, err := sitemap.Fetch(t.Context(), server.Client(), server.URL, crawl.Validators{})
	if err != nil {
		t.Fatal(err)
	}
	item := crawl.Item{Title: "D’un cœur…", Link: "http://www.a.test/b"}
	if diff := cmp.Diff(sitemap.Sitemap{News: []crawl.Item{item, item}}, got.Sitemap); diff != "" {
		t.Error(diff)
	}
}
