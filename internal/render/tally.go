package render

import (
	"fmt"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/report"
)

// Tally sums a report up in one line, which never passes off unchecked work as clean.
func Tally(r *report.Report) string {
	if len(r.Reviewed)+len(r.Checks)+len(r.Findings) == 0 {
		return strings.Join(append([]string{"Nothing was reviewed"}, gaps(r)...), "; ") + "."
	}
	parts := []string{countFindings(r.Findings)}
	if len(r.Reviewed) > 0 {
		parts[0] += fmt.Sprintf(" in %s", finding.Count(len(r.Reviewed), "file"))
	}
	if len(r.Checks) > 0 {
		parts = append(parts, "checks: "+countVerdicts(r.Checks))
	}
	if len(r.Mutants) > 0 {
		parts = append(parts, "mutants: "+string(countMutants(r.Mutants)))
	}
	return strings.Join(append(parts, gaps(r)...), "; ") + "."
}

func countFindings(findings []finding.Finding) string {
	if len(findings) == 0 {
		return "No findings"
	}
	counts := map[finding.Severity]int{}
	for _, f := range findings {
		counts[f.Severity]++
	}
	var parts []string
	for severity := finding.Error; severity >= finding.Nit; severity-- {
		if counts[severity] > 0 {
			parts = append(parts, string(finding.Count(counts[severity], finding.Text(severity.String()))))
		}
	}
	return strings.Join(parts, ", ")
}

func countVerdicts(checks []report.Check) string {
	counts := map[report.Verdict]int{}
	for _, c := range checks {
		counts[c.Verdict]++
	}
	var parts []string
	for _, kind := range []struct {
		verdict report.Verdict
		words   string
	}{
		{report.Refuted, "refuted"},
		{report.Confirmed, "confirmed"},
		{report.NoCounterexample, "without a counterexample"},
		{report.NotModelled, "not modelled"},
	} {
		if n := counts[kind.verdict]; n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, kind.words))
		}
	}
	return strings.Join(parts, ", ")
}

func gaps(r *report.Report) []string {
	var parts []string
	if len(r.Skipped) > 0 {
		parts = append(parts, fmt.Sprintf("%d skipped", len(r.Skipped)))
	}
	if len(r.Unanalysed) > 0 {
		parts = append(parts, fmt.Sprintf("%s not analysed", finding.Count(len(r.Unanalysed), "file")))
	}
	if len(r.Unread) > 0 {
		parts = append(parts, fmt.Sprintf("%s that no rule reads", finding.Count(len(r.Unread), "file")))
	}
	return parts
}

const pathsShown = 5

// notChecked lists what the report does not vouch for, a line each.
func notChecked(r *report.Report) []finding.Text {
	var reasons []finding.Text
	paths := map[finding.Text][]string{}
	for _, skip := range r.Skipped {
		if _, seen := paths[skip.Reason]; !seen {
			reasons = append(reasons, skip.Reason)
			paths[skip.Reason] = nil
		}
		if skip.Path != "" {
			paths[skip.Reason] = append(paths[skip.Reason], skip.Path)
		}
	}
	var lines []finding.Text
	for _, reason := range reasons {
		if len(paths[reason]) > 0 {
			reason = finding.List(slices.Compact(paths[reason]), pathsShown) + ": " + reason
		}
		lines = append(lines, reason)
	}
	lines = append(lines, unjudgedRuns(r.Checks)...)
	if len(r.Unanalysed) > 0 {
		lines = append(lines, finding.List(r.Unanalysed, pathsShown)+": not analysed; only spelling and layout were read")
	}
	if len(r.Unread) > 0 {
		lines = append(lines, finding.List(r.Unread, pathsShown)+": no rule that is on reads such a file")
	}
	return lines
}
