package fakepress

import (
	_ "embed"
	"strconv"
	"strings"
)

//go:embed mastheads.json
var mastheadsJSON []byte

// Masthead is what an invented outlet says about itself on its three institutional pages.
type Masthead struct {
	Style      string // of the legal notice: prose, list, table or linked (JSON-LD)
	NoticeHost string // serves the legal notice, if the outlet's own host does not

	Publisher, LegalForm string
	Capital              int    // in euros
	SIREN                string // starts with 000, so that it is nobody's
	Address              string
	Director, Editor     string
	CPPAP, ISSN, WebHost string
	Shareholders         []Shareholder

	Funding, Charters, Prizes []string
	OpposesMining             bool
}

// Shareholder holds a stake in an invented publisher.
type Shareholder struct {
	Name    string
	Percent float64
}

// Stake returns the percentage as it is written in French.
func (s Shareholder) Stake() string {
	return strings.Replace(strconv.FormatFloat(s.Percent, 'f', -1, 64), ".", ",", 1) + " %"
}

// WrittenCapital returns the capital with its digits in groups.
func (m Masthead) WrittenCapital() string { return inThrees(strconv.Itoa(m.Capital)) }

// WrittenSIREN returns the SIREN with its digits in groups.
func (m Masthead) WrittenSIREN() string { return inThrees(m.SIREN) }

func inThrees(digits string) string {
	if len(digits) <= 3 {
		return digits
	}
	return inThrees(digits[:len(digits)-3]) + " " + digits[len(digits)-3:]
}

const noticePath = "/mentions-legales"

// NoticeURL returns the address that the footer gives for the legal notice.
func (s script) NoticeURL() string {
	if s.NoticeHost == "" {
		return noticePath
	}
	return "http://" + s.NoticeHost + noticePath
}

func (s script) installOwnPages(p *Proxy) {
	site, noticeSite := p.Site(s.Host), p.Site(s.Host)
	if s.NoticeHost != "" {
		noticeSite = p.Site(s.NoticeHost)
	}
	site.Handle("/", s.withHeaders(HTML(render("home.html", s))))
	site.Handle("/charte", s.withHeaders(HTML(render("charter.html", s))))
	site.Handle("/qui-sommes-nous", s.withHeaders(HTML(render("about.html", s))))
	noticeSite.Handle(noticePath, s.withHeaders(HTML(render("notice.html", s))))
}
