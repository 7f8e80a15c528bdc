package desk

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/accountdb"
)

const (
	sessionCookie = "kiosque_session"
	// browserCookie holds an editor.BrowserMark. It outlives the session.
	browserCookie = "kiosque_browser"
	browserTerm   = 365 * press.Day
)

type nameKey struct{}

func signedInAs(r *http.Request) string {
	name, _ := r.Context().Value(nameKey{}).(string)
	return name
}

func sessionSecret(r *http.Request) string {
	if cookie, err := r.Cookie(sessionCookie); err == nil {
		return cookie.Value
	}
	return ""
}

// guard lets through editors who are signed in, and sends anyone else to sign in.
func (d *desk) guard(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		name, err := accountdb.SessionHolder(r.Context(), d.Store, sessionSecret(r))
		switch {
		case errors.Is(err, press.ErrNotFound):
			d.askToSignIn(w, r)
		case err != nil:
			d.outside.Fail(w, r, err)
		default:
			next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), nameKey{}, name)))
		}
	}
}

// askToSignIn answers someone who has no session. A form is not redirected, since the browser
// would then drop what was typed in it.
func (d *desk) askToSignIn(w http.ResponseWriter, r *http.Request) {
	switch {
	case r.URL.Path == signOutPath:
		http.Redirect(w, r, signInPath, http.StatusSeeOther)
	case r.Method == http.MethodPost:
		d.outside.Render(w, r, http.StatusForbidden, "unsaved", nil)
	default:
		http.Redirect(w, r, signInPath+"?"+url.Values{"next": {r.URL.RequestURI()}}.Encode(), http.StatusSeeOther)
	}
}

// authenticate checks a password, and logs a refusal.
func (v *visit) authenticate(name, given string) (accountdb.Account, error) {
	caller := editor.Caller{Address: v.Proxies.ClientOf(v.r)}
	if cookie, err := v.r.Cookie(browserCookie); err == nil {
		caller.Mark = cookie.Value
	}
	account, err := v.Editors.Authenticate(v.ctx, caller, name, given)
	if errors.Is(err, editor.ErrThrottled) {
		v.w.Header().Set("Retry-After", strconv.Itoa(int(editor.AttemptWindow.Seconds())))
	}
	if errors.Is(err, editor.ErrCredentials) {
		v.Logger.WarnContext(v.ctx, "sign-in refused", "editor", account.Name, "from", caller.Address.Addr())
	}
	return account, err
}

// openSession signs an editor in, and leads to path.
func (v *visit) openSession(account accountdb.Account, path string) error {
	secret, err := v.Editors.OpenSession(v.ctx, account)
	if err != nil {
		return err
	}
	v.setCookie(sessionCookie, secret, editor.SessionTerm)
	v.setCookie(browserCookie, editor.BrowserMark(account), browserTerm)
	return v.redirect(path)
}

// setCookie deletes the cookie if its term is negative.
func (v *visit) setCookie(name, value string, term time.Duration) {
	// TLS usually ends at a proxy. A client that lies about it only loses its own cookie.
	secure := v.r.TLS != nil || v.r.Header.Get("X-Forwarded-Proto") == "https" || strings.HasPrefix(v.r.Header.Get("Origin"), "https://")
	http.SetCookie(v.w, &http.Cookie{
		Name: name, Value: value, Path: homePath, MaxAge: int(term.Seconds()), HttpOnly: true, Secure: secure, SameSite: http.SameSiteLaxMode,
	})
}

func signOut(v *visit) error {
	return v.ask(form{Key: "sign_out", Back: homePath}, func(input) error {
		if err := v.Editors.CloseSession(v.ctx, sessionSecret(v.r)); err != nil {
			return err
		}
		v.setCookie(sessionCookie, "", -time.Second)
		return v.done(signInPath, "sign_out")
	})
}

func changePassword(v *visit) error {
	f := form{Key: "password", Subject: v.name, Back: homePath, Fields: append([]field{currentPassword}, newPassword...)}
	return v.ask(f, func(in input) error {
		if _, err := v.authenticate(v.name, in.Get("password")); err != nil {
			return err
		}
		chosen, err := chosenPassword(in)
		if err != nil {
			return err
		}
		account, err := v.editor.ChoosePassword(v.ctx, chosen)
		if err != nil {
			return err
		}
		return v.openSession(account, homePath+"?done=password")
	})
}
