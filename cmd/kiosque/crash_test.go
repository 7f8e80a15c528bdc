package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/press"
)

func TestWorkResumesAfterWorkersAndPostgreSQLAreKilled(t *testing.T) {
	t.Parallel()
	const (
		spacing            = 50 * time.Millisecond
		workerCount, kills = 3, 4
		concurrency        = 2
	)
	dir := t.TempDir()
	s := bareShell(t).with("KIOSQUE_DATA_DIR="+dir, "KIOSQUE_SPACING="+spacing.String(), "KIOSQUE_FEED_INTERVAL=2s",
		fmt.Sprint("KIOSQUE_CONCURRENCY=", concurrency))
	// More sites than the kills can leave claimed, so that every crash falls on work under way.
	dailies := newDailies(s, "quotidien", kills*concurrency+4)
	workers := make([]*process, workerCount)
	for i := range workers {
		workers[i] = s.start("worker")
	}
	for _, worker := range workers {
		worker.awaitLog(`"msg":"working"`)
	}
	for _, d := range dailies {
		d.publish(6)
	}
	importDailies(s, dailies...)

	random := rand.New(rand.NewPCG(20, 26))
	for range kills {
		awaitVisits(t, dailies, 1+random.IntN(6))
		victim := random.IntN(workerCount)
		workers[victim].stop(syscall.SIGKILL)
		workers[victim] = s.start("worker")
		workers[victim].awaitLog(`"msg":"working"`)
	}
	awaitVisits(t, dailies, 1+random.IntN(6))
	killed := postmasterID(t, dir)
	if err := syscall.Kill(killed, syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}

	// No command runs until then, so it is the workers that bring the database back.
	took := awaitResumption(t, dailies)
	t.Logf("the last of %d sites resumed %s after the last crash", len(dailies), took.Round(100*time.Millisecond))
	if took > time.Minute {
		t.Error("want every site to resume within a minute")
	}
	if postmasterID(t, dir) == killed {
		t.Error("PostgreSQL was not restarted")
	}
	cutShort := 0
	for _, d := range dailies {
		articles := d.settled(s)
		d.wantEachOnce(t, articles)
		d.wantConduct(t, spacing)
		d.wantEveryRequestLogged(s)
		cutShort += len(slices.DeleteFunc(articles, func(a press.Article) bool { return a.Description != "" }))
	}
	// A visit that a crash cuts short is not made again (R2), and a pass makes one at a time.
	if most := (kills + workerCount) * concurrency; cutShort > most {
		t.Errorf("%d articles have no preview, but the crashes can explain only %d", cutShort, most)
	}
	for _, worker := range workers {
		if status := worker.stop(syscall.SIGTERM); status != 0 {
			t.Errorf("a worker did not outlive the database's crash: exit %d\n%s", status, worker.stderr.String())
		}
	}
}

// awaitVisits gives each site one more article, and returns once count visits have begun.
func awaitVisits(t *testing.T, dailies []*daily, count int) {
	t.Helper()
	visits := func() (n int) {
		for _, d := range dailies {
			n += len(slices.DeleteFunc(d.Paths(), func(path string) bool { return !strings.HasPrefix(path, "/article/") }))
		}
		return n
	}
	goal := visits() + count
	for _, d := range dailies {
		d.publish(1)
	}
	eventually(t, "more articles are visited", func() bool { return visits() >= goal })
}

// awaitResumption returns how long it takes until every site has had a visit to an article
// published from now on, which takes a whole round: a poll, its storage and a preview.
func awaitResumption(t *testing.T, dailies []*daily) time.Duration {
	t.Helper()
	const path = "/article/apres"
	started := time.Now()
	for _, d := range dailies {
		d.list(path, d.page(path))
	}
	for _, d := range dailies {
		eventually(t, d.slug+" resumes", func() bool { return d.Count(path) > 0 })
	}
	return time.Since(started)
}

// wantEveryRequestLogged checks rule X6. The log may hold more: a request is logged before it is sent.
func (d *daily) wantEveryRequestLogged(s *shell) {
	s.t.Helper()
	received, logged := d.Paths(), map[string]int{}
	for _, line := range runJSON[[]press.LoggedRequest](s, "log", d.Host()) {
		if line.Sent {
			logged[line.URL]++
		}
	}
	for _, path := range received {
		if logged[d.URL(path)]--; logged[d.URL(path)] < 0 {
			s.t.Errorf("a request for %s is missing from the log", d.URL(path))
		}
	}
}

// postmasterID returns the process id of the embedded server in a data folder.
func postmasterID(t *testing.T, dataDir string) (id int) {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(dataDir, "postgres", "data", "postmaster.pid"))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := fmt.Sscan(string(content), &id); err != nil || id <= 1 {
		t.Fatalf("no process id in %q", content)
	}
	return id
}
