-- Every request looks for the exclusions and limitations that cover it. The function covers cannot
-- use an index, so the candidates are first found by their host.

-- domains_of lists the hosts of some places and every domain above them. Whatever covers one of
-- those places has its bare_host in this list.
CREATE FUNCTION domains_of(places text[]) RETURNS text[] LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
    domains text[] := '{}';
    place   text;
    host    text;
BEGIN
    FOREACH place IN ARRAY places LOOP
        host := lower(split_part(place, '/', 1));
        WHILE host <> '' LOOP
            domains := domains || host;
            host := substr(host, length(split_part(host, '.', 1)) + 2);
        END LOOP;
    END LOOP;
    RETURN domains;
END $$;

ALTER TABLE exclusions ADD COLUMN bare_host text GENERATED ALWAYS AS (bare(split_part(domain, '/', 1))) STORED;
CREATE INDEX exclusions_host ON exclusions (bare_host);
CREATE INDEX exclusions_purged ON exclusions (bare_host) WHERE purged;

ALTER TABLE limitations ADD COLUMN bare_host text GENERATED ALWAYS AS (bare(split_part(domain, '/', 1))) STORED;
CREATE INDEX limitations_host ON limitations (bare_host);
CREATE INDEX limitations_in_flight ON limitations (request) WHERE request IS NOT NULL;
