package api

import (
	"encoding/xml"
	"time"

	"github.com/kiosque/kiosque/internal/press"
)

const atomType = "application/atom+xml"

// atomFeed is a document of RFC 4287. Its titles and summaries are plain text, Atom's default.
type atomFeed struct {
	XMLName xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
	ID      string      `xml:"id"`
	Title   string      `xml:"title"`
	Updated time.Time   `xml:"updated"`
	Author  atomPerson  `xml:"author"`
	Self    atomLink    `xml:"link"`
	Entries []atomEntry `xml:"entry"`
}

type atomEntry struct {
	ID        string     `xml:"id"`
	Title     string     `xml:"title"`
	Published time.Time  `xml:"published"`
	Updated   time.Time  `xml:"updated"`
	Author    atomPerson `xml:"author"`
	Link      atomLink   `xml:"link"`
	Summary   string     `xml:"summary,omitempty"`
	// TDM is not written: the answer's header passes it on.
	TDM press.TDMState `xml:"-"`
}

type atomPerson struct {
	Name string `xml:"name"`
}

type atomLink struct {
	Rel  string `xml:"rel,attr"`
	Href string `xml:"href,attr"`
}

// renderAtom returns the feed at an address. It is dated by its entries, not by the clock, so
// that an unchanged feed keeps its ETag.
func renderAtom(address, author, title string, entries []atomEntry) ([]byte, error) {
	feed := atomFeed{
		ID: address, Title: title, Updated: time.Unix(0, 0).UTC(), Author: atomPerson{author},
		Self: atomLink{Rel: "self", Href: address}, Entries: entries,
	}
	for _, entry := range entries {
		if entry.Updated.After(feed.Updated) {
			feed.Updated = entry.Updated
		}
	}
	document, err := xml.MarshalIndent(feed, "", "  ")
	return append([]byte(xml.Header), document...), err
}

func atomTime(t press.Time) time.Time { return t.UTC().Truncate(time.Second) }
