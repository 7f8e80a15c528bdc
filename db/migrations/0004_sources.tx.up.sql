-- Official sources -------------------------------------------------------------------------

CREATE TABLE sources (
    name         text PRIMARY KEY,
    scheduled    boolean     NOT NULL,
    lacks        text        NOT NULL, -- the setting that it needs, if any
    failure      text        NOT NULL DEFAULT '',
    attempts     integer     NOT NULL DEFAULT 0,
    due_at       timestamptz NOT NULL,
    checked_at   timestamptz,
    last_read_at timestamptz,
    as_of        timestamptz
);

-- What a source that is asked outlet by outlet last said of one.
CREATE TABLE lookups (
    outlet_id  bigint      NOT NULL REFERENCES outlets ON DELETE CASCADE,
    source     text        NOT NULL,
    subject    text        NOT NULL, -- the SIREN or the names asked about
    failure    text        NOT NULL,
    company    jsonb,
    checked_at timestamptz NOT NULL,
    PRIMARY KEY (outlet_id, source)
);

CREATE TABLE registrations (
    site  text  NOT NULL,
    entry jsonb NOT NULL
);
CREATE INDEX registrations_site ON registrations (site);

CREATE TABLE decisions (
    id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    source    text    NOT NULL,
    entered   boolean NOT NULL DEFAULT false, -- by an editor, who also named the source
    reference text    NOT NULL,
    date      timestamptz,
    outcome   text    NOT NULL,
    title     text    NOT NULL,
    url       text    NOT NULL,
    subject   text    NOT NULL DEFAULT '',
    excerpt   text    NOT NULL DEFAULT '',
    mentions  jsonb   NOT NULL DEFAULT '[]',
    retracted boolean NOT NULL DEFAULT false -- by its source; the row stays, so that a rejection does
);
CREATE UNIQUE INDEX decisions_reference ON decisions (source, reference) WHERE NOT entered;

CREATE TABLE attributions (
    outlet_id   bigint NOT NULL REFERENCES outlets ON DELETE CASCADE,
    decision_id bigint NOT NULL REFERENCES decisions ON DELETE CASCADE,
    state       text   NOT NULL,
    matched     text   NOT NULL,
    outcome     text   NOT NULL DEFAULT '', -- an editor's, where one decision treats outlets differently
    PRIMARY KEY (outlet_id, decision_id)
);
CREATE TRIGGER attributions_changed AFTER INSERT OR UPDATE OR DELETE ON attributions FOR EACH ROW EXECUTE FUNCTION log_card_part();

CREATE TABLE ownership_data (
    single boolean PRIMARY KEY DEFAULT true CHECK (single),
    data   jsonb NOT NULL
);

-- The titles of that data that an outlet may be, in the same states as attributions.
CREATE TABLE title_matches (
    outlet_id bigint NOT NULL REFERENCES outlets ON DELETE CASCADE,
    title     text   NOT NULL,
    state     text   NOT NULL,
    PRIMARY KEY (outlet_id, title)
);
CREATE TRIGGER title_matches_changed AFTER INSERT OR UPDATE OR DELETE ON title_matches FOR EACH ROW EXECUTE FUNCTION log_card_part();

-- Names that an outlet has shared with another. The row outlives the namesake, which a source may still mean.
CREATE TABLE shared_names (
    outlet_id bigint NOT NULL REFERENCES outlets ON DELETE CASCADE,
    key       text   NOT NULL,
    PRIMARY KEY (outlet_id, key)
);

-- Editors' links in an outlet's chain. One with no stake strikes out what other sources say of that link.
CREATE TABLE entered_stakes (
    outlet_id bigint NOT NULL REFERENCES outlets ON DELETE CASCADE,
    owner     text   NOT NULL,
    owned     text   NOT NULL, -- '' for the outlet itself
    stake     jsonb,
    PRIMARY KEY (outlet_id, owner, owned)
);

-- What the stored sources say of each outlet, worked out again whenever either side changes.
CREATE TABLE profiles (
    outlet_id    bigint PRIMARY KEY REFERENCES outlets ON DELETE CASCADE,
    registration jsonb,
    ownership    jsonb,
    final_owners jsonb,
    owner_words  text -- of every name in the chain, for searching
);
CREATE TRIGGER profiles_changed AFTER INSERT OR UPDATE OR DELETE ON profiles FOR EACH ROW EXECUTE FUNCTION log_card_part();

-- A row here says that profiles and attributions are out of date. Rows, not a flag, so that writers never wait on each other.
CREATE TABLE stale_marks ();

CREATE FUNCTION mark_stale() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO stale_marks DEFAULT VALUES;
    RETURN NULL;
END $$;
CREATE TRIGGER outlets_stale AFTER INSERT OR UPDATE OR DELETE ON outlets EXECUTE FUNCTION mark_stale();
CREATE TRIGGER facts_stale AFTER INSERT OR UPDATE OF ended_at ON facts FOR EACH ROW
    WHEN (NEW.key IN ('siren', 'publisher_name', 'shareholders') AND NEW.source <> 'cppap') EXECUTE FUNCTION mark_stale();
CREATE TRIGGER facts_purged AFTER DELETE ON facts EXECUTE FUNCTION mark_stale();
CREATE TRIGGER registrations_stale AFTER INSERT ON registrations EXECUTE FUNCTION mark_stale();
CREATE TRIGGER decisions_stale AFTER INSERT OR UPDATE ON decisions EXECUTE FUNCTION mark_stale();
CREATE TRIGGER ownership_stale AFTER INSERT OR UPDATE ON ownership_data EXECUTE FUNCTION mark_stale();
CREATE TRIGGER stakes_stale AFTER INSERT OR UPDATE OR DELETE ON entered_stakes EXECUTE FUNCTION mark_stale();
CREATE TRIGGER titles_stale AFTER INSERT OR UPDATE ON title_matches FOR EACH ROW
    WHEN (NEW.state IN ('confirmed', 'rejected')) EXECUTE FUNCTION mark_stale();
