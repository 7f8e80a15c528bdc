package db

import (
	"archive/zip"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"slices"

	"github.com/jackc/pgx/v5"
)

const (
	maxManifest = 1 << 20
	// streamTable has a row even in an empty database.
	streamTable   = "change_stream"
	restoresTable = "restores"
	useAnother    = "nothing was changed: restore into a new data folder or database"
)

// advanceStream puts new changes after every cursor handed out, even since the backup: no server
// uses a million transaction ids a second.
const advanceStream = `
	UPDATE change_stream SET shift = greatest(
		(extract(epoch FROM now()) * 1e6)::bigint, expired_position + 1, (SELECT max(position) + 1 FROM changes))`

// Restore fills an empty database from the size bytes that [DB.Backup] wrote, with this version or
// an older one. It checks the whole backup before it connects, refuses a database that holds any
// data, and works in one transaction, so a failure leaves the data as it was.
func Restore(ctx context.Context, cfg Config, backup io.ReaderAt, size int64) error {
	return restore(ctx, cfg, io.NewSectionReader(backup, 0, size), migrationFiles)
}

func restore(ctx context.Context, cfg Config, backup *io.SectionReader, files fs.FS) (err error) {
	r := restoration{}
	if r.migrations, err = readMigrations(files); err != nil {
		return err
	}
	if err := r.read(backup); err != nil {
		return err
	}
	db, err := connect(ctx, cfg, cmp.Or(cfg.Logger, slog.New(slog.DiscardHandler)))
	if err != nil {
		return err
	}
	return errors.Join(pgx.BeginFunc(ctx, db.pool, func(tx pgx.Tx) error { return r.run(ctx, tx) }), db.Close())
}

type restoration struct {
	manifest
	archive    *zip.Reader
	migrations []migration
}

// read opens a backup and checks every byte of it.
func (r *restoration) read(backup *io.SectionReader) (err error) {
	if r.archive, err = zip.NewReader(backup, backup.Size()); err != nil {
		return fmt.Errorf("this is not a Kiosque backup, or it was cut short (%w)", err)
	}
	file, err := r.archive.Open(manifestFile)
	if err != nil {
		return fmt.Errorf("this is not a Kiosque backup: it has no %s", manifestFile)
	}
	defer func() { _ = file.Close() }()
	if err := json.NewDecoder(io.LimitReader(file, maxManifest)).Decode(&r.manifest); err != nil || r.Schema < 1 {
		return fmt.Errorf("the backup is damaged: %s cannot be read", manifestFile)
	}
	if r.Format != backupFormat || r.Schema > len(r.migrations) {
		return fmt.Errorf("the backup has a newer schema or format (%d and %d) than this program knows (%d and %d): upgrade Kiosque",
			r.Schema, r.Format, len(r.migrations), backupFormat)
	}
	for _, entry := range r.archive.File {
		if err := verifyChecksum(entry); err != nil {
			return fmt.Errorf("the backup is damaged: %q: %w", entry.Name, err)
		}
	}
	return nil
}

func verifyChecksum(entry *zip.File) error {
	content, err := entry.Open()
	if err != nil {
		return err
	}
	_, err = io.Copy(io.Discard, content)
	return errors.Join(err, content.Close())
}

// run builds the schema that the backup had, loads it, then applies the later migrations.
func (r *restoration) run(ctx context.Context, tx pgx.Tx) error {
	if _, err := tx.Exec(ctx, fmt.Sprintf("%s; SELECT pg_advisory_xact_lock(%d)", portableText, int64(migrationLock))); err != nil {
		return err
	}
	if err := prepareToMigrate(ctx, tx.Conn()); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, createLedger); err != nil {
		return err
	}
	if err := requireEmpty(ctx, tx); err != nil {
		return err
	}
	var current int
	if err := tx.QueryRow(ctx, "SELECT coalesce(max(version), 0) FROM kiosque_migrations").Scan(&current); err != nil {
		return err
	}
	if current > r.Schema {
		return fmt.Errorf("a command has already given this database a newer schema (%d) than the backup's (%d); %s", current, r.Schema, useAnother)
	}
	if err := r.migrate(ctx, tx, current, r.Schema); err != nil {
		return err
	}
	if err := r.load(ctx, tx); err != nil {
		return err
	}
	if err := r.migrate(ctx, tx, r.Schema, len(r.migrations)); err != nil {
		return err
	}
	return recordRestore(ctx, tx)
}

// recordRestore notes the time, and that no feed has been polled since. Workers request no page
// for an earlier article, because the backup lacks the visits that were made after it.
func recordRestore(ctx context.Context, tx pgx.Tx) error {
	tables, err := dataTables(ctx, tx)
	if err != nil || !slices.Contains(tables, restoresTable) {
		return err
	}
	_, err = tx.Exec(ctx, "INSERT INTO restores VALUES (clock_timestamp()); UPDATE feeds SET first_success_at = NULL")
	return err
}

func (r *restoration) migrate(ctx context.Context, tx pgx.Tx, from, to int) error {
	for i := from; i < to; i++ {
		if err := r.migrations[i].apply(ctx, tx, i+1); err != nil {
			return fmt.Errorf("%s: %w", r.migrations[i].name, err)
		}
	}
	return nil
}

// requireEmpty also keeps the tables empty until tx ends. It looks before it locks, so that a
// refusal does not hold up a database at work.
func requireEmpty(ctx context.Context, tx pgx.Tx) error {
	tables, err := dataTables(ctx, tx)
	if err != nil {
		return err
	}
	// Migrations leave rows in these two, which hold no data of a user's.
	tables = slices.DeleteFunc(tables, func(table string) bool { return table == streamTable || table == "stale_marks" })
	for _, mode := range []string{"ACCESS SHARE", "ACCESS EXCLUSIVE"} {
		for _, table := range tables {
			if _, err := tx.Exec(ctx, "LOCK "+quote(table)+" IN "+mode+" MODE"); err != nil {
				return err
			}
			var used bool
			if err := tx.QueryRow(ctx, "SELECT EXISTS (SELECT FROM "+quote(table)+")").Scan(&used); err != nil {
				return err
			}
			if used {
				return fmt.Errorf("the database is not empty (table %s has rows); %s", table, useAnother)
			}
		}
	}
	return nil
}

func (r *restoration) load(ctx context.Context, tx pgx.Tx) error {
	tables, err := dataTables(ctx, tx)
	if err != nil {
		return err
	}
	// Foreign keys are set aside so that tables load in any order, and checked as they come back.
	var dropKeys, addKeys string
	err = tx.QueryRow(ctx, `
		SELECT coalesce(string_agg(format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname), ';'), ''),
			coalesce(string_agg(format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)), ';'), '')
		FROM pg_constraint WHERE contype = 'f' AND connamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())`).
		Scan(&dropKeys, &addKeys)
	if err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, dropKeys); err != nil {
		return err
	}
	for _, table := range tables {
		if err := r.loadTable(ctx, tx, table); err != nil {
			return fmt.Errorf("table %s: %w", table, err)
		}
	}
	if slices.Contains(tables, streamTable) {
		if _, err := tx.Exec(ctx, advanceStream); err != nil {
			return err
		}
	}
	if _, err := tx.Exec(ctx, addKeys); err != nil {
		return err
	}
	_, err = tx.Exec(ctx, "SELECT setval(quote_ident(key), value::bigint) FROM jsonb_each_text($1)", r.Sequences)
	return err
}

// loadTable replaces the rows that migrations put in a table. Its triggers stay off meanwhile,
// since the changes that they would log are in the backup.
func (r *restoration) loadTable(ctx context.Context, tx pgx.Tx, table string) error {
	rows, err := r.archive.Open(tableFile(table))
	if err != nil {
		return fmt.Errorf("it is not in the backup; %s", useAnother)
	}
	defer func() { _ = rows.Close() }()
	name := quote(table)
	if _, err := tx.Exec(ctx, "ALTER TABLE "+name+" DISABLE TRIGGER USER; DELETE FROM "+name); err != nil {
		return err
	}
	if _, err := tx.Conn().PgConn().CopyFrom(ctx, rows, "COPY "+name+" FROM STDIN"); err != nil {
		return err
	}
	_, err = tx.Exec(ctx, "ALTER TABLE "+name+" ENABLE TRIGGER USER; ANALYZE "+name)
	return err
}
