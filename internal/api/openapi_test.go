package api_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/pb33f/libopenapi"
	validator "github.com/pb33f/libopenapi-validator"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
)

func TestTheOpenAPIDocumentIsValidAndDescribesTheAnswers(t *testing.T) {
	t.Parallel()
	s := newService(t).asEditor()
	site := s.outlet("gazette", fakepress.Item{GUID: "a", Title: "Une", Published: march(1)}, fakepress.Item{GUID: "b", Title: "Sans date"})
	s.outlet("clairon", fakepress.Item{GUID: "a", Title: flood[0]}, fakepress.Item{GUID: "b", Title: flood[1]})
	s.Must(s.Worker.GroupStories(t.Context()))
	s.Add("never-read", site.URL("/other/"))
	s.Refresh("gazette", press.PartAll)
	s.call("PUT /v1/media/gazette/facts/shareholders", `{"value": [{"name": "Fonds du Val", "percent": 51}]}`).want(http.StatusOK)
	s.call("PUT /v1/media/gazette/facts/share_capital_eur", `{"value": 1000}`).want(http.StatusOK)
	s.call("POST /v1/requests", `{"domain": "`+site.Host()+`", "kind": "withdrawal"}`).want(http.StatusCreated)

	document, err := libopenapi.NewDocument([]byte(s.call("GET /openapi.json", "").want(http.StatusOK).body))
	s.Must(err)
	equal(t, "the version", document.GetVersion(), "3.1.0")
	judge, problems := validator.NewValidator(document)
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	if valid, faults := judge.ValidateDocument(); !valid {
		t.Fatalf("the document is not valid: %v", faults[0].SchemaValidationErrors)
	}
	for _, path := range []string{
		"/v1/media", "/v1/media/gazette", "/v1/media/nobody", "/v1/media/gazette/history", "/v1/articles", "/v1/changes",
		"/v1/refreshes/1", "/v1/sources", "/v1/edits", "/v1/requests", "/v1/domains/" + site.Host(), "/healthz",
		"/v1/stories?min_outlets=1", "/v1/stories/1", "/v1/coverage?q=resume", "/v1/coverage/series?q=resume&by=owner", "/v1/media?view=summary",
		"/v1/owners", "/v1/owners/fonds-du-val", "/v1/owners/nobody", "/v1/owner-conflicts",
		"/v1/lookup?url=" + site.URL("/a"), "/v1/lookup?url=" + site.URL("/"), "/v1/lookup?url=nobody.test",
	} {
		got := s.call("GET "+path, "")
		response := &http.Response{StatusCode: got.status, Header: got.header, Body: io.NopCloser(strings.NewReader(got.body))}
		if valid, faults := judge.ValidateHttpResponse(httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil), response); !valid {
			t.Errorf("%s does not answer as described: %v %v\n%s", path, faults, faults[0].SchemaValidationErrors, got.body)
		}
	}
}

func TestEveryOperationDeclaresItsErrors(t *testing.T) {
	t.Parallel()
	type operation struct {
		Responses map[string]struct {
			Content map[string]struct {
				Schema struct {
					Ref string `json:"$ref"`
				}
			}
		}
	}
	described := get[struct {
		Paths map[string]map[string]operation
	}](newService(t), "/openapi.json")
	if len(described.Paths) == 0 {
		t.Fatal("the document describes no route")
	}
	for path, operations := range described.Paths {
		for method, operation := range operations {
			problem := operation.Responses["default"].Content["application/problem+json"]
			equal(t, "the errors of "+method+" "+path, problem.Schema.Ref, "#/components/schemas/ErrorModel")
		}
	}
}

// releasedSchemas are the names that generated clients have given to their types.
const releasedSchemas = `
	Accounts Agreement Article ArticleChoice Card Change Changes Check Company Consent Correction Coverage CoveredArticle
	CoveringOutlet CoveringOwner Decision Deputy Dossier Edit ErrorDetail ErrorModel Excluded Exclusion Fact FeedEdit
	FeedHealth FinalOwner Group GroupVote Health Hold Holder Law Limitation ListAgreement ListArticle ListCard ListDeputy
	ListEdit ListLaw ListMatch ListNotice ListObservation ListPublisherRequest ListSource ListStory ListTitleMatch ListVote
	Match Mentions Merge NewDecision NewFeed NewLimitation NewOutlet NewStake Notice Observation Offer OfferReading Officer
	OutletEdit Page Pages PagesEdit PublisherRequest Received Refresh RefreshRequest RefreshStep Registration Reply
	Reservation Review Source Stake StatusDetail Story StoryCoverage StoryMerge TDM Tally TitleChoice TitleMatch Vote`

type describedSchemas struct {
	Components struct {
		Schemas map[string]struct{ AdditionalProperties bool }
	}
}

func TestReleasedSchemasKeepTheirNames(t *testing.T) {
	t.Parallel()
	schemas := get[describedSchemas](newService(t), "/openapi.json").Components.Schemas
	for name := range strings.FieldsSeq(releasedSchemas) {
		if _, found := schemas[name]; !found {
			t.Errorf("no schema is named %s", name)
		}
	}
}

func TestAnswersMayGainFieldsAndRequestsMayNot(t *testing.T) {
	t.Parallel()
	schemas := get[describedSchemas](newService(t), "/openapi.json").Components.Schemas
	for name, open := range map[string]bool{
		"Article": true, "ListArticle": true, "Lookup": true, "Limited": true, "Recorded": true, "NewOutlet": false, "NewLimitation": false,
	} {
		equal(t, "whether "+name+" allows other fields", schemas[name].AdditionalProperties, open)
	}
}

func TestEveryWriteNeedsAValidToken(t *testing.T) {
	t.Parallel()
	s := newService(t)
	revoked, forged := s.asEditor(), s
	forged.token = "kq_" + strings.Repeat("A", 26)
	revoked.call("GET /v1/edits", "").want(http.StatusOK)
	_, err := s.Editor.RevokeTokens(t.Context(), revoked.token)
	s.Must(err)

	type operation struct{ Security []map[string][]string }
	described := get[struct {
		Paths map[string]map[string]operation
	}](s, "/openapi.json")
	guarded, parameter := 0, regexp.MustCompile(`\{\w+\}`)
	for path, operations := range described.Paths {
		for method, operation := range operations {
			if method == "get" && operation.Security == nil {
				continue
			}
			guarded++
			for _, caller := range []service{s, revoked, forged} {
				got := caller.call(strings.ToUpper(method)+" "+parameter.ReplaceAllString(path, "1"), "{}").want(http.StatusUnauthorized)
				equal(t, "the challenge", got.header.Get("WWW-Authenticate"), "Bearer")
			}
		}
	}
	if guarded == 0 {
		t.Error("the document describes no write")
	}
}

func TestTheDocsPageListsTheRoutesAndLoadsNothingFromElsewhere(t *testing.T) {
	t.Parallel()
	page := newService(t).call("GET /docs", "").want(http.StatusOK).body
	if !strings.Contains(page, "/v1/media/{slug}/refresh") {
		t.Error("a route is missing")
	}
	if loaded := regexp.MustCompile(`<script|<link[^>]+//|src="[^"]*//|@import`).FindString(page); loaded != "" {
		t.Errorf("the page has %s", loaded)
	}
}
