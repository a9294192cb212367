package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/report"
)

// WorstFirst sorts reports by their number of errors, then of warnings, then of nits.
func WorstFirst(reports []*report.Report) {
	counts := func(r *report.Report) []int {
		n := make([]int, finding.Error)
		for _, f := range r.Findings {
			n[finding.Error-f.Severity]++
		}
		return n
	}
	slices.SortStableFunc(reports, func(a, b *report.Report) int {
		return cmp.Or(slices.Compare(counts(b), counts(a)), len(b.Skipped)-len(a.Skipped))
	})
}

// Overview returns a line for each report, as a list that reads as text and as Markdown.
func Overview(reports []*report.Report) string {
	var out strings.Builder
	for _, r := range reports {
		fmt.Fprintf(&out, "- %s: %s\n", Plain(finding.Code(r.Target)), Tally(r))
	}
	return out.String()
}
