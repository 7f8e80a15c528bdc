package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
)

// Roster returns every outlet with its status and the health of its feeds, by slug.
func (s *Store) Roster(ctx context.Context) ([]press.RosterEntry, error) {
	type row struct {
		press.RosterEntry
		Standing press.OutletStanding
	}
	rows, err := all[row](ctx, s, `
		SELECT slug, name, host, to_json(aliases) AS aliases, created_at, `+cardFeeds+` AS feeds, `+cardStanding+` AS standing
		FROM outlets o ORDER BY slug`, s.now())
	if err != nil {
		return nil, fmt.Errorf("read the roster: %w", err)
	}
	roster := make([]press.RosterEntry, len(rows))
	for i, row := range rows {
		roster[i] = row.RosterEntry
		roster[i].Status, roster[i].StatusDetail = row.Standing.Status(row.Feeds)
	}
	return roster, nil
}

// Disputes returns the facts that an editor should settle. Private sources count.
func (s *Store) Disputes(ctx context.Context) ([]press.Dispute, error) {
	differing, err := all[press.Dispute](ctx, s, `
		SELECT slug AS media, key, json_agg(json_build_object('key', key, 'value', value, 'origin', origin, 'source', source) ORDER BY f.id) AS observations
		FROM facts f JOIN outlets o ON o.id = outlet_id WHERE ended_at IS NULL
		GROUP BY slug, key HAVING count(DISTINCT value) > 1 AND bool_and(origin <> 'editor') ORDER BY slug, key`)
	return slices.DeleteFunc(differing, func(d press.Dispute) bool { return !press.Sheet(d.Observations)[d.Key].Disputed }), err
}

// LastRefresh returns an outlet's latest refresh, or the zero value if it has had none.
func (s *Store) LastRefresh(ctx context.Context, outletID int64) (press.Refresh, error) {
	id, err := orNone(one[int64](ctx, s, `SELECT id FROM refreshes WHERE outlet_id = $1 ORDER BY id DESC LIMIT 1`, outletID))
	if err != nil {
		return press.Refresh{}, err
	}
	return orNone(s.Refresh(ctx, id))
}

// Exclusions returns the domains that are excluded or suspended.
func (s *Store) Exclusions(ctx context.Context) ([]press.Exclusion, error) {
	return all[press.Exclusion](ctx, s, `SELECT domain, rule, reason FROM exclusions ORDER BY domain, rule`)
}

// PublisherRequest returns one request.
func (s *Store) PublisherRequest(ctx context.Context, id int64) (press.PublisherRequest, error) {
	request, err := one[press.PublisherRequest](ctx, s, `SELECT * FROM publisher_requests WHERE id = $1`, id)
	return request, named(err, "no request has the id %d", id)
}

// OffersPage returns the page that an outlet's offers are read from, which no card shows. It is zero if they are not read.
func (s *Store) OffersPage(ctx context.Context, outletID int64) (press.Page, error) {
	return orNone(one[press.Page](ctx, s, `SELECT url, state, rule, detail, checked_at FROM pages WHERE outlet_id = $1 AND kind = 'offers'`, outletID))
}
