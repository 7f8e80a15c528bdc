package api

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/newsdb"
)

func (s *server) subscriptionRoutes() {
	register(s, atomFeedOf("follow-front", "/v1/front.atom", "Follow the front page"), s.followFront)
	register(s, atomFeedOf("follow-stories", "/v1/stories.atom", "Follow the most covered stories"), s.followStories)
	register(s, redirecting(atomFeedOf("follow-story", "/v1/stories/{id}/articles.atom", "Follow a story's articles")), s.followStory)
	register(s, redirecting(atomFeedOf("follow-subject", "/v1/subjects/{id}/stories.atom", "Follow a subject's stories")), s.followSubject)
	register(s, atomFeedOf("follow-articles", "/v1/articles.atom", "Follow a search, or some outlets"), s.followArticles)
}

// atomFeedOf describes a public operation that answers in Atom.
func atomFeedOf(id, path, summary string) huma.Operation {
	op := read(id, path, "Atom feeds", summary)
	op.Responses = map[string]*huma.Response{"200": {
		Description: "An Atom feed.", Content: map[string]*huma.MediaType{atomType: {Schema: &huma.Schema{Type: huma.TypeString}}},
	}}
	return op
}

// Subscription is the parameters that every Atom feed takes.
type Subscription struct {
	Limit int `query:"limit" minimum:"1" maximum:"1000" default:"50"`
	uri   string
}

// Resolve implements huma.Resolver, to learn the feed's own address.
func (in *Subscription) Resolve(ctx huma.Context) []error {
	address := ctx.URL()
	address.RawQuery = address.Query().Encode()
	in.uri = address.RequestURI()
	return nil
}

type atomReply struct {
	Status      int
	ContentType string `header:"Content-Type"`
	Location    string `header:"Location"`
	Reservation string `header:"tdm-reservation" doc:"1 if the feed quotes an outlet that reserves text and data mining."`
	Body        []byte
}

func (s *server) atom(in Subscription, title string, entries []atomEntry) (*atomReply, error) {
	document, err := renderAtom(s.absolute(in.uri), s.SiteName, title, entries)
	return &atomReply{Status: http.StatusOK, ContentType: atomType + "; charset=utf-8", Reservation: reservationOf(entries), Body: document}, err
}

func (s *server) absolute(path string) string { return strings.TrimSuffix(s.BaseURL, "/") + path }

type storiesSubscription struct {
	StoryFilter
	Subscription
}

func (s *server) followStories(ctx context.Context, in *storiesSubscription) (*atomReply, error) {
	found, err := s.listStories(ctx, &storiesQuery{in.StoryFilter, Paging{Limit: in.Limit}})
	if err != nil {
		return nil, err
	}
	entries := make([]atomEntry, len(found.Items))
	for i, story := range found.Items {
		entries[i] = s.storyEntry(story)
	}
	return s.atom(in.Subscription, feedTitle(s.SiteName+" : les événements les plus couverts", in.ArticleFilter), entries)
}

func (s *server) followFront(ctx context.Context, in *Subscription) (*atomReply, error) {
	stories, err := newsdb.Front(ctx, s.Store)
	if err != nil {
		return nil, err
	}
	var entries []atomEntry
	for _, story := range stories[:min(len(stories), in.Limit)] {
		entries = append(entries, s.storyEntry(story.Story))
	}
	return s.atom(*in, s.SiteName+" : à la une", entries)
}

func (s *server) followSubject(ctx context.Context, in *storySubscription) (*atomReply, error) {
	subject, err := newsdb.Subject(ctx, s.Store, in.ID)
	if err != nil {
		return nil, err
	}
	if subject.ID != in.ID {
		moved := fmt.Sprintf("%s/stories.atom?limit=%d", subjectPath(subject.ID), in.Limit)
		return &atomReply{Status: http.StatusMovedPermanently, Location: moved}, nil
	}
	var entries []atomEntry
	for _, story := range slices.Backward(subject.Stories) {
		entries = append(entries, s.storyEntry(story))
	}
	reply, err := s.atom(in.Subscription, subject.Name, entries[:min(len(entries), in.Limit)])
	reply.Reservation = cmp.Or(reply.Reservation, reservationOf(subject.SubjectRef))
	return reply, err
}

// storyEntry leads to the story's page. It credits whoever wrote its title, and names every outlet.
func (s *server) storyEntry(story news.Story) atomEntry {
	entry := atomEntry{
		ID: s.absolute(storyPath(story.ID)), Title: story.Title, Published: atomTime(story.FirstAt), Updated: atomTime(story.LastAt),
		Link: atomLink{Rel: "alternate", Href: s.absolute(story.HeadlinePath())}, TDM: story.Lead.TDM,
	}
	var names []string
	for _, outlet := range story.Outlets {
		names = append(names, outlet.Name)
		if outlet.Media == story.Lead.Media {
			entry.Author.Name = outlet.Name
		}
	}
	if story.Retitled {
		entry.Author.Name = s.SiteName
	}
	entry.Summary = strings.Join(names, " · ")
	return entry
}

type storySubscription struct {
	IDPath
	Subscription
}

func (s *server) followStory(ctx context.Context, in *storySubscription) (*atomReply, error) {
	story, err := newsdb.Story(ctx, s.Store, in.ID)
	if err != nil {
		return nil, err
	}
	if story.Hidden {
		return nil, press.NotFoundf("story %d is hidden", in.ID)
	}
	if story.ID != in.ID {
		moved := fmt.Sprintf("%s/articles.atom?limit=%d", storyPath(story.ID), in.Limit)
		return &atomReply{Status: http.StatusMovedPermanently, Location: moved}, nil
	}
	slices.Reverse(story.Articles) // newest first
	entries := s.articleEntries(story.Articles)
	feed, err := s.atom(in.Subscription, story.Title, entries[:min(len(entries), in.Limit)])
	// The feed bears the title of the lead, which the limit may have left out.
	feed.Reservation = cmp.Or(feed.Reservation, reservationOf(story.Lead))
	return feed, err
}

type articlesSubscription struct {
	ArticleFilter
	Subscription
}

func (s *server) followArticles(ctx context.Context, in *articlesSubscription) (*atomReply, error) {
	query, err := s.articleQuery(ctx, in.ArticleFilter)
	if err != nil {
		return nil, err
	}
	query.Limit = in.Limit
	articles, err := newsdb.ArticlesWithOwners(ctx, s.Store, query)
	if err != nil {
		return nil, err
	}
	return s.atom(in.Subscription, feedTitle(s.SiteName+" : les derniers articles", in.ArticleFilter), s.articleEntries(articles))
}

func (s *server) articleEntries(articles []news.CoveredArticle) []atomEntry {
	entries := make([]atomEntry, 0, len(articles))
	for _, article := range articles {
		entries = append(entries, atomEntry{
			ID: s.articleAddress(article.Article), Title: article.Title, Summary: string(article.Description),
			Published: atomTime(article.ListedAt), Updated: atomTime(article.UpdatedAt),
			Author: atomPerson{article.MediaName}, Link: s.articleLink(article.Article), TDM: article.TDM,
		})
	}
	return entries
}

func (s *server) articleAddress(article press.Article) string {
	return s.absolute(fmt.Sprint("/v1/articles/", article.ID))
}

// articleLink leads to the publisher. Atom requires a link, so an article with none gets our own.
func (s *server) articleLink(article press.Article) atomLink {
	return atomLink{Rel: "alternate", Href: cmp.Or(string(article.Link), s.articleAddress(article))}
}

// feedTitle tells one subscription from another in a reader's list.
func feedTitle(title string, filter ArticleFilter) string {
	words := []string{filter.Search, strings.Join(filter.slugs(), ", "), filter.Owner, string(filter.Section)}
	if terms := strings.Join(strings.Fields(strings.Join(words, " ")), " "); terms != "" {
		return title + " (" + terms + ")"
	}
	return title
}
