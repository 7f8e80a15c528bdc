package main

import (
	"strings"
	"testing"
)

func TestARequestToLimitIsTrackedFromReceiptToTheReport(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	site := gazette(s)
	s.run("add", site.URL("/"), "--feed", site.URL("/feed/"))

	wantText(t, s.run("request", "record", "gazette.test", "--kind", "limitation", "--received", "2020-01-06", "--message", "Moins vite"),
		"due by 2020-01-13", "suspended")
	wantText(t, s.run("request", "list", "--open"), "OVERDUE", "Moins vite")
	wantText(t, s.run("run"), "rule X4")
	if p := s.start("limit", "gazette.test", "--spacing", "10s"); p.wait() != exitMisuse {
		t.Errorf("a setting passed for a limitation: %s", p.stdout.String())
	}
	s.run("limit", "gazette.test", "--exclude-path", "/pont", "--reason", "note interne")
	wantText(t, s.run("limit", "gazette.test", "--min-spacing", "20ms"), "20ms between requests; never /pont")
	wantText(t, s.run("request", "answer", "1", "--answer", "C'est fait."), "rule X3")
	s.run("run")

	report := s.run("log", "www.gazette.test")
	wantText(t, report, "KiosqueBot/1.0 (bot@example.org)", "never /pont", "Sent: feed", "Withheld: rule X3", "Withheld: rule X4")
	if strings.Contains(report, "note interne") || site.Count("/pont") > 0 {
		t.Errorf("requests %v, and the report:\n%s", site.Paths(), report)
	}
}
