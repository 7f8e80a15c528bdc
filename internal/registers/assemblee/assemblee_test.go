package assemblee_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/assemblee"
	"github.com/kiosque/kiosque/internal/store/registerdb"
	"github.com/kiosque/kiosque/internal/testkit/realfiles"
	"github.com/kiosque/kiosque/internal/testkit/rig"
)

const (
	group  = `{"organe": {"uid": "PO77", "codeType": "GP", "libelle": "Les Inventés", "libelleAbrege": "INV", "couleurAssociee": {"@xsi:nil": "true"}}}`
	deputy = `{"acteur": {"uid": {"#text": "PA%d"}, "etatCivil": {"ident": {"prenom": "Odile", "nom": "Écluse"}}, "mandats": {"mandat": [
		{"typeOrgane": "GP", "dateFin": "2025-01-01", "organes": {"organeRef": "PO66"}},
		{"typeOrgane": "GP", "dateFin": null, "organes": {"organeRef": ["PO77"]}},
		{"typeOrgane": "ASSEMBLEE", "election": {"lieu": {"departement": "Ain", "numDepartement": "01", "numCirco": "2"}}}]}}}`
	vote = `{"scrutin": {"uid": "VTA%d", "numero": "%[1]d", "dateScrutin": "2025-03-04", "titre": "l'article premier", "sort": {"code": "adopté"},
		"objet": {"dossierLegislatif": null}, "syntheseVote": {"decompte": {"pour": "001", "contre": "0"}},
		"ventilationVotes": {"organe": {"groupes": {"groupe": [
			{"organeRef": "PO77", "vote": {"decompteVoix": {"pour": "1"}, "decompteNominatif": {"pours": {"votant": %s}, "contres": null}}},
			{"organeRef": "PO0", "vote": {"positionMajoritaire": "pour", "decompteVoix": {"pour": "0"}}}]}}}}}`
	law = `{"dossierParlementaire": {"@xsi:type": "DossierLegislatif_Type", "uid": "DLR1", "titreDossier": {"titre": "Ponts de campagne"},
		"actesLegislatifs": {"acteLegislatif": {"codeActe": "AN1", "dateActe": null, "actesLegislatifs": {"acteLegislatif": [
			{"codeActe": "AN1-DEBATS-DEC", "dateActe": "2025-03-04T00:00:00.000+01:00", "voteRefs": {"voteRef": "VTA1"}},
			{"codeActe": "PROM-PUB", "dateActe": "2025-04-01T00:00:00.000+02:00", "codeLoi": "2025-1"}]}}}}}`
	oneVoter  = `{"acteurRef": "PA1"}`
	votesPath = "/" + assemblee.VotesPath
)

func zipped(t testing.TB, files map[string]string) string {
	t.Helper()
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for name, content := range files {
		file, err := w.Create(name)
		if err == nil {
			_, err = file.Write([]byte(content))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return archive.String()
}

func tagged(etag, archive string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("ETag", `"`+etag+`"`)
		http.ServeContent(w, r, "archive.zip", time.Time{}, strings.NewReader(archive))
	})
}

// chamber serves one archive in place of all three.
func chamber(t testing.TB, files map[string]string) (*rig.Rig, *fakepress.Site) {
	t.Helper()
	r := rig.New(t)
	site := r.Site()
	archive := tagged("1", zipped(t, files))
	for _, path := range []string{assemblee.DeputiesPath, assemblee.VotesPath, assemblee.LawsPath} {
		site.Handle("/"+path, archive)
	}
	r.Worker.Sources = registers.Setup{Values: registers.Values{"ASSEMBLEE_URL": site.URL("/"), "ASSEMBLEE_PHOTOS_URL": site.URL("/photos/")}}
	return r, site
}

func invented() map[string]string {
	return map[string]string{
		"json/organe/PO77.json": group, "json/acteur/PA1.json": fmt.Sprintf(deputy, 1), "json/acteur/PA2.json": fmt.Sprintf(deputy, 2),
		"json/VTA1.json": fmt.Sprintf(vote, 1, oneVoter), "json/dossierParlementaire/DLR1.json": law,
	}
}

func votes(r *rig.Rig, id string) []assemblee.Vote {
	r.T.Helper()
	found, err := registerdb.Votes(r.T.Context(), r.Store, registerdb.RecordQuery{ID: id, Limit: 100})
	r.Must(err)
	return found
}

func TestDeputiesVotesLawsAndPhotos(t *testing.T) {
	t.Parallel()
	r, site := chamber(t, invented())
	site.Handle("/photos/1.jpg", fakepress.Content("image/jpeg", "\xff\xd8\xff\xe0 a portrait"))
	if run := r.Sync(press.SourceAssemblee); run.State != press.SourceOK || run.Records != 4 {
		t.Fatalf("sync = %+v", run)
	}

	deputies, err := registerdb.Deputies(t.Context(), r.Store, registerdb.RecordQuery{Search: "ecluse", Limit: 10})
	r.Must(err)
	if len(deputies) != 2 || deputies[0].Constituency != "01-2" || deputies[0].Group.Abbreviation != "INV" || deputies[0].Photo == "" || deputies[1].Photo != "" {
		t.Errorf("deputies = %+v", deputies)
	}
	got := votes(r, "VTA1")[0]
	if got.LawID != "DLR1" || got.Tally.For != 1 || !slices.Equal(got.Groups[0].For, []string{"PA1"}) || got.Groups[0].Position != "for" ||
		got.Groups[1].Position != "" || got.Groups[1].GroupID != "" {
		t.Errorf("vote = %+v", got)
	}
	laws, err := registerdb.Laws(t.Context(), r.Store, registerdb.RecordQuery{Limit: 10})
	r.Must(err)
	if len(laws) != 1 || laws[0].Number != "2025-1" || laws[0].PromulgatedAt.Format(time.DateOnly) != "2025-04-01" {
		t.Errorf("laws = %+v", laws)
	}

	if run := r.Sync(press.SourceAssemblee); run.State != press.SourceOK || run.Records != 0 || site.Count("/photos/1.jpg")+site.Count("/photos/2.jpg") != 2 {
		t.Errorf("second sync = %+v, after %v", run, site.Paths())
	}
}

func TestABadArchiveKeepsTheDataAndNotItsETag(t *testing.T) {
	t.Parallel()
	two := zipped(t, map[string]string{"VTA1.json": fmt.Sprintf(vote, 1, oneVoter), "VTA2.json": fmt.Sprintf(vote, 2, oneVoter)})
	for name, bad := range map[string]http.Handler{
		"truncated":      tagged("2", two[:len(two)-30]),
		"empty":          tagged("2", zipped(t, nil)),
		"changed format": tagged("2", zipped(t, map[string]string{"VTA2.json": fmt.Sprintf(vote, 2, oneVoter), "VTA3.json": `{"ballot": {}}`})),
		"cut off":        fakepress.Status(http.StatusOK, "Content-Length", "5000", "ETag", `"2"`),
		"500":            fakepress.Status(http.StatusInternalServerError),
		"429":            fakepress.Status(http.StatusTooManyRequests),
		"401":            fakepress.Status(http.StatusUnauthorized),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r, site := chamber(t, invented())
			r.Sync(press.SourceAssemblee)
			site.Handle(votesPath, bad)
			if run := r.Sync(press.SourceAssemblee); run.State != press.SourceFailed || len(votes(r, "")) != 1 {
				t.Errorf("sync = %+v, and %d votes", run, len(votes(r, "")))
			}
			site.Handle(votesPath, tagged("2", two))
			r.Advance(31 * press.Day)
			if run := r.Sync(press.SourceAssemblee); run.State != press.SourceOK || len(votes(r, "")) != 2 {
				t.Errorf("sync once mended = %+v, and %d votes", run, len(votes(r, "")))
			}
		})
	}
}

func TestPhotosThatMustWaitHoldUpNothingAndResume(t *testing.T) {
	t.Parallel()
	r, _ := chamber(t, invented())
	photos := r.Site()
	photos.Handle("/robots.txt", fakepress.Text("User-agent: *\nCrawl-delay: 30\n"))
	r.Worker.Sources.Values["ASSEMBLEE_PHOTOS_URL"] = photos.URL("/")
	runs, err := r.Worker.Sync(t.Context(), []press.SourceName{press.SourceAssemblee})
	r.Must(err)
	if wait := runs[1].NextAt.Sub(r.Now()); len(votes(r, "")) != 1 || len(photos.Requests()) != 1 || wait > 30*time.Second {
		t.Errorf("runs = %+v, after %v", runs, photos.Paths())
	}
}

func TestTheRealSamples(t *testing.T) {
	t.Parallel()
	folder, files := os.DirFS(filepath.Join(realfiles.Root(t), "official/assemblee")), map[string]string{}
	err := fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(folder, path)
		files[path] = string(content)
		return err
	})
	r, _ := chamber(t, files)
	r.Must(err)
	if run := r.Sync(press.SourceAssemblee); run.State != press.SourceOK || run.Records != 2+4+2 {
		t.Fatalf("sync = %+v", run)
	}
	for _, listed := range votes(r, "") {
		named := 0
		for _, group := range votes(r, listed.ID)[0].Groups {
			named += len(group.For)
		}
		if named != listed.Tally.For {
			t.Errorf("%s names %d deputies for, and counts %d", listed.ID, named, listed.Tally.For)
		}
	}
}

// BenchmarkEightThousandVotes reports all the memory that the process took from the system, the
// server's copy of the archive included. Each vote names 300 deputies.
func BenchmarkEightThousandVotes(b *testing.B) {
	voters := "[" + strings.Repeat(`{"acteurRef": "PA123456", "mandatRef": "PM123456", "parDelegation": "false", "numPlace": "010"},`, 299) + oneVoter + "]"
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	r, site := chamber(b, invented())
	for i := range 8000 {
		file, err := w.Create(fmt.Sprintf("json/VTA%d.json", i))
		r.Must(err)
		fmt.Fprintf(file, vote, i, voters)
	}
	r.Must(w.Close())
	for i := 0; b.Loop(); i++ {
		site.Handle(votesPath, tagged(fmt.Sprint(i), archive.String()))
		if run := r.Sync(press.SourceAssemblee); run.Records < 8000 {
			b.Fatalf("sync = %+v", run)
		}
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/1e6, "MB")
}
