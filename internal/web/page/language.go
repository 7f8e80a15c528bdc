package page

import (
	"net/http"
	"slices"
	"time"

	"golang.org/x/text/language"
)

// Language is a language that pages are written in.
type Language string

// The languages.
const (
	French  Language = "fr"
	English Language = "en"
)

// Languages lists them, the default first.
func Languages() []Language { return []Language{French, English} }

// languageKey names both the query parameter and the cookie.
const languageKey = "lang"

func (l Language) known() bool { return slices.Contains(Languages(), l) }

// languageOf goes by the address, then the reader's last choice, then the browser's preferences.
func languageOf(r *http.Request) Language {
	if asked := Language(r.URL.Query().Get(languageKey)); asked.known() {
		return asked
	}
	if cookie, err := r.Cookie(languageKey); err == nil && Language(cookie.Value).known() {
		return Language(cookie.Value)
	}
	preferred, _, _ := language.ParseAcceptLanguage(r.Header.Get("Accept-Language")) // a bad header prefers nothing
	for _, tag := range preferred {
		if base, _ := tag.Base(); Language(base.String()).known() {
			return Language(base.String())
		}
	}
	return French
}

// rememberLanguage sets a cookie only when the reader has made a choice.
func rememberLanguage(w http.ResponseWriter, r *http.Request) {
	const year = 365 * 24 * time.Hour
	if asked := Language(r.URL.Query().Get(languageKey)); asked.known() {
		http.SetCookie(w, &http.Cookie{
			Name: languageKey, Value: string(asked), Path: "/", MaxAge: int(year.Seconds()),
			HttpOnly: true, Secure: r.TLS != nil, SameSite: http.SameSiteLaxMode,
		})
	}
}
