package search

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

var operandPattern = regexp.MustCompile(`'([^']+)':?\d*([A-D]*)`)

// finds matches a query of one word with a title of one word. The store's tests have PostgreSQL do it.
func finds(query, title string) bool {
	for _, indexed := range operandPattern.FindAllStringSubmatch(Index(title, "").String(), -1) {
		for _, asked := range operandPattern.FindAllStringSubmatch(Parse(query).Wanted, -1) {
			if asked[1] == indexed[1] && (asked[2] == "" || strings.Contains(asked[2], indexed[2])) {
				return true
			}
		}
	}
	return false
}

// scorePairs reads lines such as "lois finds loi" and "gaz misses Gaza", and wants a share of each kind right.
func scorePairs(t *testing.T, path string, share float64) {
	t.Helper()
	table, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	total, wrong := map[string]int{}, map[string][]string{}
	for line := range strings.Lines(comment.ReplaceAllString(string(table), "")) {
		fields := strings.Fields(line)
		if len(fields) == 0 {
			continue
		}
		query, verdict := fields[0], fields[1]
		for _, title := range fields[2:] {
			total[verdict]++
			if finds(query, title) != (verdict == "finds") {
				wrong[verdict] = append(wrong[verdict], query+"/"+title)
			}
		}
	}
	for _, verdict := range []string{"finds", "misses"} {
		right := total[verdict] - len(wrong[verdict])
		t.Logf("%s: %d of %d; wrong: %s", verdict, right, total[verdict], wrong[verdict])
		if right == 0 || float64(right) < share*float64(total[verdict]) {
			t.Errorf("%s: under %.0f%% of the pairs are right", verdict, 100*share)
		}
	}
}

func TestChosenPairs(t *testing.T) { scorePairs(t, "testdata/chosen.txt", 1) }

func TestDrawnPairs(t *testing.T) { scorePairs(t, "testdata/drawn.txt", 0.98) }
