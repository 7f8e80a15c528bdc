package fakepress_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mmcdole/gofeed"

	"github.com/kiosque/kiosque/internal/fakepress"
)

type answer struct {
	status int
	header http.Header
	body   string
}

func get(t *testing.T, client *http.Client, address string) answer {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	if err != nil {
		t.Fatal(err)
	}
	response, err := client.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return answer{response.StatusCode, response.Header, string(body)}
}

func listen(t *testing.T) *fakepress.Site {
	t.Helper()
	site, err := fakepress.Listen()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(site.Close)
	return site
}

func listenProxy(t *testing.T) (*fakepress.Proxy, *http.Client) {
	t.Helper()
	proxy, err := fakepress.ListenProxy()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(proxy.Close)
	address, err := url.Parse(proxy.URL())
	if err != nil {
		t.Fatal(err)
	}
	return proxy, &http.Client{Transport: &http.Transport{Proxy: http.ProxyURL(address)}}
}

func TestSitesHaveTheirOwnAddressAndRoutes(t *testing.T) {
	site, other := listen(t), listen(t)
	if site.Host() == other.Host() {
		t.Fatalf("both sites are on %s", site.Host())
	}
	site.Handle("/a", fakepress.Text("first"))
	site.Handle("/a", fakepress.Status(http.StatusTooManyRequests, "Retry-After", "60"))
	if got := get(t, http.DefaultClient, site.URL("/a?x=1")); got.status != 429 || got.header.Get("Retry-After") != "60" {
		t.Errorf("replaced route: %+v", got)
	}
	if got := get(t, http.DefaultClient, other.URL("/a")); got.status != 404 {
		t.Errorf("the other site: %+v", got)
	}
	if !slices.Equal(site.Paths(), []string{"/a?x=1"}) || site.Count("/a") != 1 || site.Count("/") != 0 {
		t.Errorf("recorded %v", site.Paths())
	}
}

func TestRequestIsRecordedOnArrivalAndCompletedOnReturn(t *testing.T) {
	site := fakepress.NewSite()
	var during []fakepress.Request
	site.Handle("/", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		during = site.Requests()
		fakepress.Text("bonjour").ServeHTTP(w, r)
	}))
	site.ServeHTTP(httptest.NewRecorder(), httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil))
	if len(during) != 1 || !during[0].End.IsZero() {
		t.Errorf("during the request: %+v", during)
	}
	if after := site.Requests()[0]; after.End.IsZero() || after.Status != 200 || after.Bytes != 7 {
		t.Errorf("after the request: %+v", after)
	}
}

func TestFeedEscapesTextAndHonoursItsETag(t *testing.T) {
	feed := fakepress.Feed("Pain & vin", fakepress.Item{Title: "1 < 2", Link: "http://a.test/?a=1&b=2"})
	request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil)
	first, second := httptest.NewRecorder(), httptest.NewRecorder()
	feed.ServeHTTP(first, request)
	parsed, err := gofeed.NewParser().Parse(first.Body)
	if err != nil {
		t.Fatal(err)
	}
	if parsed.Title != "Pain & vin" || parsed.Items[0].Title != "1 < 2" || parsed.Items[0].Link != "http://a.test/?a=1&b=2" {
		t.Errorf("read back %v", parsed)
	}
	request.Header.Set("If-None-Match", first.Header().Get("ETag"))
	feed.ServeHTTP(second, request)
	if second.Code != http.StatusNotModified {
		t.Errorf("conditional request: %d", second.Code)
	}
}

func TestProxyNeverForwards(t *testing.T) {
	_, client := listenProxy(t)
	outside := listen(t)
	if got := get(t, client, outside.URL("/")); got.status != http.StatusBadGateway {
		t.Errorf("unknown host: %d", got.status)
	}
	tunnel, err := http.NewRequestWithContext(t.Context(), http.MethodGet, strings.Replace(outside.URL("/"), "http:", "https:", 1), nil)
	if err != nil {
		t.Fatal(err)
	}
	response, err := client.Do(tunnel)
	if err == nil {
		response.Body.Close()
	}
	if err == nil || !strings.Contains(err.Error(), "Bad Gateway") || len(outside.Requests()) != 0 {
		t.Errorf("CONNECT: %v, and the site saw %v", err, outside.Paths())
	}
}

func TestNewsstandServesWhatItAdvertises(t *testing.T) {
	proxy, client := listenProxy(t)
	refusing := 0
	for _, outlet := range fakepress.Newsstand(proxy, time.Now()) {
		feed, err := gofeed.NewParser().ParseString(get(t, client, outlet.Feeds[0]).body)
		if err != nil || len(feed.Items) < 4 {
			t.Fatalf("%s: feed %v, %v", outlet.Slug, feed, err)
		}
		home := get(t, client, outlet.SiteURL)
		if !strings.Contains(home.body, `href="/`+strings.TrimPrefix(outlet.Feeds[0], outlet.SiteURL)) {
			t.Errorf("%s: the home page does not advertise the feed", outlet.Slug)
		}
		if get(t, client, feed.Items[0].Link).status == http.StatusForbidden {
			refusing++
			continue
		}
		for _, item := range feed.Items {
			_, rest, _ := strings.Cut(get(t, client, item.Link).body, `"og:image" content="`)
			image, _, _ := strings.Cut(rest, `"`)
			if got := get(t, http.DefaultClient, image); !strings.HasPrefix(got.body, "<svg") {
				t.Errorf("%s: image %s is %.40q", item.Link, image, got.body)
			}
		}
	}
	if refusing != 1 {
		t.Errorf("%d outlets refuse their articles, want 1", refusing)
	}
}
