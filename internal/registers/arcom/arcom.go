// Package arcom reads the broadcasting regulator's interventions, warnings, formal notices and
// fines, from the listing and the feed on its site. Neither has a field that names the outlet, so
// its decisions have no Subject, and none reaches a card without an editor.
package arcom

import (
	"context"
	"fmt"
	"net/url"
	"path"
	"strings"

	"github.com/kiosque/kiosque/internal/registers"
)

// DefaultURL is the root of Arcom's site.
const DefaultURL = "https://www.arcom.fr"

const (
	maxAnswer = 5 << 20
	maxText   = 500
	maxPages  = 1000
	// quietPages is how many pages in a row must bring nothing new for a reading to stop. One is
	// not enough: the listing is by date of decision, and some are published weeks later.
	quietPages = 3
)

// Fetch returns the listing's decisions, newest first and back to those already known, then the
// new ones that only the feed has. A page of the listing with no decision is registers.ErrFormat.
func Fetch(ctx context.Context, client registers.Client, baseURL string, known func(reference string) bool) ([]registers.SourceDecision, error) {
	baseURL = strings.TrimRight(baseURL, "/")
	var decisions []registers.SourceDecision
	seen := map[string]bool{}
	for number, last, quiet := 0, 0, 0; number <= last && quiet < quietPages; number++ {
		page, err := readListing(ctx, client, baseURL, number)
		if err != nil {
			return nil, fmt.Errorf("read page %d of Arcom's listing: %w", number, err)
		}
		last = max(last, page.last)
		if last >= maxPages {
			return nil, fmt.Errorf("%w: Arcom's listing has more than the limit of %d pages", registers.ErrFormat, maxPages)
		}
		quiet++
		before := len(decisions)
		for _, decision := range page.decisions {
			if !seen[decision.Reference] {
				seen[decision.Reference] = true
				decisions = append(decisions, decision)
			}
			if !known(decision.Reference) {
				quiet = 0
			}
		}
		if len(decisions) == before {
			return nil, fmt.Errorf("%w: page %d of Arcom's listing repeats an earlier one", registers.ErrFormat, number)
		}
	}
	announced, err := readFeed(ctx, client, baseURL)
	if err != nil {
		return nil, fmt.Errorf("read Arcom's feed: %w", err)
	}
	for _, decision := range announced {
		if !seen[decision.Reference] && !known(decision.Reference) {
			seen[decision.Reference] = true
			decisions = append(decisions, decision)
		}
	}
	return decisions, nil
}

// referenceOf returns the last part of a decision's address, which has outlived a move of the
// section, or "" if the address is not that of a decision in French.
func referenceOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	folder, slug := path.Split(strings.TrimRight(u.EscapedPath(), "/"))
	if !strings.HasSuffix(folder, "/decisions/") || strings.HasPrefix(folder, "/en/") || len(slug) > maxText {
		return ""
	}
	return slug
}
