package store

import (
	"context"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

const (
	// leapAfter is the longest time between two rounds of housekeeping that is believed at once.
	leapAfter = time.Hour
	// leapDoubt is how long an operator has to correct a clock that leapt.
	leapDoubt = 7 * press.Day
	// clockSlack is how far two honest clocks may differ.
	clockSlack = 5 * time.Minute
)

// believedNow records the time, and returns it less the leaps of the last week. Nothing tells a
// clock that jumped forward from a long stop, and what is deleted too early cannot be had back.
func believedNow(ctx context.Context, db pg.Writer) (time.Time, error) {
	now := db.Now()
	doubted, err := pg.One[int64](ctx, db, `
		WITH gap AS (
			SELECT coalesce(extract(epoch FROM @now::timestamptz - max(at)), 0)::bigint AS s FROM clock_readings WHERE at <= @now
		), dropped AS (
			DELETE FROM clock_readings WHERE at > @now OR (at < @now AND (leap_s = 0 OR at < @since))
		), added AS (
			INSERT INTO clock_readings SELECT @now, CASE WHEN s > @leap_after::bigint THEN s ELSE 0 END FROM gap
			ON CONFLICT DO NOTHING RETURNING leap_s
		)
		SELECT coalesce(sum(leap_s), 0)::bigint
		FROM (TABLE added UNION ALL SELECT leap_s FROM clock_readings WHERE at BETWEEN @since AND @now) AS leaps`,
		pg.Args{"now": now, "since": now.Add(-leapDoubt), "leap_after": int64(leapAfter.Seconds())})
	return time.Unix(now.Unix()-doubted, int64(now.Nanosecond())), err
}

// RewindSchedule lets work go on after the clock was set back, and reports whether it was. What seems
// to have been done in the future is taken to have been done just now, so that no site is asked
// sooner than promised, and the copies of policy files are read again. Holds keep their terms.
func RewindSchedule(ctx context.Context, db pg.Writer) (setBack bool, err error) {
	// The later of two clocks, so that one worker whose own is slow moves nobody's schedule.
	clock, err := pg.One[struct {
		Present time.Time
		SetBack bool
	}](ctx, db, `
		SELECT present, EXISTS (SELECT FROM tasks WHERE done_at > present + @slack::interval) AS set_back
		FROM greatest(@now::timestamptz, now()) AS present`, pg.Args{"now": db.Now(), "slack": clockSlack})
	if err != nil || !clock.SetBack {
		return false, err
	}
	lease := pg.Args{"timeout": db.Conduct().Timeout, "slack": clockSlack}
	for _, step := range []struct {
		query string
		args  pg.Args
	}{
		{`UPDATE policy_files SET checked_at = @expired, idle_at = least(idle_at, now()),
			known_at = CASE WHEN known_at > @present THEN @present ELSE known_at END
		WHERE checked_at > @present`, pg.Args{"present": clock.Present, "expired": clock.Present.Add(-db.Conduct().PolicyInterval)}},
		{`UPDATE sites SET idle_at = now() + @timeout::interval, claimed_until = least(claimed_until, now() + @timeout::interval)
		WHERE idle_at > now() + @timeout::interval + @slack::interval`, lease},
		{`UPDATE limitations SET idle_at = now() + @timeout::interval WHERE idle_at > now() + @timeout::interval + @slack::interval`, lease},
		{`UPDATE tasks SET due_at = @present, waits_until = NULL WHERE done_at IS NULL AND held_by = '' AND due_at > @present`,
			pg.Args{"present": clock.Present}},
		// This comes last, since it is what tells the next call that nothing is left to do.
		{`UPDATE tasks SET due_at = @present::timestamptz + (due_at - done_at), done_at = @present, waits_until = NULL WHERE done_at > @present`,
			pg.Args{"present": clock.Present}},
	} {
		if err := pg.Exec(ctx, db, step.query, step.args); err != nil {
			return true, err
		}
	}
	return true, nil
}
