-- What an address that an editor gave turned out to be, until the outlet is added.
CREATE TABLE surveys (
    identity text PRIMARY KEY,
    found    jsonb NOT NULL,
    read_at  timestamptz NOT NULL
);

-- A row now lists the feeds that a home page advertises, whether or not an editor chooses among them.
ALTER TABLE feed_choices ADD COLUMN by_editor boolean NOT NULL DEFAULT true;

INSERT INTO feed_choices (outlet_id)
SELECT id FROM outlets WHERE slug IN (SELECT subject FROM edits WHERE action = 'remove feed')
ON CONFLICT DO NOTHING;
