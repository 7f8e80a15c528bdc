-- A tenant is a subdomain that is an outlet's home. What it says binds that outlet only. For any
-- other host this gives '', which stands for the whole site.
-- PL/pgSQL keeps its plans, where an SQL function would be planned again by each statement that calls it.
CREATE FUNCTION tenant_of(its_site text, speaker text) RETURNS text LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    IF speaker IN ('', its_site, 'www.' || its_site) THEN
        RETURN '';
    END IF;
    RETURN coalesce(
        (SELECT min(host) FROM outlets WHERE site = its_site AND (speaker IN (host, 'www.' || host) OR host = 'www.' || speaker)),
        -- An outlet that was added by its feed on a platform has no known home until that feed is read.
        (SELECT speaker FROM outlets o JOIN feeds f ON f.outlet_id = o.id WHERE o.site = '' AND host_of(f.url) = speaker LIMIT 1),
        '');
END $$;

-- The rows that exist go on binding their whole site.
ALTER TABLE reservations
    ADD COLUMN host   text NOT NULL DEFAULT '', -- where it was seen, or '' if that is not known
    ADD COLUMN tenant text NOT NULL DEFAULT '',
    DROP CONSTRAINT reservations_pkey, ADD PRIMARY KEY (site, via, source, host);
ALTER TABLE signals
    ADD COLUMN tenant text NOT NULL DEFAULT '',
    DROP CONSTRAINT signals_pkey, ADD PRIMARY KEY (site, signal, tenant);
ALTER TABLE holds
    ADD COLUMN tenant text NOT NULL DEFAULT '',
    DROP CONSTRAINT holds_pkey, ADD PRIMARY KEY (site, rule, scope, address, tenant);

CREATE FUNCTION log_reserved_cards() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM log_card(slug, 'edited') FROM outlets
    WHERE site = coalesce(NEW.site, OLD.site) AND (NEW.tenant IN ('', host) OR OLD.tenant IN ('', host));
    RETURN NULL;
END $$;
DROP TRIGGER reservations_changed ON reservations;
CREATE TRIGGER reservations_changed AFTER INSERT OR DELETE ON reservations
    FOR EACH ROW EXECUTE FUNCTION log_reserved_cards();
CREATE TRIGGER reservations_narrowed AFTER UPDATE OF tenant ON reservations
    FOR EACH ROW WHEN (NEW.tenant <> OLD.tenant) EXECUTE FUNCTION log_reserved_cards();

-- A tenant's Crawl-delay is counted from idle_at, which means for it what sites.idle_at does for a site.
ALTER TABLE policy_files
    ADD COLUMN tenant  text        NOT NULL DEFAULT '',
    ADD COLUMN idle_at timestamptz NOT NULL DEFAULT 'epoch';
CREATE INDEX policy_files_slow_tenants ON policy_files (site, tenant) WHERE tenant <> '' AND crawl_delay_ns > 0;
UPDATE policy_files SET tenant = tenant_of(site, host_of(origin)),
    idle_at = coalesce((SELECT idle_at FROM sites WHERE name = site), 'epoch');
UPDATE sites SET crawl_delay_ns = (SELECT coalesce(max(crawl_delay_ns), 0) FROM policy_files WHERE site = name AND tenant = '')
WHERE crawl_delay_ns > 0;

-- How many times in a row something was refused (X1). A row outlives its hold, until a success.
CREATE TABLE strikes (
    site    text    NOT NULL,
    tenant  text    NOT NULL,
    subject text    NOT NULL,
    total   integer NOT NULL,
    gone    integer NOT NULL, -- how many of them were a 410
    PRIMARY KEY (site, subject, tenant)
);

-- Retry-After is obeyed for 7 days at most (P4).
UPDATE holds SET until = now() + interval '168 hours' WHERE rule = 'P4' AND until > now() + interval '168 hours';
UPDATE tasks SET due_at = now() + interval '168 hours' WHERE held_by = 'P4' AND due_at > now() + interval '168 hours';
UPDATE sources SET due_at = now() + interval '168 hours' WHERE due_at > now() + interval '168 hours';

-- Policy files are checked daily (T1). A check sends nothing while our copies are fresh.
UPDATE tasks SET due_at = now() WHERE kind = 'policy' AND held_by = '' AND due_at > now();
