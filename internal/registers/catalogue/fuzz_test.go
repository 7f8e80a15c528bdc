package catalogue_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"iter"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/registers/arcom"
	"github.com/kiosque/kiosque/internal/registers/assemblee"
	"github.com/kiosque/kiosque/internal/registers/cdjm"
	"github.com/kiosque/kiosque/internal/registers/company"
	"github.com/kiosque/kiosque/internal/registers/cppap"
	"github.com/kiosque/kiosque/internal/registers/legifrance"
	"github.com/kiosque/kiosque/internal/registers/ownership"
	"github.com/kiosque/kiosque/internal/registers/pappers"
	"github.com/kiosque/kiosque/internal/testkit/expect"
)

const (
	sourceURL = "https://source.test"
	siren     = "123456782"
)

// parrot gives the same answer to every request, without a network, until a reader has plainly asked enough.
type parrot struct {
	answer []byte
	asked  int
}

func (p *parrot) Do(req *http.Request) (*http.Response, error) {
	if p.asked++; p.asked > 20 {
		return nil, errors.New("too many requests")
	}
	return &http.Response{
		StatusCode: http.StatusOK, Header: http.Header{}, Request: req,
		ContentLength: int64(len(p.answer)), Body: io.NopCloser(bytes.NewReader(p.answer)),
	}, nil
}

func now() time.Time      { return time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC) }
func unknown(string) bool { return false }

// fuzzSource checks that whatever a source answers, its reader fails or gives records that can be stored.
// Each seed must be read, or the fuzzer would start far from the reader's work.
func fuzzSource[Records any](f *testing.F, read func(*testing.T, registers.Access) (Records, error), seeds ...string) {
	isSeed := map[string]bool{}
	for _, seed := range seeds {
		isSeed[seed] = true
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, answer []byte) {
		records, err := read(t, registers.Access{Client: &parrot{answer: answer}, URL: sourceURL, Now: now})
		if err == nil {
			expect.Storable(t, records)
		} else if isSeed[string(answer)] {
			t.Error(err)
		}
	})
}

func collect[Record any](records iter.Seq2[Record, error]) (all []Record, _ error) {
	for record, err := range records {
		if err != nil {
			return nil, err
		}
		all = append(all, record)
	}
	return all, nil
}

func FuzzCompany(f *testing.F) {
	fuzzSource(f, func(t *testing.T, a registers.Access) (press.Company, error) {
		return company.Lookup(t.Context(), a.Client, a.URL, siren)
	}, `{"results": [{"siren": "123456782", "nom_raison_sociale": "SABLIER\u0000", "nature_juridique": "5710", "etat_administratif": "A",
		"siege": {"adresse": "1 RUE DU PORT"}, "dirigeants": [{"nom": "EXEMPLE", "prenoms": "ANNE", "qualite": "Gérant"}],
		"finances": {"2023": {"ca": 5000, "resultat_net": -12}}}]}`)
}

func FuzzPappers(f *testing.F) {
	fuzzSource(f, func(t *testing.T, a registers.Access) (press.Company, error) {
		return pappers.Lookup(t.Context(), a.Client, a.URL, "key", siren)
	}, `{"siren": "123456782", "nom_entreprise": "SABLIER\u0000", "categorie_juridique": "5599", "capital": 1500.5, "devise_capital": "Euros",
		"siege": {"adresse_ligne_1": "1 RUE DU PORT", "ville": "BREST"}, "representants": [{"nom_complet": "Anne Exemple", "qualite": "Président"}],
		"finances": [{"annee": 2023, "chiffre_affaires": 1e300, "resultat": -3}]}`)
}

func FuzzCPPAP(f *testing.F) {
	fuzzSource(f, func(t *testing.T, a registers.Access) ([]press.Registration, error) {
		return cppap.Fetch(t.Context(), a.Client, a.URL)
	}, "editeur;siret;nom_du_titre_de_presse;statut_inscription;numero_cppap;date_expiration_inscription;qualification;url_spel\r\n"+
		"SABLIER;12345678200010;Le Levant;Inscrit;2590001;2029-12-31;IPG;\"https://levant.example/sport\nlevant.test\"\r\n")
}

func FuzzOwnership(f *testing.F) {
	fuzzSource(f, func(t *testing.T, a registers.Access) (registers.OwnershipData, error) {
		return ownership.Fetch(t.Context(), a.Client, a.URL)
	}, "origine\tqualificatif\tvaleur\tcible\tNom\trangChallenges2024\nSablier\tégal à\t60,5%\tLe Levant\t\t\nDune\tcontrôle\t\tSablier\t\t\n")
}

func FuzzCDJM(f *testing.F) {
	fuzzSource(f, func(t *testing.T, a registers.Access) ([]registers.SourceDecision, error) {
		return cdjm.Fetch(t.Context(), a.Client, a.URL, now())
	}, `{"avis": [{"id": "24-001", "publie": "oui", "medium": "Le Levant\u0000", "topic": "Un pont", "status": "3. Saisine fondée", "date_decision": "2024-05-04"}]}`)
}

func FuzzLegifrance(f *testing.F) {
	fuzzSource(f, func(t *testing.T, a registers.Access) ([]registers.SourceDecision, error) {
		session := legifrance.New(a.Client, legifrance.Config{BaseURL: a.URL, TokenURL: a.URL, ClientID: "id", ClientSecret: "secret", Now: now})
		return session.Search(t.Context(), []string{"Sablier"}, unknown)
	}, `{"access_token": "token", "totalResultNumber": 1, "results": [{"text": "<mark>Sablier</mark>\u0000", "solution": "Rejet",
		"titles": [{"id": "JURITEXT000007000001", "title": "Cour de cassation, 4 mai 2024"}]}]}`,
		`{"access_token": "token", "totalResultNumber": 1, "results": [{"titles": [{"id": "JURITEXT000007000001"}]}],
		"text": {"id": "JURITEXT000007000001", "dateTexte": 1714780800000, "solution": "Rejet"}}`)
}

const arcomDecision = sourceURL + "/se-documenter/espace-juridique/decisions/emission"

func FuzzArcomListing(f *testing.F) {
	fuzzSource(f, func(t *testing.T, a registers.Access) ([][]registers.SourceDecision, error) {
		return collect(arcom.Listing(t.Context(), a, unknown))
	}, `<div class="views-row"><div class="card"><div class="card-infos"><ul class="tag-list"><li>04 mai 2026</li></ul></div>
		<h2 class="card-title"><a href="`+arcomDecision+`">Émission du soir : mise en garde</a></h2>
		<div class="card-footer"><ul class="tag-list"><li>Mise en garde</li></ul></div></div></div>`)
}

func FuzzArcomFeed(f *testing.F) {
	fuzzSource(f, func(t *testing.T, a registers.Access) ([]registers.SourceDecision, error) {
		return arcom.Feed(t.Context(), a)
	}, `<rss><channel><item><title>Émission du soir : mise en garde</title><link>`+arcomDecision+`</link>
		<pubDate>Mon, 04 May 2026 08:00:00 +0200</pubDate></item></channel></rss>`)
}

func FuzzArcomPage(f *testing.F) {
	fuzzSource(f, func(t *testing.T, a registers.Access) (registers.DecisionPage, error) {
		return arcom.Page(t.Context(), a, registers.SourceDecision{Reference: "emission", Title: "Émission du soir", URL: arcomDecision, Outcome: "Sanction"})
	}, `<main><article><h1>Émission du soir</h1><p>Publié le 4 mai 2026</p><p>`+strings.Repeat("L'Autorité a examiné cette séquence. ", 6)+
		`Elle prononce une sanction pécuniaire de 50 000 euros.</p></article></main>`)
}

// fuzzArchive puts each input in an archive, under every kind of name. The zip format is the standard library's to fuzz.
func fuzzArchive[Record any](f *testing.F, records func(*assemblee.Archive) iter.Seq2[Record, error], seed string) {
	fuzzSource(f, func(t *testing.T, a registers.Access) ([]Record, error) {
		var zipped bytes.Buffer
		w := zip.NewWriter(&zipped)
		for _, name := range []string{"PO1.json", "PA1.json", "VT1.json", "DL1.json"} {
			file, err := w.CreateHeader(&zip.FileHeader{Name: name})
			if err == nil {
				_, err = file.Write(a.Client.(*parrot).answer)
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		if err := w.Close(); err != nil {
			t.Fatal(err)
		}
		archive, err := assemblee.Download(t.Context(), &parrot{answer: zipped.Bytes()}, a.URL, "")
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = archive.Close() }()
		return collect(records(archive))
	}, seed)
}

func FuzzDeputies(f *testing.F) {
	fuzzArchive(f, (*assemblee.Archive).Deputies, `{"organe": {"uid": "PO1", "codeType": "GP", "libelle": "Les Inventés\u0000"},
		"acteur": {"uid": {"#text": "PA1"}, "etatCivil": {"ident": {"prenom": "Odile", "nom": "Écluse"}}, "mandats": {"mandat": [
		{"typeOrgane": "GP", "dateFin": null, "organes": {"organeRef": ["PO1"]}},
		{"typeOrgane": "ASSEMBLEE", "election": {"lieu": {"departement": "Ain", "numDepartement": "01", "numCirco": "2"}}}]}}}`)
}

func FuzzVotes(f *testing.F) {
	fuzzArchive(f, (*assemblee.Archive).Votes, `{"scrutin": {"uid": "VT1", "numero": "1", "dateScrutin": "2025-03-04", "titre": "l'article\u0000",
		"sort": {"code": "adopté"}, "syntheseVote": {"decompte": {"pour": "1"}}, "ventilationVotes": {"organe": {"groupes": {"groupe":
		{"organeRef": "PO1", "vote": {"decompteVoix": {"pour": "1"}, "decompteNominatif": {"pours": {"votant": {"acteurRef": "PA1"}}}}}}}}}}`)
}

func FuzzLaws(f *testing.F) {
	fuzzArchive(f, (*assemblee.Archive).Laws, `{"dossierParlementaire": {"@xsi:type": "DossierLegislatif_Type", "uid": "DL1",
		"titreDossier": {"titre": "Ponts\u0000"}, "actesLegislatifs": {"acteLegislatif": {"codeActe": "AN1", "actesLegislatifs": {"acteLegislatif": [
		{"codeActe": "PROM-PUB", "dateActe": "2025-04-01T00:00:00.000+02:00", "codeLoi": "2025-1", "voteRefs": {"voteRef": "VT1"}}]}}}}}`)
}
