package carddb

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

// Owners returns the owners of the outlets that are followed, at every level, in the order of their slugs.
func Owners(ctx context.Context, db pg.Reader) ([]press.Owner, error) {
	return owners(ctx, db, "")
}

// Owner returns one owner, with its links and notes.
func Owner(ctx context.Context, db pg.Reader, slug string) (press.OwnerRecord, error) {
	found, err := owners(ctx, db, slug)
	if err != nil {
		return press.OwnerRecord{}, err
	}
	if len(found) == 0 || slug == "" {
		return press.OwnerRecord{}, press.NotFoundf("no owner has the slug %q", slug)
	}
	links, err := pg.All[struct{ Stake press.Stake }](ctx, db, `
		SELECT stake FROM holdings h JOIN profiles p USING (outlet_id), jsonb_array_elements(p.ownership) AS stake
		WHERE h.slug = @slug AND @slug IN (stake ->> 'owner_slug', stake ->> 'owned_slug')
		GROUP BY stake ORDER BY stake -> 'percent' DESC, stake ->> 'owned', stake ->> 'owner'`, pg.Args{"slug": slug})
	if err != nil {
		return press.OwnerRecord{}, fmt.Errorf("read the links of %s: %w", slug, err)
	}
	record := press.OwnerRecord{Owner: found[0], OwnedBy: []press.Stake{}, Owns: []press.Stake{}}
	for _, link := range links {
		if link.Stake.OwnerSlug == slug {
			record.Owns = append(record.Owns, link.Stake)
		} else {
			record.OwnedBy = append(record.OwnedBy, link.Stake)
		}
	}
	notes, err := registerdb.OwnershipNotes(ctx, db)
	record.Notes = slices.DeleteFunc(notes, func(note press.OwnershipNote) bool { return note.AboutSlug != slug })
	return record, err
}

// owners returns the owner that has a slug or, with "", all of them.
func owners(ctx context.Context, db pg.Reader, slug string) ([]press.Owner, error) {
	rows, err := pg.All[struct {
		OutletID int64
		Final    bool
		press.Holding
	}](ctx, db, `
		SELECT outlet_id, o.slug AS media, o.name, part, coalesce(p.main_owner ->> 'slug' = h.slug, false) AS main,
			p.final_owners @> jsonb_build_array(jsonb_build_object('slug', h.slug)) AS final
		FROM holdings h JOIN profiles p USING (outlet_id) JOIN outlets o ON o.id = outlet_id
		WHERE @slug IN ('', h.slug) ORDER BY h.slug COLLATE "C", o.slug`, pg.Args{"slug": slug})
	if err != nil {
		return nil, fmt.Errorf("read owners: %w", err)
	}
	list := []press.Owner{}
	if len(rows) == 0 {
		return list, nil
	}
	counts, total, err := recentArticles(ctx, db)
	if err != nil {
		return nil, err
	}
	none := press.Holdings{Outlets: []press.Holding{}}
	if total > 0 {
		none.Share = new(0.0)
	}
	for _, row := range rows {
		if len(list) == 0 || list[len(list)-1].Slug != row.Part.Slug {
			list = append(list, press.Owner{Slug: row.Part.Slug, Name: row.Part.Name, Final: row.Final, Controls: none, Stakes: none})
		}
		owner := &list[len(list)-1]
		owner.Kind = cmp.Or(owner.Kind, row.Part.Kind)
		held := &owner.Stakes
		if row.Part.Controls {
			held = &owner.Controls
		}
		row.ArticleCount = counts[row.OutletID]
		held.Outlets, held.ArticleCount = append(held.Outlets, row.Holding), held.ArticleCount+row.ArticleCount
		if total > 0 {
			held.Share = new(float64(held.ArticleCount) / float64(total))
		}
	}
	return list, nil
}

// recentArticles counts, by outlet and in all, the articles from which owners' shares are worked out.
func recentArticles(ctx context.Context, db pg.Reader) (counts map[int64]int, total int, err error) {
	var rows []struct {
		OutletID int64
		Articles int
	}
	err = store.SelectArticles(db, store.ArticleQuery{Since: db.Now().Add(-press.OwnerShareDays * press.Day)}).
		ColumnExpr("a.outlet_id, count(*) AS articles").GroupExpr("a.outlet_id").Scan(ctx, &rows)
	if err != nil {
		return nil, 0, fmt.Errorf("count recent articles: %w", err)
	}
	counts = make(map[int64]int, len(rows))
	for _, row := range rows {
		counts[row.OutletID], total = row.Articles, total+row.Articles
	}
	return counts, total, nil
}
