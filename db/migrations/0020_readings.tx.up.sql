-- What an outlet's page seems to say, and that is not published until an editor accepts it.
CREATE TABLE doubtful_readings (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    outlet_id  bigint      NOT NULL,
    source     text        NOT NULL, -- the kind of page
    key        text        NOT NULL,
    value      jsonb       NOT NULL,
    source_url text        NOT NULL,
    quote      text        NOT NULL,
    checked_at timestamptz NOT NULL,
    UNIQUE (outlet_id, source, key),
    FOREIGN KEY (outlet_id, source) REFERENCES pages (outlet_id, kind) ON DELETE CASCADE
);
-- A card says when a register confirms one.
CREATE TRIGGER doubtful_readings_changed AFTER INSERT OR DELETE ON doubtful_readings FOR EACH ROW EXECUTE FUNCTION log_card_part();

-- Editors' verdicts, which hold for every later reading of the same value.
CREATE TABLE reading_verdicts (
    outlet_id bigint NOT NULL REFERENCES outlets ON DELETE CASCADE,
    key       text   NOT NULL,
    value     jsonb  NOT NULL,
    state     text   NOT NULL CHECK (state IN ('accepted', 'rejected'))
);
-- A list may be too long for an index entry.
CREATE UNIQUE INDEX reading_verdicts_value ON reading_verdicts (outlet_id, key, md5(value::text));

-- A withdrawn fact has no public history.
ALTER TABLE facts ADD COLUMN withdrawn boolean NOT NULL DEFAULT false;
-- An entry that ended with no other taking its place was withdrawn, and its earlier versions with it.
UPDATE facts f SET withdrawn = true WHERE source = 'editor' AND EXISTS (
    SELECT FROM facts last
    WHERE (last.outlet_id, last.key, last.source) = (f.outlet_id, f.key, f.source) AND last.id >= f.id AND last.ended_at IS NOT NULL
        AND NOT EXISTS (
            SELECT FROM facts next
            WHERE (next.outlet_id, next.key, next.source) = (f.outlet_id, f.key, f.source)
                AND next.id > last.id AND next.first_seen_at < last.ended_at + interval '1 second'));

-- The facts of these pages were published without being graded. A worker grades them from the page's copy.
ALTER TABLE pages ADD COLUMN ungraded boolean NOT NULL DEFAULT false;
UPDATE pages p SET ungraded = true
WHERE kind IN ('legal', 'charter', 'about') AND EXISTS (SELECT FROM facts WHERE outlet_id = p.outlet_id AND source = p.kind AND ended_at IS NULL);
