-- An article's identity --------------------------------------------------------------------

-- Finds an article whose link and GUID have both changed.
CREATE INDEX articles_title ON articles (outlet_id, hashtextextended(title, 0));

-- A new GUID alone is stored, so that a later change of link is recognised. Readers see no difference,
-- and some feeds draw their GUIDs at random at each request, so it stays out of the changes stream.
CREATE FUNCTION log_edited_articles() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    here   bigint := change_position(pg_current_xact_id());
    unseen text[] := '{guid, guid_key, link_key, digest, feed_id}';
BEGIN
    INSERT INTO changes (position, action, article_id) SELECT here, 'edited', id FROM (
        SELECT id, to_jsonb(after) - unseen FROM after EXCEPT SELECT id, to_jsonb(before) - unseen FROM before
    ) AS edited ORDER BY id;
    RETURN NULL;
END $$;
DROP TRIGGER articles_edited ON articles;
CREATE TRIGGER articles_edited AFTER UPDATE ON articles REFERENCING OLD TABLE AS before NEW TABLE AS after
    EXECUTE FUNCTION log_edited_articles();

-- Feeds that move, and busy feeds ------------------------------------------------------------

ALTER TABLE feeds
    ADD COLUMN vouched_host text    NOT NULL DEFAULT '',    -- another site that it redirects to, seen to carry its articles (R8)
    ADD COLUMN catch_up     jsonb,                          -- a poll that has gone on to older pages (R9)
    ADD COLUMN completes    boolean NOT NULL DEFAULT false, -- a sitemap that is read beside the outlet's feeds (R7)
    ADD COLUMN interval_ns  bigint  NOT NULL DEFAULT 0,     -- a shorter interval, to which the publisher has agreed (R9)
    ADD COLUMN agreement    text    NOT NULL DEFAULT '';    -- where that agreement is written

-- Descriptions and links are now read more carefully, so the items still listed are read once more.
UPDATE feeds SET settled = NULL;
