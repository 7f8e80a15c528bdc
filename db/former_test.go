package db_test

import "testing"

// beforeFormerSlugs is a catalogue whose mergers and moves are only in the record of edits.
const beforeFormerSlugs = `
	INSERT INTO outlets (slug, name, named, site_url, site_known, host, site, aliases, created_at)
	SELECT slug, slug, true, 'https://' || slug || '.test/', true, slug || '.test', slug || '.test', '{}', now()
	FROM unnest(ARRAY['c', 'reused', 'removed']) AS slug;
	INSERT INTO feeds (outlet_id, url, identity, first_identity, site, title) VALUES (1, 'https://b.test/rss', 'b.test/rss', 'b.test/rss', 'b.test', '');
	INSERT INTO former_feeds VALUES ('b.test/rss', 'b.test', 'https://b.test/');
	INSERT INTO edits (at, author, reason, action, subject, detail) SELECT now(), 'editor', '', * FROM (VALUES
		('add', 'a', 'https://a.test/'),
		('edit', 'c', 'name: "C" to "c"; site: "https://old.test/" to "https://c.test/"'),
		('merge', 'a', 'into b'), ('merge', 'b', 'from a'), ('merge', 'b', 'into c'), ('merge', 'c', 'from b'),
		('merge', 'reused', 'into c'),
		('merge', 'lost', 'into removed'), ('remove', 'removed', '')) AS edits`

func TestMergersAndMovesFromBeforeTheUpgradeAreFollowed(t *testing.T) {
	t.Parallel()
	conn := migratedWith(t, beforeFormerSlugs, "0016_apps.tx.up.sql")
	for query, want := range map[string]string{
		`SELECT string_agg(concat_ws(' ', slug, outlet_id), ', ' ORDER BY slug) FROM former_slugs`:         "a 1, b 1",
		`SELECT string_agg(concat_ws(' ', host, outlet_id, merged), ', ' ORDER BY host) FROM former_homes`: "a.test 1 t, b.test 1 t, old.test 1 f",
	} {
		var got string
		if err := conn.QueryRow(t.Context(), query).Scan(&got); err != nil || got != want {
			t.Errorf("%s: got %q and %v, want %q", query, got, err, want)
		}
	}
}
