package main

import (
	"context"
	"crypto/tls"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/kiosque/kiosque/internal/fakepress"
)

const feedPath = "/rss.xml"

// sites are invented outlets, each on its own loopback address.
type sites struct {
	name  string // of each outlet, before its number
	all   []*fakepress.Site
	delay time.Duration // before each answer
	epoch time.Time
	trust []string // the settings under which a program accepts their certificates
}

func listen(n int, delay time.Duration) (sites, error) { return listenWith(fakepress.Listen, n, delay) }

// listenTLS keeps the certificate of the sites' authority in a folder.
func listenTLS(n int, dir string) (sites, error) {
	file := filepath.Join(dir, "authority.pem")
	signer, err := newAuthority(file)
	if err != nil {
		return sites{}, err
	}
	s, err := listenWith(func() (*fakepress.Site, error) {
		return fakepress.ListenTLS(&tls.Config{GetCertificate: signer.certify})
	}, n, 0)
	s.trust = []string{"SSL_CERT_FILE=" + file}
	return s, err
}

func listenWith(newSite func() (*fakepress.Site, error), n int, delay time.Duration) (sites, error) {
	s := sites{name: "Journal", delay: delay, epoch: time.Now().Add(-2 * time.Hour)}
	for range n {
		site, err := newSite()
		if err != nil {
			s.close()
			return sites{}, err
		}
		s.all = append(s.all, site)
		site.Handle("/robots.txt", s.slowed(fakepress.Text("User-agent: *\nDisallow: /recherche\nDisallow: /compte/\n")))
		site.Handle("/.well-known/tdmrep.json", s.slowed(http.NotFoundHandler()))
		site.Handle("/", s.slowed(fakepress.HTML("<title>Accueil</title>")))
		// Miniflux asks for an icon at each poll until it has one.
		site.Handle("/favicon.ico", fakepress.Content("image/x-icon", "icon"))
	}
	return s, nil
}

func (s sites) close() {
	for _, site := range s.all {
		site.Close()
	}
}

func (s sites) slowed(h http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(s.delay)
		h.ServeHTTP(w, r)
	})
}

// publish gives each feed n complete items, numbered from first. A number always gives the same item.
func (s sites) publish(first, n int) {
	for i, site := range s.all {
		items := make([]fakepress.Item, n)
		for j := range items {
			number := first + n - 1 - j
			title, description := article(i<<20 + number)
			link := site.URL(fmt.Sprintf("/actualite/%s-%d.html", strings.Join(strings.Fields(title)[:5], "-"), number))
			items[j] = fakepress.Item{
				GUID: fmt.Sprint("article-", number), Title: title, Description: description, Link: link,
				Image: site.URL(fmt.Sprintf("/images/%d.jpg", number)), Published: s.epoch.Add(time.Duration(number) * time.Minute),
			}
		}
		site.Handle(feedPath, s.slowed(fakepress.Feed("Journal", items...)))
	}
}

// addTo imports the sites into Kiosque.
func (s sites) addTo(ctx context.Context, kiosque program) error {
	list := []string{"outlet,site,feed"}
	for i, site := range s.all {
		list = append(list, fmt.Sprintf("%s %d,%s,%s", s.name, i, site.URL("/"), site.URL(feedPath)))
	}
	file := filepath.Join(filepath.Dir(kiosque.binary), "outlets.csv")
	if err := os.WriteFile(file, []byte(strings.Join(list, "\n")), 0o600); err != nil {
		return err
	}
	_, err := kiosque.run(ctx, "import", file)
	return err
}
