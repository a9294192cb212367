package render

import (
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/report"
)

// isUnjudgedRun tells whether a verdict says only that a whole RUN line is of a kind that is not judged.
func isUnjudgedRun(c report.Check) bool { return c.Verdict == report.NotModelled && c.Function == "" }

// unjudgedRuns gives each reason for not judging a RUN line once, however many tests share it.
func unjudgedRuns(checks []report.Check) []finding.Text {
	type run struct {
		path string
		line int
	}
	var reasons []finding.Text
	runs := map[finding.Text][]run{}
	for _, c := range checks {
		if !isUnjudgedRun(c) {
			continue
		}
		if runs[c.Detail] == nil {
			reasons = append(reasons, c.Detail)
		}
		runs[c.Detail] = append(runs[c.Detail], run{c.Path, c.RunLine})
	}
	var lines []finding.Text
	for _, reason := range reasons {
		shared := slices.Compact(runs[reason])
		if len(shared) == 1 {
			lines = append(lines, finding.Textf("the RUN line at %s: %s", location(shared[0].path, shared[0].line), reason))
			continue
		}
		var paths []string
		for _, r := range shared {
			paths = append(paths, r.path)
		}
		lines = append(lines, finding.Textf("%d RUN lines of %s: %s", len(shared), finding.List(slices.Compact(paths), pathsShown), reason))
	}
	return lines
}
