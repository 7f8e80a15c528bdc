package desk

import (
	"errors"
	"net/http"
	"slices"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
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
}

// exhibit is what an editor reads beside a form. Any of it may be missing.
type exhibit struct {
	Fact    *factLine
	Request *press.PublisherRequest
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
	// Watched sends back the value that was shown, for input.changed.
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
	return field{Name: name, Type: kind, Value: value, Watched: true, Was: value}
}

func checkbox(name string, ticked bool) field {
	box := field{Name: name, Type: "checkbox"}
	if ticked {
		box.Value = "on"
	}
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
			field.Value, field.Was = in.Get(field.Name), in.Get(wasPrefix+field.Name)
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
func (v *visit) ask(f form, submit func(input) error) error {
	if v.r.Method != http.MethodPost {
		return show(v, "form", f)
	}
	in, err := v.readInput(f.Uploads())
	if err == nil {
		f = f.filled(in)
		if f.Final && !in.Has("confirmed") {
			return show(v, "form", f)
		}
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

// change is ask, for a form that leads back to where it came from, with the message done.KEY.
func (v *visit) change(f form, apply func(input) error) error {
	return v.ask(f, func(in input) error {
		if err := apply(in); err != nil {
			return err
		}
		return v.done(f.Back, f.Key)
	})
}
