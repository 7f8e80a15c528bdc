package press

import (
	"testing"
	"time"
)

func parisTime(t *testing.T, value string) time.Time {
	t.Helper()
	if value == "" {
		return time.Time{}
	}
	at, err := time.ParseInLocation("2006-01-02 15:04", value, Paris)
	if err != nil {
		t.Fatal(err)
	}
	return at
}

func TestX4_AnAnswerIsDueInFiveWorkingDays(t *testing.T) {
	for received, want := range map[string]string{
		"2026-03-02 09:00": "2026-03-09 09:00", // a Monday
		"2026-03-06 18:00": "2026-03-13 18:00", // a Friday
		"2026-03-08 00:30": "2026-03-13 00:30", // a Sunday in Paris, a Saturday in UTC
	} {
		if got := AnswerDue(parisTime(t, received).UTC()); !got.Equal(parisTime(t, want)) {
			t.Errorf("received %s: due %s, want %s", received, got, want)
		}
	}
}

func TestHours(t *testing.T) {
	for _, test := range []struct{ hours, now, opens string }{
		{"22:00-06:00", "2026-03-02 23:00", ""},
		{"22h-6h", "2026-03-02 05:59", ""},
		{"22-6", "2026-03-02 06:00", "2026-03-02 22:00"},
		{"9h30 – 17h", "2026-03-02 17:00", "2026-03-03 09:30"},
		{"18-24", "2026-03-02 00:00", "2026-03-02 18:00"},
		{"4-5", "2026-03-28 12:00", "2026-03-29 04:00"}, // into summer time
	} {
		hours, err := ParseHours(test.hours)
		if got := hours.NextOpening(parisTime(t, test.now)); err != nil || !got.Equal(parisTime(t, test.opens)) {
			t.Errorf("%s at %s: opens %s, %v; want %q", test.hours, test.now, got, err, test.opens)
		}
	}
	for _, bad := range []string{"", "night", "6-6", "0-24", "25-3", "1:75-3"} {
		if _, err := ParseHours(bad); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}
