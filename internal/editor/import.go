package editor

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/kiosque/kiosque/internal/editor/listing"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/registerdb"
)

// Imported is what an import changed, and what it left out.
type Imported struct {
	Outlets      int       `json:"outlets" doc:"Outlets in the file."`
	OutletsAdded int       `json:"outlets_added"`
	FeedsAdded   int       `json:"feeds_added"`
	Problems     []Problem `json:"problems"`
}

// Problem is a line of a file that was left out.
type Problem struct {
	Line   int    `json:"line"`
	Reason string `json:"reason"`
	// Cause is Reason as an error, which can be translated.
	Cause error `json:"-"`
}

// Import adds the outlets of an Excel, CSV or OPML file. A bad row does not stop the others.
func (e Editor) Import(ctx context.Context, file io.Reader) (Imported, error) {
	read, err := listing.Read(file)
	if err != nil {
		return Imported{}, err
	}
	return e.addAll(ctx, read)
}

// AddStarter adds the built-in outlets, but for those added before: one that an editor has
// removed or changed since stays that way. One that is followed under another slug is completed, once.
func (e Editor) AddStarter(ctx context.Context) (Imported, error) {
	homes, err := registerdb.KnownHomes(ctx, e.db)
	if err != nil {
		return Imported{}, err
	}
	var fresh listing.Listing
	var merged [][2]string // a starter's slug, and the one that it is followed under
	for _, draft := range listing.Starter() {
		edits, err := store.Edits(ctx, e.db, draft.Slug, 0, 1)
		if err != nil {
			return Imported{}, err
		}
		if len(edits) > 0 {
			continue
		}
		if slug := followedAs(draft, homes); slug != "" && slug != draft.Slug {
			merged = append(merged, [2]string{draft.Slug, slug})
			draft.Slug = slug
		}
		fresh.Outlets = append(fresh.Outlets, draft)
	}
	imported, err := e.addAll(ctx, fresh)
	if err != nil {
		return imported, err
	}
	return imported, e.inTx(ctx, func(e txEditor) error {
		for _, slugs := range merged {
			if err := e.record("merge", slugs[0], "into "+slugs[1], ""); err != nil {
				return err
			}
		}
		return nil
	})
}

// followedAs returns the slug of the outlet that is at a draft's address, or at one among its aliases.
func followedAs(draft press.Draft, homes map[string]string) string {
	for _, address := range append([]string{draft.SiteURL}, draft.Aliases...) {
		if slug := homes[press.HomeOf(address)]; slug != "" {
			return slug
		}
	}
	return ""
}

func (e Editor) addAll(ctx context.Context, read listing.Listing) (Imported, error) {
	defer e.UpdateCards(ctx)
	e.nested = true
	e.seen = nil // a file only adds, so it undoes nobody's change
	imported := Imported{Outlets: len(read.Outlets), Problems: []Problem{}}
	for _, problem := range read.Problems {
		imported.Problems = append(imported.Problems, Problem(problem))
	}
	for _, draft := range read.Outlets {
		added, err := e.Add(ctx, draft)
		if errors.Is(err, press.ErrInvalid) || errors.Is(err, press.ErrConflict) {
			imported.Problems = append(imported.Problems, Problem{draft.Line, err.Error(), err})
			continue
		}
		if err != nil {
			return imported, err
		}
		if added.Created {
			imported.OutletsAdded++
		}
		imported.FeedsAdded += added.Feeds
		if !draft.Named {
			continue // the file does not say whose its feeds are, so it is enough that they are followed
		}
		for _, taken := range added.Taken {
			imported.Problems = append(imported.Problems, Problem{taken.Line, taken.String(), taken.conflict()})
		}
	}
	slices.SortStableFunc(imported.Problems, func(a, b Problem) int { return cmp.Compare(a.Line, b.Line) })
	return imported, nil
}
