-- The program now makes an article's words, and PostgreSQL only indexes them. The program also
-- fills these three columns for the articles that exist, in this migration's transaction.
ALTER TABLE articles DROP COLUMN words;
ALTER TABLE articles
    ADD COLUMN words   tsvector NOT NULL DEFAULT '',
    ADD COLUMN section text     NOT NULL DEFAULT '', -- '' when unknown, as is the genre
    ADD COLUMN genre   text     NOT NULL DEFAULT '';
CREATE INDEX articles_words ON articles USING gin (words);
-- Searches hide their words from the planner, so ANALYZE need not count them.
ALTER TABLE articles ALTER COLUMN words SET STATISTICS 0;

-- A text that is replaced or erased loses its words, whichever statement does it. The title's words
-- weigh A or B, and the description's C or D.
CREATE FUNCTION forget_words() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NEW.title <> OLD.title THEN
        NEW.words := ts_filter(NEW.words, '{c,d}');
    END IF;
    IF NEW.description <> OLD.description THEN
        NEW.words := ts_filter(NEW.words, '{a,b}');
    END IF;
    RETURN NEW;
END $$;
CREATE TRIGGER articles_reworded BEFORE UPDATE OF title, description ON articles FOR EACH ROW
    WHEN (NEW.title <> OLD.title OR NEW.description <> OLD.description) EXECUTE FUNCTION forget_words();

-- Indexing an article is no edit of it.
CREATE OR REPLACE FUNCTION log_edited_articles() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    here   bigint := change_position(pg_current_xact_id());
    unseen text[] := '{guid, guid_key, link_key, digest, feed_id, words}';
BEGIN
    INSERT INTO changes (position, action, article_id) SELECT here, 'edited', id FROM (
        SELECT id, to_jsonb(after) - unseen FROM after EXCEPT SELECT id, to_jsonb(before) - unseen FROM before
    ) AS edited ORDER BY id;
    RETURN NULL;
END $$;
