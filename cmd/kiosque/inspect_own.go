package main

import (
	"bytes"
	"fmt"
	"io"

	"github.com/kiosque/kiosque/feeds"
	"github.com/kiosque/kiosque/institutional"
	"github.com/kiosque/kiosque/internal/crawl/pass"
	"github.com/kiosque/kiosque/internal/press"
)

// ownPage reads a file as one of an outlet's own pages.
func (c inspectCommand) ownPage(file io.Reader) (institutional.Document, *institutional.Page, error) {
	document := institutional.Document{ContentType: c.ContentType}
	if c.URL != nil {
		document.URL = c.URL.String()
	}
	var err error
	if document.Body, err = io.ReadAll(io.LimitReader(file, institutional.MaxBytes+1)); err != nil {
		return document, nil, fmt.Errorf("read: %w", err)
	}
	page, err := institutional.Parse(document)
	return document, page, err
}

func (c inspectCommand) links(a *app, file io.Reader) error {
	document, page, err := c.ownPage(file)
	if err != nil {
		return err
	}
	site, err := feeds.Discover(bytes.NewReader(document.Body), c.URL, c.ContentType)
	if err != nil {
		return err
	}
	links := page.Links()
	result := struct {
		Legal   press.Text `json:"legal"`
		Charter press.Text `json:"charter"`
		About   press.Text `json:"about"`
		Feeds   []string   `json:"feeds"`
	}{press.Text(links.Legal), press.Text(links.Charter), press.Text(links.About), []string{}}
	for _, feed := range site.Feeds {
		result.Feeds = append(result.Feeds, feed.URL)
	}
	return show(a.out, result, func(s *sheet) {
		s.row("Legal notice", orDash(links.Legal))
		s.row("Charter", orDash(links.Charter))
		s.row("About", orDash(links.About))
		for _, feed := range result.Feeds {
			s.row("Feed", feed)
		}
	})
}

func (c inspectCommand) facts(a *app, file io.Reader) error {
	document, page, err := c.ownPage(file)
	if err != nil {
		return err
	}
	reading := pass.Reading(page, document.URL, press.HostOf(document.URL))
	result := struct {
		Facts      map[press.FactKey]quotedValue `json:"facts"`
		Doubtful   map[press.FactKey]quotedValue `json:"doubtful"`
		Opposition press.Text                    `json:"tdm_opposition"`
	}{byKey(reading.Sure), byKey(reading.Doubtful), press.Text(page.MiningOpposition())}
	return show(a.out, result, func(s *sheet) {
		rows := func(observations []press.Observation, remark string) {
			for _, seen := range observations {
				s.row(factLabel(seen.Key), seen.Value.String()+remark)
				s.row("", "“"+string(seen.Quote)+"”")
			}
		}
		rows(reading.Sure, "")
		rows(reading.Doubtful, " (doubtful: it would wait for an editor)")
		s.row("Opposition to mining", orDash(result.Opposition))
	})
}

type quotedValue struct {
	Value press.Value `json:"value"`
	Quote press.Text  `json:"quote"`
}

func byKey(observations []press.Observation) map[press.FactKey]quotedValue {
	values := map[press.FactKey]quotedValue{}
	for _, seen := range observations {
		values[seen.Key] = quotedValue{seen.Value, seen.Quote}
	}
	return values
}
