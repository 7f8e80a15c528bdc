package page_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/web/page"
)

func TestFormats(t *testing.T) {
	set := page.Must(page.New(page.Config{Files: files()}))
	stories := func(count float64) func(*page.Locale) string {
		return func(l *page.Locale) string {
			message, err := l.Message("news", page.Args{"count": count})
			if err != nil {
				t.Fatal(err)
			}
			return string(message)
		}
	}
	duration := func(d time.Duration) func(*page.Locale) string {
		return func(l *page.Locale) string { return l.Duration(d) }
	}
	instant := func(utc time.Time) func(*page.Locale) string {
		return func(l *page.Locale) string { return l.DateTime(utc) }
	}
	for _, test := range []struct {
		format          func(*page.Locale) string
		french, english string
	}{
		{stories(0), "0 sujet", "0 stories"},
		{stories(1), "1 sujet", "1 story"},
		{stories(1.5), "1,5 sujet", "1.5 stories"},
		{stories(12000), "12 000 sujets", "12,000 stories"},
		{duration(0), "0 seconde", "0 seconds"},
		{duration(time.Millisecond), "0,001 seconde", "0.001 seconds"},
		{duration(72 * time.Hour), "72 heures", "72 hours"},
		{duration(745*time.Hour + 90*time.Second), "31 jours 1 heure 1 minute 30 secondes", "31 days 1 hour 1 minute 30 seconds"},
		{instant(time.Date(2026, 7, 31, 22, 5, 0, 0, time.UTC)), "1er août 2026 à 00 h 05", "1 August 2026 at 00:05"},
		{instant(time.Date(2026, 12, 24, 22, 5, 0, 0, time.UTC)), "24 décembre 2026 à 23 h 05", "24 December 2026 at 23:05"},
	} {
		for language, want := range map[string]string{"fr": test.french, "en": test.english} {
			locale := set.Locale(httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/?lang="+language, nil))
			if got := strings.Join(strings.Fields(test.format(locale)), " "); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
}
