package desk

import (
	"errors"
	"net/http"
	"slices"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

// form is a page that asks for a change. Its words are the messages form.KEY.title and .submit,
// then .text if there is one, and .warning if it can be final.
type form struct {
	Key     string
	Subject string // what is being changed
	Back    string // where cancelling leads
	Fields  []field
	// Final says that the change cannot be undone. It is made only from a page that has said so.
	Final   bool
	Exhibit exhibit
	Problem string
	// About is the subject, in the history, of what is being changed. Seen is the last edit when the form was shown.
	About     string
	Seen      int64
	Overtaken *overtaken
	// Purges returns the place that a final form would purge, so that its page can say what would go.
	Purges func(input) (press.Place, error)
}

// exhibit is what an editor reads beside a form. Any of it may be missing.
type exhibit struct {
	Fact    *factLine
	Request *requestFile
	Purge   *purgePreview
	Hosts   []string // where offers are read, outside the site
	Match   *press.DecisionMatch
	Step    *press.RefreshStep

	Registration *press.Registration
	Link         *linkEffect
	Conflict     *press.OwnerConflict
}

// field is labelled by the message field.NAME, and explained by form.KEY.hint.NAME or else hint.NAME.
type field struct {
	Name string
	// Type is an input's, or textarea, select, radios or checkboxes. By default it is text.
	Type         string
	Value        string
	Options      []option
	Required     bool
	Autocomplete string
	// Watched marks a field that stands alone: left as it was shown, it keeps whatever value it has by now.
	Watched bool
	Was     string
	// Final makes the form final once this box is ticked.
	Final bool
}

// option is named by the message Label, or else by Text.
type option struct {
	Value, Label, Text, Note string
	Chosen                   bool
}

var reason = field{Name: "reason"}

func watched(name, kind, value string) field {
	return field{Name: name, Type: kind, Value: value, Watched: true}
}

func checkbox(name string, ticked bool) field {
	box := field{Name: name, Type: "checkbox"}
	if ticked {
		box.Value = "on"
	}
	return box
}

// toggle is a checkbox that is watched.
func toggle(name string, ticked bool) field {
	box := checkbox(name, ticked)
	box.Watched = true
	return box
}

// options offers values that the messages PREFIX.VALUE name.
func options[T ~string](prefix string, values []T, chosen ...T) []option {
	offered := make([]option, len(values))
	for i, value := range values {
		offered[i] = option{Value: string(value), Label: prefix + "." + string(value), Chosen: slices.Contains(chosen, value)}
	}
	return offered
}

// Uploads reports whether the form carries a file.
func (f form) Uploads() bool {
	return slices.ContainsFunc(f.Fields, func(field field) bool { return field.Type == "file" })
}

// filled returns the form as the editor sent it, so that a mistake loses nothing.
func (f form) filled(in input) form {
	f.Fields = slices.Clone(f.Fields)
	for i := range f.Fields {
		field := &f.Fields[i]
		if field.Type != "password" {
			field.Value = in.Get(field.Name)
		}
		field.Options = slices.Clone(field.Options)
		for j, option := range field.Options {
			field.Options[j].Chosen = slices.Contains(in.Values[field.Name], option.Value)
		}
		f.Final = f.Final || (field.Final && in.Has(field.Name))
	}
	return f
}

// ask shows a form or, on POST, hands what was sent to submit, which answers. If submit finds
// fault with the editor's input, the form comes back and says so.
// So does a form that would undo what was changed while it was open.
func (v *visit) ask(f form, submit func(input) error) error {
	f.Fields = slices.Clone(f.Fields)
	for i, field := range f.Fields {
		f.Fields[i].Was = field.held()
	}
	f.Seen = v.seen
	if v.r.Method != http.MethodPost {
		return show(v, "form", f)
	}
	in, err := v.readInput(f.Uploads())
	if err == nil {
		f, err = v.receive(f, in)
	}
	switch {
	case err != nil:
	case f.Overtaken != nil:
		return showStatus(v, http.StatusConflict, "form", f)
	case f.Final && !in.confirms(f):
		return show(v, "form", f)
	default:
		err = submit(in)
	}
	fault, ok := errors.AsType[*press.UserError](err)
	if !ok {
		return err
	}
	f.Problem = explainFault(v.pages.Locale(v.r).Language, fault)
	if errors.Is(err, editor.ErrThrottled) {
		return showStatus(v, http.StatusTooManyRequests, "form", f)
	}
	return showStatus(v, http.StatusUnprocessableEntity, "form", f)
}

// receive returns the form as it was sent, with what the editor must see before it is acted on.
func (v *visit) receive(f form, in input) (_ form, err error) {
	if f.Overtaken, err = v.catchUp(f, in); err != nil {
		return f, err
	}
	if f = f.filled(in); !f.Final || f.Purges == nil {
		return f, nil
	}
	place, err := f.Purges(in)
	if err != nil {
		return f, err
	}
	losses, err := store.PurgeLosses(v.ctx, v.Store, place)
	f.Exhibit.Purge = &purgePreview{place, losses}
	return f, err
}

// confirms reports whether a final form was sent from a page that said what it would do.
func (in input) confirms(f form) bool {
	return in.Has("confirmed") && (f.Exhibit.Purge == nil || in.Get("previewed") == f.Exhibit.Purge.Scope())
}

// change is ask, for a form that leads back to where it came from, with the message done.KEY.
func (v *visit) change(f form, apply func(input) error) error {
	return v.ask(f, func(in input) error {
		if err := apply(in); err != nil {
			return err
		}
		return v.done(f.Back, f.Key)
	})
}
