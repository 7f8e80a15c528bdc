package page

import (
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"regexp"
	"strings"
	"time"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/language"
)

// Locale is the messages and the formats of one language.
type Locale struct {
	Language Language
	tag      language.Tag
	messages map[string]string
}

// Args are the values of a message's placeholders, by name.
type Args map[string]any

var placeholder = regexp.MustCompile(`\{\w+\}`)

// readLocale merges catalogues. A later one overrides an earlier.
func readLocale(lang Language, layers ...fs.FS) (*Locale, error) {
	locale := &Locale{Language: lang, tag: language.Make(string(lang)), messages: map[string]string{}}
	name := "messages/" + string(lang) + ".toml"
	for _, files := range layers {
		var table map[string]any
		_, err := toml.DecodeFS(files, name, &table)
		if err == nil {
			err = locale.add("", table)
		}
		if err != nil {
			return nil, fmt.Errorf("read %s: %w", name, err)
		}
	}
	return locale, nil
}

func (l *Locale) add(prefix string, table map[string]any) error {
	for key, value := range table {
		switch value := value.(type) {
		case string:
			if l.Language == French {
				value = bindSpaces(value)
			}
			l.messages[prefix+key] = value
		case map[string]any:
			if err := l.add(prefix+key+".", value); err != nil {
				return err
			}
		default:
			return fmt.Errorf("%s%s is not a string", prefix, key)
		}
	}
	return nil
}

// Has reports whether there is a message with this key.
func (l *Locale) Has(key string) bool {
	return l.messages[key] != "" || l.messages[key+".other"] != ""
}

// Message returns a message with each {placeholder} filled in.
//
// Messages are HTML that we wrote. Values are escaped, unless they are template.HTML, so a
// placeholder may stand for text but never for an address in an attribute. Numbers, durations
// and dates are put in the locale's format. A message with the forms KEY.one and KEY.other
// agrees with the value named count.
func (l *Locale) Message(key string, args Args) (template.HTML, error) {
	if count, ok := asFloat(args["count"]); ok && l.Has(key+".other") {
		key += l.pluralForm(count)
	}
	message, ok := l.messages[key]
	if !ok {
		return "", fmt.Errorf("no message %q in %s", key, l.Language)
	}
	var err error
	filled := placeholder.ReplaceAllStringFunc(message, func(name string) string {
		value, ok := args[strings.Trim(name, "{}")]
		if !ok {
			err = fmt.Errorf("the message %q has no value for %s", key, name)
		}
		return l.markup(value)
	})
	return template.HTML(filled), err
}

func (l *Locale) markup(value any) string {
	switch value := value.(type) {
	case template.HTML:
		return string(value)
	case time.Duration:
		return l.Duration(value)
	case time.Time:
		return l.Date(value)
	}
	if n, ok := asFloat(value); ok {
		return l.Number(n)
	}
	return template.HTMLEscapeString(fmt.Sprint(value))
}

// translate is Message for templates, which cannot write a map.
func (l *Locale) translate(key string, pairs ...any) (template.HTML, error) {
	if len(pairs) == 1 {
		if args, ok := pairs[0].(Args); ok {
			return l.Message(key, args)
		}
	}
	if len(pairs)%2 != 0 {
		return "", errors.New("t takes a key, then names and values in pairs")
	}
	args := Args{}
	for i := 0; i < len(pairs); i += 2 {
		args[fmt.Sprint(pairs[i])] = pairs[i+1]
	}
	return l.Message(key, args)
}
