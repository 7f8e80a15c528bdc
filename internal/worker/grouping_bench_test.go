package worker_test

import (
	"fmt"
	"log/slog"
	"os"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/prometheus/procfs"

	"github.com/kiosque/kiosque/db"
	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/worker"
)

const (
	benchOutlets = 150
	// articleEvery is the pace of 100,000 articles in 72 hours.
	articleEvery = 72 * time.Hour / 100_000
)

// BenchmarkGroupingAsArticlesArrive feeds b.N articles to a worker, with a round at its usual interval
// on a clock that skips the waits. Give b.N with -benchtime, as in 100000x. It needs Linux.
func BenchmarkGroupingAsArticlesArrive(b *testing.B) {
	n := newNewswire(b)
	next := fakepress.Newswire()
	tenth := max(b.N/10, 1)
	start, programStart := n.cpu(), cpuOf(n.self())
	var firstTenth, beforeLastTenth time.Duration
	for i, round := 1, n.now; i <= b.N; i++ {
		n.publish(next())
		if n.now.Sub(round) >= worker.GroupEvery {
			round = round.Add(worker.GroupEvery)
			n.must(n.worker.GroupAs(b.Context(), "bench"))
		}
		if i == tenth {
			firstTenth = n.cpu() - start
		}
		if i == b.N-tenth {
			beforeLastTenth = n.cpu()
		}
	}
	n.group()
	end := n.cpu()
	each := func(cpu time.Duration, articles int) float64 { return 1000 * cpu.Seconds() / float64(articles) }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(each(end-start, b.N), "cpu-ms/article")
	b.ReportMetric(each(firstTenth, tenth), "first-tenth-ms/article")
	b.ReportMetric(each(end-beforeLastTenth, tenth), "last-tenth-ms/article")
	b.ReportMetric(each(cpuOf(n.self())-programStart, b.N), "program-ms/article")
	b.ReportMetric(n.peakMB(), "peak-MB")
	b.ReportMetric(n.number(`SELECT count(DISTINCT story_id) FROM story_articles`), "stories")
	b.ReportMetric(n.number(`SELECT count(*) FROM story_articles`), "in-stories")

	// An editor's change has the worker load its engine again.
	n.exec(`UPDATE grouping_state SET version = version + 1`)
	n.publish(next())
	n.group()
	b.ReportMetric((n.cpu() - end).Seconds(), "reload-cpu-s")
	b.ReportMetric(n.peakMB(), "reload-peak-MB")
}

// newswire is a worker on a PostgreSQL server of its own, with outlets that reserve nothing.
type newswire struct {
	b      *testing.B
	worker *worker.Worker
	polls  *pgx.Conn // stores the articles, which is not grouping's cost
	now    time.Time
	count  int
}

func newNewswire(b *testing.B) *newswire {
	b.Helper()
	ctx, n := b.Context(), &newswire{b: b, now: time.Now()}
	dir, err := os.MkdirTemp("", "kiosque-") //nolint:usetesting // PostgreSQL's account could not enter b.TempDir.
	n.must(err)
	b.Cleanup(func() { n.must(os.RemoveAll(dir)) })
	database, err := db.Open(ctx, db.Config{DataDir: dir})
	n.must(err)
	b.Cleanup(func() { n.must(database.Close()) })
	n.polls, err = pgx.Connect(ctx, database.URL())
	n.must(err)
	b.Cleanup(func() { _ = n.polls.PgConn().Conn().Close() })

	config := gate.Config{Conduct: press.DefaultConduct(), Now: func() time.Time { return n.now }, Logger: slog.New(slog.DiscardHandler)}
	config.Conduct.Contact = "bot@example.org"
	stored := pg.New(database.Bun(), config.Conduct, config.Now)
	idleGate, err := gate.New(config, store.NewLedger(stored))
	n.must(err)
	n.worker = worker.New(worker.Config{Store: stored, Gate: idleGate, Logger: config.Logger})
	for i := range benchOutlets {
		name := fmt.Sprint("outlet", i)
		_, err := editor.New(stored, "bench").Add(ctx, press.Draft{Slug: name, Name: name, Named: true, SiteURL: "http://" + name + ".test/"})
		n.must(err)
	}
	n.exec(`
		INSERT INTO policy_files (origin, kind, site, state, detail, crawl_delay_ns, failures, known_at)
		SELECT 'http://' || host, 'tdmrep', site, 'absent', '', 0, 0, now() FROM outlets`)
	return n
}

func (n *newswire) must(err error) {
	n.b.Helper()
	if err != nil {
		n.b.Fatal(err)
	}
}

func (n *newswire) exec(statement string, args ...any) {
	_, err := n.polls.Exec(n.b.Context(), statement, args...)
	n.must(err)
}

func (n *newswire) number(query string) (value float64) {
	n.must(n.polls.QueryRow(n.b.Context(), query).Scan(&value))
	return value
}

func (n *newswire) publish(item fakepress.Item) {
	n.now, n.count = n.now.Add(articleEvery), n.count+1
	n.exec(`
		INSERT INTO articles (outlet_id, feed_id, digest, first_seen_at, listed_at, updated_at, guid, link, site,
			title, image, image_from, description, description_from, preview_state)
		SELECT id, 0, 0, $2, $2, $2, '', site_url || $3, site, $4, '', '', $5, 'feed', 'not_needed' FROM outlets WHERE slug = $1`,
		fmt.Sprint("outlet", n.count%benchOutlets), n.now, item.Link, item.Title, item.Description)
}

// group does a round even if the worker would rest.
func (n *newswire) group() { n.must(n.worker.GroupStories(n.b.Context())) }

func (n *newswire) self() procfs.ProcStat { return n.stat(os.Getpid()) }

func (n *newswire) stat(pid int) procfs.ProcStat {
	process, err := procfs.NewProc(pid)
	n.must(err)
	stat, err := process.Stat()
	n.must(err)
	return stat
}

func cpuOf(stat procfs.ProcStat) time.Duration {
	return time.Duration(stat.CPUTime() * float64(time.Second))
}

// cpu returns the time used so far by this process and by all of the server's, living or dead, but for the polls'.
func (n *newswire) cpu() time.Duration {
	const tick = 10 * time.Millisecond
	polls := n.stat(int(n.polls.PgConn().PID()))
	total := cpuOf(n.self())
	all, err := procfs.AllProcs()
	n.must(err)
	for _, process := range all {
		if stat, err := process.Stat(); err == nil && stat.PID != polls.PID && (stat.PID == polls.PPID || stat.PPID == polls.PPID) {
			total += cpuOf(stat) + time.Duration(stat.CUTime+stat.CSTime)*tick
		}
	}
	return total
}

// peakMB returns the most memory that this process has held.
func (n *newswire) peakMB() float64 {
	self, err := procfs.Self()
	n.must(err)
	status, err := self.NewStatus()
	n.must(err)
	return float64(status.VmHWM) / 1e6
}
