package registerdb

import (
	"context"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/text/near"
)

// bestEntryFirst orders the entries of the CPPAP's list that have one id: a row's sites, or a row given twice.
const bestEntryFirst = `entry -> 'registered' DESC, position`

// ReplaceRegistrations stores the CPPAP's whole list.
func ReplaceRegistrations(ctx context.Context, db pg.Writer, entries []press.Registration) error {
	sites, keys := make([]string, len(entries)), make([]string, len(entries))
	for i, entry := range entries {
		sites[i], keys[i] = press.SiteOf("//"+entry.Address), near.Key(entry.Title)
	}
	return pg.Exec(ctx, db, `
		WITH dropped AS (DELETE FROM registrations),
		confirmed AS (UPDATE facts SET checked_at = @now WHERE source = @source AND ended_at IS NULL)
		INSERT INTO registrations (site, title_key, entry, position)
		SELECT * FROM ROWS FROM (unnest(@sites::text[]), unnest(@keys::text[]), jsonb_array_elements(@entries::jsonb)) WITH ORDINALITY`,
		pg.Args{"entries": pg.NotNull(entries), "sites": sites, "keys": keys, "source": press.SourceCPPAP, "now": db.Now()})
}

// RegistrationQuery selects the CPPAP's entries that are on one of some sites, or have one of some keys or ids.
type RegistrationQuery struct {
	Sites     []string
	TitleKeys []string // as near.Key spells them
	IDs       []string
}

// Registrations returns the entries that a query selects. Of those with one id, the best comes first.
func Registrations(ctx context.Context, db pg.Reader, query RegistrationQuery) ([]press.Registration, error) {
	return entriesOf(ctx, db, `
		SELECT entry FROM registrations
		WHERE (site = ANY(@sites::text[]) AND site <> '') OR title_key = ANY(@keys::text[]) OR id = ANY(@ids::text[])
		ORDER BY id, `+bestEntryFirst,
		pg.Args{"sites": pg.NotNull(query.Sites), "keys": pg.NotNull(query.TitleKeys), "ids": pg.NotNull(query.IDs)})
}

// SearchRegistrations returns the rows whose title, site, publisher, SIREN or number hold every word
// of a search. Those that are registered come first, then those with the very title.
func SearchRegistrations(ctx context.Context, db pg.Reader, search string, limit int) ([]press.Registration, error) {
	words := strings.Fields(search)
	if len(words) == 0 {
		return []press.Registration{}, nil
	}
	return entriesOf(ctx, db, `
		SELECT entry FROM (
			SELECT DISTINCT ON (id) id, title_key, entry FROM registrations
			WHERE lower(fold(concat_ws(' ', id, title_key, entry ->> 'title', entry ->> 'address', entry ->> 'publisher', entry ->> 'siren')))
				~ ALL (ARRAY(SELECT '***=' || lower(fold(word)) FROM unnest(@words::text[]) AS word)) -- ***= makes a pattern literal
			ORDER BY id, `+bestEntryFirst+`
		) AS found
		ORDER BY entry -> 'registered' DESC, title_key = ANY(@keys::text[]) DESC, length(title_key), id LIMIT @limit`,
		pg.Args{"words": words, "keys": pg.NotNull(near.Keys(search)), "limit": limit})
}

func entriesOf(ctx context.Context, db pg.Reader, statement string, args pg.Args) ([]press.Registration, error) {
	type row struct{ Entry press.Registration }
	rows, err := pg.All[row](ctx, db, statement, args)
	entries := make([]press.Registration, len(rows))
	for i, row := range rows {
		entries[i] = row.Entry
	}
	return entries, err
}

// RegistrationMatches returns the rows of the CPPAP's list that one outlet may be or, if outletID is 0, that any may.
func RegistrationMatches(ctx context.Context, db pg.Reader, outletID int64) ([]press.RegistrationMatch, error) {
	matches, err := pg.All[press.RegistrationMatch](ctx, db, `
		SELECT DISTINCT ON (slug, r.id) outlet_id, slug AS media, entry, state
		FROM title_matches m JOIN outlets o ON o.id = outlet_id JOIN registrations r ON r.id = m.title
		WHERE source = @source AND @outlet::bigint IN (0, outlet_id)
		ORDER BY slug, r.id, `+bestEntryFirst, pg.Args{"source": press.SourceCPPAP, "outlet": outletID})
	return pg.NotNull(matches), err
}
