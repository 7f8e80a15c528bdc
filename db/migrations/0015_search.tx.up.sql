ALTER TABLE articles
    ADD COLUMN section text NOT NULL DEFAULT '', -- '' when unknown, as is the genre
    ADD COLUMN genre   text NOT NULL DEFAULT '';
