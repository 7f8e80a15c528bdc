package desk

import (
	"crypto/rand"
	"fmt"
	"html/template"
	"net/url"
	"slices"
	"sync"

	"github.com/BurntSushi/toml"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/web/page"
)

// funcs gives templates these functions:
//
//	word PREFIX VALUE   the message PREFIX.VALUE, or else the value itself
//	moment TIME         a press.Time, briefly if it is today
//	euros, percent      a number with its unit
//	amount EUROS        a fine, as a number
//	past TIME           whether a press.Time has passed
//	feed_problem FEED   what is wrong with a feed now
//	cause DETAIL        the common failure that a technical line tells of
//	advice RULE DETAIL  the key of the next step to take
//	french              whether the page is in French
//	form_id             a value that no other form has
//	phrase KIND TEXT    a text of the history, in the page's language
//	entries VALUE       a fact's entries, in the page's language
//	site DOMAIN         the path of a site's page
func funcs(db pg.Reader) func(*page.Locale) template.FuncMap {
	return func(locale *page.Locale) template.FuncMap {
		return template.FuncMap{
			"word": func(prefix string, value any) (template.HTML, error) {
				if key := fmt.Sprintf("%s.%s", prefix, value); locale.Has(key) {
					return locale.Message(key, nil)
				}
				return template.HTML(template.HTMLEscapeString(fmt.Sprint(value))), nil
			},
			"moment": func(t press.Time) (template.HTML, error) {
				if locale.Date(t.Time) == locale.Date(db.Now()) {
					return locale.Message("time.today", page.Args{"clock": locale.Clock(t.Time)})
				}
				return template.HTML(template.HTMLEscapeString(locale.DateTime(t.Time))), nil
			},
			"euros":        func(n float64) (template.HTML, error) { return locale.Message("fact.euros", page.Args{"amount": n}) },
			"percent":      func(n float64) (template.HTML, error) { return locale.Message("fact.percent", page.Args{"amount": n}) },
			"amount":       func(euros *int64) float64 { return float64(*euros) },
			"past":         func(t press.Time) bool { return t.Before(db.Now()) },
			"feed_problem": func(feed press.FeedHealth) press.FeedProblem { return feed.Problem(db.Now()) },
			"cause":        causeOf,
			"advice":       adviceOn,
			"french":       func() bool { return locale.Language == page.French },
			"form_id":      rand.Text,
			"phrase":       func(kind string, english any) string { return phraseIn(locale, kind, fmt.Sprint(english)) },
			"entries":      func(value press.Value) []string { return entriesIn(locale, value) },
			"site":         sitePath,
		}
	}
}

func outletPath(slug string) string { return outletsPath + "/" + url.PathEscape(slug) }

func sitePath(domain string) string { return publishersPath + "/sites/" + url.PathEscape(domain) }

// faults are the French for errors, which the rest of Kiosque words in English.
type faults struct {
	Formats map[string]string
	Terms   map[string]string // the words that fill them, such as "the reason"
}

var frenchFaults = sync.OnceValue(func() (french faults) {
	if _, err := toml.DecodeFS(files, "messages/faults.fr.toml", &french); err != nil {
		panic(err) // only a mistake in an embedded file can cause it
	}
	return french
})

// explainFault words an error for an editor. One with no translation stays in English.
func explainFault(language page.Language, fault *press.UserError) string {
	message := fault.Error()
	if format, ok := frenchFaults().Formats[fault.Format]; ok && language == page.French {
		args := slices.Clone(fault.Args)
		for i, arg := range args {
			if term, ok := frenchFaults().Terms[fmt.Sprint(arg)]; ok {
				args[i] = term
			} else if inner, ok := arg.(*press.UserError); ok {
				args[i] = explainFault(language, inner)
			}
		}
		message = fmt.Sprintf(format, args...)
	}
	return message
}
