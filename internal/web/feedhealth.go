package web

import "github.com/kiosque/kiosque/internal/press"

// feedTally counts the feeds that are meant to be read, and those of them whose last poll failed.
// A feed that its publisher has closed to the bot is no failure.
type feedTally struct {
	Followed, Failing int
	LastRead          press.Time // the latest success of a failing feed
}

func (t *feedTally) add(feed press.FeedHealth) {
	switch feed.State {
	case press.FeedOK, press.FeedPending:
		t.Followed++
	case press.FeedFailing, press.FeedGone:
		t.Followed++
		t.Failing++
		if feed.LastSuccessAt.After(t.LastRead.Time) {
			t.LastRead = feed.LastSuccessAt
		}
	case press.FeedRefused, press.FeedWithheld, press.FeedPaused:
	}
}

// AllFailing reports whether nothing comes in any more.
func (t feedTally) AllFailing() bool { return t.Failing > 0 && t.Failing == t.Followed }
