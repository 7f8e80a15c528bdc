// Package notice reads who publishes an outlet from its French legal notice.
package notice

import "github.com/kiosque/kiosque/institutional/internal/prose"

// Fact is a value and the words that state it. It is zero when the page does not.
type Fact struct{ Value, Quote string }

// Holder is a shareholder of the publisher.
type Holder struct {
	Name    string
	Percent float64 // 0 when not stated
	Quote   string
}

// Facts is what a page says of an outlet's publisher.
type Facts struct {
	PublisherName, LegalForm, ShareCapital, SIREN, Address    Fact
	PublicationDirector, EditorInChief, CPPAP, ISSN, HostName Fact
	Shareholders                                              []Holder
	MiningOpposition                                          string
}

// Outlet is who a page is read for. Either field may be empty.
type Outlet struct {
	Names []string
	Host  string
}

// Read returns the facts that blocks state about the outlet.
func Read(blocks []prose.Block, outlet Outlet) Facts { return Facts{} }
