package desk

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/store/accountdb"
)

// examplePath fills a route's wildcards with what exists in a newsroom that has the outlet gazette.
var examplePath = strings.NewReplacer("{slug}", "gazette", "{id}", "1", "{key}", "siren", "{company}", "groupe", "{domain}", "gazette.test", "{secret}", "x", "{$}", "").Replace

var destructive = url.Values{"confirmed": {"yes"}, "domain": {"gazette.test"}, "address": {"other.test"}, "part": {"all"}, "url": {"http://www.gazette.test/a"}}

func TestNothingIsReachableSignedOut(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	_, site := n.outlet("gazette")
	edits := len(n.edits())
	forged := n.stranger()
	forged.header.Set("Cookie", sessionCookie+"=ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	for _, c := range []*client{n.stranger(), forged} {
		for _, route := range append(routes(), route{path: "/desk/no-such-page"}) {
			for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodDelete} {
				s := c.send(method, examplePath(route.path), "application/x-www-form-urlencoded", strings.NewReader(destructive.Encode()))
				if s.omits("gazette", "Outlets"); method == http.MethodPost && route.path != signOutPath {
					s.hasStatus(http.StatusForbidden).says("Nothing has been saved")
				} else {
					s.isAt(signInPath)
				}
			}
		}
	}
	if len(n.edits()) != edits || len(site.Requests()) > 0 {
		t.Errorf("edits %v, requests %v", n.edits(), site.Paths())
	}
}

func TestFormsFromOtherSitesAreRefused(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	n.outlet("gazette")
	c := n.signedIn()
	edits := len(n.edits())
	for _, header := range []http.Header{{"Sec-Fetch-Site": {"cross-site"}}, {"Sec-Fetch-Site": {"same-site"}}, {"Origin": {"http://other.test"}}} {
		c.header = header
		for _, route := range append(routes(), signedOutRoutes()...) {
			c.post(examplePath(route.path), destructive).hasStatus(http.StatusForbidden)
		}
	}
	if len(n.edits()) != edits {
		t.Errorf("edits: %v", n.edits())
	}
}

func TestTheFirstLinkWorksOnce(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	invite := func() string {
		secret, err := n.Editor.InviteFirstEditor(t.Context())
		n.Must(err)
		return secret
	}
	replaced, link := InvitationPath(invite()), InvitationPath(invite())
	c := n.stranger()
	c.get(replaced).hasStatus(http.StatusGone)
	late := n.stranger().get(link)
	c.get(link).submit("editor", testEditor, "new_password", "short", "new_password_again", "short").says("from 12 to 200 characters").
		submit("new_password", testPassword, "new_password_again", "another").says("differ").
		submit("new_password", testPassword, "new_password_again", testPassword).isAt(homePath).says("Signed in as Odile")

	late.submit("editor", "Bastien", "new_password", testPassword, "new_password_again", testPassword).hasStatus(http.StatusGone)
	if invite() != "" {
		t.Error("a link to create the first editor was issued again")
	}
	account, err := accountdb.AccountNamed(t.Context(), n.Store, testEditor)
	if n.Must(err); !strings.HasPrefix(account.PasswordHash, "$argon2id$") {
		t.Errorf("stored as %q", account.PasswordHash)
	}
}

func TestLinksExpire(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	secret, err := n.Editor.AddEditor(t.Context(), testEditor)
	n.Must(err)
	n.stranger().post(signInPath, url.Values{"editor": {testEditor}, "password": {""}}).hasStatus(http.StatusUnprocessableEntity)
	n.stranger().get(InvitationPath(secret)).says(testEditor)
	n.Advance(editor.InvitationTerm)
	n.stranger().get(InvitationPath(secret)).hasStatus(http.StatusGone)
}

func TestAttemptsAreThrottled(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	n.signedIn()
	c := n.stranger()
	for _, name := range []string{testEditor, "Nobody"} {
		for range editor.MaxAttempts {
			if s := c.signIn(name, "not the password").says("the name or the password is wrong"); strings.Contains(s.body, "not the password") {
				t.Fatal("the password came back in the page")
			}
		}
		c.signIn(strings.ToUpper(name)+" ", testPassword).hasStatus(http.StatusTooManyRequests).says("wait 15 minutes")
	}
	n.Advance(editor.AttemptWindow)
	c.signIn("odile", testPassword).says("Signed in as Odile")
}

func TestAStrangerCannotLockAnEditorOut(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	known := n.signedIn()
	known.post("/desk/sign-out", nil).says("signed out")
	stranger := n.stranger()
	stranger.header.Set("Cookie", browserCookie+"=invented.mark")
	for range editor.MaxAttempts {
		stranger.signIn(testEditor, "not the password")
	}
	known.signIn(testEditor, testPassword).says("Signed in as Odile")
	elsewhere := n.stranger()
	elsewhere.header.Set("X-Forwarded-For", "192.0.2.7")
	elsewhere.signIn(testEditor, testPassword).says("Signed in as Odile")

	if wait := stranger.signIn(testEditor, testPassword).hasStatus(http.StatusTooManyRequests).header.Get("Retry-After"); wait != "900" {
		t.Errorf("Retry-After is %q", wait)
	}
}

func TestSessionsEnd(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*client){
		"signing out": func(c *client) { c.post("/desk/sign-out", nil).says("signed out") },
		"time":        func(c *client) { c.Advance(editor.SessionTerm + time.Minute) },
		"removal":     func(c *client) { c.Must(c.Editor.RemoveEditor(c.T.Context(), "odile")) },
		"a reset": func(c *client) {
			secret, err := c.Editor.ResetEditor(c.T.Context(), testEditor)
			c.Must(err)
			c.stranger().signIn(testEditor, testPassword).says("wrong")
			c.stranger().get(InvitationPath(secret)).submit("new_password", "another password", "new_password_again", "another password").isAt(homePath)
		},
		"a new password": func(c *client) {
			c.get("/desk/password").submit("password", "a guess", "new_password", "another password", "new_password_again", "another password").says("wrong").
				submit("password", testPassword, "new_password", "another password", "new_password_again", "another password").says("is changed")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := newNewsroom(t).signedIn()
			address, err := url.Parse(c.url + homePath)
			c.Must(err)
			kept := c.stranger()
			kept.header.Set("Cookie", c.http.Jar.Cookies(address)[0].String())
			kept.get(homePath).isAt(homePath)
			end(c)
			kept.get(homePath).isAt(signInPath)
		})
	}
}

func TestAFormThatOutlivesItsSessionCanBeSentAgain(t *testing.T) {
	t.Parallel()
	n := newNewsroom(t)
	n.outlet("gazette")
	c := n.signedIn()
	const path = outletsPath + "/gazette/edit"
	form := c.get(path)
	n.Advance(editor.SessionTerm + time.Minute)
	form.submit("name", "La Gazette du soir").isAt(path).says("Nothing has been saved").
		follow("Sign in again, in a new tab.").submit("editor", testEditor, "password", testPassword).isAt(homePath)
	c.get(outletsPath).omits("La Gazette du soir")
	form.submit("name", "La Gazette du soir").isAt(outletsPath + "/gazette").says("La Gazette du soir")
}

func TestTheCookieIsGuarded(t *testing.T) {
	t.Parallel()
	c := newNewsroom(t).signedIn()
	c.header.Set("X-Forwarded-Proto", "https")
	c.http.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	cookie, err := http.ParseSetCookie(c.signIn(testEditor, testPassword).header.Get("Set-Cookie"))
	if err != nil || !cookie.Secure || !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || cookie.Path != homePath {
		t.Errorf("cookie %v, error %v", cookie, err)
	}
}

func TestSigningInLeadsOnlyToTheDesk(t *testing.T) {
	t.Parallel()
	for address, want := range map[string]string{
		"/desk/outlets?q=a+b": "/desk/outlets?q=a+b", "": homePath, "//other.test": homePath, "https://other.test/desk/history": "/desk/history",
		`/desk/../\other.test`: homePath, "/desk/%2e%2e/x": homePath, "/desktop": homePath, "javascript:/desk": homePath,
	} {
		if got := withinDesk(address); got != want {
			t.Errorf("withinDesk(%q) = %q, want %q", address, got, want)
		}
	}
	n := newNewsroom(t)
	n.signedIn()
	n.stranger().get(outletsPath).submit("editor", testEditor, "password", testPassword).isAt(outletsPath)
}
