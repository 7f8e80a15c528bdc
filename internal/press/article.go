package press

// PreviewState says where an article stands with the one visit that its page may get.
type PreviewState string

// The states of a preview.
const (
	PreviewNotNeeded PreviewState = "not_needed"
	PreviewPending   PreviewState = "pending"
	PreviewDone      PreviewState = "done"
	PreviewWithheld  PreviewState = "withheld"
	PreviewExpired   PreviewState = "expired"
	PreviewFailed    PreviewState = "failed"
)

// Where an article's image or description came from.
const (
	FromFeed    Text = "feed"
	FromPreview Text = "preview"
)

// Article is a headline with its link, never its text.
type Article struct {
	ID              int64        `json:"id" example:"4812"`
	Media           string       `json:"media" doc:"The outlet's slug." example:"courrier-du-levant"`
	Title           string       `json:"title" example:"Le pont de Valmore rouvrira lundi"`
	Link            Text         `json:"link"`
	PublishedAt     Time         `json:"published_at" doc:"As the feed declares it."`
	Image           Text         `json:"image"`
	Description     Text         `json:"description" doc:"Plain text, at most 500 characters."`
	ImageFrom       Text         `json:"image_from" doc:"feed or preview."`
	DescriptionFrom Text         `json:"description_from" doc:"feed or preview."`
	PreviewState    PreviewState `json:"preview_state" enum:"not_needed,pending,done,withheld,expired,failed"`
	PreviewRule     Text         `json:"preview_rule" doc:"The conduct rule that withheld the preview, or part of it."`
	PreviewDetail   Text         `json:"preview_detail" doc:"Why the preview is missing or partial."`
	Section         Section      `json:"section" doc:"From the link's path, the title and the feed. Null when they do not say."`
	Genre           Genre        `json:"genre" doc:"Null for a plain report, or when nothing says. service is games, horoscopes, results and shopping."`
	TDM             TDMState     `json:"tdm" enum:"reserved,none,unknown" doc:"Its outlet's position on text and data mining; reserved too if the site that it links to is."`
	ListedAt        Time         `json:"listed_at" doc:"Orders lists: the earlier of published_at and first_seen_at."`
	FirstSeenAt     Time         `json:"first_seen_at"`
	UpdatedAt       Time         `json:"updated_at"`
	StoryID         *int64       `json:"story_id" doc:"Null while no other article is known to report the same event."`
	SubjectID       *int64       `json:"subject_id" doc:"The running matter that it belongs to, if any. An article that is in a story is always in that story's subject."`
	CopyOf          *int64       `json:"copy_of" doc:"The id of another outlet's earlier article with nearly the same text, such as a wire story."`
}
