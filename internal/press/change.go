package press

// ChangeRetention is how long a mirror can stay away and still catch up.
const ChangeRetention = 30 * Day

// Change is an entry of the stream that a mirror follows.
type Change struct {
	Type      string   `json:"type" enum:"article,media"`
	Action    string   `json:"action" enum:"added,edited,withdrawn"`
	At        Time     `json:"at"`
	ArticleID *int64   `json:"article_id"`
	Media     Text     `json:"media" doc:"For a card, its slug: get the card again."`
	Article   *Article `json:"article" doc:"The article as it is now, unless it is withdrawn."`
}
