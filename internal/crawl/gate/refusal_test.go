package gate_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
)

const impervaPage = `<html><head></head><body><iframe src="/_Incapsula_Resource?x=1">Incapsula incident ID: 1</iframe></body></html>`

func TestX1_EachRefusalStopsTheSitesPagesForADay(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	for name, refusal := range map[string]http.Handler{
		"401":               fakepress.Status(401),
		"402":               fakepress.Status(402),
		"403":               fakepress.Status(403),
		"451":               fakepress.Status(451),
		"Cloudflare header": fakepress.Status(200, "Cf-Mitigated", "challenge"),
		"Cloudflare page":   answer(503, `<!DOCTYPE html><body><script>(function(){window._cf_chl_opt={}})()</script>`),
		"AWS challenge":     fakepress.Status(202, "X-Amzn-Waf-Action", "challenge"),
		"AWS captcha":       fakepress.Status(405, "X-Amzn-Waf-Action", "captcha"),
		"Vercel":            fakepress.Status(429, "X-Vercel-Mitigated", "challenge"),
		"DataDome header":   fakepress.Status(400, "X-Dd-B", "1"),
		"DataDome page":     fakepress.HTML(`<html><script src="https://ct.captcha-delivery.com/c.js"></script>`),
		"Anubis":            fakepress.HTML(`<!doctype html><head><script id="anubis_challenge" type="application/json">{}</script>`),
		"Fastly":            fakepress.HTML(`<!DOCTYPE html><link href="/_fs-ch-1/a.css"><title>Client Challenge</title>`),
		"Imperva":           fakepress.HTML(impervaPage),
		"Akamai":            answer(428, `<html><body><iframe id="sec-cpt-if"></iframe>`),
	} {
		t.Run(name, func(t *testing.T) {
			site := w.newSite()
			sibling := w.proxy.Site("sport." + press.SiteOfHost(site.Host()))
			site.Handle(articlePath(1), refusal)
			wantRule(t, fetch(t, w.Gate, press.KindPreview, site.URL(articlePath(1))), press.RuleRefusal)
			w.Advance(press.Day - time.Hour)
			wantFetch(t, w.Gate, press.KindPreview, site, articlePath(2), press.RuleRefusal)
			wantFetch(t, w.Gate, press.KindAbout, sibling, "/about", press.RuleRefusal)
			wantFetch(t, w.Gate, press.KindFeed, site, feedPath, allowed)
			w.Advance(2 * time.Hour)
			wantFetch(t, w.Gate, press.KindPreview, site, articlePath(2), allowed)
		})
	}
}

func TestX1_AMentionOfAVendorIsNoChallenge(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	for name, page := range map[string]http.Handler{
		"headers": answer(200, "<html>", "X-Datadome", "protected", "X-Iinfo", "1", "Server", "Vercel", "Set-Cookie", "cf_clearance=1"),
		"scripts": fakepress.HTML(`<html><script src="/cdn-cgi/challenge-platform/main.js"></script>
			<script src="/_Incapsula_Resource?a=1"></script><script src="/_fs-ch-1/challenge.js"></script>`),
		"prose":    fakepress.HTML(`<html><p>Captcha : _cf_chl_opt, anubis_challenge, captcha-delivery.com, sec-cpt-if.</p>`),
		"JSON-LD":  fakepress.HTML(`<html><script type="application/ld+json"> {"headline":"Que fait window._cf_chl_opt = {} ?"}</script>`),
		"headline": fakepress.HTML(`<html><title>Client Challenge : le palmarès</title><script src="/_fs-ch-1/challenge.js"></script>`),
		"a feed":   fakepress.Content("text/xml", `<?xml version="1.0"?><rss><![CDATA[`+impervaPage+`]]></rss>`),
	} {
		t.Run(name, func(t *testing.T) {
			site := w.newSite()
			site.Handle(articlePath(1), page)
			wantFetch(t, w.Gate, press.KindPreview, site, articlePath(1), allowed)
			wantFetch(t, w.Gate, press.KindPreview, site, articlePath(2), allowed)
		})
	}
}

func TestX1_AChallengeGivesNoPreview(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site := w.outlet("gazette", 2)
	site.Handle(articlePath(1), fakepress.HTML(`<html><head><meta property="og:image" content="/wall.png">
		<script id="anubis_version">"1"</script></head>`))
	w.Run()
	wantPaths(t, articlesOf(site), articlePath(1))
	if image := w.Article("gazette", "Titre 1").Image; image != "" {
		t.Errorf("the article took the challenge's image, %s", image)
	}
}

func TestX1_ARefusedFeedStopsPagesOnlyOnItsOutletsSite(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site, host := w.newSite(), w.newSite()
	for _, tc := range []struct {
		feeds *fakepress.Site
		pages press.Rule
	}{{host, allowed}, {site, press.RuleRefusal}} {
		tc.feeds.Handle(feedPath, fakepress.Status(http.StatusForbidden))
		client := w.Gate.NewPass(press.SiteOfHost(tc.feeds.Host()), 0).Client(gate.Purpose{Kind: press.KindFeed, Home: site.URL("/")})
		wantRule(t, read(t, client, tc.feeds.URL(feedPath)), press.RuleRefusal)
		wantFetch(t, w.Gate, press.KindFeed, tc.feeds, feedPath, press.RuleRefusal)
		wantFetch(t, w.Gate, press.KindFeed, tc.feeds, "/feed/sport", allowed)
		wantFetch(t, w.Gate, press.KindAbout, tc.feeds, "/about", tc.pages)
		wantFetch(t, w.Gate, press.KindAbout, site, "/about", tc.pages)
	}
}

func TestX1_OnlyAnEditorsReasonLiftsItEarly(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	site := w.outlet("gazette", 0)
	site.Handle(feedPath, fakepress.Status(http.StatusForbidden))
	w.Run()
	site.Handle(feedPath, bareFeed(site, 1))
	wantError(t, w.Editor.Lift(t.Context(), "gazette.example", ""), "reason")
	w.runAfter(20 * time.Hour)
	w.Refresh("gazette", press.PartFeeds)
	wantCount(t, site, feedPath, 1)
	wantPaths(t, pagesOf(site))
	if status := w.Card("gazette").Status; status != press.StatusRefused {
		t.Errorf("the outlet is %s, want refused", status)
	}

	w.Must(w.Editor.Lift(t.Context(), "gazette.example", "the publisher has let the bot in"))
	w.Run()
	wantCount(t, site, feedPath, 2)
	wantPaths(t, articlesOf(site), articlePath(1))
}
