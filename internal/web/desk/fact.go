package desk

import (
	"slices"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/carddb"
)

// factLine is what a card shows for a key, and what each source says, private ones included.
type factLine struct {
	Key     press.FactKey
	Shown   press.Fact
	Sources []statement
	Doubts  []doubt
	// Entered says that an editor has corrected or suppressed it.
	Entered bool
}

type statement struct {
	press.Observation
	Private bool
}

func (v *visit) factLines(card press.Card) ([]factLine, error) {
	current, err := carddb.CurrentFacts(v.ctx, v.Store, card.ID)
	if err != nil {
		return nil, err
	}
	private, err := carddb.PrivateFacts(v.ctx, v.Store, card.ID)
	if err != nil {
		return nil, err
	}
	doubts, err := v.doubts(carddb.ReadingQuery{Slug: card.Slug})
	lines := make([]factLine, len(press.FactKeys))
	for i, key := range press.FactKeys {
		lines[i] = factLine{Key: key, Shown: card.Facts[key], Doubts: keep(doubts, func(d doubt) bool { return d.Key == key })}
		for _, said := range current {
			if said.Key == key {
				lines[i].Sources = append(lines[i].Sources, statement{said, slices.Contains(private, said.ID)})
				lines[i].Entered = lines[i].Entered || said.Origin == press.OriginEditor
			}
		}
	}
	return lines, err
}

type factsPage struct {
	sheet
	Lines []factLine
}

func showFacts(v *visit, card press.Card) error {
	lines, err := v.factLines(card)
	if err != nil {
		return err
	}
	return show(v, "facts", factsPage{sheetOf(card, "facts"), lines})
}

func onFact(handle func(*visit, press.Card, factLine) error) handler {
	return onCard(func(v *visit, card press.Card) error {
		i := slices.Index(press.FactKeys, press.FactKey(v.r.PathValue("key")))
		if i < 0 {
			return press.ErrNotFound
		}
		lines, err := v.factLines(card)
		if err != nil {
			return err
		}
		return handle(v, card, lines[i])
	})
}

func factForm(key string, card press.Card, line factLine, fields ...field) form {
	f := outletForm(key, card, fields...)
	f.Back, f.Exhibit.Fact = f.Back+"/facts", &line
	return f
}

// correctFact starts from the public value, so that saving cannot publish a private one by accident.
func correctFact(v *visit, card press.Card, line factLine) error {
	value := valueField(line.Key, line.Shown.Value)
	earlier, err := carddb.EnteredFact(v.ctx, v.Store, card.ID, line.Key)
	if err != nil {
		return err
	}
	f := factForm("correct", card, line, value,
		field{Name: "source_url", Value: string(earlier.SourceURL)}, field{Name: "quote", Type: "textarea", Value: string(earlier.Quote)})
	return v.change(f, func(in input) (err error) {
		entry := editor.Entry{SourceURL: in.text("source_url"), Quote: in.text("quote"), Reason: in.reason()}
		if entry.Value, err = parseValue(line.Key, in, value.Name); err != nil {
			return err
		}
		if entry.Value.IsZero() {
			return press.Invalidf("give a value, or suppress the fact")
		}
		return v.editor.EnterFact(v.ctx, card.Slug, line.Key, entry)
	})
}

func suppressFact(v *visit, card press.Card, line factLine) error {
	return v.change(factForm("suppress", card, line), func(in input) error {
		return v.editor.EnterFact(v.ctx, card.Slug, line.Key, editor.Entry{Reason: in.reason()})
	})
}

func withdrawFact(v *visit, card press.Card, line factLine) error {
	return v.change(factForm("withdraw", card, line), func(in input) error {
		return v.editor.WithdrawFact(v.ctx, card.Slug, line.Key, in.reason())
	})
}
