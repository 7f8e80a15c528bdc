package editor

import (
	"context"
	"encoding/json"
	"time"

	"github.com/kiosque/kiosque/internal/store/accountdb"
)

// Once runs act for the form with a digest, unless it was sent before: it then returns where that
// sending led, and waits for it if need be. act returns where it leads, or "" if the form may be sent again.
func (t Team) Once(ctx context.Context, digest string, act func(context.Context) (ledTo string)) (earlier string, err error) {
	const term, pause = 10 * time.Minute, 100 * time.Millisecond
	// A second click makes the browser drop the first request, whose outcome must be known all the same.
	lasting, cancel := context.WithTimeout(context.WithoutCancel(ctx), term)
	defer cancel()
	for {
		claim, err := accountdb.ClaimForm(lasting, t.db, digest, term)
		switch {
		case err != nil || claim.LedTo != "":
			return claim.LedTo, err
		case claim.Won:
			return "", accountdb.SettleForm(lasting, t.db, digest, act(lasting))
		}
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case <-time.After(pause):
		}
	}
}

// KeepReport stores the report of an import for some days, and returns its id.
func (t Team) KeepReport(ctx context.Context, imported Imported) (int64, error) {
	report, err := json.Marshal(imported)
	if err != nil {
		return 0, err
	}
	return accountdb.SaveImportReport(ctx, t.db, string(report))
}

// Report returns what KeepReport stored, or press.ErrNotFound.
func (t Team) Report(ctx context.Context, id int64) (imported Imported, err error) {
	report, err := accountdb.ImportReport(ctx, t.db, id)
	if err == nil {
		err = json.Unmarshal([]byte(report), &imported)
	}
	return imported, err
}
