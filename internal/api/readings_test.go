package api_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/kiosque/kiosque/internal/api"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
)

func TestADoubtfulReadingIsPublishedByAnEditor(t *testing.T) {
	t.Parallel()
	s := newService(t).asEditor()
	site := s.Site()
	s.Add("gazette", site.URL("/"))
	site.Handle("/", fakepress.HTML(`<footer><a href="/mentions-legales">Mentions légales</a></footer>`))
	site.Handle("/mentions-legales", fakepress.HTML(`<h1>Mentions légales</h1><p>Directeur de la publication : Levant Communication`))
	s.Run()
	readings := get[api.List[press.DoubtfulReading]](s, "/v1/readings?media=gazette").Items
	if len(readings) != 1 {
		t.Fatalf("the readings are %+v", readings)
	}
	reservation := func() string { return s.call("GET /v1/readings", "").header.Get(press.ReservationHeader) }
	equal(t, "the reservation of an open site", reservation(), "")
	s.call("PUT /v1/media/gazette/reservation", `{"reserved": true}`).want(http.StatusOK)
	equal(t, "that of a reserved one", reservation(), "1")
	verdict := fmt.Sprintf("PUT /v1/readings/%d", readings[0].ID)
	s.call(verdict, `{"state": "accepted"}`).want(http.StatusNoContent)
	s.call(verdict, `{"state": "accepted"}`).want(http.StatusNotFound)
	equal(t, "the director", get[press.Card](s, "/v1/media/gazette").Facts[press.FactDirector].Value.Text, "Levant Communication")
}

func TestASecondCorrectionKeepsWhatItLeavesOut(t *testing.T) {
	t.Parallel()
	s := newService(t).asEditor()
	s.Add("gazette", s.Site().URL("/"))
	correct := func(body string) string {
		s.call("PUT /v1/media/gazette/facts/publication_director", body).want(http.StatusOK)
		fact := get[press.Card](s, "/v1/media/gazette").Facts[press.FactDirector]
		return string(fact.SourceURL + "|" + fact.Quote)
	}
	correct(`{"value": "Odile Ferand", "source_url": "https://ours.test/", "quote": "Direction : O. Ferrand"}`)
	equal(t, "left out", correct(`{"value": "Odile Ferrand"}`), "https://ours.test/|Direction : O. Ferrand")
	equal(t, "emptied", correct(`{"value": "Odile Ferrand", "quote": ""}`), "https://ours.test/|")
}
