package news

import "github.com/kiosque/kiosque/internal/press"

// SubjectRef names a subject: a running matter, such as a war or a trial, which holds stories and lone articles.
type SubjectRef struct {
	ID   int64  `json:"id" example:"298" doc:"The id of a merged subject redirects."`
	Name string `json:"name" example:"Pont de Valmore" doc:"An editor's, or words that several outlets use for it, or else one of its headlines."`
	// Borrowed says that the name is a whole headline, because the outlets have no words in common for it.
	Borrowed bool `json:"-"`
	// Wide says that it has at least two parts, be they stories or lone articles.
	Wide bool `json:"-"`
	// Quoted is the article whose words the name repeats, unless it is an editor's. An answer passes its reservation on.
	Quoted *press.Article `json:"-"`
}

// Subject is a subject, and who wrote on it.
type Subject struct {
	SubjectRef
	StoryCount int           `json:"story_count" example:"3"`
	Period     *PeriodCounts `json:"period,omitempty" doc:"In a list, the counts of the articles that its filters select, by which it is ranked."`
	Reach
}

// BorrowedFrom returns the article whose headline stands for a name, or nil if the subject has a name of its own.
func (s Subject) BorrowedFrom() *CoveredArticle {
	if s.Borrowed && s.Quoted != nil {
		if covered := s.Cover([]press.Article{*s.Quoted}); len(covered) > 0 {
			return &covered[0]
		}
	}
	return nil
}

// PeriodCounts counts some of a subject's articles.
type PeriodCounts struct {
	ArticleCount int `json:"article_count" example:"5"`
	OutletCount  int `json:"outlet_count" example:"4"`
}

// SubjectStories is a subject with its stories.
type SubjectStories struct {
	Subject
	Stories []Story `json:"stories" nullable:"false" doc:"In the order of their first articles. Of more than 200, the latest 200."`
}

// SubjectCoverage is a subject with its stories, and its outlets side by side.
type SubjectCoverage struct {
	SubjectStories
	Comparison Comparison `json:"comparison"`
}
