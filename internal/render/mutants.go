package render

import (
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/report"
)

const reproducerTitle = "Reproducer"

// ReproducerIn reads a reproducer back from a comment. It is empty if there is none, or if it needed a longer fence.
func ReproducerIn(comment string) string {
	_, rest, _ := strings.Cut(comment, "\n"+reproducerTitle+":\n\n```llvm\n")
	reproducer, _, _ := strings.Cut(rest, "```")
	return reproducer
}

// evidenceOf returns the blocks to show below a finding, its reproducer first.
func evidenceOf(f finding.Finding) []finding.Evidence {
	if f.Reproducer == "" {
		return f.Evidence
	}
	title := finding.Text("The test to add")
	if report.NeedsBuild(f.Rule) {
		title = reproducerTitle
	}
	return append([]finding.Evidence{{Title: title, Language: "llvm", Content: f.Reproducer}}, f.Evidence...)
}

func countMutants(functions []report.Mutants) finding.Text {
	var sum report.Mutants
	for _, f := range functions {
		sum.Tried, sum.Transformed = sum.Tried+f.Tried, sum.Transformed+f.Transformed
		sum.Judged, sum.Refuted = sum.Judged+f.Judged, sum.Refuted+f.Refuted
	}
	return finding.Textf("%d tried, %d transformed, %d judged, %d refuted", sum.Tried, sum.Transformed, sum.Judged, sum.Refuted)
}

// mutantLines sums up each test, and names the functions of which no mutant was judged. The JSON has every function.
func mutantLines(functions []report.Mutants) []finding.Text {
	var lines []finding.Text
	for len(functions) > 0 {
		path := functions[0].Path
		end := slices.IndexFunc(functions, func(f report.Mutants) bool { return f.Path != path })
		if end < 0 {
			end = len(functions)
		}
		line := finding.Textf("%s, %s: %s", path, finding.Count(end, "function"), countMutants(functions[:end]))
		var unjudged []string
		for _, f := range functions[:end] {
			if f.Judged == 0 {
				unjudged = append(unjudged, f.Function)
			}
		}
		if len(unjudged) > 0 {
			line += "; none judged for " + finding.List(functionNames(unjudged), pathsShown)
		}
		lines, functions = append(lines, line), functions[end:]
	}
	return lines
}
