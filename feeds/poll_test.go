package feeds_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/feeds"
)

func serve(t *testing.T, handler http.HandlerFunc) *httptest.Server {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server
}

func TestR1PollIsConditional(t *testing.T) {
	known := feeds.Validators{ETag: `W/"1"`, LastModified: "Tue, 13 Sep 2022 10:00:00 GMT"}
	for name, c := range map[string]struct {
		status int
		etag   string
		want   feeds.Validators
	}{
		"304 keeps what it omits": {http.StatusNotModified, "", known},
		"304 renews one":          {http.StatusNotModified, `"2"`, feeds.Validators{ETag: `"2"`, LastModified: known.LastModified}},
		"200 replaces both":       {http.StatusOK, "bare", feeds.Validators{ETag: "bare"}},
		"not UTF-8":               {http.StatusOK, "\xe9", feeds.Validators{}},
		"too long":                {http.StatusOK, strings.Repeat("a", 5000), feeds.Validators{}},
	} {
		t.Run(name, func(t *testing.T) {
			server := serve(t, func(w http.ResponseWriter, r *http.Request) {
				sent := feeds.Validators{ETag: r.Header.Get("If-None-Match"), LastModified: r.Header.Get("If-Modified-Since")}
				if sent != known || !strings.Contains(r.Header.Get("Accept"), "rss") {
					t.Errorf("request headers = %v", r.Header)
				}
				w.Header().Set("ETag", c.etag)
				w.WriteHeader(c.status)
				_, _ = io.WriteString(w, formats["RSS"])
			})
			got, err := feeds.Poll(t.Context(), server.Client(), server.URL, known)
			unchanged := c.status == http.StatusNotModified
			if err != nil || got.Validators != c.want || got.NotModified != unchanged || (got.Feed == nil) != unchanged {
				t.Errorf("Poll = %+v, %v; want validators %+v", got, err, c.want)
			}
		})
	}
}

func TestPollResolvesAgainstTheFinalAddress(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" {
			http.Redirect(w, r, "/nouveau/rss", http.StatusFound)
			return
		}
		_, _ = io.WriteString(w, rss("<link>article</link>"))
	})
	got, err := feeds.Poll(t.Context(), server.Client(), server.URL, feeds.Validators{ETag: "unfit\n"})
	if err != nil {
		t.Fatal(err)
	}
	if link := got.Feed.Items[0].Link; link != server.URL+"/nouveau/article" {
		t.Errorf("link = %q", link)
	}
}

func TestPollErrors(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/refused" {
			http.Error(w, "<html>", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Length", "100000")
		_, _ = io.WriteString(w, rssOpening+"<item><title>a</title></item>")
	})
	_, err := feeds.Poll(t.Context(), server.Client(), server.URL+"/refused", feeds.Validators{})
	if status, ok := errors.AsType[*feeds.StatusError](err); !ok || status.Code != http.StatusForbidden {
		t.Errorf("a refusal gives %v", err)
	}
	if _, err = feeds.Poll(t.Context(), server.Client(), server.URL, feeds.Validators{}); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("a dropped connection gives %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err = feeds.Poll(ctx, server.Client(), server.URL, feeds.Validators{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a client's error gives %v", err)
	}
}
