package fakepress

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"html/template"
	"net/http"
	"strings"
	"time"
)

//go:embed templates
var templateFiles embed.FS

var templates = template.Must(template.ParseFS(templateFiles, "templates/*"))

// render panics on failure, which only a mistake in an embedded template can cause.
func render[T any](name string, data T) string {
	var out strings.Builder
	if err := templates.ExecuteTemplate(&out, name, data); err != nil {
		panic(err)
	}
	return out.String()
}

// Article is an article's page. Empty fields leave their tags out.
type Article struct {
	Title, Description, Image string
	Meta                      map[string]string // more <meta name> tags, after the Open Graph ones
	Body                      string            // plain text
}

// Page answers with an article's page.
func Page(article Article) http.Handler { return HTML(render("article.html", article)) }

const imagesPath = "/images/"

// illustration answers with an abstract landscape that depends on the name alone.
func illustration(name string) http.Handler {
	seed := sha256.Sum256([]byte(name))
	return Content("image/svg+xml", render("illustration.svg", struct{ Hue, Sun, Hill int }{
		Hue: int(seed[0]) * 360 / 256, Sun: 100 + int(seed[1])*2, Hill: 60 + int(seed[2])/2,
	}))
}

// withETag answers with a document, or with 304 to a client that has it already.
func withETag(contentType, body string) http.Handler {
	sum := sha256.Sum256([]byte(body))
	etag := fmt.Sprintf(`"%x"`, sum[:8])
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", contentType)
		w.Header().Set("ETag", etag)
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(body))
	})
}
