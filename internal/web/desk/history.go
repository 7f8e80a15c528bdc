package desk

import (
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

type historyPage struct {
	Subject string
	Edits   []press.Edit
	Older   int64 // the id that the next page comes before, if there is one
}

func history(v *visit) error {
	p := historyPage{Subject: v.query("subject")}
	var err error
	if p.Edits, err = store.Edits(v.ctx, v.Store, p.Subject, numberOrZero(v.query("before")), pageSize+1); err != nil {
		return err
	}
	if len(p.Edits) > pageSize {
		p.Edits, p.Older = p.Edits[:pageSize], p.Edits[pageSize-1].ID
	}
	return show(v, "history", p)
}
