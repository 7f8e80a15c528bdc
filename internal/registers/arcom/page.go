package arcom

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/text"
)

const (
	// A page's text is at least a sentence, and at most a long decision given in full.
	minBody = 40
	maxBody = 100_000
)

var (
	mainPart  = cascadia.MustCompile("main, [role=main]")
	pageTitle = cascadia.MustCompile("h1")
	furniture = cascadia.MustCompile("head, nav, aside, footer, body > header, form, script, style, noscript, template, [hidden], " +
		"[role=navigation], [role=complementary], [role=contentinfo], [role=banner], .breadcrumb")
	teaser  = cascadia.MustCompile(".views-row, .card, article")
	links   = cascadia.MustCompile("a[href]")
	heading = cascadia.MustCompile("h2, h3, h4")
	block   = cascadia.MustCompile("p, div, li, tr, td, br, h1, h2, h3, h4, section, blockquote")

	// These two are matched against folded text.
	furtherReading = regexp.MustCompile(`^(a (lire|voir|consulter|decouvrir) (aussi|egalement)|(lire|voir) aussi|sur le meme (sujet|theme)|` +
		`(autres|dernieres) (decisions|actualites)|(decisions|contenus|articles) (lie|associe|similaire)|pour aller plus loin)`)
	tellsOfMeasure = regexp.MustCompile(`\b(publie le \d|interven|en garde|en demeure|sanction|manquement|a decide)`)
)

// Page reads a decision's own page. One that does not show the decision is registers.ErrFormat.
func Page(ctx context.Context, access registers.Access, decision registers.SourceDecision) (registers.DecisionPage, error) {
	address, err := pageAddress(root(access), decision.URL)
	if err != nil {
		return registers.DecisionPage{}, err
	}
	answer, err := registers.Get(ctx, access.Client, address, maxAnswer)
	if err != nil {
		return registers.DecisionPage{}, err
	}
	document, err := html.Parse(bytes.NewReader(answer.Body))
	if err != nil {
		return registers.DecisionPage{}, fmt.Errorf("%w: %w", registers.ErrFormat, err)
	}
	title, body := mainText(document, decision.Reference)
	titled := title != "" && strings.HasPrefix(text.Slug(title), text.Slug(decision.Title))
	if referenceOf(answer.URL) == "" || len(body) < minBody || (!titled && !tellsOfMeasure.MatchString(text.Fold(body))) {
		return registers.DecisionPage{}, fmt.Errorf("%w: the page does not show the decision", registers.ErrFormat)
	}
	page := registers.DecisionPage{Body: text.Truncate(strings.TrimSpace(title+"\n"+body), maxBody)}
	// Other measures speak of fines too, as a threat or as a precedent.
	if isFine.MatchString(text.Fold(decision.Outcome)) {
		page.FineEUR = fineIn(body)
	}
	return page, nil
}

// pageAddress keeps to the site that the operator named, whichever host a link gives.
func pageAddress(root, link string) (string, error) {
	target, err := url.Parse(link)
	if err != nil {
		return "", err
	}
	if strings.HasPrefix(root+"/", target.Scheme+"://"+target.Host+"/") {
		return link, nil
	}
	return root + target.EscapedPath(), nil
}

// mainText returns a page's heading and the paragraphs that follow it, one to a line. It leaves out
// menus and what is said of other decisions, which name other channels and other amounts.
func mainText(document *html.Node, reference string) (title, body string) {
	part := cmp.Or(mainPart.MatchFirst(document), document)
	h1 := pageTitle.MatchFirst(part)
	isOtherDecision := func(link *html.Node) bool { return !slices.Contains([]string{"", reference}, referenceOf(href(link))) }
	var written strings.Builder
	var walk func(*html.Node) (more bool)
	walk = func(node *html.Node) bool {
		switch {
		case node.Type == html.TextNode:
			written.WriteString(strings.ReplaceAll(node.Data, "\n", " "))
		case node == h1:
			title = textOf(node)
			written.Reset()
			return true
		case furniture.Match(node), links.Match(node) && isOtherDecision(node):
			return true
		case teaser.Match(node) && pageTitle.MatchFirst(node) == nil && isTeaser(node, isOtherDecision):
			return true
		case heading.Match(node) && (h1 == nil || title != "") && furtherReading.MatchString(text.Fold(textOf(node))):
			return false
		}
		if block.Match(node) {
			written.WriteByte('\n')
			defer written.WriteByte('\n')
		}
		for child := range node.ChildNodes() {
			if !walk(child) {
				return false
			}
		}
		return true
	}
	walk(part)
	var lines []string
	for line := range strings.Lines(written.String()) {
		if line = text.Clean(line); line != "" {
			lines = append(lines, line)
		}
	}
	return title, strings.Join(lines, "\n")
}

// isTeaser reports whether a box opens with a link to another decision, as opposed to citing one on the way.
func isTeaser(box *html.Node, isOtherDecision func(link *html.Node) bool) bool {
	link := links.MatchFirst(box)
	if link == nil || !isOtherDecision(link) {
		return false
	}
	const roomForDateAndTags = 80
	before, _, _ := strings.Cut(textOf(box), textOf(link))
	return len(before) <= roomForDateAndTags
}
