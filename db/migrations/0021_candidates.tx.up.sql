-- Every row of the CPPAP's list is kept, and can be matched like a title of the ownership data ----

UPDATE registrations SET entry = entry || jsonb_build_object('id', entry ->> 'address', 'site_url', 'https://' || (entry ->> 'address'));
ALTER TABLE registrations
    ADD COLUMN title_key text NOT NULL DEFAULT '', -- as near.Key spells the title
    ADD COLUMN position  integer NOT NULL DEFAULT 0, -- in the list
    ADD COLUMN id        text GENERATED ALWAYS AS (entry ->> 'id') STORED;
CREATE INDEX registrations_title ON registrations (title_key);
CREATE INDEX registrations_id ON registrations (id);

-- The stored list lacks the rows that have no site.
UPDATE sources SET due_at = least(due_at, now()) WHERE name = 'cppap' AND attempts = 0 AND failure = '';

-- For the CPPAP, title holds the id of a row.
ALTER TABLE title_matches
    ADD COLUMN source text NOT NULL DEFAULT 'ownership',
    DROP CONSTRAINT title_matches_pkey,
    ADD PRIMARY KEY (outlet_id, source, title);
ALTER TABLE title_matches ALTER source DROP DEFAULT;

-- The catalogue leaves out every outlet that was removed. The ids of earlier ones are not known.
INSERT INTO removed_outlets
SELECT DISTINCT bare(place_of(detail)), 0 FROM edits added
WHERE action = 'add' AND place_of(detail) <> ''
    AND EXISTS (SELECT FROM edits WHERE subject = added.subject AND action = 'remove' AND id > added.id)
ON CONFLICT DO NOTHING;
