-- A story is the articles that share a number, so it ends with its last article. The numbers are
-- kept out of the articles' own rows: grouping must not make a poll wait, nor rewrite its indexes.
CREATE SEQUENCE story_ids;

CREATE TABLE story_articles (
    article_id bigint PRIMARY KEY REFERENCES articles ON DELETE CASCADE,
    story_id   bigint  NOT NULL,
    leads      boolean NOT NULL DEFAULT false -- the most typical article, which gives the story its title
);
CREATE INDEX story_articles_story ON story_articles (story_id);

-- Where merged stories went. story_id is never itself a merged one.
CREATE TABLE story_redirects (
    merged_id bigint PRIMARY KEY,
    story_id  bigint NOT NULL
);
CREATE INDEX story_redirects_story ON story_redirects (story_id);

-- Stories that an editor parted, and that only an editor can join. Each pair is there both ways.
CREATE TABLE story_separations (
    story_id bigint NOT NULL,
    other_id bigint NOT NULL,
    PRIMARY KEY (story_id, other_id)
);

-- What the last round of grouping saw, and when the next may start (database clock).
CREATE TABLE story_round (
    single     boolean PRIMARY KEY DEFAULT true CHECK (single),
    digest     text        NOT NULL,
    rest_until timestamptz NOT NULL
);

-- An article shows its story, so a mirror must hear of a new one.
CREATE FUNCTION log_story_article() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO changes (position, action, article_id) VALUES (change_position(pg_current_xact_id()), 'edited', NEW.article_id);
    RETURN NULL;
END $$;
CREATE TRIGGER story_joined AFTER INSERT ON story_articles FOR EACH ROW EXECUTE FUNCTION log_story_article();
CREATE TRIGGER story_changed AFTER UPDATE ON story_articles FOR EACH ROW
    WHEN (OLD.story_id <> NEW.story_id) EXECUTE FUNCTION log_story_article();
