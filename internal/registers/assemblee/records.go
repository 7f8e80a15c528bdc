package assemblee

import (
	"github.com/kiosque/kiosque/internal/press"
)

// Deputy is a member of the Assemblée nationale. It holds nothing of their private life.
type Deputy struct {
	ID           string     `json:"id" example:"PA1234"`
	FirstName    string     `json:"first_name"`
	LastName     string     `json:"last_name"`
	Department   press.Text `json:"department"`
	Constituency press.Text `json:"constituency" doc:"The department's number, then the constituency's." example:"33-4"`
	Group        *Group     `json:"group"`
	URL          string     `json:"url"`
	Sitting      bool       `json:"sitting" doc:"False once the deputy has left the Assemblée's list."`
	Photo        press.Text `json:"photo" doc:"The address of the official photo on this server, once it has been fetched."`
}

// Group is a political group.
type Group struct {
	ID           string     `json:"id"`
	Name         press.Text `json:"name"`
	Abbreviation press.Text `json:"abbreviation"`
	Colour       press.Text `json:"colour"`
}

// Vote is a public ballot.
type Vote struct {
	ID      string      `json:"id" example:"VTANR5L17V102"`
	Number  int         `json:"number"`
	Date    press.Time  `json:"date"`
	Title   string      `json:"title"`
	Type    string      `json:"type" doc:"SPO is ordinary, SPS solemn, and MOC a motion of censure."`
	Outcome string      `json:"outcome" example:"adopté"`
	LawID   press.Text  `json:"law_id"`
	Tally   Tally       `json:"tally"`
	Groups  []GroupVote `json:"groups,omitempty" doc:"Only when one vote is asked for."`
}

// Tally counts a ballot.
type Tally struct {
	For        int `json:"for"`
	Against    int `json:"against"`
	Abstaining int `json:"abstaining"`
	NotVoting  int `json:"not_voting"`
}

// GroupVote is how one group's members voted, by their ids.
type GroupVote struct {
	GroupID    press.Text `json:"group_id"`
	Position   press.Text `json:"position" doc:"for, against or abstaining, from the counts; null on a tie, or if none voted."`
	Tally      Tally      `json:"tally"`
	For        []string   `json:"for"`
	Against    []string   `json:"against"`
	Abstaining []string   `json:"abstaining"`
	NotVoting  []string   `json:"not_voting"`
}

// Law is a bill's file, from its tabling to its promulgation if it gets that far.
type Law struct {
	ID            string     `json:"id" example:"DLR5L17N51352"`
	Title         string     `json:"title"`
	Procedure     string     `json:"procedure"`
	TabledAt      press.Time `json:"tabled_at"`
	LastStep      press.Text `json:"last_step"`
	LastStepAt    press.Time `json:"last_step_at"`
	Number        press.Text `json:"number" doc:"Once promulgated." example:"2025-1225"`
	PromulgatedAt press.Time `json:"promulgated_at"`
	JournalURL    press.Text `json:"journal_url"`
	VoteIDs       []string   `json:"vote_ids"`
}
