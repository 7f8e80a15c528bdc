-- Decisions' own pages, their fines, and those that an editor entered before their source gave them.

ALTER TABLE decisions
    ADD provisional boolean  NOT NULL DEFAULT false, -- found by a reading of the listing that has not reached its end
    ADD unread      boolean  NOT NULL DEFAULT false, -- it has a page, which is still to be read
    ADD tried_at    timestamptz,                     -- when that page was last asked for
    ADD body        text     NOT NULL DEFAULT '',    -- its main text, which is never public
    ADD fine_eur    bigint,
    ADD doubtful    boolean  NOT NULL DEFAULT false, -- its source's record was not understood, so it waits for an editor
    ADD twins       bigint[] NOT NULL DEFAULT '{}';  -- of an entered one: the sources' records of the same decision
CREATE INDEX decisions_unfinished ON decisions (source) WHERE unread OR provisional;
CREATE INDEX decisions_twinned ON decisions (id) WHERE twins <> '{}';

ALTER TABLE attributions ADD fine_eur bigint; -- an editor's; 0 means that the outlet has none
CREATE INDEX attributions_decision ON attributions (decision_id);

UPDATE decisions SET unread = true WHERE source = 'arcom' AND NOT entered;
UPDATE sources SET due_at = least(due_at, now()) WHERE name IN ('arcom', 'cdjm');

-- An entered decision holds its own outcome, and an outlet holds one only where it differs.
UPDATE decisions d SET outcome = a.outcome FROM attributions a
WHERE a.decision_id = d.id AND d.entered AND (SELECT count(*) FROM attributions WHERE decision_id = d.id) = 1;
UPDATE attributions a SET outcome = '' FROM decisions d WHERE d.id = a.decision_id AND a.outcome = d.outcome AND a.outcome <> '';

-- Asking for a page changes no card.
DROP TRIGGER decisions_changed ON decisions;
CREATE TRIGGER decisions_changed AFTER UPDATE ON decisions FOR EACH ROW
    WHEN ((OLD.source, OLD.reference, OLD.date, OLD.outcome, OLD.title, OLD.url, OLD.retracted, OLD.fine_eur, OLD.twins)
        IS DISTINCT FROM (NEW.source, NEW.reference, NEW.date, NEW.outcome, NEW.title, NEW.url, NEW.retracted, NEW.fine_eur, NEW.twins))
    EXECUTE FUNCTION log_decision_cards();

-- Every card's check changes when a source's last unread page is read.
CREATE FUNCTION log_last_page() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM log_card(slug, 'edited') FROM outlets WHERE NOT EXISTS (SELECT FROM decisions WHERE source = NEW.source AND unread);
    RETURN NULL;
END $$;
CREATE TRIGGER decisions_read AFTER UPDATE OF unread ON decisions FOR EACH ROW
    WHEN (OLD.unread AND NOT NEW.unread) EXECUTE FUNCTION log_last_page();
