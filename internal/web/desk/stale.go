package desk

import (
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

// A form sends back what each field held when it was shown, and how far the history went then.
const (
	wasPrefix = "was_"
	seenField = "seen_edit"
)

// overtaken is what changed while a form was open, and could be undone by sending it.
type overtaken struct {
	Fields []field // as they are now
	Edits  []press.Edit
}

// afresh runs a handler again if a colleague's change came between what it read and what it wrote.
// Its form is then compared with that change, like any that was open at the time.
func afresh(handle handler) handler {
	return func(v *visit) (err error) {
		if v.name == "" {
			return handle(v)
		}
		for {
			if v.seen, err = store.LastEdit(v.ctx, v.Store); err != nil {
				return err
			}
			v.editor = v.Editors.As(v.name).Since(v.seen)
			if v.r.Method == http.MethodPost {
				// Cards follow an edit by a moment, and the form must be compared with all that counts as seen.
				v.editor.UpdateCards(v.ctx)
			}
			if err := handle(v); !errors.Is(err, editor.ErrOvertaken) {
				return err
			}
		}
	}
}

// held returns what a field holds, one value to a line, as a browser would send it.
func (f field) held() string {
	if f.Options == nil {
		return f.Value
	}
	var chosen []string
	for _, option := range f.Options {
		if option.Chosen {
			chosen = append(chosen, option.Value)
		}
	}
	return strings.Join(chosen, "\n")
}

// Remembered reports whether the form sends back what the field held when it was shown.
func (f field) Remembered() bool {
	return f.Type != "password" && f.Type != "file" && f.Type != "hidden"
}

// catchUp compares what was sent with the form as it would be shown now. A field that the editor
// left alone takes its present value, in in. It returns what the editor must see before going on, or nil.
func (v *visit) catchUp(now form, in input) (*overtaken, error) {
	var missed overtaken
	for _, field := range now.Fields {
		if !in.Has(wasPrefix + field.Name) {
			continue
		}
		was, sent, present := in.lines(wasPrefix+field.Name), linesOf(strings.Join(in.Values[field.Name], "\n")), linesOf(field.held())
		if slices.Equal(was, present) {
			continue
		}
		untouched := slices.Equal(sent, was)
		if !slices.Equal(sent, present) && (!untouched || !field.Watched) {
			missed.Fields = append(missed.Fields, field)
		}
		if untouched {
			in.take(field)
		}
		in.Set(wasPrefix+field.Name, field.held())
	}
	// Watched fields are all that their form changes. Any other may depend on more than it shows.
	if now.About != "" && in.Has(seenField) && !slices.ContainsFunc(now.Fields, func(f field) bool { return f.Watched }) {
		var err error
		if missed.Edits, err = store.ColleaguesEdits(v.ctx, v.Store, v.name, numberOrZero(in.Get(seenField)), []string{now.About}); err != nil {
			return nil, err
		}
	}
	if len(missed.Fields)+len(missed.Edits) == 0 {
		return nil, nil
	}
	return &missed, nil
}

// take puts a field's value in place of what was sent for it.
func (in input) take(f field) {
	switch {
	case f.Type == "checkbox" && f.Value == "":
		in.Del(f.Name)
	case f.Options != nil:
		in.Values[f.Name] = linesOf(f.held())
	default:
		in.Set(f.Name, f.Value)
	}
}
