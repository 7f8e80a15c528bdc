package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"time"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/fakepress"
	"github.com/kiosque/kiosque/internal/press"
)

type demoCommand struct{}

func (demoCommand) Run(ctx context.Context, a *app) (err error) {
	listener, err := listen(ctx, a.settings.Listen)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	proxy, err := fakepress.ListenProxy()
	if err != nil {
		return err
	}
	defer proxy.Close()
	// The demo has a database of its own, so that it can never mix with real outlets.
	folder, err := os.MkdirTemp("", "kiosque-demo-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, a.close(), os.RemoveAll(folder)) }()

	a.settings, a.sources.Scheduled = demoSettings(a.settings, folder, proxy.URL()), nil
	if err := a.openGate(ctx); err != nil {
		return err
	}
	outlets := fakepress.Newsstand(proxy, time.Now())
	for _, outlet := range outlets {
		draft := press.Draft{Slug: outlet.Slug, Name: outlet.Name, SiteURL: outlet.SiteURL, Aliases: outlet.Aliases, Named: true}
		for _, feed := range outlet.Feeds {
			draft.Feeds = append(draft.Feeds, press.FeedDraft{URL: feed})
		}
		if _, err := a.editor.Add(ctx, draft); err != nil {
			return err
		}
	}
	feedless, err := addFeedless(ctx, a.editor, proxy)
	if err != nil {
		return err
	}
	// The desk then has a publisher's request to show. A question suspends nothing.
	_, err = a.editor.RecordRequest(ctx, editor.Received{
		Domain: press.SiteOf(outlets[0].SiteURL), Kind: press.RequestQuestion,
		Sender: "redaction@courrier-du-levant.test", Message: "À quelle fréquence votre robot lit-il notre flux ?",
	})
	if err != nil {
		return err
	}
	secret, err := a.editor.InviteGuest(ctx, "demo")
	if err != nil {
		return err
	}
	if err := welcome(a.out, listener.Addr(), a.deskLink(listener.Addr().String(), secret), folder, append(outlets, feedless)); err != nil {
		return err
	}
	return a.serve(ctx, listener)
}

// addFeedless does what an editor would for an outlet with no feed, whose publisher has cleared its offers.
func addFeedless(ctx context.Context, e editor.Editor, proxy *fakepress.Proxy) (fakepress.Outlet, error) {
	outlet, offersURL := fakepress.Feedless(proxy, time.Now())
	if _, err := e.Add(ctx, press.Draft{Slug: outlet.Slug, Name: outlet.Name, SiteURL: outlet.SiteURL, Named: true}); err != nil {
		return outlet, err
	}
	if err := e.Edit(ctx, outlet.Slug, editor.OutletEdit{Sitemap: new(editor.FromRobots), Offers: &offersURL}); err != nil {
		return outlet, err
	}
	_, err := e.RecordAgreement(ctx, editor.Consent{Source: press.SourceOffers, Domain: press.SiteOf(outlet.SiteURL), Reference: "Invented for the demo"})
	return outlet, err
}

// demoSettings keeps only where to listen and how to log. The proxy serves the invented sites and forwards nothing.
func demoSettings(given settings, folder, proxy string) settings {
	conduct := press.DefaultConduct()
	return settings{
		Listen: given.Listen, MetricsListen: given.MetricsListen, LogFormat: given.LogFormat, LogLevel: given.LogLevel, DataDir: folder, Proxy: proxy,
		BotName: conduct.BotName, Contact: "demo@example.org", Operator: "Kiosque demo",
		Spacing: 200 * time.Millisecond, Timeout: conduct.Timeout, PagesPerDay: conduct.PagesPerDay,
		FeedInterval: conduct.FeedInterval, PolicyInterval: conduct.PolicyInterval, FactsInterval: conduct.FactsInterval,
	}
}

func welcome(out output, address net.Addr, deskLink, folder string, outlets []fakepress.Outlet) error {
	result := struct {
		Desk    string             `json:"desk"`
		Outlets []fakepress.Outlet `json:"outlets"`
	}{deskLink, outlets}
	return show(out, result, func(s *sheet) {
		s.line("Reading %d invented outlets on loopback. Ctrl-C stops the demo and deletes its data.", len(outlets))
		s.heading("Outlets")
		for _, outlet := range outlets {
			s.row("", outlet.Slug, outlet.Shows)
		}
		s.heading("Sign in to the editors' desk")
		s.row("", deskLink)
		s.heading("Try")
		s.row("", fmt.Sprintf("http://%s/ in a browser", address))
		s.row("", fmt.Sprintf("curl http://%s/v1/articles", address))
		s.row("", fmt.Sprintf("curl http://%s/v1/stories", address))
		s.row("", fmt.Sprintf("curl http://%s/v1/media/%s", address, outlets[0].Slug))
		s.row("", fmt.Sprintf("kiosque --data-dir %s list", folder))
		s.line("")
	})
}
