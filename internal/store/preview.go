package store

import (
	"cmp"
	"context"
	"fmt"

	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
)

// genericAfter is how many of an outlet's articles must share an image or a description for it
// to be taken for the site's logo or slogan.
const genericAfter = 5

const genericDetail = "the site repeats this page's image or description over many articles"

// SavePreview ends an article's preview task. It checks the reservation again under the lock
// that erasure takes, since another process may have found one while the page was being read.
func SavePreview(ctx context.Context, db pg.Writer, task crawl.Task, preview crawl.Preview, result crawl.Result) error {
	err := db.InTx(ctx, func(tx *pg.Tx) error {
		if preview.Image != "" || preview.Description != "" {
			if err := filterPreview(ctx, tx, task, &preview, &result); err != nil {
				return err
			}
		}
		if err := recordSignals(ctx, tx, task.URL, preview.Signals); err != nil {
			return err
		}
		return pg.Exec(ctx, tx, `
			WITH done AS (DELETE FROM tasks WHERE id = $1)
			UPDATE articles SET preview_state = $3, preview_rule = $4, preview_detail = $5, preview_until = $6, updated_at = $7,
				image = CASE image WHEN '' THEN $8 ELSE image END,
				image_from = CASE WHEN image = '' AND $8 <> '' THEN 'preview' ELSE image_from END,
				description = CASE description WHEN '' THEN $9 ELSE description END,
				description_from = CASE WHEN description = '' AND $9 <> '' THEN 'preview' ELSE description_from END
			WHERE id = $2 AND preview_state IN ('pending', 'expired')`,
			task.ID, task.ArticleID, preview.State, result.Rule, result.Detail, pg.NullTime(preview.Until), tx.Now(),
			preview.Image, preview.Description)
	})
	if err != nil {
		return fmt.Errorf("save the preview of %s: %w", task.URL, err)
	}
	return nil
}

// filterPreview takes out of a preview what is reserved or generic.
func filterPreview(ctx context.Context, tx *pg.Tx, task crawl.Task, preview *crawl.Preview, result *crawl.Result) error {
	sites := []string{press.SiteOf(task.URL), press.SiteOf(task.Outlet.SiteURL)}
	if err := lockReservations(ctx, tx, sites...); err != nil {
		return err
	}
	if _, err := LockOutlet(ctx, tx, task.Outlet.ID); err != nil {
		return err
	}
	reserved, err := pg.One[bool](ctx, tx, `SELECT EXISTS (SELECT FROM reservations WHERE site = ANY($1) AND tenant IN ('', $2, $3))`,
		sites, press.HostOf(task.URL), press.HostOf(task.Outlet.SiteURL))
	if err != nil {
		return err
	}
	if reserved && (preview.Description != "" || tx.Conduct().StopsImages) {
		preview.Description, result.Rule, result.Detail = "", press.RuleReserved, press.PreviewReason(press.RuleReserved)
		if tx.Conduct().StopsImages {
			preview.Image = ""
		}
		if preview.Image == "" {
			preview.State = press.PreviewWithheld
		}
	}
	for column, value := range map[string]*string{"image": &preview.Image, "description": &preview.Description} {
		generic, err := isGeneric(ctx, tx, task.Outlet.ID, column, *value)
		if err != nil {
			return err
		}
		if generic {
			*value, result.Detail = "", cmp.Or(result.Detail, genericDetail)
		}
	}
	return nil
}

// isGeneric reports whether an outlet's pages repeat a value. The first time that they do, it is
// remembered, and erased from the articles that took it.
func isGeneric(ctx context.Context, db pg.Writer, outletID int64, column, value string) (bool, error) {
	if value == "" {
		return false, nil
	}
	return pg.One[bool](ctx, db, `
		WITH same AS (
			SELECT id FROM (SELECT * FROM articles WHERE outlet_id = $1 ORDER BY listed_at DESC, id DESC LIMIT 500) AS recent
			WHERE `+column+` = $2 AND `+column+`_from = 'preview'
		), found AS (
			INSERT INTO generic_values SELECT $1, md5($2) FROM same HAVING count(*) + 1 >= $3
			ON CONFLICT DO NOTHING RETURNING digest
		), erased AS (
			UPDATE articles SET `+column+` = '', `+column+`_from = '', updated_at = $4,
				preview_detail = coalesce(nullif(preview_detail, ''), $5)
			WHERE id IN (TABLE same) AND EXISTS (TABLE found)
		)
		SELECT EXISTS (TABLE found) OR EXISTS (SELECT FROM generic_values WHERE outlet_id = $1 AND digest = md5($2))`,
		outletID, value, genericAfter, db.Now(), genericDetail)
}

// requeuePreviews gives another chance to recent previews that a rule withheld on a domain, or
// anywhere if domain is "". An address that had its visit is still not requested again.
func requeuePreviews(ctx context.Context, db pg.Writer, domain string, rule press.Rule) error {
	now := db.Now()
	return pg.Exec(ctx, db, `
		WITH revived AS (
			UPDATE articles a SET preview_state = 'pending', preview_rule = '', preview_detail = '', updated_at = $3
			FROM outlets o
			WHERE o.id = a.outlet_id AND preview_state = 'withheld' AND first_seen_at > $4 AND preview_rule = $2
				AND '' IN (image, description)
				AND ($1 = '' OR covers($1, a.site) OR covers(a.site, $1) OR covers($1, o.host))
			RETURNING a.id, a.outlet_id, a.site
		)
		INSERT INTO tasks (outlet_id, kind, article_id, site, due_at) SELECT outlet_id, 'preview', id, site, $3 FROM revived
		ON CONFLICT DO NOTHING`,
		domain, rule, now, now.Add(-press.PreviewPatience))
}

// TwinPreview returns the preview of another outlet's article at the same address, or press.ErrNotFound.
func TwinPreview(ctx context.Context, db pg.Reader, task crawl.Task) (crawl.Preview, error) {
	return pg.One[crawl.Preview](ctx, db, `
		SELECT twin.preview_state AS state, twin.preview_until AS until,
			CASE twin.image_from WHEN 'preview' THEN twin.image END AS image,
			CASE twin.description_from WHEN 'preview' THEN twin.description END AS description
		FROM articles a JOIN articles twin USING (site, link_key)
		WHERE a.id = $1 AND 'preview' IN (twin.image_from, twin.description_from) LIMIT 1`, task.ArticleID)
}
