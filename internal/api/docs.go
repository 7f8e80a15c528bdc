package api

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

var (
	//go:embed docs.html
	docsTemplate string
	//go:embed docs.css
	docsStyle string
)

// docsPage renders the OpenAPI document once, as a page that loads nothing and runs no script.
func docsPage(spec *huma.OpenAPI, siteName string) http.Handler {
	var page bytes.Buffer
	tmpl := template.Must(template.New("").Funcs(template.FuncMap{"kind": kindOf, "body": bodyOf, "example": asTyped}).Parse(docsTemplate))
	err := tmpl.Execute(&page, struct {
		*huma.OpenAPI
		SiteName   string
		Style      template.CSS
		Operations map[string][]*huma.Operation
	}{spec, siteName, template.CSS(docsStyle), operationsByTag(spec)})
	if err != nil {
		panic(err) // both the template and the document are fixed at build time
	}
	style := sha256.Sum256([]byte(docsStyle))
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'sha256-"+base64.StdEncoding.EncodeToString(style[:])+"'")
		_, _ = w.Write(page.Bytes()) // the client has gone
	})
}

// operationsByTag groups the operations, the public reads apart from those that take a token.
func operationsByTag(spec *huma.OpenAPI) map[string][]*huma.Operation {
	byTag := map[string][]*huma.Operation{}
	for _, op := range operationsOf(spec) {
		byTag[op.Tags[0]] = append(byTag[op.Tags[0]], op)
	}
	return byTag
}

// kind is a schema in a few words, with the name of the object to link to.
type kind struct{ Before, Object, After string }

func kindOf(schema *huma.Schema) kind {
	var k kind
	values, isMap := schema.AdditionalProperties.(*huma.Schema)
	switch {
	case schema.Ref != "":
		k.Object = strings.TrimPrefix(schema.Ref, schemaPrefix)
	case len(schema.AnyOf) == 2:
		k = kindOf(schema.AnyOf[0])
		k.After = " or null"
	case schema.Items != nil:
		k = kindOf(schema.Items)
		k.Before = "list of " + k.Before
	case isMap:
		k = kindOf(values)
		k.Before = "map of " + k.Before
	default:
		k.Before = cmp.Or(schema.Type, "several shapes")
		if schema.Format == "date-time" {
			k.Before = "time"
		}
		if schema.Nullable {
			k.After = " or null"
		}
	}
	return k
}

// bodyOf returns the JSON schema among a body's media types, or nil.
func bodyOf(content map[string]*huma.MediaType) *huma.Schema {
	if media := content["application/json"]; media != nil {
		return media.Schema
	}
	return nil
}

// asTyped writes an example as a client would type it, which for a list is with commas.
func asTyped(example any) string {
	if list, isList := example.([]string); isList {
		return strings.Join(list, ",")
	}
	return fmt.Sprint(example)
}
