-- Fact sheets ------------------------------------------------------------------------------

-- A row is one source's word on one key, for as long as it held. An editor's row with no value
-- is a suppression.
CREATE TABLE facts (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    outlet_id     bigint      NOT NULL REFERENCES outlets ON DELETE CASCADE,
    key           text        NOT NULL,
    origin        text        NOT NULL,
    source        text        NOT NULL, -- the kind of page, the register, or 'editor'
    value         jsonb,
    source_url    text        NOT NULL,
    quote         text        NOT NULL,
    first_seen_at timestamptz NOT NULL,
    checked_at    timestamptz NOT NULL,
    ended_at      timestamptz
);
CREATE UNIQUE INDEX facts_current ON facts (outlet_id, key, source) WHERE ended_at IS NULL;
CREATE INDEX facts_outlet ON facts (outlet_id, id);

-- Copies of outlets' own pages, private and short-lived (R6).
CREATE TABLE raw_pages (
    identity     text PRIMARY KEY, -- of the address requested
    url          text        NOT NULL, -- where it led
    content_type text        NOT NULL,
    body         bytea       NOT NULL,
    read_at      timestamptz NOT NULL
);

-- What editors should look at.
CREATE TABLE notices (
    id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    outlet_id bigint      NOT NULL REFERENCES outlets ON DELETE CASCADE,
    key       text        NOT NULL,
    source    text        NOT NULL,
    before    jsonb,
    after     jsonb,
    at        timestamptz NOT NULL,
    seen_at   timestamptz
);
CREATE INDEX notices_outlet ON notices (outlet_id);

-- Editors ----------------------------------------------------------------------------------

CREATE TABLE editors (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name       text        NOT NULL,
    created_at timestamptz NOT NULL
);
CREATE UNIQUE INDEX editors_name ON editors (lower(name));

CREATE TABLE tokens (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    editor_id  bigint      NOT NULL REFERENCES editors ON DELETE CASCADE,
    hash       bytea       NOT NULL UNIQUE,
    created_at timestamptz NOT NULL,
    revoked_at timestamptz
);

-- Search -----------------------------------------------------------------------------------

CREATE EXTENSION IF NOT EXISTS unaccent;

-- Accents go before parsing, so that the result does not depend on the database's locale. The
-- parser would take <word>, and so «word» once unaccented, for a tag, and a/b for a path.
-- The function is declared immutable on the promise that unaccent's rules are left alone.
CREATE FUNCTION fold(words text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN replace(replace(replace(unaccent('unaccent'::regdictionary, words), '<', ' '), '>', ' '), '/', ' '); -- translate is slower

ALTER TABLE articles ADD COLUMN words tsvector
    GENERATED ALWAYS AS (to_tsvector('french', fold(title || ' . ' || description))) STORED;
CREATE INDEX articles_words ON articles USING gin (words);

-- The changes stream -----------------------------------------------------------------------

-- A change's position is its transaction's id plus shift. Only positions below that of the oldest
-- running transaction are served, since ids from a sequence do not commit in order. shift keeps
-- positions rising when the data moves to a server whose transaction ids are lower.
CREATE TABLE change_stream (
    shift            bigint NOT NULL,
    expired_position bigint NOT NULL, -- with expired_id, the last change dropped
    expired_id       bigint NOT NULL
);
INSERT INTO change_stream VALUES (0, 0, 0);

CREATE FUNCTION change_position(xid xid8) RETURNS bigint
    LANGUAGE sql STABLE
    RETURN xid::text::bigint + (SELECT shift FROM change_stream);

CREATE TABLE changes (
    position   bigint      NOT NULL,
    id         bigint GENERATED ALWAYS AS IDENTITY,
    at         timestamptz NOT NULL DEFAULT now(),
    action     text        NOT NULL,
    article_id bigint,
    slug       text,
    PRIMARY KEY (position, id)
);

-- Triggers, so that no way of writing can forget the stream.
CREATE FUNCTION log_articles() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    here bigint := change_position(pg_current_xact_id());
BEGIN
    INSERT INTO changes (position, action, article_id) SELECT here, TG_ARGV[0], id FROM touched ORDER BY id;
    RETURN NULL;
END $$;
CREATE TRIGGER articles_added AFTER INSERT ON articles REFERENCING NEW TABLE AS touched
    EXECUTE FUNCTION log_articles('added');
CREATE TRIGGER articles_edited AFTER UPDATE ON articles REFERENCING NEW TABLE AS touched
    EXECUTE FUNCTION log_articles('edited');
CREATE TRIGGER articles_withdrawn AFTER DELETE ON articles REFERENCING OLD TABLE AS touched
    EXECUTE FUNCTION log_articles('withdrawn');

-- log_card notes that a card changed, once per transaction.
CREATE FUNCTION log_card(outlet text, what text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    here bigint := change_position(pg_current_xact_id());
BEGIN
    INSERT INTO changes (position, action, slug) SELECT here, what, outlet
    WHERE outlet IS NOT NULL AND NOT (what = 'edited' AND EXISTS (SELECT FROM changes WHERE position = here AND slug = outlet));
END $$;

CREATE FUNCTION log_outlet() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM log_card(coalesce(NEW.slug, OLD.slug), CASE TG_OP WHEN 'INSERT' THEN 'added' WHEN 'UPDATE' THEN 'edited' ELSE 'withdrawn' END);
    RETURN NULL;
END $$;
CREATE TRIGGER outlets_changed AFTER INSERT OR UPDATE OR DELETE ON outlets FOR EACH ROW EXECUTE FUNCTION log_outlet();

CREATE FUNCTION log_card_part() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM log_card(slug, 'edited') FROM outlets WHERE id IN (NEW.outlet_id, OLD.outlet_id);
    RETURN NULL;
END $$;
CREATE TRIGGER facts_changed AFTER INSERT OR UPDATE OF ended_at OR DELETE ON facts FOR EACH ROW EXECUTE FUNCTION log_card_part();

CREATE FUNCTION log_site_cards() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM log_card(slug, 'edited') FROM outlets WHERE site = coalesce(NEW.site, OLD.site);
    RETURN NULL;
END $$;
CREATE TRIGGER reservations_changed AFTER INSERT OR DELETE ON reservations FOR EACH ROW EXECUTE FUNCTION log_site_cards();

CREATE FUNCTION log_domain_cards() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM log_card(slug, 'edited') FROM outlets WHERE NEW.domain = '' OR covers(coalesce(NEW.domain, OLD.domain), host);
    RETURN NULL;
END $$;
CREATE TRIGGER exclusions_changed AFTER INSERT OR DELETE ON exclusions FOR EACH ROW EXECUTE FUNCTION log_domain_cards();
