package gate_test

import (
	"errors"
	"io"
	"io/fs"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/crawl/gate"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
)

var largeDocument = strings.Repeat("Un long document. ", 30_000)

func download(t *testing.T, pass *gate.Pass, address string) string {
	req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	if err != nil {
		return err.Error()
	}
	resp, err := pass.Client(gate.Purpose{Kind: press.KindFeed, Home: press.RootOf(address)}).Do(req)
	if err != nil {
		return err.Error()
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	if err != nil {
		return err.Error()
	}
	return string(body)
}

func TestALargeDocumentWaitsForRoomWithItsRequestEnded(t *testing.T) {
	t.Parallel()
	w := newWorld(t, timeout(time.Minute))
	site := w.newSite()
	asked := make(chan struct{})
	site.Handle(feedPath, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		close(asked)
		fakepress.Text(largeDocument).ServeHTTP(w, r)
	}))
	site.Handle("/small", fakepress.Text("small"))
	free, _ := w.Gate.FillBudget()
	pass := w.Gate.NewPass(press.SiteOfHost(site.Host()), 0)
	got := make(chan string, 1)
	go func() { got <- download(t, pass, site.URL(feedPath)) }()

	// The site takes one request at a time, so this one shows that the first has ended, and its timeout with it.
	<-asked
	small := download(t, w.Gate.NewPass(press.SiteOfHost(site.Host()), 0), site.URL("/small"))
	for range 10 {
		if strings.Contains(small, "may not be asked again") {
			small = download(t, w.Gate.NewPass(press.SiteOfHost(site.Host()), 0), site.URL("/small"))
		}
	}
	if small != "small" {
		t.Errorf("while a large document waits, a small one gives %q", small)
	}
	if len(got) > 0 {
		t.Errorf("a large document was read with no room for it")
	}
	free()
	if document := <-got; document != largeDocument {
		t.Errorf("after its wait, the document is %d bytes: %.100q", len(document), document)
	}
	if _, ok := w.Gate.FillBudget(); ok {
		t.Fatal("a document in memory takes no room")
	}
	pass.Done()
	if _, ok := w.Gate.FillBudget(); !ok {
		t.Error("the pass kept its room")
	}
}

func TestDocumentsThatEachNeedTheWholeBudgetTakeTurns(t *testing.T) {
	t.Parallel()
	w := newWorld(t, timeout(time.Minute))
	gzipped := "\x1f\x8b" + largeDocument
	const passes, each = 3, 2
	got := make(chan string, passes*each)
	for range passes {
		site := w.newSite()
		site.Handle(feedPath, fakepress.Text(gzipped))
		go func() {
			pass := w.Gate.NewPass(press.SiteOfHost(site.Host()), 0)
			defer pass.Done()
			for range each {
				got <- download(t, pass, site.URL(feedPath))
			}
		}()
	}
	for range passes * each {
		if document := <-got; document != gzipped {
			t.Errorf("got %d bytes: %.100q", len(document), document)
		}
	}
}

func TestATemporaryFolderThatFailsIsOurFaultAndLosesNothing(t *testing.T) {
	const room = 3<<20 + 1
	document := strings.Repeat(largeDocument, 8)
	for name, c := range map[string]struct {
		spoil      func(t *testing.T)
		wantFaults []error
	}{
		"sound":  {func(*testing.T) {}, nil},
		"absent": {func(t *testing.T) { t.Helper(); t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "absent")) }, []error{fs.ErrNotExist}},
		"full":   {func(t *testing.T) { t.Helper(); limitFileSize(t, room) }, []error{syscall.EFBIG}},
	} {
		t.Run(name, func(t *testing.T) {
			var faults []error
			w := newWorld(t, timeout(time.Minute), func(config *gate.Config) {
				config.ObserveFault = func(fault error) { faults = append(faults, fault) }
			})
			site := w.newSite()
			site.Handle(feedPath, fakepress.Text(document))
			c.spoil(t)
			pass := w.Gate.NewPass(press.SiteOfHost(site.Host()), 0)
			if got := download(t, pass, site.URL(feedPath)); got != document {
				t.Errorf("got %d bytes: %.100q", len(got), got)
			}
			if !slices.EqualFunc(faults, c.wantFaults, errors.Is) {
				t.Errorf("our faults are %v, want %v", faults, c.wantFaults)
			}
			if lines := w.logged(site.URL(feedPath)); len(lines) != 1 || lines[0].Detail != "" || pass.Failures() != 0 {
				t.Errorf("the site has %d failures and the log %+v, want one request that went well", pass.Failures(), lines)
			}
		})
	}
}

// limitFileSize makes this process's writes fail part of the way, as on a full disk. The test must not be parallel.
func limitFileSize(t *testing.T, size uint64) {
	t.Helper()
	var usual syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual); err != nil {
		t.Fatal(err)
	}
	set := func(limit syscall.Rlimit) {
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit); err != nil {
			t.Fatal(err)
		}
	}
	set(syscall.Rlimit{Cur: size, Max: usual.Max})
	t.Cleanup(func() { set(usual) })
}
