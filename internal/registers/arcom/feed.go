package arcom

import (
	"bytes"
	"context"
	"fmt"
	"net/url"
	"regexp"

	"github.com/kiosque/kiosque/feeds"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/text"
)

const feedPath = "/rss/decisions"

// aboutMeasure tells, among folded titles, those that are not about licences and other routine.
var aboutMeasure = regexp.MustCompile(`\b(interventions?|en garde|en demeure|sanctions?)\b`)

// Feed returns the decisions that the feed announces. They have no outcome, which a title
// cannot be trusted for: a "procédure de sanction" may end in none.
func Feed(ctx context.Context, access registers.Access) ([]registers.SourceDecision, error) {
	answer, err := registers.Get(ctx, access.Client, root(access)+feedPath, maxAnswer)
	if err != nil {
		return nil, err
	}
	address, err := url.Parse(answer.URL)
	if err != nil {
		return nil, err
	}
	feed, err := feeds.Parse(bytes.NewReader(answer.Body), address, answer.Header.Get("Content-Type"))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", registers.ErrFormat, err)
	}
	var decisions []registers.SourceDecision
	for _, item := range feed.Items {
		if reference := referenceOf(item.Link); reference != "" && aboutMeasure.MatchString(text.Fold(item.Title)) {
			decisions = append(decisions, registers.SourceDecision{
				Reference: reference, Date: press.Time{Time: item.Published}, Title: item.Title, URL: item.Link, Excerpt: item.Description,
			})
		}
	}
	return decisions, nil
}
