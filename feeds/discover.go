package feeds

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"

	"github.com/kiosque/kiosque/internal/text"
)

// Link is a feed that a page advertises.
type Link struct {
	URL   string
	Title string
}

// Site is what a home page says about itself.
type Site struct {
	Name  string // empty unless the page gives it clearly
	Feeds []Link
}

const (
	maxPageBytes = 5 << 20
	maxLinks     = 10
	maxNameRunes = 100
)

// Discover returns the site's name and the first ten distinct feeds, other than
// comment feeds, that the page at address advertises with <link rel=alternate>.
// A page over 5 MiB is refused with [ErrTooLarge].
func Discover(r io.Reader, address *url.URL, contentType string) (Site, error) {
	body, err := io.ReadAll(io.LimitReader(r, maxPageBytes+1))
	if err != nil {
		return Site{}, fmt.Errorf("read page: %w", err)
	}
	if len(body) > maxPageBytes {
		return Site{}, fmt.Errorf("%w: the page is more than %d MiB", ErrTooLarge, maxPageBytes>>20)
	}
	if len(body) == 0 {
		return Site{}, nil
	}
	page, err := decodeHomePage(body, contentType)
	if err != nil {
		return Site{}, err
	}
	return Site{Name: page.name(address), Feeds: page.feeds(rebase(address, page.base))}, nil
}

// homePage holds the first of each tag that matters, as written.
type homePage struct {
	base, title, siteName, applicationName string
	refresh                                string
	links, anchors                         []Link
}

func decodeHomePage(body []byte, contentType string) (homePage, error) {
	decoded, err := charset.NewReader(bytes.NewReader(body), contentType)
	if err != nil {
		return homePage{}, fmt.Errorf("decode page: %w", err)
	}
	return readHomePage(html.NewTokenizer(decoded)), nil
}

func readHomePage(tokens *html.Tokenizer) homePage {
	var page homePage
	for name := range startTags(tokens) {
		switch name {
		case "base":
			page.base = cmp.Or(page.base, attributes(tokens)["href"])
		case "title":
			if page.title == "" && tokens.Next() == html.TextToken {
				page.title = text.Clean(string(tokens.Text()))
			}
		case "meta":
			switch meta := attributes(tokens); strings.ToLower(cmp.Or(meta["property"], meta["name"], meta["http-equiv"])) {
			case "refresh":
				page.refresh = cmp.Or(page.refresh, meta["content"])
			case "og:site_name":
				page.siteName = cmp.Or(page.siteName, text.Plain(meta["content"]))
			case "application-name":
				page.applicationName = cmp.Or(page.applicationName, text.Plain(meta["content"]))
			}
		case "link":
			if link := attributes(tokens); advertisesFeed(link) {
				page.links = append(page.links, Link{URL: link["href"], Title: text.Excerpt(link["title"], maxTitleRunes)})
			}
		case "a":
			if href := attributes(tokens)["href"]; mayBeFeed(href) {
				page.anchors = append(page.anchors, Link{URL: href, Title: anchorText(tokens)})
			}
		}
	}
	return page
}

// mayBeFeed spares most of a page's links a closer look.
func mayBeFeed(href string) bool {
	return containsAny(href, []string{"rss", "feed", "atom", ".xml", ".rdf", "backend"})
}

// anchorText reads the first words of a link. It gives up after a few tags, in case the link is never closed.
func anchorText(tokens *html.Tokenizer) string {
	const maxTokens = 6
	for range maxTokens {
		switch kind := tokens.Next(); kind {
		case html.TextToken:
			if words := text.Clean(string(tokens.Text())); words != "" {
				return text.Truncate(words, maxTitleRunes)
			}
		case html.EndTagToken:
			if name, _ := tokens.TagName(); string(name) == "a" {
				return ""
			}
		default:
		}
	}
	return ""
}

func advertisesFeed(link map[string]string) bool {
	if !slices.Contains(strings.Fields(strings.ToLower(link["rel"])), "alternate") {
		return false
	}
	mediaType, _, _ := strings.Cut(strings.ToLower(link["type"]), ";")
	switch strings.TrimSpace(mediaType) {
	case "application/rss+xml", "application/atom+xml", "application/rdf+xml", "application/feed+json":
		return true
	case "application/json", "application/xml", "text/xml": // also the types of APIs and sitemaps
		return feedWords.MatchString(link["href"] + " " + link["title"])
	default:
		return false
	}
}

var (
	feedWords       = regexp.MustCompile(`(?i)feed|rss|atom|flux`)
	unwantedAddress = regexp.MustCompile(`(?i)[/=_.-]comment(s|aires)([/&?_.-]|$)|/wp-json/|oembed`)
	unwantedTitle   = regexp.MustCompile(`(?i)\bcomment(s|aires)\b`)
	titleSeparator  = regexp.MustCompile(` [-–—|:·•»] |, |: `)
)

func (p homePage) feeds(base *url.URL) []Link {
	var links []Link
	seen := map[string]bool{}
	for _, link := range p.links {
		address, err := text.Address(base, link.URL)
		if err != nil || seen[text.Identity(address)] ||
			unwantedAddress.MatchString(pathAndQuery(address)) || unwantedTitle.MatchString(link.Title) {
			continue
		}
		seen[text.Identity(address)] = true
		if links = append(links, Link{URL: address, Title: link.Title}); len(links) == maxLinks {
			break
		}
	}
	return links
}

func pathAndQuery(address string) string {
	_, rest, _ := strings.Cut(text.Identity(address), "/")
	return "/" + rest
}

// name is the one that the page declares, else the part of its title that
// spells its host: "La Gazette" in "Accueil | La Gazette" at lagazette.example.
func (p homePage) name(address *url.URL) string {
	if declared := cmp.Or(p.siteName, p.applicationName); declared != "" || address == nil {
		return text.Truncate(declared, maxNameRunes)
	}
	letters := func(s string) string { return strings.ReplaceAll(text.Slug(s), "-", "") }
	host := strings.TrimPrefix(address.Hostname(), "www.")
	label, _, _ := strings.Cut(host, ".")
	for _, segment := range titleSeparator.Split(p.title, 10) {
		if spelt := letters(segment); spelt != "" && (spelt == letters(label) || spelt == letters(host)) {
			return text.Truncate(segment, maxNameRunes)
		}
	}
	return ""
}
