package registerdb

import (
	"context"
	"fmt"
	"iter"
	"time"

	"github.com/kiosque/kiosque/internal/registers/assemblee"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/text"
)

// ArchiveTag returns the ETag of an archive as last loaded, or "".
func ArchiveTag(ctx context.Context, db pg.Reader, address string) (string, error) {
	return pg.OrNone(pg.One[string](ctx, db, `SELECT etag FROM assemblee_archives WHERE url = $1`, address))
}

// SaveArchiveTag records that an archive has been loaded.
func SaveArchiveTag(ctx context.Context, db pg.Writer, address, etag string) error {
	return pg.Exec(ctx, db, `INSERT INTO assemblee_archives VALUES ($1, $2) ON CONFLICT (url) DO UPDATE SET etag = $2`, address, etag)
}

type assembleeRow[T any] struct {
	ID      string                `json:"id"`
	Rank    string                `json:"rank"`
	Summary T                     `json:"summary"`
	Detail  []assemblee.GroupVote `json:"detail"`
}

// loadRecords stores records in batches, so that memory does not grow with the archive, and
// returns their ids. Unchanged records cost no write.
func loadRecords[T any](ctx context.Context, db pg.Writer, kind string, records iter.Seq2[T, error], rowOf func(T) assembleeRow[T]) ([]string, error) {
	const batchSize = 200
	var ids []string
	var batch []assembleeRow[T]
	flush := func() error {
		defer func() { batch = batch[:0] }()
		return pg.ExecJSON(ctx, db, `
			INSERT INTO assemblee_records AS r SELECT DISTINCT ON (id) $2, id, rank, summary, detail
			FROM jsonb_populate_recordset(NULL::assemblee_records, $1)
			ON CONFLICT (kind, id) DO UPDATE SET (rank, summary, detail) = (excluded.rank, excluded.summary, excluded.detail)
			WHERE (r.summary, r.detail) IS DISTINCT FROM (excluded.summary, excluded.detail)`, pg.NotNull(batch), kind)
	}
	for record, err := range records {
		if err != nil {
			return nil, err
		}
		row := rowOf(record)
		if ids, batch = append(ids, row.ID), append(batch, row); len(batch) == batchSize {
			if err := flush(); err != nil {
				return nil, err
			}
		}
	}
	return ids, flush()
}

// LoadDeputies stores the sitting deputies, and returns how many. Those who have left stay, since past votes name them.
func LoadDeputies(ctx context.Context, db pg.Writer, deputies iter.Seq2[assemblee.Deputy, error]) (int, error) {
	ids, err := loadRecords(ctx, db, "deputies", deputies, func(d assemblee.Deputy) assembleeRow[assemblee.Deputy] {
		return assembleeRow[assemblee.Deputy]{ID: d.ID, Rank: text.Slug(d.LastName + " " + d.FirstName), Summary: d}
	})
	if err != nil {
		return 0, err
	}
	return len(ids), pg.Exec(ctx, db, `
		UPDATE assemblee_records SET summary = summary || '{"sitting": false}'
		WHERE kind = 'deputies' AND id <> ALL($1) AND summary @> '{"sitting": true}'`, ids)
}

// LoadVotes stores votes, and returns how many.
func LoadVotes(ctx context.Context, db pg.Writer, votes iter.Seq2[assemblee.Vote, error]) (int, error) {
	ids, err := loadRecords(ctx, db, "votes", votes, func(v assemblee.Vote) assembleeRow[assemblee.Vote] {
		row := assembleeRow[assemblee.Vote]{ID: v.ID, Rank: fmt.Sprintf("%s %08d", v.Date.Format(time.DateOnly), v.Number), Summary: v, Detail: v.Groups}
		row.Summary.Groups = nil
		return row
	})
	return len(ids), err
}

// LoadLaws stores bills, and returns how many.
func LoadLaws(ctx context.Context, db pg.Writer, laws iter.Seq2[assemblee.Law, error]) (int, error) {
	ids, err := loadRecords(ctx, db, "laws", laws, func(l assemblee.Law) assembleeRow[assemblee.Law] {
		return assembleeRow[assemblee.Law]{ID: l.ID, Rank: l.TabledAt.Format(time.DateOnly), Summary: l}
	})
	return len(ids), err
}

// RecordQuery selects the Assemblée's records.
type RecordQuery struct {
	ID     string // one record, with its detail
	Search string // a part of a name or a title, whatever its case and accents
	After  string // the id of the last record of the page before
	Limit  int
}

// queryRecords lists the records of a kind in a direction, with the fields that extra adds to each.
func queryRecords[T any](ctx context.Context, db pg.Reader, kind, direction, extra string, query RecordQuery) ([]T, error) {
	beyond := map[string]string{"ASC": ">", "DESC": "<"}[direction]
	rows, err := pg.All[struct{ Record T }](ctx, db, `
		SELECT summary || jsonb_strip_nulls(`+extra+`) AS record FROM assemblee_records r
		WHERE kind = $1 AND $2 IN ('', id)
			AND ($3 = '' OR strpos(lower(fold(concat_ws(' ', summary->>'title', summary->>'first_name', summary->>'last_name'))), lower(fold($3))) > 0)
			AND ($4 = '' OR (rank, id) `+beyond+` (SELECT rank, id FROM assemblee_records WHERE kind = $1 AND id = $4))
		ORDER BY rank `+direction+`, id `+direction+` LIMIT $5`, kind, query.ID, query.Search, query.After, query.Limit)
	records := make([]T, len(rows))
	for i, row := range rows {
		records[i] = row.Record
	}
	return records, err
}

// Deputies returns deputies by name. A Photo is the path under which the API serves it.
func Deputies(ctx context.Context, db pg.Reader, query RecordQuery) ([]assemblee.Deputy, error) {
	return queryRecords[assemblee.Deputy](ctx, db, "deputies", "ASC", `jsonb_build_object('photo',
		(SELECT '/v1/assemblee/deputies/' || r.id || '/photo' FROM assemblee_photos WHERE deputy_id = r.id AND image IS NOT NULL))`, query)
}

// Votes returns votes, newest first. Most votes do not name their bill, but the bill names them.
func Votes(ctx context.Context, db pg.Reader, query RecordQuery) ([]assemblee.Vote, error) {
	return queryRecords[assemblee.Vote](ctx, db, "votes", "DESC", `jsonb_build_object(
		'groups', CASE WHEN $2 <> '' THEN detail END,
		'law_id', (SELECT min(id) FROM assemblee_records WHERE kind = 'laws' AND summary->'vote_ids' ? r.id))`, query)
}

// Laws returns bills, the last tabled first.
func Laws(ctx context.Context, db pg.Reader, query RecordQuery) ([]assemblee.Law, error) {
	return queryRecords[assemblee.Law](ctx, db, "laws", "DESC", `'{}'`, query)
}

// NextPhoto returns a sitting deputy whose photo has not been asked for since a time, or
// press.ErrNotFound. A photo that we have is not asked for again.
func NextPhoto(ctx context.Context, db pg.Reader, since time.Time) (string, error) {
	return pg.One[string](ctx, db, `
		SELECT id FROM assemblee_records LEFT JOIN assemblee_photos ON deputy_id = id
		WHERE kind = 'deputies' AND summary @> '{"sitting": true}' AND image IS NULL AND coalesce(checked_at, 'epoch') < $1
		ORDER BY checked_at NULLS FIRST, id LIMIT 1`, since)
}

// SavePhoto stores a deputy's photo or, with none, that it was asked for.
func SavePhoto(ctx context.Context, db pg.Writer, deputyID string, image []byte) error {
	return pg.Exec(ctx, db, `INSERT INTO assemblee_photos VALUES ($1, $2, $3) ON CONFLICT (deputy_id) DO UPDATE SET image = $2, checked_at = $3`,
		deputyID, image, db.Now())
}

// Photo returns a deputy's photo.
func Photo(ctx context.Context, db pg.Reader, deputyID string) ([]byte, error) {
	row, err := pg.One[struct{ Image []byte }](ctx, db, `SELECT image FROM assemblee_photos WHERE deputy_id = $1 AND image IS NOT NULL`, deputyID)
	return row.Image, pg.NotFoundf(err, "there is no photo of %q yet", deputyID)
}
