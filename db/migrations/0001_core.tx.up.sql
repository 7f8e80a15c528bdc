-- What the gate remembers ------------------------------------------------------------------

-- A site is a registrable domain or an IP address. Its times are on the database's clock.
CREATE TABLE sites (
    name           text PRIMARY KEY,
    -- The lease that spaces requests. turn moves at each admission and release; idle_at is
    -- when the last request ended or, while in_flight, the latest moment at which it can.
    turn           bigint      NOT NULL DEFAULT 0,
    in_flight      boolean     NOT NULL DEFAULT false,
    idle_at        timestamptz NOT NULL DEFAULT 'epoch',
    crawl_delay_ns bigint      NOT NULL DEFAULT 0,
    -- The claim of the pass at work. No other pass starts before claimed_until.
    generation     bigint      NOT NULL DEFAULT 0,
    claimed_until  timestamptz NOT NULL DEFAULT 'epoch',
    failures       integer     NOT NULL DEFAULT 0
) WITH (fillfactor = 60);

-- Refusals (X1) and pauses (P4).
CREATE TABLE holds (
    site    text        NOT NULL,
    rule    text        NOT NULL,
    scope   text        NOT NULL,
    address text        NOT NULL, -- the feed's, when scope is 'feed'
    reason  text        NOT NULL,
    until   timestamptz NOT NULL,
    PRIMARY KEY (site, rule, scope, address)
);

-- Domains that get no request: excluded (X2), or suspended while a request is open (X4).
CREATE TABLE exclusions (
    domain     text        NOT NULL,
    rule       text        NOT NULL,
    reason     text        NOT NULL,
    created_at timestamptz NOT NULL,
    purged     boolean     NOT NULL DEFAULT false, -- so no other feed may bring its articles either
    PRIMARY KEY (domain, rule)
);

-- Feeds of an outlet that was merged into another, or that left one while it was excluded or suspended.
-- Under any name, an exclusion of that outlet's domain covers them (X2).
CREATE TABLE former_feeds (
    identity text NOT NULL,
    home     text NOT NULL, -- that outlet's host
    PRIMARY KEY (identity, home)
);

CREATE FUNCTION covers(domain text, host text) RETURNS boolean
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN host = domain OR right(host, length(domain) + 1) = '.' || domain;

CREATE FUNCTION host_of(address text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN lower(substring(address FROM '://([^/:?#]+)'));

CREATE TABLE policy_files (
    origin         text    NOT NULL,
    kind           text    NOT NULL,
    site           text    NOT NULL,
    state          text    NOT NULL,
    detail         text    NOT NULL,
    body           bytea,
    crawl_delay_ns bigint  NOT NULL,
    failures       integer NOT NULL,
    checked_at     timestamptz,
    known_at       timestamptz,
    trail          jsonb,
    PRIMARY KEY (origin, kind)
);
CREATE INDEX policy_files_site ON policy_files (site);

CREATE TABLE reservations (
    site         text        NOT NULL,
    via          text        NOT NULL,
    source       text        NOT NULL,
    policy_url   text        NOT NULL,
    seen_at      timestamptz NOT NULL,
    absent_since timestamptz,
    PRIMARY KEY (site, via, source)
);

-- Digests of the article addresses ever requested (R2). Nothing deletes from this table.
CREATE TABLE visits (
    address uuid PRIMARY KEY
);

CREATE TABLE requests (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at          timestamptz NOT NULL,
    site        text        NOT NULL,
    host        text        NOT NULL,
    home        text        NOT NULL, -- host of the outlet that the request was made for
    kind        text        NOT NULL,
    url         text        NOT NULL,
    sent        boolean     NOT NULL,
    rule        text        NOT NULL DEFAULT '',
    detail      text        NOT NULL DEFAULT '',
    status      integer     NOT NULL DEFAULT 0,
    bytes       bigint      NOT NULL DEFAULT 0,
    duration_ms integer     NOT NULL DEFAULT 0
) WITH (fillfactor = 90);
CREATE INDEX requests_site ON requests (site, at);
CREATE INDEX requests_at ON requests USING brin (at);

-- The press --------------------------------------------------------------------------------

CREATE TABLE outlets (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    slug       text        NOT NULL UNIQUE,
    name       text        NOT NULL,
    named      boolean     NOT NULL, -- false while the name is only a stand-in
    site_url   text        NOT NULL, -- '' when not known
    site_known boolean     NOT NULL, -- false while site_url is only inferred from a feed's address
    host       text        NOT NULL,
    site       text        NOT NULL,
    aliases    text[]      NOT NULL,
    paused     boolean     NOT NULL DEFAULT false,
    created_at timestamptz NOT NULL
);
CREATE INDEX outlets_site ON outlets (site);
CREATE INDEX outlets_name ON outlets (lower(name));

CREATE TABLE feeds (
    id              bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    outlet_id       bigint  NOT NULL REFERENCES outlets ON DELETE CASCADE,
    url             text    NOT NULL,
    identity        text    NOT NULL UNIQUE,
    first_identity  text    NOT NULL UNIQUE, -- as registered, so that a move does not invite a duplicate
    site            text    NOT NULL,
    title           text    NOT NULL,
    paused          boolean NOT NULL DEFAULT false,
    state           text    NOT NULL DEFAULT 'pending',
    rule            text    NOT NULL DEFAULT '',
    detail          text    NOT NULL DEFAULT '',
    warnings        text[]  NOT NULL DEFAULT '{}',
    etag            text    NOT NULL DEFAULT '',
    last_modified   text    NOT NULL DEFAULT '',
    moved_to        text    NOT NULL DEFAULT '',
    moved_count     integer NOT NULL DEFAULT 0,
    last_attempt_at timestamptz,
    last_success_at timestamptz,
    last_full_at    timestamptz,
    last_article_at timestamptz,
    gap_at          timestamptz,
    settled         bytea -- the items that the next poll may skip; NULL only costs it time
) WITH (fillfactor = 70);
CREATE INDEX feeds_outlet ON feeds (outlet_id);
CREATE INDEX feeds_paused ON feeds (id) WHERE paused;

-- outlet_id and feed_id have no foreign key: checking two per row is a large share of the
-- cost of a poll. Every writer holds the outlet's row lock instead, and removal takes it too.
CREATE TABLE articles (
    id               bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    outlet_id        bigint      NOT NULL,
    feed_id          bigint      NOT NULL, -- the feed that brought it, and that may edit it
    guid_key         bigint,
    link_key         bigint,
    digest           bigint      NOT NULL, -- of what the feed said, to skip unchanged items
    published_at     timestamptz,
    first_seen_at    timestamptz NOT NULL,
    listed_at        timestamptz NOT NULL, -- the earlier of the two above
    updated_at       timestamptz NOT NULL,
    preview_until    timestamptz,
    image_lent       boolean     NOT NULL DEFAULT false, -- by another of the outlet's feeds
    description_lent boolean     NOT NULL DEFAULT false,
    guid             text        NOT NULL,
    link             text        NOT NULL,
    site             text        NOT NULL,
    title            text        NOT NULL,
    image            text        NOT NULL,
    image_from       text        NOT NULL,
    description      text        NOT NULL,
    description_from text        NOT NULL,
    preview_state    text        NOT NULL,
    preview_rule     text        NOT NULL DEFAULT '',
    preview_detail   text        NOT NULL DEFAULT ''
);
CREATE INDEX articles_link ON articles (outlet_id, link_key);
CREATE INDEX articles_guid ON articles (outlet_id, guid_key);
CREATE INDEX articles_newest ON articles (listed_at, id);
CREATE INDEX articles_outlet_newest ON articles (outlet_id, listed_at, id);
CREATE INDEX articles_previewed ON articles (site) WHERE 'preview' IN (image_from, description_from);
CREATE INDEX articles_withheld ON articles (first_seen_at) WHERE preview_state = 'withheld';
CREATE INDEX articles_preview_until ON articles (preview_until) WHERE preview_until IS NOT NULL;

-- Keys of articles that were purged, so that a feed that still lists them does not bring them back.
CREATE TABLE tombstones (
    key       bigint      NOT NULL,
    outlet_id bigint      NOT NULL REFERENCES outlets ON DELETE CASCADE,
    buried_at timestamptz NOT NULL,
    PRIMARY KEY (key, outlet_id)
);

-- Logos and slogans that an outlet's pages repeat in place of a real image or description.
CREATE TABLE generic_values (
    outlet_id bigint NOT NULL REFERENCES outlets ON DELETE CASCADE,
    digest    text   NOT NULL,
    PRIMARY KEY (outlet_id, digest)
);

-- AI-only signals and licences (T5): recorded and shown, they stop nothing.
CREATE TABLE signals (
    site    text        NOT NULL,
    signal  text        NOT NULL,
    seen_at timestamptz NOT NULL,
    PRIMARY KEY (site, signal)
);

-- An outlet's own pages (R4).
CREATE TABLE pages (
    outlet_id  bigint  NOT NULL REFERENCES outlets ON DELETE CASCADE,
    kind       text    NOT NULL,
    url        text    NOT NULL,
    given      boolean NOT NULL DEFAULT false, -- by an editor, so never replaced
    broken     boolean NOT NULL DEFAULT false, -- the address no longer leads to the page
    linked_url text    NOT NULL DEFAULT '', -- where the home page last linked, in case url breaks
    state      text    NOT NULL DEFAULT 'not_checked',
    rule       text    NOT NULL DEFAULT '',
    detail     text    NOT NULL DEFAULT '',
    checked_at timestamptz,
    PRIMARY KEY (outlet_id, kind)
);

-- Work -------------------------------------------------------------------------------------

-- Every due time lives here. Jobs only point at a site, so a lost job loses nothing.
CREATE TABLE tasks (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    outlet_id    bigint      NOT NULL REFERENCES outlets ON DELETE CASCADE,
    kind         text        NOT NULL,
    feed_id      bigint      REFERENCES feeds ON DELETE CASCADE,
    article_id   bigint      REFERENCES articles ON DELETE CASCADE,
    site         text        NOT NULL,
    due_at       timestamptz, -- null: not scheduled, until a refresh
    waits_until  timestamptz, -- due, but another site's turn has not come (database clock)
    urgent_since timestamptz, -- set by a refresh
    period_ns    bigint      NOT NULL DEFAULT 0, -- the interval that gave due_at, if one did
    done_at      timestamptz,
    attempts     integer     NOT NULL DEFAULT 0,
    held_by      text        NOT NULL DEFAULT '',
    trail        jsonb
) WITH (fillfactor = 80);
CREATE INDEX tasks_due ON tasks (due_at);
CREATE INDEX tasks_site ON tasks (site);
CREATE INDEX tasks_urgent ON tasks (urgent_since) WHERE urgent_since IS NOT NULL;
CREATE INDEX tasks_outlet ON tasks (outlet_id);
CREATE UNIQUE INDEX tasks_feed ON tasks (feed_id) WHERE feed_id IS NOT NULL;
CREATE UNIQUE INDEX tasks_article ON tasks (article_id) WHERE article_id IS NOT NULL;
CREATE UNIQUE INDEX tasks_single ON tasks (outlet_id, kind) WHERE feed_id IS NULL AND article_id IS NULL;

CREATE TABLE refreshes (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    outlet_id    bigint      NOT NULL REFERENCES outlets ON DELETE CASCADE,
    part         text        NOT NULL,
    author       text        NOT NULL,
    reason       text        NOT NULL,
    requested_at timestamptz NOT NULL
);
CREATE INDEX refreshes_outlet ON refreshes (outlet_id);

CREATE TABLE refresh_steps (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    refresh_id   bigint  NOT NULL REFERENCES refreshes ON DELETE CASCADE,
    task_id      bigint  NOT NULL REFERENCES tasks ON DELETE CASCADE,
    kind         text    NOT NULL,
    url          text    NOT NULL,
    outcome      text    NOT NULL DEFAULT 'waiting',
    rule         text    NOT NULL DEFAULT '',
    detail       text    NOT NULL DEFAULT '',
    new_articles integer NOT NULL DEFAULT 0,
    done_at      timestamptz,
    UNIQUE (refresh_id, task_id)
);
CREATE INDEX refresh_steps_task ON refresh_steps (task_id);

-- Who changed what. It outlives its subject.
CREATE TABLE edits (
    id      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at      timestamptz NOT NULL,
    author  text        NOT NULL,
    action  text        NOT NULL,
    subject text        NOT NULL,
    detail  text        NOT NULL,
    reason  text        NOT NULL
);
CREATE INDEX edits_subject ON edits (subject, id);
