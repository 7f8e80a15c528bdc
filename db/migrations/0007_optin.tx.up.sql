-- Readings that an editor turns on (R7) ------------------------------------------------------

-- A news sitemap is a row of feeds, whose task is of the kind 'sitemap'. Its address may be that
-- of a robots.txt, which stands for the sitemaps that it lists.
ALTER TABLE feeds
    ADD COLUMN kind text NOT NULL DEFAULT 'feed',
    ADD COLUMN walk jsonb;

-- The offers' address is a row of pages, of the kind 'offers'.
ALTER TABLE pages ADD COLUMN choices text[] NOT NULL DEFAULT '{}';
