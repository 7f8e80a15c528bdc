-- Records are served as they are stored. Only what lists are ordered or filtered by has a column.
CREATE TABLE assemblee_records (
    kind    text  NOT NULL, -- deputies, votes or laws
    id      text  NOT NULL,
    rank    text  NOT NULL,
    summary jsonb NOT NULL,
    detail  jsonb,
    PRIMARY KEY (kind, id)
);
CREATE INDEX assemblee_order ON assemblee_records (kind, rank, id);

-- The ETag of each archive that was loaded whole.
CREATE TABLE assemblee_archives (
    url  text PRIMARY KEY,
    etag text NOT NULL
);

CREATE TABLE assemblee_photos (
    deputy_id  text PRIMARY KEY,
    image      bytea,
    checked_at timestamptz NOT NULL
);

CREATE INDEX assemblee_law_votes ON assemblee_records USING gin ((summary->'vote_ids')) WHERE kind = 'laws';
