-- Editors' links between companies now belong to no outlet, and show on every card whose chain reaches them.
ALTER TABLE entered_stakes
    DROP CONSTRAINT entered_stakes_pkey,
    ALTER outlet_id DROP NOT NULL,
    ADD COLUMN id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    -- The slug of the card that had the link to itself. Two cards' links may disagree, until an editor settles it.
    ADD COLUMN entered_on text NOT NULL DEFAULT '';

-- A link to the outlet's own name, or to its title in the open data, was a link to the outlet.
UPDATE entered_stakes e SET owned = '' WHERE lower(fold(owned)) IN (
    SELECT lower(fold(name)) FROM outlets WHERE id = e.outlet_id
    UNION SELECT lower(fold(title)) FROM title_matches WHERE outlet_id = e.outlet_id AND state IN ('exact', 'confirmed'));
UPDATE entered_stakes e SET entered_on = o.slug, outlet_id = NULL FROM outlets o WHERE o.id = e.outlet_id AND owned <> '';
ALTER TABLE entered_stakes ADD CHECK ((outlet_id IS NULL) = (owned <> ''));

-- What editors say of an outlet's chain, or of an owner on every card that names it.
CREATE TABLE ownership_notes (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    outlet_id  bigint REFERENCES outlets ON DELETE CASCADE,
    about      text        NOT NULL, -- an owner's name, or '' for the outlet
    about_slug text        NOT NULL,
    text       text        NOT NULL,
    source_url text        NOT NULL,
    as_of      timestamptz NOT NULL,
    CHECK ((outlet_id IS NULL) = (about <> ''))
);
CREATE TRIGGER notes_stale AFTER INSERT OR UPDATE OR DELETE ON ownership_notes EXECUTE FUNCTION mark_stale();

-- Each owner's part in each outlet, at any level of its chain. It is worked out with the profiles.
CREATE TABLE holdings (
    slug      text   NOT NULL, -- the owner's
    outlet_id bigint NOT NULL REFERENCES outlets ON DELETE CASCADE,
    part      jsonb  NOT NULL,
    PRIMARY KEY (slug, outlet_id)
);

ALTER TABLE profiles ADD COLUMN main_owner jsonb, ADD COLUMN ownership_notes jsonb;
INSERT INTO stale_marks SELECT FROM profiles LIMIT 1;
