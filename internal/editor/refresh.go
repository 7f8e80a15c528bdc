package editor

import (
	"context"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

// Refresh asks for a part of some outlets to be read now, ahead of routine work and under every
// other rule (R5). It returns each outlet's refresh; one still open takes the request in.
func (e Editor) Refresh(ctx context.Context, outlets []press.Outlet, part press.Part, reason string) ([]int64, error) {
	reason, err := bounded("the reason", reason, maxReason)
	if err != nil {
		return nil, err
	}
	ids := make([]int64, len(outlets))
	for i, outlet := range outlets {
		if outlet.Paused {
			return nil, press.Conflictf("%s is paused: resume it first", outlet.Slug)
		}
		ids[i] = outlet.ID
	}
	var refreshes []int64
	err = e.inTx(ctx, func(e txEditor) error {
		if refreshes, err = store.RequestRefreshes(ctx, e.tx, ids, part, e.author, reason); err != nil {
			return err
		}
		for _, outlet := range outlets {
			if err := e.record("refresh", outlet.Slug, string(part), reason); err != nil {
				return err
			}
		}
		return nil
	})
	return refreshes, err
}
