package desk

import (
	"errors"
	"net/http"
	"net/url"
	"path"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/accountdb"
)

// InvitationPath returns the path of the link that carries a secret from package editor.
func InvitationPath(secret string) string { return "/desk/welcome/" + secret }

// signedOutRoutes are all that can be reached signed out.
func signedOutRoutes() []route {
	return []route{formAt(signInPath, signIn), formAt(InvitationPath("{secret}"), welcome)}
}

var (
	editorName      = field{Name: "editor", Required: true, Autocomplete: "username"}
	currentPassword = field{Name: "password", Type: "password", Required: true, Autocomplete: "current-password"}
	newPassword     = []field{
		{Name: "new_password", Type: "password", Required: true, Autocomplete: "new-password"},
		{Name: "new_password_again", Type: "password", Required: true, Autocomplete: "new-password"},
	}
)

func signIn(v *visit) error {
	return v.ask(form{Key: "sign_in", Fields: []field{editorName, currentPassword}}, func(in input) error {
		account, err := v.authenticate(in.Get("editor"), in.Get("password"))
		if err != nil {
			return err
		}
		return v.openSession(account, withinDesk(v.query("next")))
	})
}

// withinDesk returns an address if it is one of the desk's, and otherwise the desk's home.
func withinDesk(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Opaque != "" || path.Clean(u.Path) != u.Path || !strings.HasPrefix(u.Path+"/", homePath+"/") {
		return homePath
	}
	return u.RequestURI()
}

// welcome spends a one-time link only on POST, since mail and chat programs fetch the links that they show.
func welcome(v *visit) error {
	secret := v.r.PathValue("secret")
	invitation, err := accountdb.FindInvitation(v.ctx, v.Store, secret)
	switch {
	case errors.Is(err, press.ErrNotFound):
		v.pages.Error(v.w, v.r, http.StatusGone)
		return nil
	case err != nil:
		return err
	case invitation.SignsIn:
		return v.openSession(invitation.Account, homePath)
	}
	f := form{Key: "welcome", Subject: invitation.Name, Fields: newPassword}
	if invitation.Name == "" {
		f = form{Key: "first", Fields: append([]field{editorName}, newPassword...)}
	}
	return v.ask(f, func(in input) error {
		chosen, err := chosenPassword(in)
		if err != nil {
			return err
		}
		account, err := v.Editors.AcceptInvitation(v.ctx, secret, in.Get("editor"), chosen)
		if err != nil {
			return err
		}
		return v.openSession(account, homePath)
	})
}

func chosenPassword(in input) (string, error) {
	if in.Get("new_password") != in.Get("new_password_again") {
		return "", press.Invalidf("the two passwords differ")
	}
	return in.Get("new_password"), nil
}
