package render

import (
	"cmp"
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/report"
)

const (
	// maxChangesShown holds for the functions that did not grow. The JSON has all.
	maxChangesShown = 20
	namesInDigest   = 8
)

// digestLines states the changes to generated checks, the functions that grew most first.
func digestLines(digests []report.TestDigest) []finding.Text {
	lines := outputChanges(digests)
	for _, d := range digests {
		for _, fact := range []struct {
			what  finding.Text
			names []string
		}{
			{"only renamed values or registers", functionNames(d.Renamed)},
			{"removed functions", functionNames(d.RemovedFunctions)},
			{"removed RUN lines", d.RemovedRuns},
			{"new functions whose checked output equals their input", functionNames(d.Untransformed)},
		} {
			if len(fact.names) > 0 {
				lines = append(lines, finding.Textf("%s: %s: %s", d.Path, fact.what, finding.List(fact.names, namesInDigest)))
			}
		}
	}
	return lines
}

func outputChanges(digests []report.TestDigest) []finding.Text {
	type change struct {
		report.OutputChange
		path   string
		growth int
	}
	var changes []change
	for _, d := range digests {
		for _, c := range d.Changed {
			changes = append(changes, change{c, d.Path, c.After - c.Before})
		}
	}
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Compare(b.growth, a.growth) })

	var lines []finding.Text
	others := 0
	for _, c := range changes {
		costs := newCosts(c.OutputChange)
		if c.growth <= 0 && costs == "" {
			if others++; others > maxChangesShown {
				continue
			}
		}
		lines = append(lines, finding.Textf("%+d instructions (%d → %d)%s: %s under %s, at %s",
			c.growth, c.Before, c.After, costs, "@"+c.Function, c.Prefix, location(c.path, c.Line)))
	}
	if others > maxChangesShown {
		lines = append(lines, finding.Textf("%d more outputs changed without growing", others-maxChangesShown))
	}
	return lines
}

func newCosts(c report.OutputChange) finding.Text {
	var text finding.Text
	if c.NewSpills > 0 {
		text += ", " + finding.Count(c.NewSpills, "new spill")
	}
	if len(c.NewCalls) > 0 {
		text += ", now calls " + finding.List(c.NewCalls, pathsShown)
	}
	switch {
	case c.NewBranches == 1:
		text += ", 1 new branch"
	case c.NewBranches > 1:
		text += finding.Textf(", %d new branches", c.NewBranches)
	}
	return text
}

func functionNames(names []string) []string {
	var spelt []string
	for _, name := range names {
		spelt = append(spelt, "@"+name)
	}
	return spelt
}
