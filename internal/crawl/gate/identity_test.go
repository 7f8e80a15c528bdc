package gate_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/rig"
)

func TestI1_OneUserAgentOnEveryRequest(t *testing.T) {
	t.Parallel()
	for want, option := range map[string]rig.Option{
		"KiosqueBot/1.0 (bot@example.org)": func(*gate.Config) {},
		"MonJournal-Bot/1.0 (+https://example.org/bot; contact@example.org)": func(c *gate.Config) {
			c.Conduct.BotName, c.Conduct.PublicURL, c.Conduct.Contact = "MonJournal-Bot", "https://example.org/", "contact@example.org"
		},
	} {
		w := newWorld(t, option)
		site := w.outlet("gazette", 1)
		site.Handle(articlePath(1), fakepress.Redirect(http.StatusFound, "/moved"))
		w.Run()
		for _, path := range []string{robotsPath, tdmPath, feedPath, articlePath(1), "/moved"} {
			wantCount(t, site, path, 1)
		}
		for _, request := range site.Requests() {
			if got := request.Header.Values("User-Agent"); !slices.Equal(got, []string{want}) {
				t.Errorf("%s came from %q, want %q", request.Path, got, want)
			}
		}
	}
}

func TestI1_NoGateWithoutAnHonestIdentity(t *testing.T) {
	t.Parallel()
	for cause, conduct := range map[string]press.Conduct{
		"no contact":        {BotName: "KiosqueBot", Contact: " "},
		"browser":           {BotName: "Mozilla", Contact: "bot@example.org"},
		"one word":          {BotName: "KiosqueBot Safari/605", Contact: "bot@example.org"},
		"control character": {BotName: "KiosqueBot", Contact: "bot@example.org\n"},
	} {
		_, err := gate.New(gate.Config{Conduct: conduct}, nil)
		wantError(t, err, cause)
	}
}

func TestI2_ACookieGoesBackToItsSiteDuringThatPassOnly(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site, other := w.newSite(), w.newSite()
	site.Handle(feedPath, http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		next := fakepress.Redirect(http.StatusFound, other.URL(feedPath))
		if r.Header.Get("Cookie") == "" {
			next = fakepress.Status(http.StatusFound, "Location", feedPath, "Set-Cookie", "visit=1; Max-Age=86400")
		}
		next.ServeHTTP(rw, r)
	}))
	for range 2 {
		w.Must(fetch(t, w.Gate, press.KindFeed, site.URL(feedPath)))
	}
	var cookies []string
	for _, request := range requestsTo(site, other) {
		if request.Path == feedPath {
			cookies = append(cookies, request.Header.Get("Cookie"))
		}
	}
	if want := []string{"", "visit=1", "", "", "visit=1", ""}; !slices.Equal(cookies, want) {
		t.Errorf("cookies were %q, want %q", cookies, want)
	}
}

func TestI2_NoLoginFormOrScript(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site := w.outlet("gazette", 2)
	site.Handle(articlePath(1), fakepress.HTML(`<html><head><meta http-equiv="refresh" content="0;url=/login">
		<script src="/login"></script></head><body><form method="post" action="/login"></form>`))
	site.Handle(articlePath(2), fakepress.Redirect(http.StatusFound, "http://guest:guest@"+site.Host()+"/login"))
	w.Run()
	wantPaths(t, articlesOf(site), articlePath(1), articlePath(2))
	wantCount(t, site, "/login", 0)
	for _, request := range site.Requests() {
		if request.Method != http.MethodGet || request.Header.Get("Authorization") != "" {
			t.Errorf("got %s %s with %v, want an anonymous GET", request.Method, request.Path, request.Header)
		}
	}
}

func TestI2_ALongSpacingDoesNotMakeALoopOfACookiesReturn(t *testing.T) {
	t.Parallel()
	for spacing, wantPolls := range map[time.Duration]int{6 * time.Second: 2, time.Hour: 1} {
		w := newWorld(t)
		site := w.newSite()
		site.Handle(feedPath, http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Cookie") != "" {
				return
			}
			// Set only now, so that robots.txt need not be waited out.
			if _, err := w.DB.Pool().Exec(r.Context(), `UPDATE sites SET crawl_delay_ns = $1`, int64(spacing)); err != nil {
				t.Error(err)
			}
			fakepress.Status(http.StatusFound, "Location", feedPath, "Set-Cookie", "visit=1").ServeHTTP(rw, r)
		}))
		if err := fetch(t, w.Gate, press.KindFeed, site.URL(feedPath)); wantPolls == 1 {
			wantError(t, err, "cookie")
		} else {
			w.Must(err)
		}
		if got := site.Count(feedPath); got != wantPolls {
			t.Errorf("with a spacing of %s the feed was requested %d times, want %d", spacing, got, wantPolls)
		}
	}
}
