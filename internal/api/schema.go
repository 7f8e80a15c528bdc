package api

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
)

const tokenScheme = "token"

func openAPIConfig(version string) huma.Config {
	config := huma.DefaultConfig("Kiosque", version)
	config.Info.Description = "Articles and sourced fact sheets of the French press. " +
		"Times are RFC 3339 in UTC, what is not known is null, and errors are RFC 9457 problems. " +
		"An answer that carries the text of an outlet that reserves text and data mining has the header tdm-reservation: 1."
	config.Transformers = append(config.Transformers, declareReservation)
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		tokenScheme: {Type: "http", Scheme: "bearer", Description: "An editor's token, from kiosque token create."},
	}
	// By default huma adds $schema to every body, and serves docs that load from a CDN.
	config.CreateHooks, config.SchemasPath, config.DocsPath = nil, "", ""
	schemas := huma.NewMapRegistry(schemaPrefix, schemaName)
	config.Components.Schemas = schemas
	schemas.RegisterTypeAlias(reflect.TypeFor[press.Time](), reflect.TypeFor[*time.Time]())
	schemas.RegisterTypeAlias(reflect.TypeFor[press.Text](), reflect.TypeFor[*string]())
	schemas.RegisterTypeAlias(reflect.TypeFor[press.Value](), reflect.TypeFor[factValue]())
	return config
}

// publishedNames gives the API's name for the types that have another in Go. Generated clients name their own types after these.
var publishedNames = strings.NewReplacer(
	reflect.TypeFor[CardView]().Name(), "Card",
	reflect.TypeFor[press.DecisionMatch]().Name(), "Match",
	reflect.TypeFor[press.FactChange]().Name(), "Notice",
)

func schemaName(t reflect.Type, hint string) string {
	return publishedNames.Replace(huma.DefaultSchemaNamer(t, hint))
}

// factValue stands for press.Value, whose JSON has several shapes.
type factValue struct{}

func (factValue) Schema(schemas huma.Registry) *huma.Schema {
	listOf := func(item reflect.Type) *huma.Schema {
		return &huma.Schema{Type: huma.TypeArray, Items: schemas.Schema(item, true, "")}
	}
	return &huma.Schema{
		Description: "A number for share_capital_eur; a list for shareholders, funding, charters, distinctions and offers; else a string.",
		AnyOf: []*huma.Schema{
			{Type: huma.TypeString, Nullable: true}, {Type: huma.TypeNumber},
			listOf(reflect.TypeFor[string]()), listOf(reflect.TypeFor[press.Holder]()), listOf(reflect.TypeFor[press.Offer]()),
		},
	}
}

// finishSchemas says what huma's tags cannot.
func finishSchemas(document *huma.OpenAPI) {
	registry := document.Components.Schemas
	schemas := registry.Map()
	for _, field := range [][2]string{
		{"Card", "status_detail"}, {"Card", "required_mentions"}, {"Card", "press_registration"}, {"Deputy", "group"}, {"Change", "article"},
		{"Card", "main_owner"}, {"CardSummary", "main_owner"},
		{"CoveringOutlet", "final_owner"}, {"CoveredArticle", "final_owner"}, {"Lookup", "article"},
		{"Story", "subject"}, {"StoryCoverage", "subject"}, {"FrontStory", "subject"}, {"OutletRow", "final_owner"}, {"Comparison", "first"},
	} {
		object := schemas[field[0]].Properties[field[1]]
		*object = huma.Schema{Description: object.Description, AnyOf: []*huma.Schema{{Ref: object.Ref}, {Type: "null"}}}
	}
	// huma declares this only for an operation that lists no other answer, but any may meet a limit or a fault.
	problem := registry.Schema(reflect.TypeFor[huma.ErrorModel](), true, "")
	for _, op := range operationsOf(document) {
		op.Responses["default"] = &huma.Response{Description: "Error", Content: map[string]*huma.MediaType{problemType: {Schema: problem}}}
	}
	listValues(schemas["Article"], schemas["CoveredArticle"])
	// Later releases add fields, which a client that validates must not reject. Request bodies stay strict.
	answers := answerRefs(document)
	for name, schema := range schemas {
		if ref := schemaPrefix + name; answers[ref] || !slices.Contains(requestPackages, registry.TypeFromRef(ref).PkgPath()) {
			schema.AdditionalProperties = true
		}
	}
}

// answerRefs returns the references of the schemas that are the body of some answer.
func answerRefs(document *huma.OpenAPI) map[string]bool {
	refs := map[string]bool{}
	for _, op := range operationsOf(document) {
		for _, response := range op.Responses {
			if body := bodyOf(response.Content); body != nil {
				refs[body.Ref] = true
			}
		}
	}
	return refs
}

// operationsOf returns a document's operations, in the order of their paths.
func operationsOf(document *huma.OpenAPI) []*huma.Operation {
	var operations []*huma.Operation
	for _, path := range slices.Sorted(maps.Keys(document.Paths)) {
		item := document.Paths[path]
		operations = append(operations, item.Get, item.Post, item.Put, item.Patch, item.Delete)
	}
	return slices.DeleteFunc(operations, func(op *huma.Operation) bool { return op == nil })
}

// listValues gives the sections and genres that articles may have.
func listValues(articles ...*huma.Schema) {
	for _, article := range articles {
		section, genre := article.Properties["section"], article.Properties["genre"]
		section.Nullable, section.Enum = true, append(enumOf(press.Sections()), nil)
		genre.Nullable, genre.Enum = true, append(enumOf(press.Genres()), nil)
	}
}

func enumOf[T ~string](values []T) []any {
	enum := make([]any, len(values))
	for i, value := range values {
		enum[i] = string(value)
	}
	return enum
}

// requestPackages are those whose types a client may send.
var requestPackages = []string{
	reflect.TypeFor[Config]().PkgPath(), reflect.TypeFor[editor.Editor]().PkgPath(), reflect.TypeFor[huma.ErrorModel]().PkgPath(),
}

const schemaPrefix = "#/components/schemas/"
