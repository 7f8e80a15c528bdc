package carddb

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/text"
)

type surveyRow struct {
	bun.BaseModel `bun:"table:surveys"`

	Identity string       `bun:",pk"`
	Found    crawl.Survey `bun:",type:jsonb"`
	ReadAt   time.Time
}

// SaveSurvey keeps what was found at an address, and drops the surveys that are past their term.
func SaveSurvey(ctx context.Context, db pg.Writer, address string, found crawl.Survey) error {
	if _, err := db.NewDelete().Model((*surveyRow)(nil)).Where("read_at <= ?", db.Now().Add(-crawl.SurveyTerm)).Exec(ctx); err != nil {
		return err
	}
	row := surveyRow{Identity: text.Identity(address), Found: found, ReadAt: db.Now()}
	_, err := db.NewInsert().Model(&row).On("CONFLICT (identity) DO UPDATE").Set("found = excluded.found, read_at = excluded.read_at").Exec(ctx)
	return err
}

// Survey returns what was lately found at an address, or press.ErrNotFound. What was read before its
// publisher was excluded is not returned.
func Survey(ctx context.Context, db pg.Reader, address string) (crawl.Survey, error) {
	row := surveyRow{Identity: text.Identity(address)}
	err := db.NewSelect().Model(&row).WherePK().Where("read_at > ?", db.Now().Add(-crawl.SurveyTerm)).Scan(ctx)
	if err == nil && !row.Found.Unread() {
		_, err = pg.One[bool](ctx, db, `SELECT true WHERE `+store.NotBarred("@places"), pg.Args{"places": store.PlacesOf(address, row.Found.Landing)})
	}
	return row.Found, pg.NotFoundf(err, "that address has not been read lately")
}

// TakeSurveyedHome returns the home page that was read when its outlet was proposed, if any. It
// does so once, so that a refresh reads the page again.
func TakeSurveyedHome(ctx context.Context, db pg.Writer, address string) (crawl.Home, bool, error) {
	found, err := pg.OrNone(Survey(ctx, db, address))
	if err != nil || found.URL == "" || found.IsFeed || found.Unread() || !found.Whole || press.SiteOf(found.Landing) != press.SiteOf(address) {
		return crawl.Home{}, false, err
	}
	_, err = db.NewDelete().Model(&surveyRow{Identity: text.Identity(address)}).WherePK().Exec(ctx)
	return found.Page, err == nil, err
}
