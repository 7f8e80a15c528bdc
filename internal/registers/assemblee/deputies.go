package assemblee

import (
	"context"
	"fmt"
	"iter"
	"net/http"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
)

const siteURL = "https://www.assemblee-nationale.fr"

type organFile struct {
	Organe struct{ UID, CodeType, Libelle, LibelleAbrege, CouleurAssociee scalar }
}

// actorFile leaves out births, addresses and assistants, which are never decoded.
type actorFile struct {
	Acteur struct {
		UID       scalar
		EtatCivil struct{ Ident struct{ Prenom, Nom scalar } }
		Mandats   struct{ Mandat many[mandate] }
	}
}

type mandate struct {
	TypeOrgane, DateFin scalar
	Organes             struct{ OrganeRef many[scalar] }
	Election            struct {
		Lieu struct{ Departement, NumDepartement, NumCirco scalar }
	}
}

// Deputies returns the sitting deputies of the archive at DeputiesPath.
func (a *Archive) Deputies() iter.Seq2[Deputy, error] {
	return func(yield func(Deputy, error) bool) {
		groups := map[string]Group{}
		for organ, err := range records(a, "PO", func(file organFile) (organFile, error) { return file, nil }) {
			if err != nil {
				yield(Deputy{}, err)
				return
			}
			if o := organ.Organe; o.CodeType == "GP" {
				groups[string(o.UID)] = Group{Name: press.Text(o.Libelle), Abbreviation: press.Text(o.LibelleAbrege), Colour: press.Text(o.CouleurAssociee)}
			}
		}
		records(a, "PA", func(file actorFile) (Deputy, error) { return file.deputy(groups) })(yield)
	}
}

func (file actorFile) deputy(groups map[string]Group) (Deputy, error) {
	id, err := file.Acteur.UID.id()
	if err != nil {
		return Deputy{}, err
	}
	name := file.Acteur.EtatCivil.Ident
	deputy := Deputy{ID: id, FirstName: string(name.Prenom), LastName: string(name.Nom), URL: siteURL + "/dyn/deputes/" + id}
	for _, m := range file.Acteur.Mandats.Mandat {
		switch {
		case m.DateFin != "":
		case m.TypeOrgane == "ASSEMBLEE":
			place := m.Election.Lieu
			deputy.Sitting, deputy.Department = true, press.Text(place.Departement)
			deputy.Constituency = press.Text(strings.Trim(string(place.NumDepartement+"-"+place.NumCirco), "-"))
		case m.TypeOrgane == "GP" && len(m.Organes.OrganeRef) > 0:
			group := groups[string(m.Organes.OrganeRef[0])]
			group.ID = string(m.Organes.OrganeRef[0])
			deputy.Group = &group
		}
	}
	if !deputy.Sitting || deputy.LastName == "" {
		return deputy, errSkip
	}
	return deputy, nil
}

// PhotosURL returns the folder of the official photos that goes with a folder of archives.
func PhotosURL(baseURL string) string {
	const folder = "/dyn/static/tribun/17/photos/carre/"
	if press.SiteOf(baseURL) == press.AssembleeSite {
		return siteURL + folder
	}
	return strings.TrimSuffix(press.RootOf(baseURL), "/") + folder
}

// Photo fetches a deputy's official photo, which is a JPEG.
func Photo(ctx context.Context, client registers.Client, folderURL, deputyID string) ([]byte, error) {
	const maxPhotoBytes = 2 << 20
	answer, err := registers.Get(ctx, client, strings.TrimRight(folderURL, "/")+"/"+strings.TrimPrefix(deputyID, "PA")+".jpg", maxPhotoBytes)
	if err == nil && http.DetectContentType(answer.Body) != "image/jpeg" {
		return nil, fmt.Errorf("%w: the photo is not a JPEG", registers.ErrFormat)
	}
	return answer.Body, err
}
