-- Former slugs and homes ---------------------------------------------------------------------

-- The slugs of merged outlets. A new outlet may take one back.
CREATE TABLE former_slugs (
    slug      text PRIMARY KEY,
    outlet_id bigint NOT NULL REFERENCES outlets ON DELETE CASCADE
);
CREATE INDEX former_slugs_outlet ON former_slugs (outlet_id);

CREATE FUNCTION reclaim_slug() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM former_slugs WHERE slug = NEW.slug;
    RETURN NULL;
END $$;
CREATE TRIGGER outlets_reclaim_slug AFTER INSERT ON outlets FOR EACH ROW EXECUTE FUNCTION reclaim_slug();

CREATE TABLE former_homes (
    outlet_id bigint  NOT NULL REFERENCES outlets ON DELETE CASCADE,
    site_url  text    NOT NULL,
    merged    boolean NOT NULL, -- it was another outlet's, so one path on the two sites may be two articles
    host      text GENERATED ALWAYS AS (host_of(site_url)) STORED,
    PRIMARY KEY (outlet_id, site_url)
);

CREATE FUNCTION keep_former_home() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO former_homes (outlet_id, site_url, merged) VALUES (OLD.id, OLD.site_url, false) ON CONFLICT DO NOTHING;
    RETURN NULL;
END $$;
CREATE TRIGGER outlets_moved AFTER UPDATE OF site_url ON outlets FOR EACH ROW
    WHEN (OLD.site_known AND OLD.site_url NOT IN ('', NEW.site_url)) EXECUTE FUNCTION keep_former_home();

-- heir follows the record of edits from the outlet that had a slug at one edit to the outlet that
-- it is part of today. It finds none if that outlet was removed.
CREATE FUNCTION heir(known_as text, edit bigint, OUT outlet_id bigint, OUT merged boolean) LANGUAGE plpgsql AS $$
DECLARE
    ending edits;
BEGIN
    merged := false;
    LOOP
        SELECT * INTO ending FROM edits
        WHERE subject = known_as AND id >= edit AND (action = 'remove' OR (action = 'merge' AND detail LIKE 'into %'))
        ORDER BY id LIMIT 1;
        EXIT WHEN NOT FOUND;
        IF ending.action = 'remove' THEN
            RETURN;
        END IF;
        known_as := substr(ending.detail, length('into ') + 1);
        edit := ending.id + 1;
        merged := true;
    END LOOP;
    outlet_id := (SELECT id FROM outlets WHERE slug = known_as);
END $$;

INSERT INTO former_slugs (slug, outlet_id)
SELECT subject, outlet_id
FROM (SELECT subject, max(id) AS id FROM edits WHERE action IN ('merge', 'remove') GROUP BY subject) AS last, heir(subject, id)
WHERE outlet_id IS NOT NULL AND subject NOT IN (SELECT slug FROM outlets);

INSERT INTO former_homes (outlet_id, site_url, merged)
SELECT outlet_id, site_url, bool_and(merged) FROM (
    -- Both ends of each move, since the outlet may have been merged afterwards.
    SELECT outlet_id, site_url, merged
    FROM edits, unnest(regexp_match(detail, '(?:^|; )site: "([^"]*)" to "([^"]*)"')) AS site_url, heir(subject, id)
    WHERE action = 'edit'
    UNION ALL
    SELECT outlet_id, detail, merged FROM edits, heir(subject, id) WHERE action = 'add' AND merged
    UNION ALL
    SELECT outlet_id, site_url, true FROM former_feeds JOIN feeds USING (identity)
) AS homes
WHERE site_url <> '' AND EXISTS (SELECT FROM outlets o WHERE o.id = outlet_id AND o.site_url <> homes.site_url)
GROUP BY outlet_id, site_url;

DROP FUNCTION heir;

-- Lists and lookups --------------------------------------------------------------------------

-- Finds the outlets that link to a site.
CREATE INDEX articles_site ON articles (site, outlet_id);
CREATE INDEX IF NOT EXISTS articles_section ON articles (section, listed_at, id) WHERE section <> '';

-- Every edit of a card is in the changes stream -----------------------------------------------

-- The triggers on updates compare what a card shows, less the times of routine readings. So a
-- poll or a check that finds nothing new calls no function.

-- PL/pgSQL keeps its plans, where an SQL function would be planned again by each transaction.
CREATE OR REPLACE FUNCTION change_position(xid xid8) RETURNS bigint LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN xid::text::bigint + (SELECT shift FROM change_stream);
END $$;

-- log_card looks for a card among its transaction's changes, which may be many.
CREATE INDEX changes_cards ON changes (position, slug) WHERE slug IS NOT NULL;

CREATE TRIGGER feeds_listed AFTER INSERT OR DELETE ON feeds FOR EACH ROW EXECUTE FUNCTION log_card_part();
-- A statement compiles the condition of each trigger whose columns it sets. An unchanged poll meets only the first.
CREATE TRIGGER feeds_state_changed AFTER UPDATE OF state, rule, detail ON feeds FOR EACH ROW
    WHEN (OLD.state <> NEW.state OR OLD.rule <> NEW.rule OR OLD.detail <> NEW.detail) EXECUTE FUNCTION log_card_part();
CREATE TRIGGER feeds_content_changed AFTER UPDATE OF title, warnings, gap_at ON feeds FOR EACH ROW
    WHEN ((OLD.title, OLD.warnings, OLD.gap_at) IS DISTINCT FROM (NEW.title, NEW.warnings, NEW.gap_at)) EXECUTE FUNCTION log_card_part();
CREATE TRIGGER feeds_edited AFTER UPDATE OF outlet_id, url, paused, completes, interval_ns ON feeds FOR EACH ROW
    WHEN ((OLD.outlet_id, OLD.url, OLD.paused, OLD.completes, OLD.interval_ns) <> (NEW.outlet_id, NEW.url, NEW.paused, NEW.completes, NEW.interval_ns))
    EXECUTE FUNCTION log_card_part();

CREATE TRIGGER pages_listed AFTER INSERT OR DELETE ON pages FOR EACH ROW EXECUTE FUNCTION log_card_part();
CREATE TRIGGER pages_changed AFTER UPDATE ON pages FOR EACH ROW
    WHEN ((OLD.url, OLD.state, OLD.rule, OLD.detail) <> (NEW.url, NEW.state, NEW.rule, NEW.detail))
    EXECUTE FUNCTION log_card_part();

CREATE TRIGGER facts_restated AFTER UPDATE ON facts FOR EACH ROW
    WHEN ((OLD.outlet_id, OLD.source_url, OLD.quote) <> (NEW.outlet_id, NEW.source_url, NEW.quote))
    EXECUTE FUNCTION log_card_part();

CREATE TRIGGER lookups_listed AFTER INSERT OR DELETE ON lookups FOR EACH ROW EXECUTE FUNCTION log_card_part();
CREATE TRIGGER lookups_changed AFTER UPDATE ON lookups FOR EACH ROW
    WHEN ((OLD.subject, OLD.failure, OLD.company) IS DISTINCT FROM (NEW.subject, NEW.failure, NEW.company))
    EXECUTE FUNCTION log_card_part();

-- It serves any table whose rows bind a site or one of its tenants.
ALTER FUNCTION log_reserved_cards RENAME TO log_bound_cards;

CREATE TRIGGER reservations_restated AFTER UPDATE ON reservations FOR EACH ROW
    WHEN (OLD.policy_url <> NEW.policy_url) EXECUTE FUNCTION log_bound_cards();

CREATE TRIGGER signals_listed AFTER INSERT OR DELETE ON signals FOR EACH ROW EXECUTE FUNCTION log_bound_cards();

CREATE TRIGGER policy_files_added AFTER INSERT ON policy_files FOR EACH ROW
    WHEN (NEW.kind = 'tdmrep' OR NEW.state = 'refused') EXECUTE FUNCTION log_bound_cards();
CREATE TRIGGER policy_files_changed AFTER UPDATE ON policy_files FOR EACH ROW
    WHEN (CASE NEW.kind
        WHEN 'tdmrep' THEN (OLD.known_at IS NULL, OLD.tenant) <> (NEW.known_at IS NULL, NEW.tenant)
        ELSE (OLD.state = 'refused') <> (NEW.state = 'refused') END)
    EXECUTE FUNCTION log_bound_cards();
CREATE TRIGGER policy_files_dropped AFTER DELETE ON policy_files FOR EACH ROW EXECUTE FUNCTION log_bound_cards();

-- A hold shows on the cards of the outlets that it binds, and of those whose feeds it stops.
-- Housekeeping deletes it once it has run out, which reports its end.
CREATE FUNCTION log_held_cards() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    hold holds := coalesce(NEW, OLD);
BEGIN
    PERFORM log_card(slug, 'edited') FROM outlets WHERE site = hold.site AND hold.tenant IN ('', host) AND hold.scope <> 'feed';
    PERFORM log_card(o.slug, 'edited') FROM tasks t JOIN feeds f ON f.id = t.feed_id JOIN outlets o ON o.id = f.outlet_id
    WHERE t.site = hold.site AND (hold.rule = 'P4' OR (hold.scope = 'feed' AND f.rule = hold.rule));
    RETURN NULL;
END $$;
CREATE TRIGGER holds_listed AFTER INSERT OR DELETE ON holds FOR EACH ROW EXECUTE FUNCTION log_held_cards();
CREATE TRIGGER holds_extended AFTER UPDATE ON holds FOR EACH ROW WHEN (OLD.until <> NEW.until) EXECUTE FUNCTION log_held_cards();

CREATE FUNCTION log_decision_cards() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM log_card(slug, 'edited') FROM attributions JOIN outlets o ON o.id = outlet_id WHERE decision_id = NEW.id;
    RETURN NULL;
END $$;
CREATE TRIGGER decisions_changed AFTER UPDATE ON decisions FOR EACH ROW
    WHEN (OLD.* IS DISTINCT FROM NEW.*) EXECUTE FUNCTION log_decision_cards();

-- Every card has a check for each official source, but for the Assemblée's.
CREATE FUNCTION log_every_card() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM log_card(slug, 'edited') FROM outlets WHERE NEW.name <> 'assemblee';
    RETURN NULL;
END $$;
CREATE TRIGGER sources_declared AFTER INSERT ON sources FOR EACH ROW EXECUTE FUNCTION log_every_card();
CREATE TRIGGER sources_changed AFTER UPDATE ON sources FOR EACH ROW
    WHEN ((OLD.scheduled, OLD.lacks, OLD.failure, OLD.last_read_at IS NULL) <> (NEW.scheduled, NEW.lacks, NEW.failure, NEW.last_read_at IS NULL))
    EXECUTE FUNCTION log_every_card();
