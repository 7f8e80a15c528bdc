package main

import (
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/press"
)

func TestParseDuration(t *testing.T) {
	t.Parallel()
	for given, want := range map[string]time.Duration{
		"0": 0, "0d": 0, "100ms": 100 * time.Millisecond, "12m": 12 * time.Minute, "744h": 31 * press.Day,
		"365d": 365 * press.Day, "1d12h": 36 * time.Hour, "1.5d": 36 * time.Hour, "2d1h30m": 2*press.Day + 90*time.Minute,
	} {
		if got, err := parseDuration(given); err != nil || got != want {
			t.Errorf("%s: got %s, %v; want %s", given, got, err, want)
		}
	}
	for _, given := range []string{"", "d", "365", "1y", "1d12", "1d1d", "1h1d", "1d-1h", "-1d", "1..5d", "30 days", "200000d"} {
		if got, err := parseDuration(given); err == nil {
			t.Errorf("%q was read as %s", given, got)
		}
	}
}

func TestEveryDurationTakesDaysAndAShortRetentionIsRefused(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	s.refuses("under 7 days", "run", "--article-retention", "12m")
	s.with("KIOSQUE_ARTICLE_RETENTION=6d23h").refuses("under 7 days", "run")
	s.refuses(`--facts-interval: "1y" is not a duration`, "run", "--facts-interval", "1y")
	s.with("KIOSQUE_FEED_INTERVAL=1d12h").run("run", "--article-retention", "7d")
	s.run("run", "--article-retention", "0")
	wantText(t, s.run("limit", "gazette.test", "--min-spacing", "0.5d"), "12h")
}
