package registerdb

import (
	"context"
	"fmt"
	"iter"
	"time"

	"github.com/uptrace/bun"

	"github.com/kiosque/kiosque/internal/registers/assemblee"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/text"
)

type archiveRow struct {
	bun.BaseModel `bun:"table:assemblee_archives"`
	URL           string `bun:"url,pk"`
	ETag          string `bun:"etag"`
}

// ArchiveTag returns the ETag of an archive as last loaded, or "".
func ArchiveTag(ctx context.Context, db pg.Reader, address string) (string, error) {
	row := archiveRow{URL: address}
	err := db.NewSelect().Model(&row).WherePK().Scan(ctx)
	return pg.OrNone(row.ETag, err)
}

// SaveArchiveTag records that an archive has been loaded.
func SaveArchiveTag(ctx context.Context, db pg.Writer, address, etag string) error {
	_, err := db.NewInsert().Model(&archiveRow{URL: address, ETag: etag}).On("CONFLICT (url) DO UPDATE").Exec(ctx)
	return err
}

type assembleeRow[T any] struct {
	ID      string                `json:"id"`
	Rank    string                `json:"rank"`
	Summary T                     `json:"summary"`
	Detail  []assemblee.GroupVote `json:"detail"`
}

// loadRecords stores records in batches, so that memory does not grow with the archive, and
// returns their ids. Unchanged records cost no write.
func loadRecords[T any](ctx context.Context, tx *pg.Tx, kind string, records iter.Seq2[T, error], rowOf func(T) assembleeRow[T]) ([]string, error) {
	const batchSize = 200
	var ids []string
	var batch []assembleeRow[T]
	flush := func() error {
		defer func() { batch = batch[:0] }()
		return pg.Exec(ctx, tx, `
			INSERT INTO assemblee_records AS r SELECT DISTINCT ON (id) @kind, id, rank, summary, detail
			FROM jsonb_populate_recordset(NULL::assemblee_records, @records::jsonb)
			ON CONFLICT (kind, id) DO UPDATE SET (rank, summary, detail) = (excluded.rank, excluded.summary, excluded.detail)
			WHERE (r.summary, r.detail) IS DISTINCT FROM (excluded.summary, excluded.detail)`,
			pg.Args{"records": pg.NotNull(batch), "kind": kind})
	}
	for record, err := range records {
		if err != nil {
			return nil, err
		}
		row := rowOf(record)
		ids = append(ids, row.ID)
		batch = append(batch, row)
		if len(batch) == batchSize {
			if err := flush(); err != nil {
				return nil, err
			}
		}
	}
	return ids, flush()
}

// LoadDeputies stores the sitting deputies, and returns how many. Those who have left stay, since past votes name them.
func LoadDeputies(ctx context.Context, tx *pg.Tx, deputies iter.Seq2[assemblee.Deputy, error]) (int, error) {
	ids, err := loadRecords(ctx, tx, "deputies", deputies, func(d assemblee.Deputy) assembleeRow[assemblee.Deputy] {
		return assembleeRow[assemblee.Deputy]{ID: d.ID, Rank: text.Slug(d.LastName + " " + d.FirstName), Summary: d}
	})
	if err != nil {
		return 0, err
	}
	return len(ids), pg.Exec(ctx, tx, `
		UPDATE assemblee_records SET summary = summary || '{"sitting": false}'
		WHERE kind = 'deputies' AND id <> ALL(@ids) AND summary @> '{"sitting": true}'`, pg.Args{"ids": ids})
}

// LoadVotes stores votes, and returns how many.
func LoadVotes(ctx context.Context, tx *pg.Tx, votes iter.Seq2[assemblee.Vote, error]) (int, error) {
	ids, err := loadRecords(ctx, tx, "votes", votes, func(v assemblee.Vote) assembleeRow[assemblee.Vote] {
		rank := fmt.Sprintf("%s %08d", v.Date.Format(time.DateOnly), v.Number)
		row := assembleeRow[assemblee.Vote]{ID: v.ID, Rank: rank, Summary: v, Detail: v.Groups}
		row.Summary.Groups = nil
		return row
	})
	return len(ids), err
}

// LoadLaws stores bills, and returns how many.
func LoadLaws(ctx context.Context, tx *pg.Tx, laws iter.Seq2[assemblee.Law, error]) (int, error) {
	ids, err := loadRecords(ctx, tx, "laws", laws, func(l assemblee.Law) assembleeRow[assemblee.Law] {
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

// recordKind is how one kind of record is listed.
type recordKind struct {
	name       string
	descending bool
	// extra is SQL for a JSON object, whose fields are added to each record r.
	extra string
}

func queryRecords[T any](ctx context.Context, db pg.Reader, kind recordKind, query RecordQuery) ([]T, error) {
	order, beyond := "rank, id", ">"
	if kind.descending {
		order, beyond = "rank DESC, id DESC", "<"
	}
	list := db.NewSelect().TableExpr("assemblee_records AS r").
		ColumnExpr("summary || jsonb_strip_nulls(?) AS record", bun.Safe(kind.extra)).
		Where("kind = ?", kind.name).
		OrderExpr(order).Limit(int64(query.Limit))
	if query.ID != "" {
		list.Where("id = ?", query.ID)
	}
	if query.Search != "" {
		const names = `concat_ws(' ', summary->>'title', summary->>'first_name', summary->>'last_name')`
		list.Where("strpos(lower(fold("+names+")), lower(fold(?))) > 0", query.Search)
	}
	if query.After != "" {
		list.Where("(rank, id) "+beyond+" (SELECT rank, id FROM assemblee_records WHERE kind = ? AND id = ?)", kind.name, query.After)
	}
	var rows []struct{ Record T }
	err := list.Scan(ctx, &rows)
	records := make([]T, len(rows))
	for i, row := range rows {
		records[i] = row.Record
	}
	return records, err
}

// Deputies returns deputies by name. A Photo is the path under which the API serves it.
func Deputies(ctx context.Context, db pg.Reader, query RecordQuery) ([]assemblee.Deputy, error) {
	const photo = `jsonb_build_object('photo',
		(SELECT '/v1/assemblee/deputies/' || r.id || '/photo' FROM assemblee_photos WHERE deputy_id = r.id AND image IS NOT NULL))`
	return queryRecords[assemblee.Deputy](ctx, db, recordKind{name: "deputies", extra: photo}, query)
}

// Votes returns votes, newest first. Most votes do not name their bill, but the bill names them.
func Votes(ctx context.Context, db pg.Reader, query RecordQuery) ([]assemblee.Vote, error) {
	fields := `'law_id', (SELECT min(id) FROM assemblee_records WHERE kind = 'laws' AND summary->'vote_ids' ? r.id)`
	if query.ID != "" {
		fields += `, 'groups', detail`
	}
	kind := recordKind{name: "votes", descending: true, extra: "jsonb_build_object(" + fields + ")"}
	return queryRecords[assemblee.Vote](ctx, db, kind, query)
}

// Laws returns bills, the last tabled first.
func Laws(ctx context.Context, db pg.Reader, query RecordQuery) ([]assemblee.Law, error) {
	return queryRecords[assemblee.Law](ctx, db, recordKind{name: "laws", descending: true, extra: `'{}'`}, query)
}

type photoRow struct {
	bun.BaseModel `bun:"table:assemblee_photos"`
	DeputyID      string `bun:",pk"`
	Image         []byte
	CheckedAt     time.Time
}

// NextPhoto returns a sitting deputy whose photo has not been asked for since a time, or
// press.ErrNotFound. A photo that we have is not asked for again.
func NextPhoto(ctx context.Context, db pg.Reader, since time.Time) (string, error) {
	return pg.One[string](ctx, db, `
		SELECT id FROM assemblee_records LEFT JOIN assemblee_photos ON deputy_id = id
		WHERE kind = 'deputies' AND summary @> '{"sitting": true}' AND image IS NULL AND coalesce(checked_at, 'epoch') < @since
		ORDER BY checked_at NULLS FIRST, id LIMIT 1`, pg.Args{"since": since})
}

// SavePhoto stores a deputy's photo or, with none, that it was asked for.
func SavePhoto(ctx context.Context, db pg.Writer, deputyID string, image []byte) error {
	row := photoRow{DeputyID: deputyID, Image: image, CheckedAt: db.Now()}
	_, err := db.NewInsert().Model(&row).On("CONFLICT (deputy_id) DO UPDATE").Exec(ctx)
	return err
}

// Photo returns a deputy's photo.
func Photo(ctx context.Context, db pg.Reader, deputyID string) ([]byte, error) {
	row := photoRow{DeputyID: deputyID}
	err := db.NewSelect().Model(&row).WherePK().Where("image IS NOT NULL").Scan(ctx)
	return row.Image, pg.NotFoundf(err, "there is no photo of %q yet", deputyID)
}
