package survey

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"regexp"

	"golang.org/x/net/html"

	"github.com/kiosque/kiosque/feeds"
	"github.com/kiosque/kiosque/institutional"
	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/crawl/walls"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/preview"
	"github.com/kiosque/kiosque/tdmrep"
)

var errWall = errors.New("a consent, sign-in or subscription page is served in its place")

func (s Surveyor) read(ctx context.Context, client *gate.Client, purpose gate.Purpose, address string) (found crawl.Survey, err error) {
	defer crawl.RecoverInto(&err)
	if purpose.Kind == press.KindFeed {
		return readFeed(ctx, client, address)
	}
	var reader institutional.Client = client
	if purpose.Once {
		reader = headOnly{client}
	}
	document, err := institutional.Fetch(ctx, reader, address)
	if err != nil {
		return found, err
	}
	landing, err := url.Parse(document.URL)
	if err != nil {
		return found, err
	}
	if feed, err := feeds.Parse(bytes.NewReader(document.Body), landing, document.ContentType); err == nil {
		return feedAt(address, document.URL, feed), nil
	}
	head, _ := preview.Read(bytes.NewReader(document.Body), nil, document.ContentType) // without a head, it is no wall
	if walls.Any.Redirected(address, document.URL) || walls.Entry.Announced(head.Title, "") {
		return found, errWall
	}
	home, tag, err := ParseHome(address, document)
	if err == nil && tag.Reservation == tdmrep.Reserved {
		err = s.Gate.Record(ctx, crawl.Sighting{
			Site: press.SiteOf(document.URL), Host: press.HostOf(document.URL), Via: crawl.ViaMeta, Source: string(purpose.Kind),
			Reserved: true, PolicyURL: tag.Policy,
		})
	}
	return crawl.Survey{URL: address, Landing: document.URL, Whole: !purpose.Once, Page: home}, err
}

// readFeed reads a feed or, at an address such as /rss/, the page that lists a site's feeds.
func readFeed(ctx context.Context, client *gate.Client, address string) (crawl.Survey, error) {
	polled, err := feeds.Poll(ctx, client, address, feeds.Validators{})
	if page, ok := errors.AsType[*feeds.PageError](err); ok {
		if walls.Any.Redirected(address, client.Address()) {
			return crawl.Survey{}, errWall
		}
		return crawl.Survey{URL: address, Landing: client.Address(), Page: crawl.Home{Feeds: draftsOf(page.Feeds)}}, nil
	}
	if err != nil {
		return crawl.Survey{}, err
	}
	return feedAt(address, client.Address(), polled.Feed), nil
}

func feedAt(address, landing string, feed *feeds.Feed) crawl.Survey {
	page := crawl.Home{Name: feed.Title, SiteURL: press.HomeOfFeed(address, feed.SiteURL)}
	return crawl.Survey{URL: address, Landing: landing, IsFeed: true, Page: page}
}

// headOnly is a client whose pages end with their head, as R3 asks of an article. A feed stays whole.
type headOnly struct{ *gate.Client }

var feedStart = regexp.MustCompile(`^\W*\{|<(rss|feed|rdf:RDF)\b`)

func (c headOnly) Do(req *http.Request) (*http.Response, error) {
	resp, err := c.Client.Do(req)
	if err != nil || resp.StatusCode != http.StatusOK {
		return resp, err
	}
	defer resp.Body.Close()
	const sniffedBytes = 1024
	body := bufio.NewReader(io.LimitReader(resp.Body, institutional.MaxBytes+1))
	start, err := body.Peek(sniffedBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	var kept bytes.Buffer
	if feedStart.Match(start) {
		_, err = kept.ReadFrom(body)
	} else {
		err = copyHead(&kept, body)
	}
	if err != nil {
		return nil, err
	}
	cut := *resp
	cut.Body, cut.ContentLength = io.NopCloser(&kept), int64(kept.Len())
	return &cut, nil
}

func copyHead(head *bytes.Buffer, page io.Reader) error {
	tokens := html.NewTokenizer(page)
	for {
		kind := tokens.Next()
		head.Write(tokens.Raw())
		name, _ := tokens.TagName()
		switch {
		case kind == html.ErrorToken && !errors.Is(tokens.Err(), io.EOF):
			return tokens.Err()
		case kind == html.ErrorToken, string(name) == "body", kind == html.EndTagToken && string(name) == "head":
			return nil
		}
	}
}
