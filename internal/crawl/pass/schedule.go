package pass

import (
	"math/bits"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
)

// routine returns a result that puts a task back on its normal schedule.
func (p *pass) routine(task crawl.Task, outcome press.Outcome) crawl.Result {
	now := p.Store.Now()
	result := crawl.Result{Outcome: outcome}
	switch task.Kind {
	case press.KindFeed, press.KindSitemap:
		result.Period = task.Feed.IntervalUnder(p.conduct)
		result.NextAt = nextPoll(now, task.Feed.ID, result.Period, task.UrgentSince.IsZero() && !task.DoneAt.IsZero())
	case press.KindOffers:
		result.Period = press.OffersInterval
		result.NextAt = now.Add(result.Period)
	case press.KindPolicy:
		result.NextAt = now.Add(press.PolicyCheckEvery)
	default:
		result.Period = p.conduct.FactsInterval
		result.NextAt = now.Add(result.Period)
	}
	return result
}

// nextPoll returns when a feed that was just polled is next due.
//
// Each feed has its own slot in the interval, so that polls are spread and lateness never adds
// up. A feed that is off its slot (it is new, or was refreshed or delayed) must not be read
// early to reach it, and would lose articles if it waited up to twice the interval. So it
// slides there over a few polls, each at most a quarter of the interval late.
func nextPoll(now time.Time, feedID int64, interval time.Duration, wasScheduled bool) time.Time {
	earliest := now.Add(interval)
	if wasScheduled {
		// A scheduled poll always runs a little after its slot, and keeps that slot. So two
		// polls can be closer than the interval, by a twentieth of it at most.
		earliest = earliest.Add(-interval / 20)
	}
	// Multiples of the golden ratio spread consecutive ids evenly.
	phase, _ := bits.Mul64(uint64(feedID)*0x9E3779B97F4A7C15, uint64(interval))
	toSlot := (time.Duration(phase) - time.Duration(earliest.UnixNano())%interval + interval) % interval
	step := max(interval/4, 1)
	if toSlot > step {
		// Whole steps from the slot, as far as one step allows, and always past the interval.
		toSlot = (toSlot-1)%step + 1
		if !earliest.Add(toSlot).After(now.Add(interval)) {
			toSlot += step
		}
	}
	return earliest.Add(toSlot)
}
