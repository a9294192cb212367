package render

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/report"
)

// style is the parameter of an ANSI escape sequence.
type style string

const (
	bold    style = "1"
	faint   style = "2"
	red     style = "31"
	green   style = "32"
	yellow  style = "33"
	boldRed style = "1;31"
	magenta style = "1;35"
	cyan    style = "1;36"
)

var (
	severityStyles = map[finding.Severity]style{finding.Error: boldRed, finding.Warning: magenta, finding.Nit: cyan}
	verdictStyles  = map[report.Verdict]style{
		report.Confirmed: green, report.NoCounterexample: green, report.Refuted: boldRed, report.NotModelled: yellow,
	}
)

const (
	maxExcerptLines = 8
	maxExcerptWidth = 240
)

// textWriter lays a report out like a compiler's diagnostics.
type textWriter struct {
	strings.Builder
	colour bool
}

// Text writes a report for a terminal.
func Text(w io.Writer, r *report.Report, colour bool) error {
	t := &textWriter{colour: colour}
	t.heading(r)
	for _, f := range finding.WorstFirst(finding.MergeNits(r.Findings)) {
		t.finding(f)
	}
	t.checks(r.Checks)
	t.section("Mutants", mutantLines(r.Mutants))
	t.section("Test changes", digestLines(r.Digest))
	t.section("Not checked", notChecked(r))
	t.line("%s", t.paint(bold, Tally(r)))
	_, err := io.WriteString(w, t.String())
	return err
}

func (t *textWriter) line(format string, args ...any) {
	t.WriteString(strings.TrimRight(fmt.Sprintf(format, args...), " ") + "\n")
}

func (t *textWriter) paint(s style, text string) string {
	if !t.colour {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// Plain keeps text from a change on one line, and from reading as an escape
// sequence or, in a workflow's log, as a command.
func Plain[T ~string](text T) string {
	line := strings.ReplaceAll(finding.Printable(string(text)), "\n", `\n`)
	return strings.ReplaceAll(line, "##[", `##\[`)
}

// place is a path that can start a line.
func place(path string) string {
	if strings.HasPrefix(strings.TrimSpace(path), "::") {
		path = "./" + path
	}
	return Plain(path)
}

func (t *textWriter) heading(r *report.Report) {
	if r.Target != "" {
		t.line("%s", t.paint(bold, strings.TrimSuffix("Review of "+Plain(r.Target)+": "+Plain(r.Title), ": ")))
	}
	for _, note := range r.Notes {
		t.line("note: %s", Plain(note))
	}
	if t.Len() > 0 {
		t.line("")
	}
}

func (t *textWriter) finding(f finding.Finding) {
	label := f.Rule
	if !f.Inline {
		label += ", summary only"
	}
	t.line("%s %s %s %s", t.paint(bold, fmt.Sprintf("%s:%d:", place(f.Path), f.Line)),
		t.paint(severityStyles[f.Severity], f.Severity.String()+":"), Plain(f.Message), t.paint(faint, "["+label+"]"))
	for i, line := range f.Excerpt {
		if i == maxExcerptLines {
			t.quote("", "…")
			break
		}
		if runes := []rune(Plain(line)); len(runes) > maxExcerptWidth {
			line = string(runes[:maxExcerptWidth]) + "…"
		}
		t.quote(strconv.Itoa(f.Line+i), Plain(line))
	}
	if f.Suggestion != nil {
		t.fix(f)
	}
	for _, e := range evidenceOf(f) {
		t.line("  %s:", strings.TrimSuffix(Plain(e.Title), ":"))
		for line := range strings.SplitSeq(strings.TrimSuffix(e.Content, "\n"), "\n") {
			t.quote("", Plain(line))
		}
	}
	t.line("")
}

func (t *textWriter) quote(margin, text string) {
	t.line("%s %s", t.paint(faint, fmt.Sprintf("%6s |", margin)), text)
}

func (t *textWriter) fix(f finding.Finding) {
	t.line("  Fix:")
	for _, line := range fixDiff(f) {
		sign, text := line[:1], Plain(line[1:])
		switch sign {
		case "-":
			t.quote(sign, t.paint(red, text))
		case "+":
			t.quote(sign, t.paint(green, text))
		default:
			t.quote("", text)
		}
	}
}

func (t *textWriter) checks(checks []report.Check) {
	rows := checkRows(checks)
	if len(rows) == 0 {
		return
	}
	const maxRunsWidth = 16
	runsWidth, resultWidth := 0, 0
	for _, row := range rows {
		runsWidth = min(max(runsWidth, len(row.runs())), maxRunsWidth)
		resultWidth = max(resultWidth, len(row.result()))
	}
	t.line("%s", t.paint(bold, "CHECK lines"))
	for i, row := range rows {
		if i == 0 || row.path != rows[i-1].path {
			t.line("  %s", place(row.path))
		}
		result := t.paint(verdictStyles[row.verdict], fmt.Sprintf("%-*s", resultWidth, row.result()))
		t.line("    RUN at %-*s  %s  %s", runsWidth, row.runs(), result, Plain(row.explanation()))
	}
	t.line("")
}

func (t *textWriter) section(heading string, lines []finding.Text) {
	if len(lines) == 0 {
		return
	}
	t.line("%s", t.paint(bold, heading))
	for _, line := range lines {
		t.line("  %s", Plain(line))
	}
	t.line("")
}
