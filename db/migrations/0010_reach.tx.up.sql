-- What publishers ask reaches exactly the address that they give -----------------------------

-- A place is a host followed by a path, if there is one: example.org, blogs.example/@dan. The
-- columns named domain in exclusions, limitations and publisher_requests hold places.

-- path_of spells an address's path and query as press.PlaceOf does.
CREATE FUNCTION path_of(address text) RETURNS text LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    path  text := rtrim(coalesce(substring(address FROM '://[^/?#]*([^?#]*)'), ''), '/');
    query text := coalesce(substring(address FROM '^[^?#]*(\?[^#]+)'), '');
BEGIN
    path := CASE WHEN path = '' AND query <> '' THEN '/' ELSE path END || query;
    IF path !~ '[^!-$&-~]' THEN
        RETURN path;
    END IF;
    RETURN (
        SELECT string_agg(CASE
            WHEN unit ~* '^%(2[356f]|3[df])$' THEN upper(unit) -- # % & / = ?
            WHEN unit ~* '^%(?!20|7f)[2-7].$' THEN chr(get_byte(decode(right(unit, 2), 'hex'), 0))
            WHEN unit ~ '^[!-~]+$' THEN CASE length(unit) WHEN 1 THEN unit ELSE upper(unit) END
            ELSE regexp_replace(upper(encode(convert_to(unit, 'UTF8'), 'hex')), '..', '%\&', 'g')
        END, '' ORDER BY n)
        FROM regexp_matches(path, '%[0-9a-fA-F]{2}|.', 'g') WITH ORDINALITY AS m (hit, n), LATERAL (SELECT hit[1] AS unit) AS u);
END $$;

CREATE FUNCTION place_of(address text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN host_of(address) || path_of(address);

-- bare is the spelling under which two places are the same.
CREATE FUNCTION bare(place text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN lower(CASE WHEN starts_with(place, 'www.') THEN substr(place, 5) ELSE place END);

ALTER FUNCTION covers RENAME TO covers_host;

-- A domain covers its subdomains. A place with a path covers whole segments below it, on its own
-- host with or without www; one with a query covers the same address with more parameters.
CREATE FUNCTION covers(given text, place text) RETURNS boolean
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN CASE
        WHEN strpos(given, '/') = 0 THEN covers_host(given, split_part(place, '/', 1))
        WHEN strpos(given, '?') = 0 THEN starts_with(bare(split_part(place, '?', 1)) || '/', bare(given) || '/')
        ELSE starts_with(bare(place) || '&', bare(given) || '&')
    END;

CREATE FUNCTION covers_any(given text, places text[]) RETURNS boolean LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
    RETURN EXISTS (SELECT FROM unnest(places) AS place WHERE covers(given, place));
END $$;

ALTER TABLE outlets ADD COLUMN place text GENERATED ALWAYS AS (host || path_of(site_url)) STORED;

ALTER TABLE requests ADD COLUMN home_path text NOT NULL DEFAULT ''; -- after home, it makes the outlet's place

CREATE OR REPLACE FUNCTION log_domain_cards() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM log_card(slug, 'edited') FROM outlets WHERE NEW.domain = '' OR covers(coalesce(NEW.domain, OLD.domain), place);
    RETURN NULL;
END $$;

-- home becomes the former outlet's place. site_url says where to read its robots.txt (B3).
ALTER TABLE former_feeds ADD COLUMN site_url text NOT NULL DEFAULT '';
UPDATE former_feeds SET site_url = coalesce(
    (SELECT origin FROM policy_files WHERE kind = 'robots' AND host_of(origin) = home ORDER BY known_at DESC NULLS LAST LIMIT 1),
    'https://' || home) || '/'
WHERE home <> '';

-- A limitation counts its publisher's requests, on whatever site, so it has a lease of its own.
ALTER TABLE limitations RENAME site TO domain;
DELETE FROM limitations WHERE terms = '{}';
ALTER TABLE limitations
    ADD COLUMN request bigint, -- the one in flight
    ADD COLUMN idle_at timestamptz   NOT NULL DEFAULT 'epoch', -- as for a site
    ADD COLUMN sent_at timestamptz[] NOT NULL DEFAULT '{}';    -- the last day's requests, oldest first
UPDATE limitations SET
    idle_at = coalesce((SELECT idle_at FROM sites WHERE name = domain), 'epoch'),
    sent_at = ARRAY(
        SELECT at FROM requests WHERE sent AND at > now() - interval '24 hours' AND (site = domain OR covers(domain, home)) ORDER BY at);

-- Tombstones outlive their outlet, and pass to any that comes with its home or one of its feeds.
ALTER TABLE tombstones DROP CONSTRAINT tombstones_outlet_id_fkey;
CREATE INDEX tombstones_outlet ON tombstones (outlet_id);

CREATE TABLE removed_outlets (
    place     text   NOT NULL, -- bare, of its home or of a feed
    outlet_id bigint NOT NULL,
    PRIMARY KEY (place, outlet_id)
);

CREATE FUNCTION inherit_tombstones(heir bigint, known_by text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO tombstones (key, outlet_id, buried_at)
    SELECT key, heir, max(buried_at) FROM removed_outlets JOIN tombstones USING (outlet_id) WHERE place = bare(known_by) GROUP BY key
    ON CONFLICT DO NOTHING;
END $$;

CREATE FUNCTION inherit_by_home() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM inherit_tombstones(NEW.id, NEW.place);
    RETURN NULL;
END $$;
CREATE TRIGGER outlets_inherit AFTER INSERT OR UPDATE OF site_url ON outlets FOR EACH ROW EXECUTE FUNCTION inherit_by_home();

CREATE FUNCTION inherit_by_feed() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM inherit_tombstones(NEW.outlet_id, place_of('://' || NEW.identity));
    RETURN NULL;
END $$;
CREATE TRIGGER feeds_inherit AFTER INSERT OR UPDATE OF identity ON feeds FOR EACH ROW EXECUTE FUNCTION inherit_by_feed();
