package db_test

import "testing"

// beforeTenants is a platform as it was stored while all that a host said bound its whole site.
const beforeTenants = `
	INSERT INTO outlets (slug, name, named, site_url, site_known, host, site, aliases, created_at)
	VALUES ('alice', 'Alice', true, 'http://alice.blogs.test/', true, 'alice.blogs.test', 'blogs.test', '{}', now());
	INSERT INTO sites (name, crawl_delay_ns) VALUES ('blogs.test', 3600e9);
	INSERT INTO policy_files (origin, kind, site, state, detail, crawl_delay_ns, failures) VALUES
		('http://alice.blogs.test', 'robots', 'blogs.test', 'read', '', 3600e9, 0),
		('http://www.blogs.test', 'robots', 'blogs.test', 'read', '', 5e9, 0);
	INSERT INTO reservations VALUES ('blogs.test', 'meta', 'preview', '', now());
	INSERT INTO holds VALUES
		('blogs.test', 'P4', 'site', '', '', now() + interval '50 years'), ('blogs.test', 'X1', 'pages', '', '', now() + interval '20 days');
	INSERT INTO tasks (outlet_id, kind, site, due_at, held_by) VALUES
		(1, 'home', 'blogs.test', now() + interval '50 years', 'P4'), (1, 'policy', 'blogs.test', now() + interval '6 days', '')`

func TestWhatSitesSaidBeforeTenantsStillBinds(t *testing.T) {
	t.Parallel()
	conn := migratedWith(t, beforeTenants, "0012_holds.tx.up.sql")
	for claim, query := range map[string]string{
		"the reservation binds the site":      `SELECT tenant = '' FROM reservations`,
		"the refusal keeps its term":          `SELECT tenant = '' AND until > now() + interval '19 days' FROM holds WHERE rule = 'X1'`,
		"the pause ends in a week":            `SELECT until - now() BETWEEN '167 hours' AND '168 hours' FROM holds WHERE rule = 'P4'`,
		"the paused task is due then":         `SELECT due_at - now() BETWEEN '167 hours' AND '168 hours' FROM tasks WHERE kind = 'home'`,
		"the policy files are checked now":    `SELECT due_at <= now() FROM tasks WHERE kind = 'policy'`,
		"the site keeps the platform's delay": `SELECT crawl_delay_ns = 5e9 FROM sites`,
		"Alice keeps hers":                    `SELECT crawl_delay_ns = 3600e9 FROM policy_files WHERE tenant = 'alice.blogs.test'`,
	} {
		var holds bool
		if err := conn.QueryRow(t.Context(), query).Scan(&holds); err != nil || !holds {
			t.Errorf("it is not so that %s (error: %v)", claim, err)
		}
	}
}
