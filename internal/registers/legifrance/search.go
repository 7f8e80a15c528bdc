package legifrance

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"unicode/utf8"

	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/text"
)

const (
	pageSize = 100 // the API's maximum
	// maxHits bounds what one name brings from one collection: a title such as "Le Monde" is in
	// thousands of decisions, and an editor has to review each.
	maxHits = 300
	// maxName keeps clear of the length at which the API answers 500.
	maxName = 200
	maxText = 500
)

// collection is a body of decisions, with the folder of their public pages.
type collection struct{ name, pages string }

var collections = []collection{
	{"JURI", "https://www.legifrance.gouv.fr/juri/id/"},  // judicial courts
	{"CETAT", "https://www.legifrance.gouv.fr/ceta/id/"}, // administrative courts
}

// Search returns the newest decisions that mention any of some names, each with those found in it
// as its Mentions. Known ones are returned too, but not consulted again. No error's message holds a credential.
func (s *Session) Search(ctx context.Context, names []string, known func(reference string) bool) ([]registers.SourceDecision, error) {
	decisions, err := s.search(ctx, names, known)
	if err != nil {
		return nil, registers.Redact(err, s.config.ClientSecret, s.token, s.config.ClientID)
	}
	return decisions, nil
}

func (s *Session) search(ctx context.Context, names []string, known func(reference string) bool) ([]registers.SourceDecision, error) {
	var decisions []registers.SourceDecision
	places := map[string]int{}
	for _, name := range searchable(names) {
		for _, collection := range collections {
			found, err := s.searchCollection(ctx, collection, name)
			if err != nil {
				return nil, fmt.Errorf("search Légifrance for %q: %w", name, err)
			}
			for _, decision := range found {
				place, ok := places[decision.Reference]
				if !ok {
					place, places[decision.Reference] = len(decisions), len(decisions)
					decisions = append(decisions, decision)
				}
				if mentions := &decisions[place].Mentions; !slices.Contains(*mentions, name) {
					*mentions = append(*mentions, name)
				}
			}
		}
	}
	for i := range decisions {
		if decision := &decisions[i]; !known(decision.Reference) && (decision.Date.IsZero() || decision.Outcome == "") {
			if err := s.consult(ctx, decision); err != nil {
				return nil, fmt.Errorf("consult %s at Légifrance: %w", decision.Reference, err)
			}
		}
	}
	return decisions, nil
}

// searchable leaves out names that are empty or too long, and those that differ only by case or accents.
func searchable(names []string) []string {
	var kept []string
	seen := map[string]bool{"": true}
	for _, name := range names {
		name = text.Clean(name)
		if folded := text.Fold(name); !seen[folded] && utf8.RuneCountInString(name) <= maxName {
			seen[folded] = true
			kept = append(kept, name)
		}
	}
	return kept
}

func (s *Session) searchCollection(ctx context.Context, collection collection, name string) ([]registers.SourceDecision, error) {
	var decisions []registers.SourceDecision
	for number := 1; ; number++ {
		page, err := call[searchPage](ctx, s, "/search", newSearch(collection.name, name, number))
		if err != nil {
			return nil, err
		}
		if page.Total == nil || (len(page.Hits) == 0 && (number-1)*pageSize < *page.Total) {
			return nil, fmt.Errorf("%w: page %d has no total, or none of the results that it counts", registers.ErrFormat, number)
		}
		for _, hit := range page.Hits {
			decision, err := hit.decision(collection)
			if err != nil {
				return nil, err
			}
			decisions = append(decisions, decision)
		}
		if number*pageSize >= min(*page.Total, maxHits) {
			return decisions, nil
		}
	}
}

type searchRequest struct {
	Collection string `json:"fond"`
	Query      query  `json:"recherche"`
}

type query struct {
	Fields   []field `json:"champs"`
	Operator string  `json:"operateur"`
	Page     int     `json:"pageNumber"`
	PageSize int     `json:"pageSize"`
	Sort     string  `json:"sort"`
	Paging   string  `json:"typePagination"`
}

type field struct {
	Type     string      `json:"typeChamp"`
	Operator string      `json:"operateur"`
	Criteria []criterion `json:"criteres"`
}

type criterion struct {
	Type     string `json:"typeRecherche"`
	Value    string `json:"valeur"`
	Operator string `json:"operateur"`
}

// newSearch asks for a phrase anywhere in a decision, newest first. Pages count from 1.
func newSearch(collection, phrase string, page int) searchRequest {
	return searchRequest{collection, query{
		Fields:   []field{{Type: "ALL", Operator: "ET", Criteria: []criterion{{Type: "EXACTE", Value: phrase, Operator: "ET"}}}},
		Operator: "ET", Page: page, PageSize: pageSize, Sort: "DATE_DESC", Paging: "DEFAUT",
	}}
}

type searchPage struct {
	Hits  []hit `json:"results"`
	Total *int  `json:"totalResultNumber"`
}

type hit struct {
	Titles []struct {
		ID    string `json:"id"`
		Title string `json:"title"`
	} `json:"titles"`
	Excerpt  string `json:"text"`
	Solution string `json:"solution"`
}

// decisionID leaves out the date of version that some ids end with.
var decisionID = regexp.MustCompile(`^[A-Z]{4,12}\d{6,20}`)

func (h hit) decision(collection collection) (registers.SourceDecision, error) {
	if len(h.Titles) == 0 || !decisionID.MatchString(h.Titles[0].ID) {
		return registers.SourceDecision{}, fmt.Errorf("%w: a result has no id", registers.ErrFormat)
	}
	id, title := decisionID.FindString(h.Titles[0].ID), text.Excerpt(h.Titles[0].Title, maxText)
	return registers.SourceDecision{
		Reference: id, Title: title, URL: collection.pages + id,
		Date:    registers.FindDay(title), // a hit's own date is null in both collections
		Outcome: text.Excerpt(h.Solution, maxText), Excerpt: text.Excerpt(h.Excerpt, maxText),
	}, nil
}
