package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kiosque/kiosque/internal/api"
	"github.com/kiosque/kiosque/internal/news"
)

func TestDemoShowsAnEventCoveredByOutletsWithDifferentOwners(t *testing.T) {
	t.Parallel()
	url := bareShell(t).with("KIOSQUE_CONTACT=").start("demo").url()
	eventually(t, "the takeover of the glassworks has three owners", func() bool {
		found := decode[api.List[news.Story]](t, get(t, url+"/v1/stories?q=verreries")).Items
		return len(found) == 1 && found[0].OutletCount >= 3 && found[0].OwnerCount >= 3
	})
}

func TestInspectStoriesNumbersEachLine(t *testing.T) {
	t.Parallel()
	s := bareShell(t)
	file := s.file("day.jsonl", `{"outlet": "a", "title": "Le pont de Valmore rouvrira après les travaux"}
{"outlet": "a", "title": "Une comète visible à l’œil nu", "description": null}
{"outlet": "b", "title": ""}
{"outlet": "b", "title": "Enfin", "description": "Fin des travaux, le pont de Valmore rouvre"}
`)
	if got := runJSON[struct{ Stories []int }](s, "inspect", "stories", file).Stories; !slices.Equal(got, []int{1, 2, 3, 1}) {
		t.Errorf("got the stories %v", got)
	}
	for content, cause := range map[string]string{
		`{"seen_at": "hier"}`:      `line 1 has the seen_at "hier"`,
		"{}\n[1]\n":                "line 2 is not a JSON object",
		strings.Repeat("a", 2<<20): "line 1 is longer than 1 MiB",
	} {
		p := s.start("inspect", "stories", s.file("bad.jsonl", content))
		if status := p.wait(); status != 1 {
			t.Errorf("exit status %d where %s", status, cause)
		}
		wantText(t, p.stderr.String(), cause)
	}
}

func TestInspectStoriesGivesTheFrontPageAfterEachArrival(t *testing.T) {
	t.Parallel()
	s := bareShell(t)
	file := s.file("week.jsonl", `{"outlet": "a", "title": "Une comète visible à l’œil nu", "seen_at": "2040-05-23T09:00:00Z"}
{"outlet": "a", "title": "Le pont de Valmore rouvrira après dix mois de travaux", "seen_at": "2040-05-21T08:00:00Z"}
{"outlet": "b", "title": "Le pont de Valmore a rouvert après dix mois de travaux", "seen_at": "2040-05-21T20:00:00+02:00"}
`)
	got := runJSON[struct {
		Subjects []int
		Fronts   []struct {
			At    string
			Leads []int
		}
	}](s, "inspect", "stories", file)
	const want = "{[1 2 2] [{2040-05-21T08:00:00Z []} {2040-05-21T18:00:00Z [3]} {2040-05-23T09:00:00Z []}]}"
	if fmt.Sprint(got) != want {
		t.Errorf("got  %v\nwant %s", got, want)
	}
}
