-- A feed's silence is judged by the items that it carries, whichever feed brought them first.
-- Until its next full reading, the articles that it brought stand in for those.
ALTER TABLE feeds ADD COLUMN newest_item_at timestamptz, ADD COLUMN dismissed_gap_at timestamptz;
UPDATE feeds f SET newest_item_at = brought.newest
FROM (SELECT feed_id, max(listed_at) AS newest FROM articles GROUP BY feed_id) AS brought WHERE brought.feed_id = f.id;

CREATE TRIGGER feeds_gap_dismissed AFTER UPDATE OF dismissed_gap_at ON feeds FOR EACH ROW EXECUTE FUNCTION log_card_part();

ALTER TABLE refresh_steps ADD COLUMN moved_to text NOT NULL DEFAULT '';
