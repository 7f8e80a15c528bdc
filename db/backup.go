package db

import (
	"archive/zip"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/jackc/pgx/v5"
)

// A backup is a ZIP archive of a manifest and of one file per table, in COPY's text format. It
// holds no schema: the migrations rebuild that.
const (
	backupFormat = 1
	manifestFile = "kiosque-backup.json"
	// unsavedTable holds copies of publishers' pages, which must not outlive their term (R6).
	unsavedTable = "raw_pages"
	// portableText keeps COPY's text the same on every server, and lets a large table take its time.
	portableText = `SET LOCAL datestyle = ISO; SET LOCAL intervalstyle = postgres; SET LOCAL client_encoding = UTF8;
		SET LOCAL statement_timeout = 0`
)

type manifest struct {
	Format    int              `json:"format"`
	Schema    int              `json:"schema"`
	Sequences map[string]int64 `json:"sequences"`
}

func tableFile(table string) string { return "tables/" + table + ".tsv" }

// Backup writes the data as it stood at one instant, for [Restore]. Others may go on reading and
// writing meanwhile. It leaves out the copies of publishers' pages, and the job queue, which
// workers rebuild. It holds private data, and is not encrypted.
func (db *DB) Backup(ctx context.Context, w io.Writer) error {
	snapshot := pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}
	err := pgx.BeginTxFunc(ctx, db.pool, snapshot, func(tx pgx.Tx) error { return writeBackup(ctx, tx, zip.NewWriter(w)) })
	if err != nil {
		return fmt.Errorf("back up the database: %w", err)
	}
	return nil
}

func writeBackup(ctx context.Context, tx pgx.Tx, archive *zip.Writer) error {
	create := func(name string) (io.Writer, error) {
		return archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
	}
	if _, err := tx.Exec(ctx, portableText); err != nil {
		return err
	}
	described, err := describe(ctx, tx)
	if err != nil {
		return err
	}
	file, err := create(manifestFile)
	if err != nil {
		return err
	}
	if err := json.NewEncoder(file).Encode(described); err != nil {
		return err
	}
	tables, err := dataTables(ctx, tx)
	if err != nil {
		return err
	}
	for _, table := range tables {
		if file, err = create(tableFile(table)); err != nil {
			return err
		}
		if table == unsavedTable {
			continue
		}
		if _, err := tx.Conn().PgConn().CopyTo(ctx, file, "COPY "+quote(table)+" TO STDOUT"); err != nil {
			return fmt.Errorf("table %s: %w", table, err)
		}
	}
	return archive.Close()
}

func describe(ctx context.Context, tx pgx.Tx) (manifest, error) {
	m := manifest{Format: backupFormat}
	err := tx.QueryRow(ctx, `
		SELECT (SELECT max(version) FROM kiosque_migrations), jsonb_object_agg(sequencename, last_value) FROM pg_sequences
		WHERE schemaname = current_schema() AND last_value IS NOT NULL AND NOT starts_with(sequencename, 'river_')`).
		Scan(&m.Schema, &m.Sequences)
	return m, err
}

// dataTables asks the catalogue, so that no migration can forget to have its table saved.
func dataTables(ctx context.Context, tx pgx.Tx) ([]string, error) {
	rows, _ := tx.Query(ctx, `
		SELECT tablename FROM pg_tables
		WHERE schemaname = current_schema() AND tablename <> 'kiosque_migrations' AND NOT starts_with(tablename, 'river_')
		ORDER BY tablename`) // CollectRows reports the error
	return pgx.CollectRows(rows, pgx.RowTo[string])
}

func quote(name string) string { return pgx.Identifier{name}.Sanitize() }
