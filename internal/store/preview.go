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
		preview, result := preview, result // as they were, if the transaction is run again
		if preview.Image != "" || preview.Description != "" {
			if err := filterPreview(ctx, tx, task, &preview, &result); err != nil {
				return err
			}
		}
		if err := recordSignals(ctx, tx, task.URL, preview.Signals); err != nil {
			return err
		}
		err := pg.Exec(ctx, tx, `
			WITH done AS (DELETE FROM tasks WHERE id = @task)
			UPDATE articles a SET preview_state = @state, preview_rule = @rule, preview_detail = @detail,
				preview_until = @until, updated_at = @now,
				`+imagePart.offer("@image::text", rankPreview)+`,
				`+descriptionPart.offer("@description::text", rankPreview)+`
			WHERE id = @article AND preview_state IN ('pending', 'expired')`,
			pg.Args{
				"task": task.ID, "article": task.ArticleID, "now": tx.Now(),
				"state": preview.State, "rule": result.Rule, "detail": result.Detail,
				"image": preview.Image, "description": preview.Description, "until": pg.NullTime(preview.Until),
			})
		if err != nil || preview.Description == "" {
			return err
		}
		return reindex(ctx, tx, []int64{task.ArticleID})
	})
	if err != nil {
		return fmt.Errorf("save the preview of %s: %w", task.URL, err)
	}
	return nil
}

// filterPreview takes out of a preview what is reserved or generic.
func filterPreview(ctx context.Context, tx *pg.Tx, task crawl.Task, preview *crawl.Preview, result *crawl.Result) error {
	sites := []string{press.SiteOf(task.URL), press.SiteOf(task.Outlet.SiteURL)}
	if err := tx.Lock(ctx, pg.ReservationsOf(sites[0]), pg.ReservationsOf(sites[1])); err != nil {
		return err
	}
	if _, err := LockOutlet(ctx, tx, task.Outlet.ID); err != nil {
		return err
	}
	reserved, err := pg.One[bool](ctx, tx, `
		SELECT EXISTS (SELECT FROM reservations WHERE site = ANY(@sites) AND tenant IN ('', @host, @home))`,
		pg.Args{"sites": sites, "host": press.HostOf(task.URL), "home": press.HostOf(task.Outlet.SiteURL)})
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
	for column, value := range map[part]*string{imagePart: &preview.Image, descriptionPart: &preview.Description} {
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
func isGeneric(ctx context.Context, db pg.Writer, outletID int64, column part, value string) (bool, error) {
	if value == "" {
		return false, nil
	}
	return pg.One[bool](ctx, db, `
		WITH same AS (
			SELECT id FROM (SELECT * FROM articles WHERE outlet_id = @outlet ORDER BY listed_at DESC, id DESC LIMIT 500) AS recent
			WHERE `+string(column)+` = @value AND `+string(column)+`_from = 'preview'
		), found AS (
			INSERT INTO generic_values SELECT @outlet, md5(@value) FROM same HAVING count(*) + 1 >= @threshold
			ON CONFLICT DO NOTHING RETURNING digest
		), erased AS (
			UPDATE articles SET `+column.dropPreview("true")+`, updated_at = @now,
				preview_detail = coalesce(nullif(preview_detail, ''), @detail)
			WHERE id IN (TABLE same) AND EXISTS (TABLE found)
		)
		SELECT EXISTS (TABLE found) OR EXISTS (SELECT FROM generic_values WHERE outlet_id = @outlet AND digest = md5(@value))`,
		pg.Args{
			"outlet": outletID, "value": value, "threshold": genericAfter,
			"now": db.Now(), "detail": genericDetail,
		})
}

// requeuePreviews gives another chance to recent previews that a rule withheld on a domain, or
// anywhere if domain is "". An address that had its visit is still not requested again.
func requeuePreviews(ctx context.Context, db pg.Writer, domain string, rule press.Rule) error {
	now := db.Now()
	return pg.Exec(ctx, db, `
		WITH revived AS (
			UPDATE articles a SET preview_state = 'pending', preview_rule = '', preview_detail = '', updated_at = @now
			FROM outlets o
			WHERE o.id = a.outlet_id AND preview_state = 'withheld' AND first_seen_at > @since AND preview_rule = @rule
				AND '' IN (image, description)
				AND (@domain = '' OR covers(@domain, a.site) OR covers(a.site, @domain) OR covers(@domain, o.host))
			RETURNING a.id, a.outlet_id, a.site
		)
		INSERT INTO tasks (outlet_id, kind, article_id, site, due_at) SELECT outlet_id, 'preview', id, site, @now FROM revived
		ON CONFLICT DO NOTHING`,
		pg.Args{"domain": domain, "rule": rule, "now": now, "since": now.Add(-press.PreviewPatience)})
}

// withdrawExpiredPreviews erases the previews whose unavailable_after date has come (T5).
func withdrawExpiredPreviews(ctx context.Context, db pg.Writer) error {
	return pg.Exec(ctx, db, `
		UPDATE articles SET preview_until = NULL, preview_state = 'withheld', preview_rule = 'T5', preview_detail = @detail, updated_at = @now,
			`+imagePart.dropPreview("true")+`,
			`+descriptionPart.dropPreview("true")+`
		WHERE preview_until <= @now`,
		pg.Args{"now": db.Now(), "detail": press.PreviewReason(press.RuleDirectives)})
}

// TwinPreview returns the preview of another outlet's article at the same address, or press.ErrNotFound.
func TwinPreview(ctx context.Context, db pg.Reader, task crawl.Task) (crawl.Preview, error) {
	return pg.One[crawl.Preview](ctx, db, `
		SELECT twin.preview_state AS state, twin.preview_until AS until,
			CASE twin.image_from WHEN 'preview' THEN twin.image END AS image,
			CASE twin.description_from WHEN 'preview' THEN twin.description END AS description
		FROM articles a JOIN articles twin USING (site, link_key)
		WHERE a.id = @article AND 'preview' IN (twin.image_from, twin.description_from) LIMIT 1`, pg.Args{"article": task.ArticleID})
}
