-- What publishers have asked of the bot on their site (X3).
CREATE TABLE limitations (
    site  text PRIMARY KEY,
    terms jsonb NOT NULL
);

-- Publishers' messages, tracked until they are answered (X4).
CREATE TABLE publisher_requests (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    domain      text        NOT NULL,
    kind        text        NOT NULL,
    sender      text        NOT NULL,
    message     text        NOT NULL,
    received_at timestamptz NOT NULL,
    recorded_at timestamptz NOT NULL,
    recorded_by text        NOT NULL,
    due_at      timestamptz NOT NULL,
    suspends    text        NOT NULL,
    answered_at timestamptz,
    answered_by text        NOT NULL DEFAULT '',
    answer      text        NOT NULL DEFAULT ''
);

-- Written permissions that make a private source's data public (X5).
CREATE TABLE agreements (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    source      text        NOT NULL,
    domain      text        NOT NULL, -- '' for every site
    reference   text        NOT NULL,
    recorded_at timestamptz NOT NULL,
    recorded_by text        NOT NULL,
    ended_at    timestamptz
);
CREATE TRIGGER agreements_changed AFTER INSERT OR UPDATE ON agreements FOR EACH ROW EXECUTE FUNCTION log_domain_cards();

-- Whether what a source says of the outlet at a host may leave the editors' desk.
CREATE FUNCTION is_public(private boolean, from_source text, host text) RETURNS boolean
    LANGUAGE sql STABLE
    RETURN NOT private OR EXISTS (
        SELECT FROM agreements WHERE source = from_source AND ended_at IS NULL AND (domain = '' OR covers(domain, host)));

ALTER TABLE facts ADD COLUMN private boolean NOT NULL DEFAULT false;
