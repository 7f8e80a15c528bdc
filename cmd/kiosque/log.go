package main

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
)

type logCommand struct {
	Domain string `arg:"" help:"A domain or an address with a path, with its outlets' feeds hosted elsewhere."`
	Days   uint16 `default:"90" help:"How many days back."`
}

func (c logCommand) Run(ctx context.Context, a *app) error {
	dossier, err := a.dossier(ctx, c.Domain)
	if err != nil {
		return err
	}
	until := a.store.Now()
	since := until.AddDate(0, 0, -min(int(c.Days), int(press.LogRetention/press.Day)))
	requests, err := store.RequestLog(ctx, a.store, dossier.Domain, since)
	if err != nil {
		return err
	}
	// The report goes to the publisher, so it holds no editor's name or private reason.
	return show(a.out, requests, func(s *sheet) {
		conduct := a.settings.conduct()
		s.line("What %s did on %s, from %s to %s", conduct.BotName, dossier.Domain, minute(press.Time{Time: since}), minute(press.Time{Time: until}))
		s.line("%s", outletsReached(dossier.Outlets))
		describeBot(s, conduct)
		s.heading("In force")
		describeDossier(s, dossier)
		describeTotals(s, requests)
		s.heading("Every request")
		s.row("TIME (UTC)", "KIND", "ANSWER", "BYTES", "ADDRESS", "NOTE")
		for _, request := range requests {
			s.row(request.At.Format(time.DateTime), string(request.Kind), answer(request), strconv.FormatInt(request.Bytes, 10),
				request.URL, because(request.Rule, request.Detail))
		}
	})
}

func describeBot(s *sheet, conduct press.Conduct) {
	if conduct.Operator != "" {
		s.row("", "Operator", conduct.Operator)
	}
	if conduct.Contact != "" {
		s.row("", "User-Agent", conduct.UserAgent())
	}
	if conduct.PublicURL != "" {
		s.row("", "Rules, by id", conduct.PublicAddress("/bot"))
	}
}

func describeDossier(s *sheet, dossier press.Dossier) {
	var lines []string
	for _, exclusion := range dossier.Exclusions {
		lines = append(lines, "rule "+string(exclusion.Rule)+": no request at all to "+string(exclusion.Domain))
	}
	for _, hold := range dossier.Holds {
		lines = append(lines, "rule "+string(hold.Rule)+": "+string(hold.Scope)+" stopped until "+minute(press.Time{Time: hold.Until})+", after "+hold.Reason)
	}
	if !dossier.Limitation.IsZero() {
		lines = append(lines, "rule X3: "+strings.Join(dossier.Limitation.Terms(), "; "))
	}
	for _, other := range dossier.OtherLimitations {
		lines = append(lines, "rule X3, on "+string(other.Domain)+": "+strings.Join(other.Terms(), "; "))
	}
	if len(lines) == 0 {
		lines = []string{"no exclusion, refusal or limitation"}
	}
	for _, line := range lines {
		s.row("", line)
	}
}

func describeTotals(s *sheet, requests []press.LoggedRequest) {
	totals := map[string]int{}
	var bytes int64
	for _, request := range requests {
		if bytes += request.Bytes; request.Sent {
			totals["Sent: "+cmp.Or(kindNames[request.Kind], string(request.Kind))]++
		} else {
			totals["Withheld: rule "+string(request.Rule)]++
		}
	}
	s.heading("Totals")
	for _, what := range slices.Sorted(maps.Keys(totals)) {
		s.row("", what, strconv.Itoa(totals[what]))
	}
	s.row("", "Bytes read", strconv.FormatInt(bytes, 10))
}

var kindNames = map[press.Kind]string{
	press.KindRobots: "robots.txt", press.KindTDMRep: "tdmrep.json", press.KindHome: "home page", press.KindLegal: "legal notice",
	press.KindAbout: "about page", press.KindPreview: "article head (preview)",
}

func answer(request press.LoggedRequest) string {
	switch {
	case !request.Sent:
		return "not sent"
	case request.Status == nil:
		return "none"
	default:
		return strconv.Itoa(*request.Status)
	}
}
