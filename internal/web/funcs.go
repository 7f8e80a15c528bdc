package web

import (
	"fmt"
	"html/template"

	"github.com/kiosque/kiosque/internal/text"
	"github.com/kiosque/kiosque/internal/web/page"
)

// wording puts values in the words of one language.
type wording struct{ *page.Locale }

func funcs(locale *page.Locale) template.FuncMap {
	w := wording{locale}
	return template.FuncMap{"term": w.term, "slug": text.Slug}
}

// term translates a code of an open vocabulary. One that has no message is shown as the fallback.
func (w wording) term(vocabulary string, code any, fallback string) (template.HTML, error) {
	if key := fmt.Sprint(vocabulary, ".", code); w.Has(key) {
		return w.Message(key, nil)
	}
	return template.HTML(template.HTMLEscapeString(fallback)), nil
}
