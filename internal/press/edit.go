package press

// Edit is a line of the record of who changed what.
type Edit struct {
	ID      int64  `json:"id"`
	At      Time   `json:"at"`
	Author  string `json:"author"`
	Action  string `json:"action" example:"pause"`
	Subject string `json:"subject" doc:"An outlet's slug, or a domain."`
	Detail  Text   `json:"detail"`
	Reason  Text   `json:"reason"`
}

// BotAuthor signs the changes that no person made.
const BotAuthor = "kiosque"
