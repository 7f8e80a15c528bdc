package web

import (
	"fmt"
	"html/template"
	"math"
	"strings"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
	"github.com/kiosque/kiosque/internal/web/page"
)

// wording puts values in the words of one language.
type wording struct {
	*page.Locale
	now func() time.Time
}

func (w wording) funcs() template.FuncMap {
	return template.FuncMap{
		"term": w.term, "when": w.when, "percent": w.percent, "price": w.price, "slug": text.Slug,
		"host":      func(address press.Text) string { return strings.TrimPrefix(press.HostOf(string(address)), "www.") },
		"fraction":  func(share float64) (template.HTML, error) { return w.percent(math.Round(share*1e6) / 1e4) },
		"amount":    func(euros *int64) float64 { return float64(*euros) },
		"publisher": func(card press.Card) string { return card.Facts[press.FactPublisher].Value.Text },
	}
}

// term translates a code of an open vocabulary. One that has no message is shown as the fallback.
func (w wording) term(vocabulary string, code, fallback any) (template.HTML, error) {
	if key := fmt.Sprint(vocabulary, ".", code); w.Has(key) {
		return w.Message(key, nil)
	}
	return template.HTML(template.HTMLEscapeString(fmt.Sprint(fallback))), nil
}

// when leaves out the date if it is today's.
func (w wording) when(t time.Time) string {
	if w.Date(t) == w.Date(w.now()) {
		return w.Clock(t)
	}
	return w.DateTime(t)
}

func (w wording) percent(n float64) (template.HTML, error) {
	return w.Message("format.percent", page.Args{"n": roundShare(n)})
}

// roundShare keeps one decimal of a percentage, or more where one would make it none, a half or all.
func roundShare(percent float64) float64 {
	for _, scale := range []float64{10, 100} {
		if rounded := math.Round(percent*scale) / scale; math.Mod(rounded, 50) != 0 {
			return rounded
		}
	}
	return percent
}

// price writes an amount whole, or else with its two decimals.
func (w wording) price(amount float64, currency string) (template.HTML, error) {
	figure := w.Number(amount)
	if cents := math.Round(amount * 100); math.Mod(cents, 10) == 0 && math.Mod(cents, 100) != 0 {
		figure = w.Number(cents/100) + "0"
	}
	if currency == "EUR" {
		return w.Message("format.euros", page.Args{"n": figure})
	}
	return w.Message("format.money", page.Args{"n": figure, "currency": currency})
}
