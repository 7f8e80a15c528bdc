package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"golang.org/x/term"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/text"
)

// output is where a command writes: results to stdout, everything else to stderr.
type output struct {
	stdout, stderr io.Writer
	json           bool
}

func (o output) interactive() bool {
	file, ok := o.stderr.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// show prints a result as JSON, or has describe write it for a person.
func show[T any](o output, result T, describe func(*sheet)) error {
	if o.json {
		encoder := json.NewEncoder(o.stdout)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		return encoder.Encode(result)
	}
	s := &sheet{tabwriter.NewWriter(o.stdout, 0, 0, 2, ' ', 0)}
	describe(s)
	return s.w.Flush()
}

// confirm prints the one sentence that reports a change.
func (o output) confirm(format string, args ...any) error {
	result := struct {
		Result string `json:"result"`
	}{fmt.Sprintf(format, args...)}
	return show(o, result, func(s *sheet) { s.line("%s", result.Result) })
}

// sheet writes lines and aligned rows. Text from outside cannot move a cell or drive the terminal.
type sheet struct{ w *tabwriter.Writer }

func (s *sheet) line(format string, args ...any) {
	fmt.Fprintln(s.w, text.Clean(fmt.Sprintf(format, args...)))
}

func (s *sheet) row(cells ...string) {
	for i, cell := range cells {
		cells[i] = text.Clean(cell)
	}
	fmt.Fprintln(s.w, strings.TrimRight(strings.Join(cells, "\t"), "\t"))
}

func (s *sheet) heading(title string) { fmt.Fprintf(s.w, "\n%s\n", title) }

func orDash[T ~string](value T) string {
	if value == "" {
		return "-"
	}
	return string(value)
}

func minute(t press.Time) string {
	if t.IsZero() {
		return "-"
	}
	return t.UTC().Format("2006-01-02 15:04Z")
}

func day(t press.Time) string {
	if t.IsZero() {
		return "undated"
	}
	return t.UTC().Format(time.DateOnly)
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// because puts a rule and its detail in one phrase.
func because(rule, detail press.Text) string {
	if rule == "" {
		return string(detail)
	}
	return strings.TrimSuffix("rule "+string(rule)+": "+string(detail), ": ")
}
