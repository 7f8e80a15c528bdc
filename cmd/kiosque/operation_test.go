package main

import (
	"encoding/base64"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/testkit/dbtest"
)

// callServer returns the status and body of an answer, whatever they are.
func callServer(t *testing.T, method, address, token, body string) (int, string) {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), method, address, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	if token != "" {
		req.Header.Set("Authorization", "Bearer "+token)
		req.Header.Set("Content-Type", "application/json")
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	answer, err := io.ReadAll(resp.Body)
	if err != nil {
		t.Fatal(err)
	}
	return resp.StatusCode, string(answer)
}

func execSQL(t *testing.T, database, statement string) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), database)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close(t.Context()) }()
	if _, err := conn.Exec(t.Context(), statement); err != nil {
		t.Fatal(err)
	}
}

var operationAt = regexp.MustCompile(`"msg":"serving(?: metrics)?","url":"([^"]+)"`)

// operationURL waits for a process to serve its metrics and health checks.
func (p *process) operationURL() string {
	p.t.Helper()
	p.awaitLog(`"msg":"working"`)
	return operationAt.FindStringSubmatch(p.stderr.String())[1]
}

// scrape returns the value of each series.
func scrape(t *testing.T, base string) map[string]float64 {
	t.Helper()
	values := map[string]float64{}
	for line := range strings.Lines(get(t, base+"/metrics")) {
		series, text, _ := strings.Cut(strings.TrimSpace(line), " ")
		if value, err := strconv.ParseFloat(text, 64); err == nil {
			values[series] = value
		}
	}
	return values
}

// forEachDaemon runs a test on both commands that work until they are stopped.
func forEachDaemon(t *testing.T, test func(t *testing.T, command []string)) {
	t.Helper()
	for _, command := range [][]string{{"serve"}, {"worker", "--metrics-listen", "127.0.0.1:0"}} {
		t.Run(command[0], func(t *testing.T) {
			t.Parallel()
			test(t, command)
		})
	}
}

func TestMetricsCountTheWorkAndShowABacklog(t *testing.T) {
	t.Parallel()
	forEachDaemon(t, func(t *testing.T, command []string) {
		database := dbtest.URL(t)
		s := bareShell(t).with(noTimeout, "KIOSQUE_DATABASE_URL="+database, "KIOSQUE_CONCURRENCY=1")
		d := newDaily(s, "gazette")
		d.Handle("/robots.txt", fakepress.Text("User-agent: *\nDisallow: /article/0\n"))
		d.publish(3)
		importDailies(s, d)
		base := s.start(command...).operationURL()
		d.settled(s)

		// The only pass that the process may run now hangs, so the next site has to wait.
		slow, hold := newDaily(s, "lent"), holdBack(t, http.NotFoundHandler())
		slow.Handle("/robots.txt", hold)
		importDailies(s, slow)
		hold.awaitRequest()
		importDailies(s, newDaily(s, "tardif"))
		execSQL(t, database, `UPDATE tasks SET due_at = now() - interval '1 hour' WHERE site = 'tardif.test'`)

		got := scrape(t, base)
		feed := d.Requests()[slices.Index(d.Paths(), "/feed")]
		for series, want := range map[string]float64{
			`kiosque_tasks_total{kind="feed",outcome="read"}`:        1,
			`kiosque_tasks_total{kind="preview",outcome="read"}`:     2,
			`kiosque_tasks_total{kind="preview",outcome="not_sent"}`: 1,
			`kiosque_requests_withheld_total{rule="B1"}`:             1,
			`kiosque_read_bytes_total{kind="feed"}`:                  float64(feed.Bytes),
			`kiosque_articles_added_total`:                           3,
			`kiosque_feeds_overdue`:                                  1,
		} {
			if got[series] != want {
				t.Errorf("%s = %v, want %v", series, got[series], want)
			}
		}
		if lag := got["kiosque_queue_lag_seconds"]; lag < 3600 || lag > 2*3600 {
			t.Errorf("the queue's lag is %v s, want just over an hour", lag)
		}
	})
}

// withPassword adds credentials to an address. Neither the tests' database nor their proxy checks them.
func withPassword(t *testing.T, address, password string) *url.URL {
	t.Helper()
	u, err := url.Parse(address)
	if err != nil {
		t.Fatal(err)
	}
	u.User = url.UserPassword("kiosque", password)
	return u
}

func TestAnOutageShowsInReadinessAloneAndLogsNoSecret(t *testing.T) {
	t.Parallel()
	const password = "s3same-ouvre-toi"
	forEachDaemon(t, func(t *testing.T, command []string) {
		s, administration := bareShell(t), dbtest.URL(t)
		database := withPassword(t, dbtest.URL(t), password)
		name := strings.TrimPrefix(database.Path, "/")
		s = s.with("KIOSQUE_LOG_LEVEL=debug", "KIOSQUE_DATABASE_URL="+database.String(),
			"KIOSQUE_PROXY="+withPassword(t, s.proxy.URL(), password).String())
		token := strings.TrimSpace(s.run("token", "create", "redaction"))
		p := s.start(command...)
		base := p.operationURL()
		status := func(method, path string) int {
			code, _ := callServer(t, method, base+path, token, "")
			return code
		}
		get(t, base+"/readyz")

		execSQL(t, administration, "ALTER DATABASE "+name+" ALLOW_CONNECTIONS false")
		eventually(t, "the process is not ready", func() bool {
			execSQL(t, administration, "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '"+name+"'")
			return status(http.MethodGet, "/readyz") == http.StatusServiceUnavailable
		})
		get(t, base+"/healthz")
		wantText(t, get(t, base+"/metrics"), "kiosque_database_up 0")
		status(http.MethodPost, "/v1/media/gazette/refresh") // a failure to log, on a request with a token
		p.awaitLog("cannot look for due work")

		execSQL(t, administration, "ALTER DATABASE "+name+" ALLOW_CONNECTIONS true")
		eventually(t, "the process is ready again", func() bool { return status(http.MethodGet, "/readyz") == http.StatusOK })
		// The proxy refuses to tunnel, which gives an error of its own to log.
		s.run("add", "https://www.gazette.test/", "--feed", "https://www.gazette.test/feed")
		p.awaitLog("Bad Gateway")
		p.stop(syscall.SIGTERM)
		wantCleanLog(t, p.stderr.String(), password, token, base64.StdEncoding.EncodeToString([]byte("kiosque:"+password)))
	})
}

func wantCleanLog(t *testing.T, log string, secrets ...string) {
	t.Helper()
	for line := range strings.Lines(log) {
		if entry := decode[struct{ Time, Level, Msg string }](t, line); entry.Time == "" || entry.Level == "" || entry.Msg == "" {
			t.Errorf("a line lacks its time, level or message: %s", line)
		}
		if slices.ContainsFunc(secrets, func(secret string) bool { return strings.Contains(line, secret) }) {
			t.Errorf("a line holds a secret: %s", line)
		}
	}
}

func TestSIGTERMLetsTheRequestUnderWayFinishAndBeStored(t *testing.T) {
	t.Parallel()
	forEachDaemon(t, func(t *testing.T, command []string) {
		s := newShell(t).with(noTimeout)
		d, hold := newDaily(s, "gazette"), holdBack(t, fakepress.Page(fakepress.Article{Description: "Lundi, enfin."}))
		d.list("/article/pont", hold)
		d.list("/article/port", hold)
		importDailies(s, d)
		p := s.start(command...)
		hold.awaitRequest()
		if err := p.cmd.Process.Signal(syscall.SIGTERM); err != nil {
			t.Fatal(err)
		}
		p.awaitLog(`"msg":"stopping`)
		hold.release()

		if status := p.wait(); status != 0 {
			t.Errorf("exit %d\n%s", status, p.stderr.String())
		}
		got := map[press.PreviewState]press.Text{}
		for _, article := range runJSON[[]press.Article](s, "articles", d.slug) {
			got[article.PreviewState] = article.Description
		}
		if _, left := got[press.PreviewPending]; !left || got[press.PreviewDone] != "Lundi, enfin." {
			t.Errorf("descriptions by state = %v, want one stored and one left pending", got)
		}
	})
}
