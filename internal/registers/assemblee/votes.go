package assemblee

import (
	"errors"
	"iter"

	"github.com/kiosque/kiosque/internal/press"
)

type voteFile struct {
	Scrutin struct {
		UID, DateScrutin, Titre scalar
		Numero                  count
		TypeVote                struct{ CodeTypeVote scalar }
		Sort                    struct{ Code scalar }
		Objet                   struct{ DossierLegislatif struct{ DossierRef scalar } }
		SyntheseVote            struct{ Decompte *tally }
		VentilationVotes        struct {
			Organe struct {
				Groupes struct{ Groupe many[groupVote] }
			}
		}
	}
}

type tally struct{ Pour, Contre, Abstentions, NonVotants count }

func (t tally) value() Tally {
	return Tally{For: int(t.Pour), Against: int(t.Contre), Abstaining: int(t.Abstentions), NotVoting: int(t.NonVotants)}
}

type groupVote struct {
	OrganeRef scalar
	Vote      struct {
		DecompteVoix      tally
		DecompteNominatif struct{ Pours, Contres, Abstentions, NonVotants voters }
	}
}

type voters struct {
	Votant many[struct{ ActeurRef scalar }]
}

func (v voters) ids() []string {
	ids := make([]string, len(v.Votant))
	for i, voter := range v.Votant {
		ids[i] = string(voter.ActeurRef)
	}
	return ids
}

// Votes returns the votes of the archive at VotesPath.
func (a *Archive) Votes() iter.Seq2[Vote, error] { return records(a, "VT", voteFile.vote) }

func (file voteFile) vote() (Vote, error) {
	s := file.Scrutin
	id, err := s.UID.id()
	if err != nil {
		return Vote{}, err
	}
	if s.SyntheseVote.Decompte == nil || s.DateScrutin.day().IsZero() {
		return Vote{}, errors.New("the vote has no count or no date")
	}
	vote := Vote{
		ID: id, Number: int(s.Numero), Date: s.DateScrutin.day(), Title: string(s.Titre), Type: string(s.TypeVote.CodeTypeVote),
		Outcome: string(s.Sort.Code), LawID: press.Text(s.Objet.DossierLegislatif.DossierRef), Tally: s.SyntheseVote.Decompte.value(),
	}
	for _, group := range s.VentilationVotes.Organe.Groupes.Groupe {
		vote.Groups = append(vote.Groups, group.value())
	}
	return vote, nil
}

func (g groupVote) value() GroupVote {
	names := g.Vote.DecompteNominatif
	group := GroupVote{
		Tally: g.Vote.DecompteVoix.value(),
		For:   names.Pours.ids(), Against: names.Contres.ids(), Abstaining: names.Abstentions.ids(), NotVoting: names.NonVotants.ids(),
	}
	// Some votes give every group as PO0.
	if g.OrganeRef != "PO0" {
		group.GroupID = press.Text(g.OrganeRef)
	}
	// The file's own positionMajoritaire says "pour" of a group that did not vote.
	switch t := group.Tally; {
	case t.For > max(t.Against, t.Abstaining):
		group.Position = "for"
	case t.Against > max(t.For, t.Abstaining):
		group.Position = "against"
	case t.Abstaining > max(t.For, t.Against):
		group.Position = "abstaining"
	}
	return group
}
