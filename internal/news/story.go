package news

import (
	"fmt"
	"slices"
	"time"

	"github.com/kiosque/kiosque/internal/press"
)

// StoryWindow is the period that a list of stories or subjects covers by default.
const StoryWindow = 72 * time.Hour

// Story is an event that several articles report.
type Story struct {
	ID      int64         `json:"id" example:"317" doc:"It stays as the story grows. The id of a merged story redirects."`
	Title   string        `json:"title" doc:"That of the lead article, unless an editor wrote one." example:"Le pont de Valmore rouvrira lundi"`
	Lead    press.Article `json:"lead" doc:"A recent article whose title is like the others'. It changes as the story goes on."`
	Subject *SubjectRef   `json:"subject" doc:"The running matter that it belongs to."`
	// Kicker says that the subject's name is fit to stand above the title: the subject is more than this
	// story, and its name is an editor's or has to do with the story's titles.
	Kicker bool `json:"-"`
	Pinned bool `json:"pinned" doc:"An editor keeps it at the top of the front page."`
	Hidden bool `json:"hidden" doc:"An editor took it off the front page and the lists."`
	// Retitled says that Title is an editor's, which must not be credited to the lead's outlet.
	Retitled bool `json:"retitled" doc:"The title is an editor's, and not the lead's."`
	Reach
}

// HeadlinePath is the address of the story's page under this very headline. Lists choose among a story's
// titles in their own ways and at their own times, and a reader must find the one that they followed.
func (s Story) HeadlinePath() string {
	if s.Retitled {
		return fmt.Sprint("/stories/", s.ID)
	}
	return fmt.Sprintf("/stories/%d?lead=%d", s.ID, s.Lead.ID)
}

// FrontStory is a story as the front page shows it.
type FrontStory struct {
	Story
	Headlines []CoveredArticle `json:"headlines" nullable:"false" doc:"Those of up to three other outlets."`
}

// StoryCoverage is a story with its articles.
type StoryCoverage struct {
	Story
	Articles   []CoveredArticle `json:"articles" doc:"Oldest first. Of a story with over 1,000, the newest 1,000."`
	Comparison Comparison       `json:"comparison"`
}

// LedBy returns the story under the title of one of its articles. It is unchanged if that article is
// not among them, or if an editor wrote its title.
func (s StoryCoverage) LedBy(article int64) Story {
	story := s.Story
	if i := slices.IndexFunc(s.Articles, func(a CoveredArticle) bool { return a.ID == article && a.Title != "" }); i >= 0 && !s.Retitled {
		story.Lead, story.Title = s.Articles[i].Article, s.Articles[i].Title
	}
	return story
}
