package assemblee

import (
	"iter"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

type lawFile struct {
	DossierParlementaire struct {
		Type                   scalar `json:"@xsi:type"`
		UID                    scalar
		TitreDossier           struct{ Titre scalar }
		ProcedureParlementaire struct{ Libelle scalar }
		ActesLegislatifs       acts
	}
}

type acts struct{ ActeLegislatif many[act] }

type act struct {
	CodeActe, DateActe, CodeLoi scalar
	LibelleActe                 struct{ NomCanonique scalar }
	StatutConclusion            struct{ Libelle scalar }
	VoteRefs                    struct{ VoteRef many[scalar] }
	InfoJO                      struct{ URLLegifrance scalar }
	ActesLegislatifs            acts
}

// Laws returns the bills of the archive at LawsPath, without its resolutions, reports and inquiries.
func (a *Archive) Laws() iter.Seq2[Law, error] { return records(a, "DL", lawFile.law) }

func (file lawFile) law() (Law, error) {
	d := file.DossierParlementaire
	id, err := d.UID.id()
	if err != nil {
		return Law{}, err
	}
	if d.Type != "DossierLegislatif_Type" {
		return Law{}, errSkip
	}
	law := Law{ID: id, Title: string(d.TitreDossier.Titre), Procedure: string(d.ProcedureParlementaire.Libelle), VoteIDs: []string{}}
	d.ActesLegislatifs.addTo(&law)
	return law, nil
}

func (tree acts) addTo(law *Law) {
	for _, step := range tree.ActeLegislatif {
		if day := step.DateActe.day(); !day.IsZero() {
			if law.TabledAt.IsZero() || day.Before(law.TabledAt.Time) {
				law.TabledAt = day
			}
			if !day.Before(law.LastStepAt.Time) {
				law.LastStepAt, law.LastStep = day, press.Text(step.LibelleActe.NomCanonique)
				if conclusion := step.StatutConclusion.Libelle; conclusion != "" {
					law.LastStep += press.Text(" : " + conclusion)
				}
			}
		}
		if step.CodeActe == "PROM-PUB" {
			address, _ := text.Address(nil, string(step.InfoJO.URLLegifrance)) // the law stands without it
			law.Number, law.PromulgatedAt, law.JournalURL = press.Text(step.CodeLoi), step.DateActe.day(), press.Text(address)
		}
		for _, vote := range step.VoteRefs.VoteRef {
			law.VoteIDs = append(law.VoteIDs, string(vote))
		}
		step.ActesLegislatifs.addTo(law)
	}
}
