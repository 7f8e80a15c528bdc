package pass_test

import (
	"slices"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/crawl/pass"
	"github.com/kiosque/kiosque/internal/testkit/expect"
)

const every = 4 * time.Hour

var origin = time.Date(2026, time.March, 2, 8, 0, 0, 0, time.UTC)

// dueTimes returns the due times of a feed first polled at origin, if every poll runs late.
func dueTimes(feedID int64, late time.Duration, n int) []time.Time {
	times := []time.Time{pass.NextPoll(origin, feedID, every, false)}
	for len(times) < n {
		times = append(times, pass.NextPoll(times[len(times)-1].Add(late), feedID, every, true))
	}
	return times
}

func TestR1_NextPollIsAboutOneIntervalAway(t *testing.T) {
	t.Parallel()
	for scheduled, least := range map[bool]time.Duration{false: every, true: every - every/20} {
		for id := range int64(50) {
			for now := origin; now.Before(origin.Add(every)); now = now.Add(61 * time.Second) {
				if wait := pass.NextPoll(now, id, every, scheduled).Sub(now); wait < least || wait > every+every/4 {
					t.Fatalf("feed %d, polled at %s (scheduled: %t), waits %s", id, now, scheduled, wait)
				}
			}
		}
	}
}

func TestR1_PollsSettleOnASlotAndDoNotDrift(t *testing.T) {
	t.Parallel()
	for _, late := range []time.Duration{0, time.Second, 10 * time.Minute} {
		for id := range int64(200) {
			times := dueTimes(id, late, 100)
			if got := times[99].Sub(times[5]); got != 94*every || times[5].Sub(dueTimes(id, time.Second, 6)[5])%every != 0 {
				t.Fatalf("feed %d, always %s late: off its slot, or 94 intervals took %s", id, late, got)
			}
		}
	}
}

func TestR1_FeedsAddedTogetherSpreadOverTheInterval(t *testing.T) {
	t.Parallel()
	perSlice := make([]int, 24)
	for id := range int64(2400) {
		perSlice[dueTimes(id+1, time.Second, 6)[5].Sub(origin)%every/(10*time.Minute)]++
	}
	if slices.Min(perSlice) < 90 || slices.Max(perSlice) > 110 {
		t.Errorf("polls in each ten minutes: %v, want about 100", perSlice)
	}
}

func TestR1_ARestartCausesNoExtraPoll(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.read(p.bare("pont"))
	sent, next := len(p.site.Requests()), p.feed().NextAt
	p.Advance(every - time.Minute)
	p.Twin().Run()
	expect.Equal(t, "requests", len(p.site.Requests()), sent)
	expect.Equal(t, "next poll", p.feed().NextAt.Unix(), next.Unix())

	p.Advance(10 * every)
	p.Twin().Run()
	p.Twin().Run()
	expect.Equal(t, "polls after a long stop", p.site.Count(feedPath), 2)
}

func TestR1_AChangedIntervalAppliesToPollsAlreadyScheduled(t *testing.T) {
	t.Parallel()
	p := newPaper(t)
	p.read(p.complete("pont"))
	for _, step := range []struct {
		wait, interval time.Duration
		polls          int
	}{
		{30 * time.Minute, time.Hour, 1},
		{31 * time.Minute, time.Hour, 2},
		{11 * time.Hour, 12 * time.Hour, 2},
		{61 * time.Minute, 12 * time.Hour, 3},
	} {
		p.Advance(step.wait)
		p.Twin(interval(step.interval)).Run()
		expect.Equal(t, "polls every "+step.interval.String(), p.site.Count(feedPath), step.polls)
	}
}
