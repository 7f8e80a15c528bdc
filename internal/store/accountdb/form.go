package accountdb

import (
	"context"
	"time"

	"github.com/kiosque/kiosque/internal/store/pg"
)

// FormClaim is what became of an attempt to act on a form.
type FormClaim struct {
	// Won says that the caller is the one to act on it.
	Won bool
	// LedTo is where an earlier sending led. It is empty while that one is under way.
	LedTo string
}

// ClaimForm claims the right to act on a form. A claim that was never settled lapses after term.
func ClaimForm(ctx context.Context, db pg.Writer, digest string, term time.Duration) (FormClaim, error) {
	return pg.One[FormClaim](ctx, db, `
		WITH claimed AS (
			INSERT INTO sent_forms (digest, sent_at) VALUES (@digest, @now)
			ON CONFLICT (digest) DO UPDATE SET sent_at = @now WHERE sent_forms.led_to = '' AND sent_forms.sent_at < @lapsed
			RETURNING digest
		)
		SELECT EXISTS (TABLE claimed) AS won, coalesce((SELECT led_to FROM sent_forms WHERE digest = @digest), '') AS led_to`,
		pg.Args{"digest": digest, "now": db.Now(), "lapsed": db.Now().Add(-term)})
}

// SettleForm records where a claimed form led. If that is nowhere, it can be sent again.
func SettleForm(ctx context.Context, db pg.Writer, digest, ledTo string) (err error) {
	if ledTo == "" {
		_, err = db.NewDelete().Table("sent_forms").Where("digest = ?", digest).Exec(ctx)
	} else {
		_, err = db.NewUpdate().Table("sent_forms").Set("led_to = ?", ledTo).Where("digest = ?", digest).Exec(ctx)
	}
	return err
}
