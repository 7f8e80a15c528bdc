package desk

import (
	"io"
	"math"
	"mime"
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers/catalogue"
	"github.com/kiosque/kiosque/internal/report"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
)

var purge = field{Name: "purge", Type: "checkbox", Final: true}

func (v *visit) domainField() field {
	return field{Name: "domain", Required: true, Value: v.query("domain")}
}

func placePath(place press.Place) string { return sitePath(string(place)) }

func onSite(handle func(*visit, press.Dossier) error) handler {
	return func(v *visit) error {
		place, err := press.ParsePlace(v.r.PathValue("domain"))
		if err != nil {
			return press.ErrNotFound
		}
		dossier, err := store.Dossier(v.ctx, v.Store, place)
		if err != nil {
			return err
		}
		return handle(v, dossier)
	}
}

func findSite(v *visit) error {
	return v.ask(form{Key: "find", Back: publishersPath, Fields: []field{v.domainField()}}, func(in input) error {
		place, err := press.ParsePlace(in.text("domain"))
		if err != nil {
			return err
		}
		return v.redirect(placePath(place))
	})
}

type sitePage struct {
	press.Dossier
	// Sent and Withheld are kept apart, or the withheld requests of a suspended site would hide all that it was sent.
	Sent, Withheld logExcerpt
	// Purged says that nothing is left of the outlets there but their cards.
	Purged bool
}

// logExcerpt is the latest of Count requests, newest first.
type logExcerpt struct {
	Latest []press.LoggedRequest
	Count  int
}

func excerpt(log []press.LoggedRequest, sent bool, most int) logExcerpt {
	log = keep(log, func(request press.LoggedRequest) bool { return request.Sent == sent })
	slices.Reverse(log)
	return logExcerpt{log[:min(len(log), most)], len(log)}
}

func showSite(v *visit, dossier press.Dossier) error {
	const withheldShown = 10
	log, err := report.Read(v.ctx, v.Store, dossier, report.Days)
	if err != nil {
		return err
	}
	return show(v, "site", sitePage{
		Dossier: dossier, Sent: excerpt(log.Requests, true, pageSize), Withheld: excerpt(log.Requests, false, withheldShown),
		Purged: slices.ContainsFunc(dossier.Exclusions, func(e press.Exclusion) bool { return e.Purged && e.Domain == dossier.Domain }),
	})
}

func exportLog(v *visit, dossier press.Dossier) error {
	log, err := report.Read(v.ctx, v.Store, dossier, report.Days)
	if err != nil {
		return err
	}
	v.w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	v.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": log.Filename()}))
	_, err = io.WriteString(v.w, log.Text(report.Language(v.pages.Locale(v.r).Language)))
	return err
}

func siteForm(key string, dossier press.Dossier, fields ...field) form {
	place := string(dossier.Domain)
	return form{Key: key, Subject: place, About: place, Back: sitePath(place), Fields: fields}
}

// purgePreview is what a purge would delete.
type purgePreview struct {
	Place  press.Place
	Losses []press.Loss
}

// Scope names the place and its outlets. A confirmation holds for that scope only.
func (p purgePreview) Scope() string {
	return string(p.Place) + " " + strings.Join(pg.Column(p.Losses, func(loss press.Loss) string { return loss.Media }), " ")
}

// doneAt leads to a place's file with the message done.KEY or, if it reaches no outlet, with one that claims nothing.
func (v *visit) doneAt(place press.Place, outlets []press.CoveredOutlet, key string) error {
	if len(outlets) == 0 {
		key = "unreached"
	}
	return v.done(placePath(place), key)
}

func excludeSite(v *visit) error {
	f := form{Key: "exclude", Back: publishersPath, Fields: []field{v.domainField(), reason, purge}}
	f.Purges = func(in input) (press.Place, error) { return press.ParsePlace(in.text("domain")) }
	return v.ask(f, func(in input) error {
		excluded, err := v.editor.Exclude(v.ctx, in.text("domain"), in.Has("purge"), in.reason())
		if err != nil {
			return err
		}
		if in.Has("purge") {
			return v.doneAt(excluded.Domain, excluded.Outlets, "purge")
		}
		return v.doneAt(excluded.Domain, excluded.Outlets, f.Key)
	})
}

func unexcludeSite(v *visit, dossier press.Dossier) error {
	return v.change(siteForm("unexclude", dossier, reason), func(in input) error {
		return v.editor.Unexclude(v.ctx, string(dossier.Domain), in.reason())
	})
}

func liftRefusal(v *visit, dossier press.Dossier) error {
	f := siteForm("lift", dossier, field{Name: reason.Name, Required: true})
	return v.change(f, func(in input) error { return v.editor.Lift(v.ctx, string(dossier.Domain), in.reason()) })
}

func limitSite(v *visit, dossier press.Dossier) error {
	unlessZero := func(n float64) string {
		if n == 0 {
			return ""
		}
		return formatNumber(n)
	}
	terms := dossier.Limitation
	f := siteForm("limit", dossier,
		field{Name: "spacing", Value: unlessZero(terms.SpacingSeconds)}, field{Name: "daily_cap", Value: unlessZero(float64(terms.DailyCap))},
		field{Name: "hours", Value: string(terms.Hours)}, field{Name: "paths", Type: "textarea", Value: strings.Join(terms.Paths, "\n")}, reason)
	return v.change(f, func(in input) error {
		limitation, err := parseLimitation(in)
		if err == nil {
			_, err = v.editor.Limit(v.ctx, string(dossier.Domain), limitation, in.reason())
		}
		return err
	})
}

func parseLimitation(in input) (press.Limitation, error) {
	limitation := press.Limitation{Hours: press.Hours(in.text("hours")), Paths: in.lines("paths")}
	spacing, err := in.number("spacing")
	if err != nil {
		return limitation, err
	}
	if spacing != nil {
		limitation.SpacingSeconds = *spacing
	}
	dailyCap, err := in.number("daily_cap")
	if err != nil || dailyCap == nil {
		return limitation, err
	}
	// A cap of zero is stored as no cap, which is the opposite of what it says.
	if *dailyCap < 1 || *dailyCap != math.Trunc(*dailyCap) {
		return limitation, press.Invalidf("the daily cap is a whole number, from 1: to send nothing, exclude the site")
	}
	limitation.DailyCap = int(min(*dailyCap, math.MaxInt32))
	return limitation, nil
}

func recordAgreement(v *visit, dossier press.Dossier) (err error) {
	sources := options("source", catalogue.Private())
	f := siteForm("agree", dossier,
		field{Name: "private_source", Type: "radios", Required: true, Options: sources},
		field{Name: "writing", Required: true})
	if f.Exhibit.Hosts, err = store.OffersHosts(v.ctx, v.Store, dossier.Domain); err != nil {
		return err
	}
	return v.change(f, func(in input) error {
		consent := editor.Consent{
			Source: press.SourceName(in.Get("private_source")), Domain: string(dossier.Domain), Reference: in.Get("writing"),
		}
		_, err := v.editor.RecordAgreement(v.ctx, consent)
		return err
	})
}

func endAgreement(v *visit, dossier press.Dossier) error {
	if !slices.ContainsFunc(dossier.Agreements, func(a press.Agreement) bool { return a.ID == v.id() }) {
		return press.ErrNotFound
	}
	return v.change(siteForm("end_agreement", dossier, reason), func(in input) error {
		return v.editor.EndAgreement(v.ctx, v.id(), in.reason())
	})
}
