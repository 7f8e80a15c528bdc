// Package arcom reads the broadcasting regulator's interventions, warnings, formal notices and
// fines, from the listing, the feed and their own pages. None has a field that names the outlet, so
// its decisions have no Subject, and none reaches a card without an editor.
package arcom

import (
	"context"
	"fmt"
	"iter"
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
	// maxFailedPages is how many pages in a row may fail before the listing is taken to be down.
	maxFailedPages = 3
)

// Listing yields the decisions of each page, newest first and back to those already known. It goes
// on past a page that fails. A page with no decision is registers.ErrFormat.
func Listing(ctx context.Context, access registers.Access, known registers.IsKnown) iter.Seq2[[]registers.SourceDecision, error] {
	return func(yield func([]registers.SourceDecision, error) bool) {
		seen := map[string]bool{}
		for number, last, quiet, failed := 0, 0, 0, 0; number <= last && quiet < quietPages && failed < maxFailedPages; number++ {
			page, err := readListing(ctx, access.Client, root(access), number)
			var decisions []registers.SourceDecision
			quiet++
			for _, decision := range page.decisions {
				if !seen[decision.Reference] {
					seen[decision.Reference] = true
					decisions = append(decisions, decision)
				}
				if !known(decision.Reference) {
					quiet = 0
				}
			}
			if err == nil && len(decisions) == 0 {
				err = fmt.Errorf("%w: it repeats an earlier one", registers.ErrFormat)
			}
			if err != nil {
				err, quiet, failed = fmt.Errorf("read page %d of Arcom's listing: %w", number, err), 0, failed+1
			} else {
				last, failed = max(last, page.last), 0
			}
			if !yield(decisions, err) {
				return
			}
		}
	}
}

func root(access registers.Access) string { return strings.TrimRight(access.URL, "/") }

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
