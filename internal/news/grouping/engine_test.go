package grouping_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/news/grouping"
)

// desk feeds an engine, and keeps what a database would.
type desk struct {
	engine   *grouping.Engine
	now      time.Time
	articles []grouping.Article // the id of each is its place, from 1
	placed   map[int64]grouping.Placement
	merges   []grouping.Merge
	lastID   int64
}

func newDesk() *desk {
	return &desk{
		engine: grouping.New(grouping.Fitted), now: time.Date(2026, 3, 10, 8, 0, 0, 0, time.UTC),
		placed: map[int64]grouping.Placement{}, lastID: 100,
	}
}

// publish has each title come from an outlet of its own.
func (d *desk) publish(titles ...string) {
	var arrived []grouping.Article
	for _, title := range titles {
		arrived = append(arrived, d.write(title, ""))
	}
	d.update(arrived, nil)
}

func (d *desk) write(title, description string) grouping.Article {
	id := int64(len(d.articles) + 1)
	d.now = d.now.Add(time.Minute)
	d.articles = append(d.articles, grouping.Article{ID: id, Outlet: id, Title: title, Description: description, At: d.now})
	return d.articles[id-1]
}

func (d *desk) update(arrived []grouping.Article, withdrawn []int64) grouping.Changes {
	changes := d.engine.Update(d.now, arrived, withdrawn, func() int64 { d.lastID++; return d.lastID })
	for _, placement := range changes.Placements {
		d.placed[placement.Article] = placement
	}
	d.merges = append(d.merges, changes.Merges...)
	return changes
}

// restore puts an article where a database had it.
func (d *desk) restore(title string, story int64, fixed bool) {
	a := d.write(title, "")
	d.placed[a.ID] = grouping.Placement{Article: a.ID, Groups: [2]int64{story, 50}, Fixed: [2]bool{fixed, false}}
	d.engine.Restore(a, d.placed[a.ID], time.Time{})
}

func (d *desk) story(article int64) int64 { return d.placed[article].Groups[grouping.Stories] }

// want checks the groups of a level, such as "[[1 2] [4 5]]", and leaves out lone articles.
func (d *desk) want(t *testing.T, level grouping.Level, want string) {
	t.Helper()
	var groups [][]int64
	places := map[int64]int{}
	for _, a := range d.articles {
		id := d.placed[a.ID].Groups[level]
		if id == 0 {
			continue
		}
		if _, met := places[id]; !met {
			places[id], groups = len(groups), append(groups, nil)
		}
		groups[places[id]] = append(groups[places[id]], a.ID)
	}
	if got := fmt.Sprint(groups); got != want {
		t.Errorf("groups of level %d are %s, want %s", level, got, want)
	}
}

var (
	bridge = []string{
		"Le pont de Valmore fermé après la découverte de fissures dans ses piles",
		"Valmore : des fissures dans les piles, le pont fermé à la circulation",
		"Fissures sur le pont de Valmore : la circulation fermée, les piles inspectées",
		"À Valmore, le pont reste fermé en raison de fissures sur deux piles",
	}
	prize = []string{
		"Le prix Sablier couronne Irène Daubigny pour son roman La Marée basse",
		"Irène Daubigny remporte le prix Sablier avec La Marée basse, son troisième roman",
	}
)

func TestReportsOfOneEventMakeAStory(t *testing.T) {
	t.Parallel()
	d := newDesk()
	d.publish(bridge[0], prize[0], "Recette : une tarte aux poireaux et au chèvre frais")
	d.want(t, grouping.Stories, "[]")
	d.publish(bridge[1], prize[1])
	first := d.story(1)
	d.publish(bridge[2])
	d.want(t, grouping.Stories, "[[1 4 6] [2 5]]")
	d.want(t, grouping.Subjects, "[[1 4 6] [2 5]]")
	if d.story(6) != first {
		t.Errorf("story %d became %d as it grew", first, d.story(6))
	}
}

func TestAFirstReadingDoesNotJoinArticlesByWhatAllLinksHave(t *testing.T) {
	t.Parallel()
	d := newDesk()
	for _, title := range []string{
		"Un siècle de relevés enfin numérisé", "Combelune a enfin trouvé son médecin", "Vélorade commande trois cargos à voile",
		"Trois mille brebis pour la transhumance", "Éloge du brouillon", "Qui pompe la nappe ?", "La noisette, pari des céréaliers",
		bridge[0], bridge[1],
	} {
		a := d.write(title, "")
		d.articles[a.ID-1].Link = fmt.Sprint("http://gazette.test/articles/", a.ID)
	}
	d.update(d.articles, nil)
	d.want(t, grouping.Stories, "[[8 9]]")
	d.want(t, grouping.Subjects, "[[8 9]]")
}

func TestALaterEventIsAnotherStoryOfTheSubject(t *testing.T) {
	t.Parallel()
	d := newDesk()
	d.publish("Naufrage du Cormoran : le chalutier retrouvé par quarante mètres de fond", "Naufrage du Cormoran : le chalutier localisé à quarante mètres de fond")
	d.now = d.now.Add(4 * 24 * time.Hour)
	d.publish("Naufrage du Cormoran : l'armateur mis en examen pour homicides involontaires", "Naufrage du Cormoran : mise en examen de l'armateur, accusé d'homicides involontaires")
	d.want(t, grouping.Stories, "[[1 2] [3 4]]")
	d.want(t, grouping.Subjects, "[[1 2 3 4]]")
}

func TestAStoryThatGetsLikeArticlesEveryDayEnds(t *testing.T) {
	t.Parallel()
	d := newDesk()
	for range 16 {
		d.publish(bridge...)
		d.now = d.now.Add(24 * time.Hour)
	}
	for _, a := range d.articles {
		for _, later := range d.articles[a.ID:] {
			if d.story(a.ID) == d.story(later.ID) && later.At.Sub(a.At) > grouping.Window {
				t.Fatalf("articles %d and %d are in one story, %s apart", a.ID, later.ID, later.At.Sub(a.At))
			}
		}
	}
}

func TestLaterEvidenceUndoesAGroupingButNotAnEditors(t *testing.T) {
	t.Parallel()
	for fixed, want := range map[bool]string{false: "[[1 3 4 5]]", true: "[[1 2 3 4 5]]"} {
		d := newDesk()
		d.restore(bridge[0], 7, fixed)
		d.restore(prize[0], 7, fixed)
		d.publish(bridge[1:]...)
		d.want(t, grouping.Stories, want)
		if d.story(5) != 7 {
			t.Errorf("fixed %t: story 7 became %d", fixed, d.story(5))
		}
	}
}

func TestStoriesMergeUnlessAnEditorPartedThem(t *testing.T) {
	t.Parallel()
	for fixed, merges := range map[bool][]grouping.Merge{false: {{Level: grouping.Stories, From: 8, Into: 7}}, true: nil} {
		d := newDesk()
		for i, title := range bridge {
			d.restore(title, int64(7+i%2), fixed)
		}
		d.publish("Pont de Valmore fermé : des fissures inquiétantes dans les piles")
		if !slices.Equal(d.merges, merges) || (d.story(1) == d.story(2)) == fixed {
			t.Errorf("fixed %t: merges %v, and stories %d and %d", fixed, d.merges, d.story(1), d.story(2))
		}
	}
}

func TestEditsAndWithdrawals(t *testing.T) {
	t.Parallel()
	d := newDesk()
	d.publish(bridge[0], bridge[1], bridge[2], prize[0])
	if changes := d.update(d.articles, nil); len(changes.Placements) > 0 {
		t.Errorf("articles that came again unchanged moved: %v", changes.Placements)
	}
	d.articles[2].Title = prize[1]
	d.update(d.articles[2:3], nil)
	d.want(t, grouping.Stories, "[[1 2] [3 4]]")

	d.update(nil, []int64{3, 4})
	d.publish(prize[0])
	if d.story(5) != 0 {
		t.Errorf("an article joined withdrawn ones in story %d", d.story(5))
	}
}

func TestCopies(t *testing.T) {
	t.Parallel()
	const wire = "La préfecture a ordonné la fermeture du pont de Valmore, où des ingénieurs ont relevé de profondes fissures " +
		"sur deux piles. Quinze mille véhicules empruntent chaque matin cet ouvrage centenaire."
	tests := map[string]struct {
		title, description string
		sameOutlet, copied bool
	}{
		"the same title in another house style": {title: "LE PONT DE VALMORE FERMÉ, après la découverte de fissures dans ses piles", copied: true},
		"retitled and cut":                      {title: bridge[1], description: wire[:140], copied: true},
		"a newsroom's own words":                {title: bridge[1], description: "Deux piles du pont sont fissurées, selon les ingénieurs. Les automobilistes de Valmore devront faire un long détour par la rocade pendant des semaines."},
		"a title that says the opposite":        {title: "Le pont de Valmore pas fermé après la découverte de fissures dans ses piles"},
		"one outlet twice":                      {title: bridge[0], description: wire, sameOutlet: true},
	}
	for name, tt := range tests {
		d := newDesk()
		first, second := d.write(bridge[0], wire), d.write(tt.title, tt.description)
		if tt.sameOutlet {
			second.Outlet = first.Outlet
		}
		// The original is the earlier one, even if its feed is read later.
		d.update([]grouping.Article{second}, nil)
		d.update([]grouping.Article{first}, nil)
		if d.placed[1].CopyOf != 0 || (d.placed[2].CopyOf == 1) != tt.copied {
			t.Errorf("%s: got %v", name, d.placed)
		}
	}
}

func TestManyCopiesHaveOneOriginal(t *testing.T) {
	t.Parallel()
	d := newDesk()
	for range 40 {
		d.publish(bridge[0])
	}
	for _, a := range d.articles[1:] {
		if original := d.placed[a.ID].CopyOf; original != 1 {
			t.Errorf("article %d is a copy of %d", a.ID, original)
		}
	}
}
