package editor

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/text"
)

// Added is what adding a draft changed.
type Added struct {
	Outlet  press.Outlet
	Created bool
	Feeds   int
	// Taken lists the draft's feeds that belong to another outlet, and stay there.
	Taken []TakenFeed
}

// TakenFeed is a feed that another outlet has already.
type TakenFeed struct {
	press.FeedDraft
	Owner string
}

func (t TakenFeed) String() string { return t.conflict().Error() }

func (t TakenFeed) conflict() error {
	return press.Conflictf("the feed %s belongs to %s already", t.URL, t.Owner)
}

// DraftOf describes an outlet by one address, a site's or a feed's, and any feeds given with it.
// It goes by spelling, for callers that may send no request: the others use AddAddress.
func DraftOf(address string, feeds []string) (press.Draft, error) {
	address, err := siteAddress(address)
	if err != nil {
		return press.Draft{}, err
	}
	var draft press.Draft
	if press.LooksLikeFeed(address) {
		feeds = append([]string{address}, feeds...)
	} else {
		draft.SiteURL = address
	}
	for _, feed := range feeds {
		draft.Feeds = append(draft.Feeds, press.FeedDraft{URL: feed})
	}
	return draft, nil
}

// Add stores a draft as a new outlet, or completes the one that it describes. It sends no
// request, and adding the same draft again changes nothing.
func (e Editor) Add(ctx context.Context, draft press.Draft) (Added, error) {
	draft, err := checkDraft(draft)
	if err != nil {
		return Added{}, err
	}
	var added Added
	err = e.inTx(ctx, func(e txEditor) (err error) {
		if err := store.LockCatalogue(ctx, e.tx); err != nil {
			return err
		}
		added, err = e.add(ctx, draft)
		return err
	})
	return added, err
}

// AddWhole is Add, but changes nothing if another outlet has one of the draft's feeds.
func (e Editor) AddWhole(ctx context.Context, draft press.Draft) (added Added, err error) {
	err = e.inTx(ctx, func(e txEditor) error {
		added, err = e.Add(ctx, draft)
		if err == nil && len(added.Taken) > 0 {
			return added.Taken[0].conflict()
		}
		return err
	})
	return added, err
}

func (e txEditor) add(ctx context.Context, draft press.Draft) (Added, error) {
	free, owned, err := e.sortFeeds(ctx, draft.Feeds)
	if err != nil {
		return Added{}, err
	}
	var added Added
	added.Outlet, err = e.findOutlet(ctx, draft, owned, len(free) == 0)
	switch {
	case errors.Is(err, press.ErrNotFound) && len(owned) > 0 && len(free) == 0:
		return added, owned[0].conflict()
	case errors.Is(err, press.ErrNotFound):
		added.Created = true
		added.Outlet, err = e.create(ctx, draft)
	case err == nil:
		added.Outlet, err = e.complete(ctx, added.Outlet.Slug, draft)
	}
	if err != nil {
		return added, err
	}
	added.Taken = slices.DeleteFunc(owned, func(feed TakenFeed) bool { return feed.Owner == added.Outlet.Slug })
	for _, feed := range free {
		id, err := e.addFeed(ctx, added.Outlet, feed)
		if err != nil {
			return added, err
		}
		if id != 0 {
			added.Feeds++
		}
	}
	return added, nil
}

// sortFeeds separates the feeds that no outlet has from those that are taken.
func (e txEditor) sortFeeds(ctx context.Context, feeds []press.FeedDraft) (free []press.FeedDraft, owned []TakenFeed, err error) {
	for _, feed := range feeds {
		owner, err := store.FeedOwner(ctx, e.tx, feed.URL)
		switch {
		case errors.Is(err, press.ErrNotFound):
			free = append(free, feed)
		case err != nil:
			return nil, nil, err
		default:
			owned = append(owned, TakenFeed{feed, owner.Slug})
		}
	}
	return free, owned, nil
}

// findOutlet returns the stored outlet that a draft describes, or press.ErrNotFound.
func (e txEditor) findOutlet(ctx context.Context, draft press.Draft, owned []TakenFeed, allOwned bool) (press.Outlet, error) {
	if draft.Slug != "" {
		return store.Outlet(ctx, e.tx, draft.Slug)
	}
	address := firstAddress(draft)
	covering, err := store.OutletCovering(ctx, e.tx, address)
	if err != nil {
		return press.Outlet{}, err
	}
	if draft.Named {
		if outlet, err := e.outletNamed(ctx, draft, covering.Outlet); !errors.Is(err, press.ErrNotFound) {
			return outlet, err
		}
	}
	if len(owned) > 0 && (allOwned || !draft.Named) {
		return store.Outlet(ctx, e.tx, owned[0].Owner)
	}
	onSite, err := store.OutletsOnSite(ctx, e.tx, press.SiteOf(address))
	if err != nil {
		return press.Outlet{}, err
	}
	for _, outlet := range onSite {
		if sameHome(outlet.SiteURL, draft.SiteURL) && (!draft.Named || len(draft.Feeds) == 0 || !outlet.Named) {
			return outlet, nil
		}
	}
	if !draft.Named && covering.ID != 0 && (covering.OnHost || len(draft.Feeds) > 0) {
		return covering.Outlet, nil
	}
	if len(onSite) > 0 && len(draft.Feeds) > 0 && !draft.Named && !press.SharedHost(address) {
		return onSite[0], nil
	}
	return press.Outlet{}, press.ErrNotFound
}

// outletNamed returns the outlet with a draft's name, and a conflict if the draft gives it another site.
func (e txEditor) outletNamed(ctx context.Context, draft press.Draft, atAddress press.Outlet) (press.Outlet, error) {
	if atAddress.ID != 0 && strings.EqualFold(atAddress.Name, draft.Name) {
		return atAddress, nil
	}
	outlet, err := store.OutletNamed(ctx, e.tx, draft.Name)
	if err == nil && outlet.SiteKnown && draft.SiteURL != "" && !press.SameSite(outlet.SiteURL, draft.SiteURL) {
		err = press.Conflictf("%s is followed at %s, not at %s: give another name, or change that outlet's address", outlet.Name, outlet.SiteURL, draft.SiteURL)
	}
	return outlet, err
}

func sameHome(a, b string) bool {
	bare := func(address string) string {
		return strings.TrimSuffix(strings.TrimPrefix(text.Identity(address), "www."), "/")
	}
	return a != "" && b != "" && bare(a) == bare(b)
}

func (e txEditor) create(ctx context.Context, draft press.Draft) (press.Outlet, error) {
	outlet, err := store.CreateOutlet(ctx, e.tx, newOutlet(draft))
	if err == nil && outlet.SIREN != "" {
		err = e.saveSIREN(ctx, outlet)
	}
	if err != nil {
		return outlet, err
	}
	return outlet, e.record("add", outlet.Slug, firstAddress(draft), "")
}

// complete gives an outlet what a draft has and it lacks. What it has stays.
func (e txEditor) complete(ctx context.Context, slug string, draft press.Draft) (press.Outlet, error) {
	before, err := store.LockedOutlet(ctx, e.tx, slug)
	if err != nil {
		return before, err
	}
	after := before
	after.SIREN = cmp.Or(before.SIREN, draft.SIREN)
	if !before.Named && draft.Name != "" {
		after.Name, after.Named = draft.Name, true
	}
	if !before.SiteKnown && draft.SiteURL != "" && draft.SiteURL != before.SiteURL {
		after.SiteURL, after.SiteKnown = draft.SiteURL, true
	}
	if after.Aliases, err = mergeAliases(before.Aliases, draft.Aliases); err != nil {
		return before, err
	}
	return after, e.update(ctx, before, after, "")
}

func (e txEditor) addFeed(ctx context.Context, outlet press.Outlet, feed press.FeedDraft) (int64, error) {
	id, err := store.AddFeed(ctx, e.tx, outlet.ID, feed)
	if err != nil || id == 0 {
		return 0, err
	}
	return id, e.record("add feed", outlet.Slug, feed.URL, "")
}
