package carddb

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// OffersAskedAt returns when an address was last requested for an outlet's offers, within their
// interval, or the zero time. It reads the request log, which neither a crash nor an editor resets.
func OffersAskedAt(ctx context.Context, db pg.Reader, outlet press.Outlet, address string) (time.Time, error) {
	row, err := pg.One[struct{ At press.Time }](ctx, db, `
		SELECT max(at) AS at FROM requests
		WHERE site = @site AND at > @since AND kind = 'offers' AND sent AND url = @url AND covers(@home, home)`,
		pg.Args{
			"site": press.SiteOf(address), "url": address,
			"home": press.SiteOf(outlet.SiteURL), "since": db.Now().Add(-press.OffersInterval),
		})
	return row.At.Time, err
}

// SaveOffers stores the offers that were read, privately (X5), or else the addresses to pick from,
// and finishes the task. Nothing is stored if the outlet was excluded, or the address changed, in the meantime.
func SaveOffers(ctx context.Context, db pg.Writer, task crawl.Task, offers []press.Offer, choices []string, result crawl.Result) error {
	err := db.InTx(ctx, func(tx *pg.Tx) error {
		if _, err := store.LockOutlet(ctx, tx, task.Outlet.ID); err != nil {
			return err
		}
		wanted, err := pg.Count(ctx, tx, `
			UPDATE pages SET choices = @choices WHERE outlet_id = @outlet AND kind = 'offers' AND url = @url
				AND `+store.NotBarred("@places"),
			pg.Args{
				"outlet": task.Outlet.ID, "url": task.URL, "choices": pg.NotNull(choices),
				"places": store.PlacesOf(task.URL, task.Outlet.SiteURL),
			})
		if err != nil || wanted == 0 {
			return errors.Join(err, store.FinishTask(ctx, tx, task, result))
		}
		var facts []press.Observation
		if len(offers) > 0 {
			facts = []press.Observation{{Key: press.FactOffers, Value: press.Value{Offers: offers}, SourceURL: press.Text(task.URL)}}
		}
		if err := ReplaceFacts(ctx, tx, task.Outlet.ID, press.OriginPage, string(press.SourceOffers), facts, tx.Now()); err != nil {
			return err
		}
		return SavePage(ctx, tx, task, press.PageRead, result)
	})
	if err != nil {
		return fmt.Errorf("save the offers of %s: %w", task.Outlet.Slug, err)
	}
	return nil
}

// OfferReading returns an outlet's offers as they were read, even if no agreement makes them public.
func OfferReading(ctx context.Context, db pg.Reader, slug string) (press.OfferReading, error) {
	reading, err := pg.One[press.OfferReading](ctx, db, `
		SELECT json_build_object('url', p.url, 'state', coalesce(state, 'not_checked'),
				'rule', rule, 'detail', detail, 'checked_at', p.checked_at) AS page,
			to_json(coalesce(choices, '{}')) AS choices, coalesce(f.value, '[]') AS offers, f.checked_at AS read_at,
			offers_are_public(o.host, coalesce(host_of(f.source_url), host_of(p.url), o.host)) AS public
		FROM outlets o LEFT JOIN pages p ON p.outlet_id = o.id AND p.kind = 'offers'
			LEFT JOIN facts f ON f.outlet_id = o.id AND f.source = 'offers' AND f.ended_at IS NULL
		WHERE o.slug = @slug`, pg.Args{"slug": slug})
	return reading, pg.NotFoundf(err, "no outlet has the slug %q", slug)
}
