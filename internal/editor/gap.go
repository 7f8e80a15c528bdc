package editor

import (
	"context"

	"github.com/kiosque/kiosque/internal/store"
)

// DismissGaps takes the last gap of some feeds off the list of what needs attention. A later gap is listed again.
func (e Editor) DismissGaps(ctx context.Context, feeds []int64, reason string) error {
	return e.inTx(ctx, func(e txEditor) error {
		dismissed, err := store.DismissGaps(ctx, e.tx, feeds)
		if err != nil {
			return err
		}
		for _, feed := range dismissed {
			if err := e.record("dismiss gap", feed.Media, feed.URL, reason); err != nil {
				return err
			}
		}
		return nil
	})
}
