package store

import (
	"context"
	"fmt"
	"iter"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

// ArchiveTag returns the ETag of an archive as last loaded, or "".
func (s *Store) ArchiveTag(ctx context.Context, address string) (string, error) {
	return orNone(one[string](ctx, s, `SELECT etag FROM assemblee_archives WHERE url = $1`, address))
}

// SaveArchiveTag records that an archive has been loaded.
func (s *Store) SaveArchiveTag(ctx context.Context, address, etag string) error {
	return s.exec(ctx, `INSERT INTO assemblee_archives VALUES ($1, $2) ON CONFLICT (url) DO UPDATE SET etag = $2`, address, etag)
}

type assembleeRow[T any] struct {
	ID      string            `json:"id"`
	Rank    string            `json:"rank"`
	Summary T                 `json:"summary"`
	Detail  []press.GroupVote `json:"detail"`
}

// loadRecords stores records in batches, so that memory does not grow with the archive, and
// returns their ids. Unchanged records cost no write.
func loadRecords[T any](ctx context.Context, s *Store, kind string, records iter.Seq2[T, error], rowOf func(T) assembleeRow[T]) ([]string, error) {
	const batchSize = 200
	var ids []string
	var batch []assembleeRow[T]
	flush := func() error {
		defer func() { batch = batch[:0] }()
		return s.execJSON(ctx, `
			INSERT INTO assemblee_records AS r SELECT DISTINCT ON (id) $2, id, rank, summary, detail
			FROM jsonb_populate_recordset(NULL::assemblee_records, $1)
			ON CONFLICT (kind, id) DO UPDATE SET (rank, summary, detail) = (excluded.rank, excluded.summary, excluded.detail)
			WHERE (r.summary, r.detail) IS DISTINCT FROM (excluded.summary, excluded.detail)`, list(batch), kind)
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
func (s *Store) LoadDeputies(ctx context.Context, deputies iter.Seq2[press.Deputy, error]) (int, error) {
	ids, err := loadRecords(ctx, s, "deputies", deputies, func(d press.Deputy) assembleeRow[press.Deputy] {
		return assembleeRow[press.Deputy]{ID: d.ID, Rank: text.Slug(d.LastName + " " + d.FirstName), Summary: d}
	})
	if err != nil {
		return 0, err
	}
	return len(ids), s.exec(ctx, `
		UPDATE assemblee_records SET summary = summary || '{"sitting": false}'
		WHERE kind = 'deputies' AND id <> ALL($1) AND summary @> '{"sitting": true}'`, ids)
}

// LoadVotes stores votes, and returns how many.
func (s *Store) LoadVotes(ctx context.Context, votes iter.Seq2[press.Vote, error]) (int, error) {
	ids, err := loadRecords(ctx, s, "votes", votes, func(v press.Vote) assembleeRow[press.Vote] {
		row := assembleeRow[press.Vote]{ID: v.ID, Rank: fmt.Sprintf("%s %08d", v.Date.Format(time.DateOnly), v.Number), Summary: v, Detail: v.Groups}
		row.Summary.Groups = nil
		return row
	})
	return len(ids), err
}

// LoadLaws stores bills, and returns how many.
func (s *Store) LoadLaws(ctx context.Context, laws iter.Seq2[press.Law, error]) (int, error) {
	ids, err := loadRecords(ctx, s, "laws", laws, func(l press.Law) assembleeRow[press.Law] {
		return assembleeRow[press.Law]{ID: l.ID, Rank: l.TabledAt.Format(time.DateOnly), Summary: l}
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
func queryRecords[T any](ctx context.Context, s *Store, kind, direction, extra string, query RecordQuery) ([]T, error) {
	beyond := map[string]string{"ASC": ">", "DESC": "<"}[direction]
	rows, err := all[struct{ Record T }](ctx, s, `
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
func (s *Store) Deputies(ctx context.Context, query RecordQuery) ([]press.Deputy, error) {
	return queryRecords[press.Deputy](ctx, s, "deputies", "ASC", `jsonb_build_object('photo',
		(SELECT '/v1/assemblee/deputies/' || r.id || '/photo' FROM assemblee_photos WHERE deputy_id = r.id AND image IS NOT NULL))`, query)
}

// Votes returns votes, newest first. Most votes do not name their bill, but the bill names them.
func (s *Store) Votes(ctx context.Context, query RecordQuery) ([]press.Vote, error) {
	return queryRecords[press.Vote](ctx, s, "votes", "DESC", `jsonb_build_object(
		'groups', CASE WHEN $2 <> '' THEN detail END,
		'law_id', (SELECT min(id) FROM assemblee_records WHERE kind = 'laws' AND summary->'vote_ids' ? r.id))`, query)
}

// Laws returns bills, the last tabled first.
func (s *Store) Laws(ctx context.Context, query RecordQuery) ([]press.Law, error) {
	return queryRecords[press.Law](ctx, s, "laws", "DESC", `'{}'`, query)
}

// NextPhoto returns a sitting deputy whose photo has not been asked for since a time, or
// press.ErrNotFound. A photo that we have is not asked for again.
func (s *Store) NextPhoto(ctx context.Context, since time.Time) (string, error) {
	return one[string](ctx, s, `
		SELECT id FROM assemblee_records LEFT JOIN assemblee_photos ON deputy_id = id
		WHERE kind = 'deputies' AND summary @> '{"sitting": true}' AND image IS NULL AND coalesce(checked_at, 'epoch') < $1
		ORDER BY checked_at NULLS FIRST, id LIMIT 1`, since)
}

// SavePhoto stores a deputy's photo or, with none, that it was asked for.
func (s *Store) SavePhoto(ctx context.Context, deputyID string, image []byte) error {
	return s.exec(ctx, `INSERT INTO assemblee_photos VALUES ($1, $2, $3) ON CONFLICT (deputy_id) DO UPDATE SET image = $2, checked_at = $3`,
		deputyID, image, s.now())
}

// Photo returns a deputy's photo.
func (s *Store) Photo(ctx context.Context, deputyID string) ([]byte, error) {
	row, err := one[struct{ Image []byte }](ctx, s, `SELECT image FROM assemblee_photos WHERE deputy_id = $1 AND image IS NOT NULL`, deputyID)
	return row.Image, named(err, "there is no photo of %q yet", deputyID)
}
