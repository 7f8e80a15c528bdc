package desk

import (
	"cmp"
	"slices"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers/ownership"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// theOutlet stands for the outlet among its owners' names, one of which may be its own. No owner can bear it.
const theOutlet = "-"

// linkEffect is what changing a link does beyond that link.
type linkEffect struct {
	// Lost are the owners above it, who leave the card if it goes.
	Lost []string
	// Cards are the names of the other outlets that show it.
	Cards []string
}

func chainForm(key string, card press.Card) form {
	f := outletForm(key, card)
	f.Back += "/owners"
	return f
}

// linkForm is about the link that the query names. It also returns that link, if the card has it.
func linkForm(v *visit, key string, card press.Card) (form, press.Stake, error) {
	f := chainForm(key, card)
	f.Subject = v.query("owner") + " → " + cmp.Or(v.query("owned"), card.Name)
	at := slices.IndexFunc(card.Ownership, func(s press.Stake) bool {
		return s.OwnerSlug == press.OwnerSlug(v.query("owner")) && string(s.OwnedSlug) == press.OwnerSlug(v.query("owned"))
	})
	if at < 0 {
		return f, press.Stake{}, nil
	}
	link := card.Ownership[at]
	f.Exhibit.Link = &linkEffect{Lost: ownership.LostWith(card.Ownership, link)}
	if link.OwnedSlug == "" {
		return f, link, nil
	}
	cards, err := carddb.CardSummaries(v.ctx, v.Store, carddb.CardQuery{Owner: string(link.OwnedSlug)})
	others := keep(cards, func(other press.CardSummary) bool { return other.Slug != card.Slug })
	f.Exhibit.Link.Cards = pg.Column(others, func(other press.CardSummary) string { return other.Name })
	return f, link, err
}

// chainChoice offers the outlet, and each owner in its chain.
func chainChoice(name string, card press.Card) field {
	choice := field{Name: name, Type: "select", Required: true, Options: []option{{Value: theOutlet, Label: "owner.the_outlet", Chosen: true}}}
	for _, stake := range card.Ownership {
		if offered := (option{Value: stake.Owner, Text: stake.Owner}); !slices.Contains(choice.Options, offered) {
			choice.Options = append(choice.Options, offered)
		}
	}
	return choice
}

// chosenOwner reads a chainChoice, and returns "" for the outlet.
func (in input) chosenOwner(name string) string {
	if in.Get(name) == theOutlet {
		return ""
	}
	return in.Get(name)
}

func sourceFields() []field {
	return []field{{Name: "source_url", Required: true}, {Name: "as_of", Type: "date"}, reason}
}

func stakeFields(link press.Stake) []field {
	percent := field{Name: "percent"}
	// "More than 50 %" must not come back as exactly 50.
	if link.Percent != nil && (link.Relation == press.RelationHolds || link.Relation == press.RelationControls) {
		percent.Value = formatPercent(*link.Percent)
	}
	kind := field{Name: "owner_kind", Type: "select", Options: options("owner.kind", press.OwnerKinds(), link.OwnerKind)}
	return append([]field{{Name: "owner", Value: link.Owner}, kind, percent, checkbox("controls", link.Relation == press.RelationControls)}, sourceFields()...)
}

func (v *visit) enterStake(card press.Card, in input, owned, replaces string) (err error) {
	stake := editor.NewStake{
		Owner: in.Get("owner"), Kind: press.OwnerKind(in.Get("owner_kind")), Owned: owned, Replaces: replaces, Controls: in.Has("controls"),
		SourceURL: in.text("source_url"), AsOf: in.text("as_of"), Reason: in.reason(),
	}
	if stake.Percent, err = press.ParsePercent(in.text("percent")); err != nil {
		return err
	}
	return v.editor.EnterOwner(v.ctx, card.Slug, stake)
}

// enterOwner adds a link to the chain or, if the query names one, replaces it.
func enterOwner(v *visit, card press.Card) error {
	if v.query("owner") != "" {
		return correctOwner(v, card)
	}
	f := chainForm("owner", card)
	f.Fields = append([]field{chainChoice("owned", card)}, stakeFields(press.Stake{})...)
	return v.change(f, func(in input) error { return v.enterStake(card, in, in.chosenOwner("owned"), "") })
}

func correctOwner(v *visit, card press.Card) error {
	f, link, err := linkForm(v, "correct_owner", card)
	if err != nil {
		return err
	}
	f.Fields = stakeFields(link)
	return v.change(f, func(in input) error { return v.enterStake(card, in, v.query("owned"), v.query("owner")) })
}

func withdrawOwner(v *visit, card press.Card) error {
	key, apply := "unlink", v.editor.WithdrawOwner
	if v.query("restore") != "" {
		key, apply = "relink", v.editor.RestoreOwner
	}
	f, link, err := linkForm(v, key, card)
	if err != nil {
		return err
	}
	if link.Corrects { // the source's link takes its place, and keeps those above
		f.Exhibit.Link.Lost = nil
	}
	return v.change(f, func(in input) error { return apply(v.ctx, card.Slug, v.query("owner"), v.query("owned"), in.reason()) })
}

func addOwnershipNote(v *visit, card press.Card) error {
	f := chainForm("note", card)
	f.Fields = append([]field{chainChoice("note_about", card), {Name: "note", Type: "textarea", Required: true}}, sourceFields()...)
	return v.change(f, func(in input) error {
		return v.editor.AddOwnershipNote(v.ctx, card.Slug, editor.NewOwnershipNote{
			Text: in.Get("note"), About: in.chosenOwner("note_about"), SourceURL: in.text("source_url"), AsOf: in.text("as_of"), Reason: in.reason(),
		})
	})
}

func removeOwnershipNote(v *visit, card press.Card) error {
	return v.change(chainForm("remove_note", card), func(in input) error {
		return v.editor.RemoveOwnershipNote(v.ctx, card.Slug, v.id(), in.reason())
	})
}

// settleOwners has an editor choose among the cards whose links to a company disagree.
func settleOwners(v *visit) error {
	conflicts, err := v.ownerConflicts()
	if err != nil {
		return err
	}
	company := v.r.PathValue("company")
	at := slices.IndexFunc(conflicts, func(conflict press.OwnerConflict) bool { return conflict.Slug == company })
	if at < 0 {
		return v.redirect(homePath) // a colleague, or a first click, has settled it
	}
	cards := field{Name: "right_card", Type: "radios", Required: true}
	for _, entry := range conflicts[at].Entries {
		if offered := (option{Value: entry.EnteredOn, Text: entry.EnteredOn}); !slices.Contains(cards.Options, offered) {
			cards.Options = append(cards.Options, offered)
		}
	}
	f := form{Key: "settle_owners", Subject: conflicts[at].Name, Back: homePath, Fields: []field{cards, reason}}
	f.Exhibit.Conflict = &conflicts[at]
	return v.change(f, func(in input) error {
		return v.editor.SettleOwners(v.ctx, company, editor.Settlement{Keep: in.Get(cards.Name), Reason: in.reason()})
	})
}
