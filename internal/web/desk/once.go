package desk

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

// formID names the hidden field of the template "once". Its value is new each time that a form is shown.
const formID = "form_id"

// once has a form that is sent twice act once: the second sending leads where the first did.
// A form whose values were changed in between is another form.
func (v *visit) once(handle handler) error {
	if v.r.Method != http.MethodPost || v.name == "" {
		return handle(v)
	}
	in, unreadable := v.readInput(strings.HasPrefix(v.r.Header.Get("Content-Type"), "multipart/"))
	if unreadable != nil || !in.Has(formID) {
		return handle(v)
	}
	digest := sha256.Sum256(fmt.Appendf(nil, "%s\n%s\n%s\n%x", v.name, v.r.URL.RequestURI(), in.Encode(), sha256.Sum256(in.file)))
	var outcome error
	acted := false
	earlier, err := v.Editors.Once(v.ctx, fmt.Sprintf("%x", digest), func(ctx context.Context) string {
		v.ctx = ctx
		outcome, acted = handle(v), true
		return v.w.Header().Get("Location")
	})
	switch {
	case acted && err != nil: // the editor has their answer already
		v.Logger.ErrorContext(v.r.Context(), "record a sent form", "error", err)
		return outcome
	case acted:
		return outcome
	case err != nil:
		return err
	}
	return v.redirectAgain(earlier)
}

// redirectAgain leads to a page, which says that the form had been sent already.
func (v *visit) redirectAgain(address string) error {
	target, err := url.Parse(address)
	if err != nil {
		return err
	}
	query := target.Query()
	query.Set("again", "1")
	target.RawQuery = query.Encode()
	return v.redirect(target.String())
}
