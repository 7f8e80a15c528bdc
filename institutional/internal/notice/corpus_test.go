package notice

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/testkit/realfiles"
)

var formWords = regexp.MustCompile(`\b(?:sasu?|sa|sarl|eurl|snc|scop|inc|ltd|llc|gmbh|societe|association|la|le|l)\b`)

// comparableForm ignores case, punctuation and the legal form beside a name.
func comparableForm(value string) string {
	if short := squeeze(formWords.ReplaceAllString(words(value), "")); short != "" {
		return short
	}
	return squeeze(value)
}

func TestCorpus(t *testing.T) {
	for _, folder := range []string{"notices", "notices-more"} {
		t.Run(folder, func(t *testing.T) { scoreSureFacts(t, folder) })
	}
}

func scoreSureFacts(t *testing.T, folder string) {
	t.Helper()
	corpus := realfiles.Root(t)
	read := func(name string) string {
		content, err := os.ReadFile(filepath.Join(corpus, folder, name))
		if err != nil {
			t.Fatal(err)
		}
		return string(content)
	}
	var stated, given, right float64
	for entry := range strings.Lines(read("expected.jsonl")) {
		var labels map[string]any
		if err := json.Unmarshal([]byte(entry), &labels); err != nil {
			t.Fatal(err)
		}
		file, _ := labels["file"].(string)
		facts := readHTML(t, read(file), Outlet{})
		for key, fact := range map[string]Fact{
			"publisher_name": facts.PublisherName, "legal_form": facts.LegalForm, "share_capital_eur": facts.ShareCapital,
			"siren": facts.SIREN, "publication_director": facts.PublicationDirector, "editor_in_chief": facts.EditorInChief,
			"cppap": facts.CPPAP, "issn": facts.ISSN, "host_name": facts.HostName,
		} {
			want, _ := labels[key].(string)
			if amount, ok := labels[key].(float64); ok {
				want = strconv.FormatFloat(amount, 'f', -1, 64)
			}
			if want == "foreign" || want == "cabinet groupé" {
				continue // not French legal forms
			}
			if fact.Doubtful {
				fact = Fact{}
			}
			if want != "" {
				stated++
			}
			if fact.Value != "" {
				given++
			}
			if comparableForm(want) != comparableForm(fact.Value) {
				t.Logf("%s: %s = %q, want %q", file, key, fact.Value, want)
			} else if want != "" {
				right++
			}
		}
		if opposed := facts.MiningOpposition != ""; opposed != (labels["tdm_reserved_in_prose"] == true) {
			t.Errorf("%s: opposition to mining = %q", file, facts.MiningOpposition)
		}
	}
	if given == 0 || right/given < 0.99 || right/stated < 0.90 {
		t.Errorf("precision %.3f, recall %.3f; want 0.99 and 0.90", right/given, right/stated)
	}
}
