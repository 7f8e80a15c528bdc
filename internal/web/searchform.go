package web

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

// searchForm is a search as the reader gave it.
type searchForm struct {
	Words, Media, Owner string
	Section             press.Section
	From, To            string // days in Paris, both included
	After               string
	Story, Subject      string // ids
	Compared            bool   // outlets side by side, in place of the list
}

func searchFormOf(given url.Values) searchForm {
	return searchForm{
		Words: strings.TrimSpace(given.Get("q")), Media: given.Get("media"), Owner: strings.TrimSpace(given.Get("owner")),
		Section: press.Section(given.Get("section")), From: given.Get("from"), To: given.Get("to"), After: given.Get("after"),
		Story: given.Get("story"), Subject: given.Get("subject"), Compared: given.Get("view") == "compare",
	}
}

// Filtered reports whether anything but the words narrows the search.
func (f searchForm) Filtered() bool {
	return f != searchForm{Words: f.Words, After: f.After, Story: f.Story, Subject: f.Subject, Compared: f.Compared}
}

// parameters returns those that select the articles.
func (f searchForm) parameters() url.Values {
	values := url.Values{}
	for name, value := range map[string]string{
		"q": f.Words, "media": f.Media, "owner": f.Owner, "section": string(f.Section), "story": f.Story, "subject": f.Subject, "from": f.From, "to": f.To,
	} {
		if value != "" {
			values.Set(name, value)
		}
	}
	return values
}

// query leaves out the outlet, which only the store can identify.
func (f searchForm) query() (query store.ArticleQuery, err error) {
	query = store.ArticleQuery{Search: f.Words, Owner: f.Owner, Section: f.Section}
	if f.Section != "" && !slices.Contains(press.Sections(), f.Section) {
		return query, press.Invalidf("%q is not a section", f.Section)
	}
	if query.Since, err = midnight(f.From, 0); err != nil {
		return query, err
	}
	if query.Until, err = midnight(f.To, 1); err != nil {
		return query, err
	}
	if query.Story, err = parseID(f.Story); err != nil {
		return query, err
	}
	if query.Subject, err = parseID(f.Subject); err != nil {
		return query, err
	}
	query.After, err = parseCursor(f.After)
	return query, err
}

// parseID gives 0 for no id.
func parseID(given string) (int64, error) {
	id, err := strconv.ParseInt(given, 10, 64)
	if given != "" && (err != nil || id < 1) {
		return 0, press.Invalidf("%q is not an id", given)
	}
	return id, nil
}

// midnight returns when a day, or one that comes some days later, starts in Paris. No day gives the zero time.
func midnight(day string, daysLater int) (time.Time, error) {
	if day == "" {
		return time.Time{}, nil
	}
	start, err := time.ParseInLocation(time.DateOnly, day, press.Paris)
	if err != nil || start.UTC().Year() < 1 {
		return time.Time{}, press.Invalidf("%q is not a day", day)
	}
	return start.AddDate(0, 0, daysLater), nil
}

const cursorForm = "%d.%d"

// formatCursor gives "" for the start of a list.
func formatCursor(place store.ArticleCursor) string {
	if place.ID == 0 {
		return ""
	}
	return fmt.Sprintf(cursorForm, place.ListedAt.UnixMicro(), place.ID)
}

func parseCursor(cursor string) (place store.ArticleCursor, err error) {
	if cursor == "" {
		return place, nil
	}
	var microseconds int64
	_, err = fmt.Sscanf(cursor, cursorForm, &microseconds, &place.ID)
	place.ListedAt = time.UnixMicro(microseconds).UTC()
	if year := place.ListedAt.Year(); err != nil || year < 1 || year > 9999 {
		return place, press.Invalidf("%q is no place in a list of articles", cursor)
	}
	return place, nil
}
