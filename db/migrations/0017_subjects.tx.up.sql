-- Stories, subjects and copies ---------------------------------------------------------------

-- fixed says that an editor placed the article, so grouping never moves it. Earlier releases did
-- not note which articles those were, so every stored story is kept as it stands.
ALTER TABLE story_articles DROP COLUMN leads, ADD COLUMN fixed boolean NOT NULL DEFAULT true;
ALTER TABLE story_articles ALTER COLUMN fixed SET DEFAULT false;

-- Like a story, a subject is the articles that share a number from story_ids. All the articles of
-- a story are in one subject. An article that is in no story may be in a subject too.
CREATE TABLE subject_articles (
    article_id bigint PRIMARY KEY REFERENCES articles ON DELETE CASCADE,
    subject_id bigint  NOT NULL,
    fixed      boolean NOT NULL DEFAULT false
);
WITH subjects AS MATERIALIZED (SELECT story_id, nextval('story_ids') AS subject_id FROM story_articles GROUP BY story_id)
INSERT INTO subject_articles (article_id, subject_id) SELECT article_id, subject_id FROM story_articles JOIN subjects USING (story_id);
CREATE INDEX subject_articles_subject ON subject_articles (subject_id, article_id);

-- Reading takes a group's latest articles, however many it has.
DROP INDEX story_articles_story;
CREATE INDEX story_articles_story ON story_articles (story_id, article_id);

CREATE INDEX story_articles_fixed ON story_articles (story_id) WHERE fixed;
CREATE INDEX subject_articles_fixed ON subject_articles (subject_id) WHERE fixed;

-- Where merged subjects went. subject_id is never itself a merged one.
CREATE TABLE subject_redirects (
    merged_id  bigint PRIMARY KEY,
    subject_id bigint NOT NULL
);
CREATE INDEX subject_redirects_subject ON subject_redirects (subject_id);

-- Articles whose text is nearly that of another outlet's earlier one.
CREATE TABLE article_copies (
    article_id bigint PRIMARY KEY REFERENCES articles ON DELETE CASCADE,
    copy_of    bigint NOT NULL REFERENCES articles ON DELETE CASCADE
);
CREATE INDEX article_copies_original ON article_copies (copy_of);

-- Gaps in feeds ------------------------------------------------------------------------------

-- Between these two readings, articles may have come and gone unseen. feeds.gap_at has only the last.
CREATE TABLE feed_gaps (
    feed_id bigint      NOT NULL REFERENCES feeds ON DELETE CASCADE,
    since   timestamptz NOT NULL,
    until   timestamptz NOT NULL,
    PRIMARY KEY (feed_id, until)
);
-- Earlier releases did not note when a gap began. It was after the last article seen before it.
INSERT INTO feed_gaps (feed_id, since, until)
SELECT f.id, coalesce((
    SELECT max(first_seen_at) FROM articles
    WHERE outlet_id = f.outlet_id AND feed_id = f.id AND first_seen_at < f.gap_at - interval '1 minute'
), f.gap_at), f.gap_at
FROM feeds f WHERE f.gap_at IS NOT NULL;

CREATE FUNCTION note_gap() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO feed_gaps (feed_id, since, until) VALUES (NEW.id, coalesce(OLD.last_success_at, NEW.gap_at), NEW.gap_at)
    ON CONFLICT DO NOTHING;
    RETURN NULL;
END $$;
CREATE TRIGGER feeds_gap AFTER UPDATE OF gap_at ON feeds FOR EACH ROW
    WHEN (NEW.gap_at IS NOT NULL AND NEW.gap_at IS DISTINCT FROM OLD.gap_at) EXECUTE FUNCTION note_gap();

-- Editors' choices ---------------------------------------------------------------------------

CREATE TABLE story_choices (
    story_id bigint PRIMARY KEY,
    title    text    NOT NULL DEFAULT '', -- '' leaves the story its lead article's
    pinned   boolean NOT NULL DEFAULT false,
    hidden   boolean NOT NULL DEFAULT false
);

CREATE TABLE subject_choices (
    subject_id bigint PRIMARY KEY,
    name       text NOT NULL CHECK (name <> '')
);

-- A hidden article stays stored, so that a poll recognises it and an editor can show it again.
CREATE TABLE hidden_articles (
    article_id bigint PRIMARY KEY REFERENCES articles ON DELETE CASCADE
);

-- The changes stream -------------------------------------------------------------------------

-- An article shows its story, its subject and what it copies, so a mirror must hear of them: once
-- per transaction. Grouping follows the stream too, and skips these entries, which are its own work.
ALTER TABLE changes ADD COLUMN regrouped boolean NOT NULL DEFAULT false;
CREATE UNIQUE INDEX changes_regrouped ON changes (position, article_id) WHERE regrouped;

DROP FUNCTION log_story_article CASCADE;
CREATE FUNCTION log_regrouped() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP <> 'DELETE' OR EXISTS (SELECT FROM articles WHERE id = OLD.article_id) THEN
        INSERT INTO changes (position, action, article_id, regrouped)
        VALUES (change_position(pg_current_xact_id()), 'edited', coalesce(NEW.article_id, OLD.article_id), true)
        ON CONFLICT DO NOTHING;
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER story_listed AFTER INSERT OR DELETE ON story_articles FOR EACH ROW EXECUTE FUNCTION log_regrouped();
CREATE TRIGGER story_changed AFTER UPDATE ON story_articles FOR EACH ROW
    WHEN (OLD.story_id <> NEW.story_id) EXECUTE FUNCTION log_regrouped();
CREATE TRIGGER subject_listed AFTER INSERT OR DELETE ON subject_articles FOR EACH ROW EXECUTE FUNCTION log_regrouped();
CREATE TRIGGER subject_changed AFTER UPDATE ON subject_articles FOR EACH ROW
    WHEN (OLD.subject_id <> NEW.subject_id) EXECUTE FUNCTION log_regrouped();
CREATE TRIGGER copy_listed AFTER INSERT OR DELETE ON article_copies FOR EACH ROW EXECUTE FUNCTION log_regrouped();
CREATE TRIGGER copy_changed AFTER UPDATE ON article_copies FOR EACH ROW
    WHEN (OLD.copy_of <> NEW.copy_of) EXECUTE FUNCTION log_regrouped();

-- To a mirror, an article is withdrawn when it is hidden, and added when it is shown again.
CREATE FUNCTION log_hidden() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO changes (position, action, article_id)
    SELECT change_position(pg_current_xact_id()), CASE TG_OP WHEN 'INSERT' THEN 'withdrawn' ELSE 'added' END, id
    FROM articles WHERE id = coalesce(NEW.article_id, OLD.article_id);
    RETURN NULL;
END $$;
CREATE TRIGGER hidden_listed AFTER INSERT OR DELETE ON hidden_articles FOR EACH ROW EXECUTE FUNCTION log_hidden();

-- Grouping's own state -----------------------------------------------------------------------

DROP TABLE story_separations, story_round;

-- How far grouping has read the changes stream: every position below next_position, but for those
-- whose transactions were still open. With no row, it starts from the oldest change.
CREATE TABLE grouping_cursor (
    single         boolean PRIMARY KEY DEFAULT true CHECK (single),
    next_position  bigint   NOT NULL,
    open_positions bigint[] NOT NULL
);

-- Articles that grouping has yet to look at. One may be here twice, or no longer exist.
CREATE TABLE grouping_queue (
    article_id bigint      NOT NULL,
    listed_at  timestamptz NOT NULL
);
CREATE INDEX grouping_queue_order ON grouping_queue (listed_at, article_id);

CREATE TABLE grouping_state (
    single     boolean PRIMARY KEY DEFAULT true CHECK (single),
    -- It moves at each change of stories or subjects, so a process can tell that its memory is out of date.
    version    bigint      NOT NULL DEFAULT 0,
    -- The worker that does the grouping, and the end of its claim (database clock).
    holder     text        NOT NULL DEFAULT '',
    held_until timestamptz NOT NULL DEFAULT 'epoch'
);

-- Sites whose descriptions may have become open or closed to mining, until their articles are queued.
CREATE TABLE grouping_sites (site text NOT NULL);

CREATE FUNCTION regroup_site() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO grouping_sites VALUES (coalesce(NEW.site, OLD.site));
    RETURN NULL;
END $$;
CREATE TRIGGER reservations_regroup AFTER INSERT OR DELETE ON reservations FOR EACH ROW EXECUTE FUNCTION regroup_site();
CREATE TRIGGER reservations_narrowed_regroup AFTER UPDATE OF tenant ON reservations FOR EACH ROW
    WHEN (OLD.tenant <> NEW.tenant) EXECUTE FUNCTION regroup_site();
CREATE TRIGGER policy_files_added_regroup AFTER INSERT ON policy_files FOR EACH ROW
    WHEN (NEW.kind = 'tdmrep') EXECUTE FUNCTION regroup_site();
CREATE TRIGGER policy_files_changed_regroup AFTER UPDATE OF known_at, tenant ON policy_files FOR EACH ROW
    WHEN (NEW.kind = 'tdmrep' AND (OLD.known_at IS NULL, OLD.tenant) <> (NEW.known_at IS NULL, NEW.tenant)) EXECUTE FUNCTION regroup_site();
CREATE TRIGGER policy_files_dropped_regroup AFTER DELETE ON policy_files FOR EACH ROW
    WHEN (OLD.kind = 'tdmrep') EXECUTE FUNCTION regroup_site();
CREATE TRIGGER outlets_regroup AFTER UPDATE ON outlets FOR EACH ROW
    WHEN ((OLD.site, OLD.host) <> (NEW.site, NEW.host)) EXECUTE FUNCTION regroup_site();
CREATE TRIGGER feeds_regroup AFTER UPDATE OF url ON feeds FOR EACH ROW
    WHEN (OLD.url <> NEW.url) EXECUTE FUNCTION regroup_site();
