// Package report writes what the bot did on a publisher's site (X6). A report goes to that
// publisher, so it holds no editor's name and no private reason.
package report

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store"
	"github.com/kiosque/kiosque/internal/store/pg"
	"github.com/kiosque/kiosque/internal/text"
)

// Report is a place's requests over a period, oldest first, and what is in force there.
type Report struct {
	Conduct      press.Conduct
	Dossier      press.Dossier
	Since, Until time.Time
	Requests     []press.LoggedRequest
}

// Days is how far back the log goes.
const Days = int(press.LogRetention / press.Day)

// Read returns the report on a dossier's place for the last days.
func Read(ctx context.Context, db pg.Reader, dossier press.Dossier, days int) (r Report, err error) {
	r = Report{Conduct: db.Conduct(), Dossier: dossier, Until: db.Now()}
	r.Since = r.Until.AddDate(0, 0, -min(days, Days))
	r.Requests, err = store.RequestLog(ctx, db, dossier.Domain, r.Since)
	return r, err
}

// Filename returns a name to save the report under.
func (r Report) Filename() string {
	return r.Dossier.Domain.Host() + "-" + r.Until.UTC().Format(time.DateOnly) + ".txt"
}

// Text returns the report as plain text, in aligned columns.
func (r Report) Text(l Language) string {
	var out strings.Builder
	w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	row := func(cells ...string) {
		for i, cell := range cells {
			cells[i] = text.Clean(cell)
		}
		fmt.Fprintln(w, strings.TrimRight(strings.Join(cells, "\t"), "\t"))
	}
	heading := func(title string) { fmt.Fprintf(w, "\n%s\n", l.say(title)) }

	row(l.sayf("What %s did on %s, from %s to %s", r.Conduct.BotName, r.Dossier.Domain, minute(r.Since), minute(r.Until)))
	row(l.Reach(r.Dossier.Outlets))
	if r.Conduct.Operator != "" {
		row("", l.say("Operator"), r.Conduct.Operator)
	}
	if r.Conduct.Contact != "" {
		row("", "User-Agent", r.Conduct.UserAgent())
	}
	if r.Conduct.PublicURL != "" {
		row("", l.say("Rules, by id"), r.Conduct.PublicAddress("/bot"))
	}
	heading("In force")
	for _, line := range l.InForce(r.Dossier) {
		row("", line)
	}
	heading("Totals")
	totals, bytes := r.totals(l)
	for _, what := range slices.Sorted(maps.Keys(totals)) {
		row("", what, strconv.Itoa(totals[what]))
	}
	row("", l.say("Bytes read"), strconv.FormatInt(bytes, 10))
	heading("Every request")
	row(strings.Split(l.say("TIME (UTC)|KIND|ANSWER|BYTES|ADDRESS|NOTE"), "|")...)
	for _, request := range r.Requests {
		row(request.At.UTC().Format(time.DateTime), l.say(string(request.Kind)), l.answer(request),
			strconv.FormatInt(request.Bytes, 10), request.URL, l.note(request))
	}
	_ = w.Flush() // a strings.Builder does not fail
	return out.String()
}

func (r Report) totals(l Language) (totals map[string]int, bytes int64) {
	totals = map[string]int{}
	for _, request := range r.Requests {
		if bytes += request.Bytes; request.Sent {
			totals[l.sayf("Sent: %s", l.say(cmp.Or(kindNames[request.Kind], string(request.Kind))))]++
		} else {
			totals[l.sayf("Withheld: rule %s", request.Rule)]++
		}
	}
	return totals, bytes
}

var kindNames = map[press.Kind]string{
	press.KindRobots: "robots.txt", press.KindTDMRep: "tdmrep.json", press.KindHome: "home page", press.KindLegal: "legal notice",
	press.KindAbout: "about page", press.KindPreview: "article head (preview)",
}

func minute(t time.Time) string { return t.UTC().Format("2006-01-02 15:04Z") }

// Reach says which outlets a domain or an address reaches.
func (l Language) Reach(outlets []press.CoveredOutlet) string {
	names := make([]string, len(outlets))
	for i, outlet := range outlets {
		if names[i] = outlet.Media; !outlet.Whole {
			names[i] += l.say(" (in part)")
		}
	}
	switch len(names) {
	case 0:
		return l.say("This reaches none of the outlets followed.")
	case 1:
		return l.sayf("This reaches 1 outlet: %s.", names[0])
	default:
		return l.sayf("This reaches %d outlets: %s.", len(names), strings.Join(names, ", "))
	}
}

// InForce gives a line to each exclusion, refusal and limitation.
func (l Language) InForce(dossier press.Dossier) []string {
	var lines []string
	for _, exclusion := range dossier.Exclusions {
		lines = append(lines, l.sayf("rule %s: no request at all to %s", exclusion.Rule, exclusion.Domain))
	}
	for _, hold := range dossier.Holds {
		lines = append(lines, l.sayf("rule %s: %s stopped until %s, after %s", hold.Rule, l.say(string(hold.Scope)), minute(hold.Until), hold.Reason))
	}
	if !dossier.Limitation.IsZero() {
		lines = append(lines, l.sayf("rule X3: %s", l.terms(dossier.Limitation)))
	}
	for _, other := range dossier.OtherLimitations {
		lines = append(lines, l.sayf("rule X3, on %s: %s", other.Domain, l.terms(other.Limitation)))
	}
	if len(lines) == 0 {
		return []string{l.say("no exclusion, refusal or limitation")}
	}
	return lines
}

func (l Language) terms(limitation press.Limitation) string {
	return strings.Join(limitation.TermsIn(l.sayf), "; ")
}

func (l Language) answer(request press.LoggedRequest) string {
	switch {
	case !request.Sent:
		return l.say("not sent")
	case request.Status == nil:
		return l.say("none")
	default:
		return strconv.Itoa(*request.Status)
	}
}

// note gives a request's rule and, in English, the detail that the bot logged in that language.
func (l Language) note(request press.LoggedRequest) string {
	var parts []string
	if request.Rule != "" {
		parts = append(parts, l.sayf("rule %s", request.Rule))
	}
	if request.Detail != "" && l != French {
		parts = append(parts, string(request.Detail))
	}
	return strings.Join(parts, ": ")
}
