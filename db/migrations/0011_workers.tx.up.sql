-- The settings of the worker that started last. /bot states them, and one-off commands follow them.
CREATE TABLE workers_conduct (
    single               boolean PRIMARY KEY DEFAULT true CHECK (single),
    bot_name             text    NOT NULL,
    contact              text    NOT NULL,
    operator             text    NOT NULL,
    public_url           text    NOT NULL,
    spacing_ns           bigint  NOT NULL,
    timeout_ns           bigint  NOT NULL,
    pages_per_day        bigint  NOT NULL,
    feed_interval_ns     bigint  NOT NULL,
    policy_interval_ns   bigint  NOT NULL,
    facts_interval_ns    bigint  NOT NULL,
    stops_images         boolean NOT NULL,
    strict               boolean NOT NULL,
    article_retention_ns bigint  NOT NULL
);

-- When this database was filled from a backup. The visits made between the two are lost, so no
-- page is requested for an earlier article (R2).
CREATE TABLE restores (
    at timestamptz PRIMARY KEY
);

-- A feed's first successful poll since the last restore. An undated item that it listed may be of any age.
ALTER TABLE feeds ADD COLUMN first_success_at timestamptz;

CREATE FUNCTION note_first_success() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.first_success_at = NEW.last_success_at;
    RETURN NEW;
END $$;
CREATE TRIGGER feeds_first_success BEFORE UPDATE OF last_success_at ON feeds FOR EACH ROW
    WHEN (NEW.first_success_at IS NULL) EXECUTE FUNCTION note_first_success();
