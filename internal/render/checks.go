package render

import (
	"slices"
	"strconv"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/report"
)

// checkRow is one line of the table of checks: the functions and RUN lines of
// a file that share an outcome.
type checkRow struct {
	outcome
	runLines  []int
	functions []string
}

type outcome struct {
	path    string
	verdict report.Verdict
	method  report.Method
	profile string
	detail  finding.Text
}

func outcomeOf(c report.Check) outcome {
	o := outcome{c.Path, c.Verdict, c.Method, c.Profile, c.Detail}
	// How many inputs each function passed on would split the row, and is in the JSON.
	if c.Method == report.Refinement && (c.Verdict == report.Confirmed || c.Verdict == report.NoCounterexample) {
		o.detail = ""
	}
	return o
}

func checkRows(checks []report.Check) []*checkRow {
	type runKey struct {
		outcome
		runLine int
	}
	var perRun []*checkRow
	byRun := map[runKey]*checkRow{}
	for _, c := range checks {
		if isUnjudgedRun(c) {
			continue
		}
		key := runKey{outcomeOf(c), c.RunLine}
		if byRun[key] == nil {
			byRun[key] = &checkRow{outcome: key.outcome, runLines: []int{c.RunLine}}
			perRun = append(perRun, byRun[key])
		}
		if c.Function != "" {
			byRun[key].functions = append(byRun[key].functions, "@"+c.Function)
		}
	}
	return mergeRunLines(perRun)
}

func mergeRunLines(perRun []*checkRow) []*checkRow {
	type rowKey struct {
		outcome
		functions string
	}
	var rows []*checkRow
	byKey := map[rowKey]*checkRow{}
	for _, row := range perRun {
		key := rowKey{row.outcome, strings.Join(row.functions, " ")}
		if twin := byKey[key]; twin != nil {
			twin.runLines = append(twin.runLines, row.runLines...)
			continue
		}
		byKey[key] = row
		rows = append(rows, row)
	}
	return rows
}

func (r *checkRow) runs() string {
	var numbers []string
	for _, line := range slices.Compact(slices.Sorted(slices.Values(r.runLines))) {
		numbers = append(numbers, strconv.Itoa(line))
	}
	return strings.Join(numbers, ", ")
}

func (r *checkRow) result() string { return strings.ReplaceAll(string(r.verdict), "-", " ") }

// explanation says which functions the row is about, and how they were judged or why not.
func (r *checkRow) explanation() finding.Text {
	const namesShown = 3
	var parts []string
	if len(r.functions) > 0 {
		parts = append(parts, string(finding.List(r.functions, namesShown)))
	}
	switch {
	case r.verdict == report.NotModelled:
	case r.profile != "":
		parts = append(parts, "by "+string(r.method)+", profile "+r.profile)
	default:
		parts = append(parts, "by "+string(r.method))
	}
	text := finding.Text(strings.Join(parts, " "))
	if text != "" && r.detail != "" {
		text += ": "
	}
	return text + r.detail
}
