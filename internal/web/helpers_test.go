package web

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers/profile"
	"github.com/kiosque/kiosque/internal/testkit/rig"
	"github.com/kiosque/kiosque/internal/web/page"
	"github.com/kiosque/kiosque/internal/web/page/pagetest"
)

// newsstand returns a rig that has read the demo's outlets.
func newsstand(t *testing.T) *rig.Rig {
	proxy, err := fakepress.ListenProxy()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(proxy.Close)
	r := rig.New(t, rig.Via(proxy))
	for _, outlet := range fakepress.Newsstand(proxy, r.Now()) {
		_, err := r.Editor.Add(t.Context(), press.Draft{
			Slug: outlet.Slug, Name: outlet.Name, SiteURL: outlet.SiteURL, Named: true, Feeds: []press.FeedDraft{{URL: outlet.Feeds[0]}},
		})
		r.Must(err)
	}
	r.Run()
	r.Must(profile.Update(t.Context(), r.Store))
	return r
}

// pagesOf mounts the pages over a rig, with its settings unless they are changed.
func pagesOf(r *rig.Rig, changes ...func(*Config)) http.Handler {
	config := Config{Store: r.Store, Conduct: r.Gate.Conduct(), Logger: slog.New(slog.NewTextHandler(r.T.Output(), nil))}
	for _, change := range changes {
		change(&config)
	}
	mux := http.NewServeMux()
	Mount(mux, config)
	return mux
}

func answer(t *testing.T, pages http.Handler, target string) *httptest.ResponseRecorder {
	recorder := httptest.NewRecorder()
	pages.ServeHTTP(recorder, httptest.NewRequestWithContext(t.Context(), http.MethodGet, target, nil))
	return recorder
}

func wantText(t *testing.T, element pagetest.Document, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(element.Text(), part) {
			t.Errorf("%q is missing from: %s", part, element.Text())
		}
	}
}

func wantNoText(t *testing.T, element pagetest.Document, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(element.Text(), part) {
			t.Errorf("%q should not be in: %s", part, element.Text())
		}
	}
}

func links(element pagetest.Document) (addresses []string) {
	for _, link := range element.All("a") {
		addresses = append(addresses, link.Attribute("href"))
	}
	return addresses
}

func wantLinks(t *testing.T, element pagetest.Document, addresses ...string) {
	t.Helper()
	for _, address := range addresses {
		if !slices.Contains(links(element), address) {
			t.Errorf("no link to %s among %q", address, links(element))
		}
	}
}

func localeOf(t *testing.T, language page.Language) *page.Locale {
	request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/?lang="+string(language), nil)
	return page.Must(page.New(pageConfig(Config{}))).Locale(request)
}
