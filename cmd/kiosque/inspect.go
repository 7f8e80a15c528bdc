package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strconv"
	"time"

	"github.com/kiosque/kiosque/feeds"
	"github.com/kiosque/kiosque/internal/crawl/pass"
	"github.com/kiosque/kiosque/internal/crawl/policy"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/preview"
	"github.com/kiosque/kiosque/tdmrep"
)

type inspectCommand struct {
	Kind        string   `arg:"" enum:"feed,page,robots,links,facts,stories" help:"feed, page, robots, links, facts or stories."`
	File        string   `arg:"" help:"The file, or - for standard input."`
	URL         *url.URL `name:"url" help:"The file's address; for robots, the address to check."`
	ContentType string   `help:"The Content-Type that the file was served with."`
}

func (c inspectCommand) Validate() error {
	if c.Kind == "robots" && c.URL == nil {
		return errors.New("robots needs --url, the address to check")
	}
	return nil
}

func (c inspectCommand) Run(ctx context.Context, a *app) error {
	file, err := openInput(c.File)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	inspect := map[string]func(*app, io.Reader) error{
		"feed": c.feed, "page": c.page, "robots": c.robots, "links": c.links, "facts": c.facts,
		"stories": func(a *app, file io.Reader) error { return c.stories(ctx, a, file) },
	}[c.Kind]
	if err := inspect(a, file); err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	return nil
}

func (c inspectCommand) feed(a *app, file io.Reader) error {
	feed, err := feeds.Parse(file, c.URL, c.ContentType)
	if err != nil {
		return err
	}
	type item struct {
		Title       string     `json:"title"`
		Link        press.Text `json:"link"`
		PublishedAt press.Time `json:"published_at"`
		Image       press.Text `json:"image"`
		Description press.Text `json:"description"`
	}
	result := struct {
		Items    []item   `json:"items"`
		Warnings []string `json:"warnings"`
	}{[]item{}, append([]string{}, feed.Warnings...)}
	for _, i := range feed.Items {
		result.Items = append(result.Items, item{i.Title, press.Text(i.Link), press.Time{Time: i.Published}, press.Text(i.Image), press.Text(i.Description)})
	}
	return show(a.out, result, func(s *sheet) {
		s.line("%s: %s", orDash(feed.Title), plural(len(feed.Items), "item"))
		for _, i := range result.Items {
			s.heading(i.Title)
			s.row("", "Date", minute(i.PublishedAt))
			s.row("", "Link", orDash(i.Link))
			s.row("", "Image", orDash(i.Image))
			s.row("", "Description", orDash(i.Description))
		}
		for _, warning := range result.Warnings {
			s.line("Warning: %s", warning)
		}
	})
}

func (c inspectCommand) page(a *app, file io.Reader) error {
	head, err := preview.Read(file, c.URL, c.ContentType)
	if err != nil {
		return err
	}
	evidence := policy.Evidence{
		BotName: a.settings.BotName, URL: c.URL, Now: time.Now(), TDM: policy.TDMNone, Stops: policy.Stops(a.settings.ReservationStops),
	}
	image, description := pass.HeadLimits(head, evidence).Apply(head.Image, head.Description)
	result := struct {
		Image       press.Text `json:"image"`
		Description press.Text `json:"description"`
		TDMReserved bool       `json:"tdm_reserved"`
		BytesRead   int64      `json:"bytes_read"`
	}{press.Text(image), press.Text(description), head.TDM.Reservation == tdmrep.Reserved, head.BytesRead}
	return show(a.out, result, func(s *sheet) {
		s.row("Image", orDash(image))
		s.row("Description", orDash(description))
		s.row("Mining reserved", strconv.FormatBool(result.TDMReserved))
		s.row("Bytes read", strconv.FormatInt(result.BytesRead, 10))
	})
}

func (c inspectCommand) robots(a *app, file io.Reader) error {
	body, err := io.ReadAll(io.LimitReader(file, policy.MaxRobotsBytes+1))
	if err != nil {
		return err
	}
	rules := policy.ParseRobots(body, a.settings.BotName)
	page, feed := rules.Page(c.URL), rules.Feed(c.URL, a.settings.conduct().Strict)
	result := struct {
		PageAllowed bool     `json:"page_allowed"`
		FeedAllowed bool     `json:"feed_allowed"`
		CrawlDelay  *float64 `json:"crawl_delay_s"`
	}{PageAllowed: page.Allowed, FeedAllowed: feed.Allowed}
	if delay := rules.CrawlDelay(); delay > 0 {
		result.CrawlDelay = new(delay.Seconds())
	}
	return show(a.out, result, func(s *sheet) {
		describeVerdict(s, "Page allowed", page)
		describeVerdict(s, "Feed allowed", feed)
		s.row("Crawl-delay", rules.CrawlDelay().String())
	})
}

func describeVerdict(s *sheet, question string, verdict policy.Verdict) {
	line := ""
	if verdict.Line > 0 {
		line = fmt.Sprintf("line %d: %s", verdict.Line, verdict.Text)
	}
	s.row(question, strconv.FormatBool(verdict.Allowed), because(press.Text(verdict.Rule), press.Text(line)))
}
