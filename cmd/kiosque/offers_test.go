package main

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/fakepress"
)

func TestAnEditorTurnsOnASitemapAndOffersAndTheBotPageSaysSo(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	outlet, offersURL := fakepress.Feedless(s.proxy, time.Now())
	s.run("add", outlet.SiteURL, "--slug", "plateaux")
	wantText(t, s.run("offers", "plateaux"), "--offers URL")
	url := s.start("serve").url()
	if strings.Contains(get(t, url+"/bot"), `id="R7"`) {
		t.Error("/bot states rule R7 while nothing is on")
	}

	s.run("edit", "plateaux", "--sitemap", "auto", "--offers", offersURL)
	wantText(t, get(t, url+"/bot?lang=en"), "Its news sitemap", "in at most 5 requests", "Its subscription offers")
	eventually(t, "the offers are read", func() bool { return strings.Contains(s.run("offers", "plateaux"), "6.90 EUR") })
	wantText(t, s.run("articles", "plateaux"), "transhumance")
	for _, path := range []string{"/v1/media/plateaux", "/v1/media/plateaux/history", "/v1/changes", "/media/plateaux"} {
		if strings.Contains(get(t, url+path), "Mensuel") {
			t.Errorf("%s shows a private offer", path)
		}
	}
	req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url+"/v1/media/plateaux/offers", nil)
	if err != nil {
		t.Fatal(err)
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusUnauthorized {
		t.Errorf("the offers without a token: got %s", resp.Status)
	}
}

func TestDemoShowsASitemapAndOffers(t *testing.T) {
	t.Parallel()
	const slug = "courrier-des-hauts-plateaux"
	url := bareShell(t).start("demo").url()
	eventually(t, "the offers are on the card", func() bool { return strings.Contains(get(t, url+"/v1/media/"+slug), `"period":"P1M"`) })
	wantText(t, get(t, url+"/v1/media/"+slug), `"kind":"sitemap"`, `"article_count":3`)
	wantText(t, get(t, url+"/media/"+slug), "Mensuel")
}
