package arcom

import (
	"bytes"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/text"
)

const listingPath = "/se-documenter/espace-juridique/decisions"

// measures are the site's ids for interventions, warnings, formal notices and fines.
var measures = []string{"23", "11", "22", "262"}

var (
	rows       = cascadia.MustCompile("div.views-row")
	titleLink  = cascadia.MustCompile(".card-title a[href]")
	dateTag    = cascadia.MustCompile(".card-infos ul.tag-list li")
	measureTag = cascadia.MustCompile(".card-footer ul.tag-list li")
	pagerLinks = cascadia.MustCompile("a[href*='page=']")
)

// listing is one page of the list of decisions.
type listing struct {
	decisions []registers.SourceDecision
	last      int // the highest page that it links to
}

func readListing(ctx context.Context, client registers.Client, baseURL string, number int) (listing, error) {
	query := url.Values{
		"page": {strconv.Itoa(number)}, "sort_bef_combine": {"field_date_de_decision_value_DESC"}, "field_prise_en_region_value": {"All"},
	}
	for _, id := range measures {
		query.Set("field_type_de_decision_target_id["+id+"]", id)
	}
	answer, err := registers.Get(ctx, client, baseURL+listingPath+"?"+query.Encode(), maxAnswer)
	if err != nil {
		return listing{}, err
	}
	address, err := url.Parse(answer.URL)
	if err != nil {
		return listing{}, err
	}
	document, err := html.Parse(bytes.NewReader(answer.Body))
	if err != nil {
		return listing{}, fmt.Errorf("%w: %w", registers.ErrFormat, err)
	}
	page := listing{last: lastPage(document, address)}
	if page.last >= maxPages {
		return listing{}, fmt.Errorf("%w: it has more than the limit of %d pages", registers.ErrFormat, maxPages)
	}
	for _, row := range rows.MatchAll(document) {
		if decision, ok := readRow(row, address); ok {
			page.decisions = append(page.decisions, decision)
		}
	}
	if !slices.ContainsFunc(page.decisions, func(r registers.SourceDecision) bool { return !r.Date.IsZero() && r.Outcome != "" }) {
		return listing{}, fmt.Errorf("%w: it shows no decision with a date and a type", registers.ErrFormat)
	}
	return page, nil
}

func readRow(row *html.Node, base *url.URL) (registers.SourceDecision, bool) {
	link := titleLink.MatchFirst(row)
	if link == nil {
		return registers.SourceDecision{}, false
	}
	address, err := text.Address(base, href(link))
	decision := registers.SourceDecision{Reference: referenceOf(address), Title: textOf(link), URL: address}
	if err != nil || decision.Reference == "" || decision.Title == "" {
		return registers.SourceDecision{}, false
	}
	if tag := dateTag.MatchFirst(row); tag != nil {
		decision.Date = registers.FindDay(textOf(tag))
	}
	var tags []string
	for _, tag := range measureTag.MatchAll(row) {
		tags = append(tags, textOf(tag))
	}
	decision.Outcome = text.Truncate(strings.Join(tags, ", "), maxText)
	// The channel comes last in a title, so one that is cut short loses it. The address spells it out.
	if strings.HasSuffix(decision.Title, "…") || strings.HasSuffix(decision.Title, "...") {
		decision.Excerpt = strings.ReplaceAll(decision.Reference, "-", " ")
	}
	return decision, true
}

func lastPage(document *html.Node, address *url.URL) int {
	last := 0
	for _, link := range pagerLinks.MatchAll(document) {
		if target, err := address.Parse(href(link)); err == nil && target.Path == address.Path {
			number, _ := strconv.Atoi(target.Query().Get("page")) // 0 if it is not a number
			last = max(last, number)
		}
	}
	return last
}

func href(link *html.Node) string {
	for _, attribute := range link.Attr {
		if attribute.Key == "href" {
			return attribute.Val
		}
	}
	return ""
}

func textOf(element *html.Node) string {
	var all strings.Builder
	for node := range element.Descendants() {
		if node.Type == html.TextNode {
			all.WriteString(node.Data)
		}
	}
	return text.Truncate(text.Clean(all.String()), maxText)
}
