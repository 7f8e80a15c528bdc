package store_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/kiosque/kiosque/db"
	"github.com/kiosque/kiosque/internal/crawl"
	"github.com/kiosque/kiosque/internal/news/lookup"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/carddb"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/testkit/dbtest"
)

// reads is what some statements read, in tables and indexes, with their triggers.
type reads struct{ Buffers, Rows int }

// bufferBudgets has the most that each step may read, whatever the number of sites: about twice what it does read.
var bufferBudgets = map[string]int{
	"claim":                     100,
	"next task":                 60,
	"next task of many outlets": 60,
	"site state":                60,
	"admit":                     60,
	"release":                   60,
	"save an unchanged poll":    200,
	"save a poll":               450,
	"finish a refreshed task":   60,
	"release the claim":         20,
	"card":                      400,
	"newest articles":           500,
	"an outlet's articles":      450,
	"a section's articles":      30,
	"lookup":                    300,
}

// frequentSteps are those that pg.Frequent plans once for any arguments, outside a transaction of the test's.
var frequentSteps = []string{
	"next task", "next task of many outlets", "site state", "admit", "release",
	"save an unchanged poll", "save a poll", "finish a refreshed task", "release the claim",
}

const (
	fewSites, manySites = 300, 3000
	// rowBudget is the most rows that a step may read among many sites. Among few, a table of a
	// few pages is rightly read whole, and only the buffers are judged.
	rowBudget = 300
	// runsToKeepAPlan is more runs than PostgreSQL waits for before it keeps a statement's plan.
	runsToKeepAPlan = 7
)

// atEachSize runs a test on an empty database for each number of sites.
func atEachSize(t *testing.T, test func(c *catalogue, sites int)) {
	t.Helper()
	for _, sites := range []int{fewSites, manySites} {
		t.Run(fmt.Sprint(sites, " sites"), func(t *testing.T) {
			t.Parallel()
			test(newCatalogue(t), sites)
		})
	}
}

func TestHotStatementsReadLittleWithOrWithoutStatistics(t *testing.T) {
	t.Parallel()
	atEachSize(t, func(c *catalogue, sites int) {
		c.addSites(1, sites)
		c.noticeGrowth()
		c.check("never analysed, first run")
		c.keepPlans()
		c.check("never analysed")

		c.exec(`ANALYZE`)
		c.check("analysed, first run")
		c.keepPlans()
		c.check("analysed")
	})
}

func TestPlansMadeForEmptyTablesDoNotOutliveAnImport(t *testing.T) {
	t.Parallel()
	for state, analysed := range map[string]bool{"never analysed": false, "analysed": true} {
		t.Run(state, func(t *testing.T) {
			t.Parallel()
			atEachSize(t, func(c *catalogue, sites int) {
				c.addSites(1, 1)
				if analysed {
					c.exec(`ANALYZE`)
				}
				c.keepPlans()
				c.addSites(2, sites)
				c.noticeGrowth()
				c.check("planned while empty and " + state)
			})
		})
	}
}

func TestNextTaskReadsLittleWhileEveryOutletIsRefreshed(t *testing.T) {
	t.Parallel()
	atEachSize(t, func(c *catalogue, sites int) {
		ctx := c.t.Context()
		c.addSites(1, sites)
		_, err := store.RequestRefreshes(ctx, c.db, c.outletIDs(), press.PartAll, "editor", "")
		c.must(err)
		c.noticeGrowth()
		checkRuns := func(state string) {
			for range runsToKeepAPlan {
				c.thenUndo(func() {
					c.measure("refresh of all, "+state, "next task", func() error {
						_, err := store.NextTask(ctx, c.db, "site200.test", crawl.Selection{Urgent: true})
						return err
					})
				})
			}
		}
		checkRuns("never analysed")
		c.exec(`ANALYZE`)
		checkRuns("analysed")
	})
}

func TestAClaimReadsLittleOfABacklog(t *testing.T) {
	t.Parallel()
	for name, selection := range map[string]crawl.Selection{"routine work": {}, "a refresh of all": {Urgent: true}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := newCatalogue(t)
			c.addSites(1, manySites)
			// An update would leave dead entries in the index, which the first reader has to step over.
			c.exec(`TRUNCATE tasks CASCADE`)
			c.must(pg.Exec(t.Context(), c.db, `
				INSERT INTO tasks (outlet_id, kind, feed_id, site, due_at, urgent_since)
				SELECT outlet_id, task, CASE task WHEN 'feed' THEN id END, site,
					now() - id * interval '1 second', CASE WHEN @urgent THEN now() END
				FROM feeds, unnest(ARRAY['feed', 'policy', 'home']) AS task`,
				pg.Args{"urgent": selection.Urgent}))
			c.noticeGrowth()
			for _, state := range []string{"never analysed", "analysed"} {
				for range runsToKeepAPlan {
					c.thenUndo(func() {
						c.measure(state, "claim", func() error {
							claims, err := store.ClaimSites(t.Context(), c.db, selection, 1, -press.Day)
							if err == nil && len(claims) != 1 {
								return fmt.Errorf("claimed %d sites, want 1", len(claims))
							}
							return err
						})
					})
				}
				c.exec(`ANALYZE`)
			}
		})
	}
}

// catalogue is a database of alike sites, on one connection, whose tables are analysed only on demand.
//
// What a statement reads depends on the former versions of rows that it meets: an update that moves a
// row to another page looks at each of them, once for each unique index. PostgreSQL clears them away
// only when no older transaction is open on the whole server, which other tests share. So that those
// have no say, every run is undone, and the few versions that committed changes leave are all kept.
type catalogue struct {
	t     *testing.T
	db    pg.Writer
	sites int
}

func newCatalogue(t *testing.T) *catalogue {
	t.Helper()
	url := dbtest.URL(t)
	database, err := db.Open(t.Context(), db.Config{URL: url + "&pool_max_conns=1"})
	if err != nil {
		t.Fatal(err)
	}
	c := &catalogue{t: t, db: pg.New(database.Bun(), press.DefaultConduct(), time.Now)}
	t.Cleanup(func() { c.must(database.Close()) })
	c.exec(`DO $$ DECLARE name text; BEGIN
		FOR name IN SELECT relname FROM pg_class WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace LOOP
			EXECUTE format('ALTER TABLE %I SET (autovacuum_enabled = false)', name);
		END LOOP;
	END $$`)
	c.keepFormerVersions(url)
	return c
}

// keepFormerVersions holds a snapshot until the test ends. Unlike a transaction that writes, that
// delays nothing in the server's other databases.
func (c *catalogue) keepFormerVersions(url string) {
	conn, err := pgx.Connect(c.t.Context(), url)
	c.must(err)
	c.t.Cleanup(func() { c.must(conn.Close(context.Background())) })
	_, err = conn.Exec(c.t.Context(), `BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT`)
	c.must(err)
}

// noticeGrowth has the connection see the tables' new sizes at its next statement, and not at some later one.
func (c *catalogue) noticeGrowth() {
	c.exec(`SELECT pg_stat_force_next_flush()`)
	time.Sleep(time.Second) // a connection looks at them once a second
}

func (c *catalogue) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c *catalogue) exec(statement string) {
	c.t.Helper()
	c.must(pg.Exec(c.t.Context(), c.db, statement, nil))
}

// thenUndo runs fn in a transaction that is rolled back. The connection keeps the plans that it made.
func (c *catalogue) thenUndo(fn func()) {
	c.t.Helper()
	undo := errors.New("undo")
	err := c.db.InTx(c.t.Context(), func(tx *pg.Tx) error {
		outer := c.db
		c.db = tx
		defer func() { c.db = outer }()
		fn()
		return undo
	})
	if !errors.Is(err, undo) {
		c.t.Fatal(err)
	}
}

// addSites adds outlets that have each been read once, and have nothing due.
func (c *catalogue) addSites(first, last int) {
	c.t.Helper()
	c.sites = last
	c.must(pg.Exec(c.t.Context(), c.db, `
		WITH o AS (
			INSERT INTO outlets (slug, name, named, site_url, site_known, host, site, aliases, created_at)
			SELECT 'site' || n, 'Site ' || n, true, 'https://' || host || '/', true, host, host, '{}', now()
			FROM generate_series(@first::integer, @last::integer) AS n, concat('site', n, '.test') AS host
			RETURNING *
		), f AS (
			INSERT INTO feeds (outlet_id, url, identity, first_identity, site, title)
			SELECT id, site_url || 'rss', host || '/rss', host || '/rss', site, name FROM o
			RETURNING *
		), a AS (
			INSERT INTO articles (outlet_id, feed_id, guid_key, link_key, digest, first_seen_at, listed_at, updated_at,
				guid, link, site, title, image, image_from, description, description_from, preview_state)
			SELECT outlet_id, id, id * 10 + n, -(id * 10 + n), 0, at, at, at,
				n, url || n, site, 'Article ' || id * 10 + n, '', '', '', '', 'not_needed'
			FROM f, generate_series(1, 4) AS n, LATERAL (SELECT now() - n * interval '1 day' - id * interval '1 second' AS at) AS t
		), t AS (
			INSERT INTO tasks (outlet_id, kind, feed_id, site, due_at, done_at)
			SELECT outlet_id, kind_of_task, CASE kind_of_task WHEN 'feed' THEN id END, site, now() + interval '1 day', now()
			FROM f, unnest(ARRAY['feed', 'policy', 'home']) AS kind_of_task
		), s AS (
			INSERT INTO sites (name) SELECT site FROM o
		), files AS (
			INSERT INTO policy_files (origin, kind, site, state, detail, crawl_delay_ns, failures, checked_at, known_at)
			SELECT 'https://' || host, kind, site, 'absent', '', 0, 0, now(), now() FROM o, unnest(ARRAY['robots', 'tdmrep']) AS kind
		), p AS (
			INSERT INTO pages (outlet_id, kind, url) SELECT id, 'home', site_url FROM o
		), v AS (
			INSERT INTO visits SELECT md5(site)::uuid FROM o
		), r AS (
			INSERT INTO refreshes (outlet_id, part, author, reason, requested_at) SELECT id, 'all', 'editor', '', now() FROM o
		)
		INSERT INTO requests (at, site, host, home, kind, url, sent)
		SELECT now(), site, host, host, 'feed', site_url, true FROM o, generate_series(1, 3)`,
		pg.Args{"first": first, "last": last}))
	c.exec(`
		INSERT INTO refresh_steps (refresh_id, task_id, kind, url, outcome, done_at)
		SELECT r.id, t.id, t.kind, '', 'read', now() FROM refreshes r JOIN tasks t USING (outlet_id)
		WHERE t.kind = 'feed' ON CONFLICT DO NOTHING`)
}

func (c *catalogue) keepPlans() {
	for range runsToKeepAPlan {
		c.thenUndo(func() {
			c.runSteps(func(name string, step func() error) {
				c.planAsInProduction(name)
				c.must(step())
			})
		})
	}
}

func (c *catalogue) outletIDs() []int64 {
	ids, err := pg.All[int64](c.t.Context(), c.db, `SELECT id FROM outlets`, nil)
	c.must(err)
	return ids
}

// check measures every step.
func (c *catalogue) check(state string) {
	c.thenUndo(func() {
		c.runSteps(func(name string, step func() error) { c.measure(state, name, step) })
	})
}

func (c *catalogue) planAsInProduction(step string) {
	planning := "auto"
	if slices.Contains(frequentSteps, step) {
		planning = "force_generic_plan"
	}
	c.exec(`SET LOCAL plan_cache_mode = ` + planning)
}

// measure runs a step within a transaction, and fails if it reads more than its budget.
func (c *catalogue) measure(state, name string, step func() error) {
	c.planAsInProduction(name)
	before := c.readSoFar()
	c.must(step())
	after := c.readSoFar()
	buffers, rows := after.Buffers-before.Buffers, after.Rows-before.Rows
	c.t.Logf("%d sites; %s; %s: %d buffers, %d rows", c.sites, state, name, buffers, rows)
	if buffers < 1 || buffers > bufferBudgets[name] {
		c.t.Errorf("%s: %s read %d buffers, want 1 to %d", state, name, buffers, bufferBudgets[name])
	}
	if c.sites == manySites && rows > rowBudget {
		c.t.Errorf("%s: %s read %d rows, want at most %d", state, name, rows, rowBudget)
	}
}

// readSoFar returns the connection's counters, which are not reset within a transaction.
func (c *catalogue) readSoFar() reads {
	read, err := pg.One[reads](c.t.Context(), c.db, `
		SELECT sum(pg_stat_get_xact_blocks_fetched(oid))::bigint AS buffers, sum(pg_stat_get_xact_tuples_returned(oid))::bigint AS rows
		FROM pg_class WHERE relnamespace = 'public'::regnamespace`, nil)
	c.must(err)
	return read
}

// runSteps polls the first site's feed, and then reads it as the API does. It hands each step to run.
func (c *catalogue) runSteps(run func(name string, step func() error)) {
	const site, slug = "site1.test", "site1"
	ctx := c.t.Context()
	c.exec(`UPDATE tasks SET due_at = now() - interval '1 minute' WHERE site = 'site1.test' AND kind = 'feed'`)

	var claim crawl.Claim
	run("claim", func() error {
		claims, err := store.ClaimSites(ctx, c.db, crawl.Selection{}, 1, time.Minute)
		c.must(err)
		if len(claims) != 1 {
			return fmt.Errorf("claimed %d sites, want 1", len(claims))
		}
		claim = claims[0]
		return nil
	})
	var task crawl.Task
	run("next task", func() (err error) {
		task, err = store.NextTask(ctx, c.db, site, crawl.Selection{})
		return err
	})
	everyOutlet := crawl.Selection{Outlets: c.outletIDs()}
	run("next task of many outlets", func() error {
		_, err := store.NextTask(ctx, c.db, site, everyOutlet)
		return err
	})

	ledger := store.NewLedger(c.db)
	attempt := crawl.Attempt{Kind: press.KindFeed, URL: task.URL, Start: task.URL, Host: site, Site: site, Home: site}
	var state crawl.SiteState
	run("site state", func() (err error) {
		state, err = ledger.SiteState(ctx, attempt, crawl.DailyCap{Requests: 100})
		return err
	})
	var ticket crawl.Ticket
	run("admit", func() (err error) {
		var admitted bool
		ticket, admitted, err = ledger.Admit(ctx, attempt, state.Turn, time.Minute)
		if err == nil && !admitted {
			c.t.Fatal("the request was not admitted")
		}
		return err
	})
	run("release", func() error { return ledger.Release(ctx, ticket, crawl.Answer{Status: 200}) })

	result := crawl.Result{Outcome: press.OutcomeRead, NextAt: time.Now().Add(time.Hour)}
	run("save an unchanged poll", func() error {
		_, err := store.SavePoll(ctx, c.db, task, crawl.Poll{Feed: task.Feed, NotModified: true}, result)
		return err
	})
	for poll := 1; poll <= 2; poll++ {
		run("save a poll", func() error {
			// The second time, one item is new, and the other is the first poll's with another description.
			items := []crawl.Item{itemAt(poll, poll+1), itemAt(poll, poll)}
			saved, err := store.SavePoll(ctx, c.db, task, crawl.Poll{Feed: task.Feed, Items: items}, result)
			if err == nil && saved.Added == 0 {
				c.t.Fatal("the poll added no article")
			}
			return err
		})
	}
	task.UrgentSince = time.Now()
	run("finish a refreshed task", func() error { return store.FinishTask(ctx, c.db, task, result) })
	run("release the claim", func() error { return store.ReleaseClaim(ctx, c.db, claim, -time.Hour) })

	run("card", func() error {
		_, err := carddb.Card(ctx, c.db, slug)
		return err
	})
	run("lookup", func() error {
		address, err := lookup.Parse("m." + site + "/articles/1?from=app")
		c.must(err)
		_, err = store.Lookup(ctx, c.db, address)
		return err
	})
	list := func(name string, query store.ArticleQuery) {
		run(name, func() error {
			_, err := store.Articles(ctx, c.db, query)
			return err
		})
	}
	list("newest articles", store.ArticleQuery{Limit: 20})
	list("a section's articles", store.ArticleQuery{Limit: 20, Section: press.SectionScience})
	list("an outlet's articles", store.ArticleQuery{Limit: 20, Outlets: []int64{task.Outlet.ID}})
}

func itemAt(poll, n int) crawl.Item {
	link := fmt.Sprintf("https://site1.test/articles/%d", n)
	return crawl.Item{
		GUID: link, Link: link, Title: fmt.Sprint("Nouvelle ", n), Image: link + ".jpg",
		Description: fmt.Sprint("Version ", poll), Published: time.Date(2020, 1, n, 0, 0, 0, 0, time.UTC),
	}
}
