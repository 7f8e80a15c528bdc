package desk

import (
	"math"
	"slices"
	"strings"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers/catalogue"
	"github.com/kiosque/kiosque/internal/store"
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
	// Log is the end of the last week's requests, newest first, of which there were Logged.
	Log    []press.LoggedRequest
	Logged int
}

func showSite(v *visit, dossier press.Dossier) error {
	p := sitePage{Dossier: dossier}
	log, err := store.RequestLog(v.ctx, v.Store, dossier.Domain, v.Store.Now().Add(-7*press.Day))
	if err != nil {
		return err
	}
	slices.Reverse(log)
	p.Log, p.Logged = log[:min(len(log), pageSize)], len(log)
	return show(v, "site", p)
}

func siteForm(key string, dossier press.Dossier, fields ...field) form {
	return form{Key: key, Subject: string(dossier.Domain), Back: placePath(dossier.Domain), Fields: fields}
}

func excludeSite(v *visit) error {
	f := form{Key: "exclude", Back: publishersPath, Fields: []field{v.domainField(), reason, purge}}
	return v.ask(f, func(in input) error {
		excluded, err := v.editor.Exclude(v.ctx, in.text("domain"), in.Has("purge"), in.reason())
		if err != nil {
			return err
		}
		if in.Has("purge") {
			return v.done(placePath(excluded.Domain), "purge")
		}
		return v.done(placePath(excluded.Domain), f.Key)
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

func recordAgreement(v *visit, dossier press.Dossier) error {
	sources := options("source", catalogue.Private())
	f := siteForm("agree", dossier,
		field{Name: "private_source", Type: "radios", Required: true, Options: sources},
		field{Name: "writing", Required: true})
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
