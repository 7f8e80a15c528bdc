package api_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
)

func TestAnAddressWithAPathNamesTheOutletsThatItReaches(t *testing.T) {
	t.Parallel()
	s := newService(t).asEditor()
	s.Add("dan", "http://blogs.test/@dan")
	s.Add("eve", "http://blogs.test/@eve")
	const dan, onlyDan = "/v1/domains/blogs.test%2F@dan", "[{dan dan true}]"

	limited := decode[editor.Limited](s.call("PUT "+dan+"/limitation", `{"daily_cap": 5}`).want(http.StatusOK))
	equal(t, "limited", fmt.Sprint(limited.DailyCap, limited.Outlets), "5 "+onlyDan)
	excluded := decode[editor.Excluded](s.call("PUT "+dan+"/exclusion", "").want(http.StatusOK))
	equal(t, "excluded", fmt.Sprint(excluded.Outlets), onlyDan)
	recorded := decode[editor.Recorded](s.call("POST /v1/requests", `{"domain": "blogs.test/@dan", "kind": "withdrawal"}`).want(http.StatusCreated))
	equal(t, "suspended", fmt.Sprint(recorded.Outlets), onlyDan)
	equal(t, "his status", s.Card("dan").Status, press.StatusExcluded)
	equal(t, "her status", s.Card("eve").Status, press.StatusActive)

	hers := get[press.Dossier](s, "/v1/domains/blogs.test%2F@eve")
	equal(t, "entries in her file", len(hers.Exclusions)+len(hers.Requests)+len(hers.OtherLimitations), 0)
	platform := get[press.Dossier](s, "/v1/domains/blogs.test")
	equal(t, "limitations below the platform", len(platform.OtherLimitations), 1)
	s.call("POST /v1/agreements", `{"source": "offers", "domain": "blogs.test/@dan", "reference": "A letter"}`).want(http.StatusUnprocessableEntity)
}

func TestARequestIsCorrectedAndItsLogDownloaded(t *testing.T) {
	t.Parallel()
	s := newService(t).asEditor()
	site := s.outlet("gazette")
	s.call("POST /v1/requests", `{"domain": "gazete.test", "kind": "withdrawal", "message": "Un\nDeux"}`).want(http.StatusCreated)
	corrected := decode[editor.Recorded](s.call("PATCH /v1/requests/1", `{"domain": "`+site.Host()+`"}`).want(http.StatusOK))
	equal(t, "the message", corrected.Message, "Un\nDeux")
	equal(t, "the status", s.Card("gazette").Status, press.StatusSuspended)
	for path, want := range map[string]string{"/log": "Sent: feed", "/log?lang=fr": "Envoyées : flux", "/purge": `"media":"gazette"`} {
		if got := s.call("GET /v1/domains/"+site.Host()+path, "").want(http.StatusOK).body; !strings.Contains(got, want) {
			t.Errorf("%s does not say %q:\n%s", path, want, got)
		}
	}
}
