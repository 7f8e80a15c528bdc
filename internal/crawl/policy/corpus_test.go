package policy_test

import (
	"bytes"
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/crawl/policy"
	"github.com/kiosque/kiosque/internal/testkit/realfiles"
)

const (
	robotsAlwaysAllowed = "expects /robots.txt to be disallowed; RFC 9309 always allows it"
	encodedFirst        = "expects a raw non-ASCII address not to match; RFC 9309 encodes it first"
	decodedFirst        = "expects %62%61%7A to differ from baz; RFC 9309 decodes it first"
	digitsInName        = "expects a bot called AB42bot to ignore the group that names it; an operator's name may have digits"
	brokenMark          = "expects part of a byte-order mark to be skipped; that makes a bad line, which is ignored"
)

// knownDifferences are the standard cases of Google's suite that Page answers otherwise.
var knownDifferences = map[string]string{
	"stress/327748/1/6":               robotsAlwaysAllowed,
	"stress/369883/1/6":               robotsAlwaysAllowed,
	"stress/369883/1/10":              robotsAlwaysAllowed,
	"stress/369883/1/7":               digitsInName,
	"stress/369883/1/8":               digitsInName,
	"stress/860237/1/10":              robotsAlwaysAllowed,
	"correctness/non-ascii-paths/2/2": encodedFirst,
	"correctness/non-ascii-paths/3/2": encodedFirst,
	"correctness/non-ascii-paths/4/1": decodedFirst,
	"correctness/BOM-characters/2/1":  brokenMark,
	"correctness/BOM-characters/3/1":  brokenMark,
}

func corpusPath(t *testing.T, name string) string {
	t.Helper()
	dir := realfiles.Root(t)
	return filepath.Join(dir, "robots", name)
}

func TestB1StandardCases(t *testing.T) {
	data, err := os.ReadFile(corpusPath(t, "cases.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	passed := 0
	for line := range bytes.Lines(data) {
		var tc struct {
			Name, Robots, Agent, URL, Kind string
			Binary                         []byte `json:"robots_b64"`
			Allowed                        bool
		}
		if err := json.Unmarshal(line, &tc); err != nil {
			t.Fatal(err)
		}
		if tc.Kind != "standard" {
			continue
		}
		u, err := url.Parse(tc.URL)
		if err != nil {
			t.Fatal(err)
		}
		v := policy.ParseRobots(append(tc.Binary, tc.Robots...), tc.Agent).Page(u)
		if v.Allowed == tc.Allowed {
			passed++
		}
		if reason, known := knownDifferences[tc.Name]; known == (v.Allowed == tc.Allowed) {
			t.Errorf("%s: %s as %s: got %+v; known difference: %q", tc.Name, tc.URL, tc.Agent, v, reason)
		}
	}
	t.Logf("%d standard cases pass", passed)
	if passed < 365 {
		t.Error("want at least 365")
	}
}

func TestRealFilesAreToldFromWebPages(t *testing.T) {
	names, err := filepath.Glob(corpusPath(t, "real/*.*.*"))
	if err != nil || len(names) == 0 {
		t.Fatalf("no files: %v", err)
	}
	for _, name := range names {
		body, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if got := policy.ParseRobots(body, "KiosqueBot").HasRecords(); got != strings.HasSuffix(name, ".txt") {
			t.Errorf("%s: HasRecords = %t", name, got)
		}
	}
}
