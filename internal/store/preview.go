package store

import (
	"cmp"
	"context"
	"fmt"

	"github.com/kiosque/kiosque/internal/press"
)

// genericAfter is how many of an outlet's articles must share an image or a description for it
// to be taken for the site's logo or slogan.
const genericAfter = 5

const genericDetail = "the site repeats this page's image or description over many articles"

// SavePreview ends an article's preview task. It checks the reservation again under the lock
// that erasure takes, since another process may have found one while the page was being read.
func (s *Store) SavePreview(ctx context.Context, task press.Task, preview press.Preview, result press.Result) error {
	err := s.InTx(ctx, func(tx *Store) error {
		if preview.Image != "" || preview.Description != "" {
			if err := tx.screen(ctx, task, &preview, &result); err != nil {
				return err
			}
		}
		if err := tx.recordSignals(ctx, task.URL, preview.Signals); err != nil {
			return err
		}
		return tx.exec(ctx, `
			WITH done AS (DELETE FROM tasks WHERE id = $1)
			UPDATE articles SET preview_state = $3, preview_rule = $4, preview_detail = $5, preview_until = $6, updated_at = $7,
				image = CASE image WHEN '' THEN $8 ELSE image END,
				image_from = CASE WHEN image = '' AND $8 <> '' THEN 'preview' ELSE image_from END,
				description = CASE description WHEN '' THEN $9 ELSE description END,
				description_from = CASE WHEN description = '' AND $9 <> '' THEN 'preview' ELSE description_from END
			WHERE id = $2 AND preview_state IN ('pending', 'expired')`,
			task.ID, task.ArticleID, preview.State, result.Rule, result.Detail, nullTime(preview.Until), tx.now(),
			preview.Image, preview.Description)
	})
	if err != nil {
		return fmt.Errorf("save the preview of %s: %w", task.URL, err)
	}
	return nil
}

// screen takes out of a preview what is reserved or generic.
func (s *Store) screen(ctx context.Context, task press.Task, preview *press.Preview, result *press.Result) error {
	sites := []string{press.SiteOf(task.URL), press.SiteOf(task.Outlet.SiteURL)}
	if err := s.lockReservations(ctx, sites...); err != nil {
		return err
	}
	if _, err := s.lockOutlet(ctx, task.Outlet.ID); err != nil {
		return err
	}
	reserved, err := one[bool](ctx, s, `SELECT EXISTS (SELECT FROM reservations WHERE site = ANY($1) AND tenant IN ('', $2, $3))`,
		sites, press.HostOf(task.URL), press.HostOf(task.Outlet.SiteURL))
	if err != nil {
		return err
	}
	if reserved && (preview.Description != "" || s.stopsImages) {
		preview.Description, result.Rule, result.Detail = "", press.RuleReserved, press.PreviewReason(press.RuleReserved)
		if s.stopsImages {
			preview.Image = ""
		}
		if preview.Image == "" {
			preview.State = press.PreviewWithheld
		}
	}
	for column, value := range map[string]*string{"image": &preview.Image, "description": &preview.Description} {
		generic, err := s.isGeneric(ctx, task.Outlet.ID, column, *value)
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
func (s *Store) isGeneric(ctx context.Context, outletID int64, column, value string) (bool, error) {
	if value == "" {
		return false, nil
	}
	return one[bool](ctx, s, `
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
		outletID, value, genericAfter, s.now(), genericDetail)
}

// requeuePreviews gives another chance to recent previews that a rule withheld on a domain, or
// anywhere if domain is "". An address that had its visit is still not requested again.
func (s *Store) requeuePreviews(ctx context.Context, domain string, rule press.Rule) error {
	now := s.now()
	return s.exec(ctx, `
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
func (s *Store) TwinPreview(ctx context.Context, task press.Task) (press.Preview, error) {
	return one[press.Preview](ctx, s, `
		SELECT twin.preview_state AS state, twin.preview_until AS until,
			CASE twin.image_from WHEN 'preview' THEN twin.image END AS image,
			CASE twin.description_from WHEN 'preview' THEN twin.description END AS description
		FROM articles a JOIN articles twin USING (site, link_key)
		WHERE a.id = $1 AND 'preview' IN (twin.image_from, twin.description_from) LIMIT 1`, task.ArticleID)
}
