package press

import (
	"fmt"
	"time"
	_ "time/tzdata" // Paris time must not depend on the host
)

// Paris is the time zone of working days and allowed hours.
var Paris = func() *time.Location {
	zone, err := time.LoadLocation("Europe/Paris")
	if err != nil {
		panic(err) // the zone is compiled in
	}
	return zone
}()

// What publishers are promised when they write (X4).
const (
	SuspendWithin     = 48 * time.Hour
	AnswerWorkingDays = 5
)

// RequestKind is what a publisher asks for.
type RequestKind string

// The kinds of request.
const (
	RequestWithdrawal RequestKind = "withdrawal"
	RequestLimitation RequestKind = "limitation"
	RequestCorrection RequestKind = "correction"
	RequestQuestion   RequestKind = "question"
)

// RequestKinds lists them.
var RequestKinds = []RequestKind{RequestWithdrawal, RequestLimitation, RequestCorrection, RequestQuestion}

// Suspends reports whether a request stops the bot until it is answered.
func (k RequestKind) Suspends() bool { return k == RequestWithdrawal || k == RequestLimitation }

// PublisherRequest is a publisher's message, tracked until it is answered in writing.
type PublisherRequest struct {
	ID         int64       `json:"id"`
	Domain     Place       `json:"domain" example:"example.org"`
	Kind       RequestKind `json:"kind" enum:"withdrawal,limitation,correction,question"`
	Sender     Text        `json:"sender"`
	Message    Text        `json:"message"`
	ReceivedAt Time        `json:"received_at"`
	RecordedAt Time        `json:"recorded_at"`
	RecordedBy string      `json:"recorded_by"`
	DueAt      Time        `json:"due_at" doc:"When the written answer is due."`
	Suspends   Text        `json:"suspends" doc:"The domain or address that gets no request while this is open."`
	AnsweredAt Time        `json:"answered_at"`
	AnsweredBy Text        `json:"answered_by"`
	Answer     Text        `json:"answer"`
}

// AnswerDue returns when a request must be answered. Public holidays count as working days,
// which can only make the date earlier than promised.
func AnswerDue(received time.Time) time.Time {
	due := received.In(Paris)
	for left := AnswerWorkingDays; left > 0; {
		due = due.AddDate(0, 0, 1)
		if due.Weekday() != time.Saturday && due.Weekday() != time.Sunday {
			left--
		}
	}
	return due
}

// Exclusion stops every request to a place, and every request made for its outlets.
type Exclusion struct {
	Domain Place  `json:"domain"`
	Rule   Rule   `json:"rule"`
	Reason string `json:"reason"`
	Ending
}

// Ending says how the reading of an excluded place ended.
type Ending struct {
	Withdrawn bool `json:"withdrawn,omitempty" doc:"Its publisher asked to withdraw."`
	Purged    bool `json:"purged,omitempty" doc:"What was taken from it has been deleted."`
}

// Loss is what a purge would delete from one outlet.
type Loss struct {
	CoveredOutlet
	Articles int `json:"articles"`
	Facts    int `json:"facts" doc:"Those that were read on its pages."`
}

// PlacedLimitation is a limitation with the place that it applies to.
type PlacedLimitation struct {
	Domain Place `json:"domain"`
	Limitation
}

// Limitation is what a publisher has asked of the bot (X3). Zero fields ask nothing.
type Limitation struct {
	SpacingSeconds float64  `json:"spacing_s,omitempty" minimum:"0" maximum:"86400" example:"30"`
	DailyCap       int      `json:"daily_cap,omitempty" minimum:"0" doc:"Requests of any kind in any 24 hours."`
	Hours          Hours    `json:"hours,omitempty" doc:"When requests may be sent, in Paris time." example:"22:00-06:00"`
	Paths          []string `json:"excluded_paths,omitempty" doc:"Patterns as in robots.txt."`
}

// IsZero reports whether the limitation asks nothing.
func (l Limitation) IsZero() bool {
	return l.SpacingSeconds == 0 && l.DailyCap == 0 && l.Hours == "" && len(l.Paths) == 0
}

// Spacing returns the least time between two requests.
func (l Limitation) Spacing() time.Duration {
	return time.Duration(l.SpacingSeconds * float64(time.Second))
}

// Terms puts each part of the limitation in words.
func (l Limitation) Terms() []string { return l.TermsIn(fmt.Sprintf) }

// TermsIn is Terms, worded by a function that may translate each format.
func (l Limitation) TermsIn(sayf func(format string, args ...any) string) []string {
	var terms []string
	if l.SpacingSeconds > 0 {
		terms = append(terms, sayf("%s between requests", l.Spacing()))
	}
	if l.DailyCap > 0 {
		terms = append(terms, sayf("at most %d requests a day", l.DailyCap))
	}
	if l.Hours != "" {
		terms = append(terms, sayf("only %s, Paris time", l.Hours))
	}
	for _, path := range l.Paths {
		terms = append(terms, sayf("never %s", path))
	}
	return terms
}

// Agreement is a written permission that makes a private source's data public (X5).
type Agreement struct {
	ID         int64      `json:"id"`
	Source     SourceName `json:"source" example:"offers"`
	Domain     Text       `json:"domain" doc:"The site that it covers; null for every site."`
	OffersOn   []string   `json:"offers_on,omitempty" doc:"Hosts outside the domain, on which it covers the offers of that domain's outlets." bun:",type:jsonb"`
	Reference  string     `json:"reference" doc:"Where the writing is, and who signed it."`
	RecordedAt Time       `json:"recorded_at"`
	RecordedBy string     `json:"recorded_by"`
	EndedAt    Time       `json:"ended_at"`
}

// Dossier is where things stand with a publisher.
type Dossier struct {
	Domain           Place              `json:"domain"`
	Outlets          []CoveredOutlet    `json:"outlets" doc:"The outlets that this domain or address reaches."`
	Exclusions       []Exclusion        `json:"exclusions"`
	Holds            []Hold             `json:"holds"`
	Limitation       Limitation         `json:"limitation" doc:"The one set on exactly this domain or address."`
	OtherLimitations []PlacedLimitation `json:"other_limitations" doc:"Those set above or below it."`
	Requests         []PublisherRequest `json:"requests"`
	Agreements       []Agreement        `json:"agreements"`
}

// QueueStats are the figures that tell whether the workers keep up.
type QueueStats struct {
	QueueLag        time.Duration // how long the oldest due task has waited for a pass
	DueTasks        int
	OverdueFeeds    int
	FailingFeeds    int
	PendingPreviews int
	OverdueAnswers  int
	FollowedFeeds   int
	ChangesLag      time.Duration // the age of the oldest change that cannot be served yet
	ClockBehind     time.Duration // how far in the future the latest work is dated
	ClockSkew       time.Duration // this process's clock, less the database's
}
