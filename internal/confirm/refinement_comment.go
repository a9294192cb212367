package confirm

import (
	"cmp"
	"context"
	"strings"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
	"reviewbot/internal/lift/llvmir"
	"reviewbot/internal/refine/explain"
	"reviewbot/internal/refine/witness"
	"reviewbot/internal/report"
)

// miscompile is a function whose CHECK lines were refuted under one RUN line.
type miscompile struct {
	*outcome
	section *llvmir.Section
}

// likeness is what the miscompiles that one finding covers have in common.
type likeness struct {
	// excuse says why they go to the summary, if they do.
	excuse finding.Text
	fault  witness.Likeness
}

// reportMiscompiles raises check-miscompile once for each group of like refutations.
func (j *judge) reportMiscompiles(ctx context.Context) {
	if len(j.refinement.miscompiles) == 0 {
		return
	}
	lines := strings.Split(j.head.text, "\n")
	past := j.newHistory()
	var order []likeness
	groups, seen := map[likeness][]miscompile{}, map[*outcome]bool{}
	for _, m := range j.refinement.miscompiles {
		if seen[m.outcome] {
			continue
		}
		seen[m.outcome] = true
		like := likeness{fault: m.counterexample.Likeness()}
		switch {
		case m.tolerated != "":
			like = likeness{excuse: m.tolerated}
		case isAdmitted(lines, m.section.Input):
			like.excuse = "The test is marked `FIXME` or as a known miscompile."
		default:
			like.excuse = past.whyNotNew(ctx, m)
		}
		if groups[like] == nil {
			order = append(order, like)
		}
		groups[like] = append(groups[like], m)
	}
	for _, like := range order {
		j.report(j.miscompileFinding(groups[like], like.excuse, lines))
	}
}

func (j *judge) miscompileFinding(group []miscompile, excuse finding.Text, lines []string) finding.Finding {
	m := group[0]
	line := j.anchor(m)
	f := finding.Finding{
		Rule: report.RuleMiscompile, Severity: finding.Error, Inline: excuse == "",
		Line: line, EndLine: line, Scope: m.section.Input.Name, Subject: lines[m.partingLine()-1],
		Counterexample: explain.JSON(m.counterexample),
	}
	if excuse != "" {
		f.Severity = finding.Warning
	}
	elsewhere := 0
	if line != m.partingLine() {
		elsewhere = m.partingLine()
	}
	f.Message = finding.Textf("In %s, %s.%s %s", "@"+f.Scope, explain.Sentence(m.counterexample, checkedSides, elsewhere), alsoIn(group),
		cmp.Or(excuse, "These CHECK lines record a miscompile: fix the transform, or mark the test `FIXME` if the bug is known."))
	if pair, ok := printPair(m.section.Input, m.output); ok {
		f.Evidence = []finding.Evidence{{
			Title: "The input and the checked output, for `reviewbot ir refine` or Alive2", Language: "llvm", Content: pair, Folded: true,
		}}
	}
	return f
}

// partingLine is the CHECK line at which the output first behaves otherwise.
func (m miscompile) partingLine() int {
	if at := m.counterexample.At; at != nil {
		return at.Pos.Line
	}
	return m.output.Pos.Line
}

// anchor is the parting line, or the function's changed line nearest to it.
func (j *judge) anchor(m miscompile) int {
	want, input := m.partingLine(), m.section.Input
	for _, changed := range []change.Lines{j.diff.Added, j.diff.HeadTouched} {
		for _, within := range []change.Range{{First: m.section.First, Last: m.section.Last}, {First: input.Pos.Line, Last: input.EndLine}} {
			if line, ok := nearest(changed, within, want); ok {
				return line
			}
		}
	}
	return want
}

func nearest(lines change.Lines, within change.Range, want int) (best int, found bool) {
	distance := func(line int) int { return max(line-want, want-line) }
	for line := within.First; line <= within.Last; line++ {
		if lines.Has(line) && (!found || distance(line) < distance(best)) {
			best, found = line, true
		}
	}
	return best, found
}

var checkedSides = explain.Sides{Source: "the input", Target: "the checked output"}

func alsoIn(group []miscompile) finding.Text {
	var others []finding.Text
	seen := map[string]bool{group[0].section.Input.Name: true}
	for _, m := range group {
		if name := m.section.Input.Name; !seen[name] {
			seen[name] = true
			others = append(others, finding.Code("@"+name))
		}
	}
	if len(others) == 0 {
		return ""
	}
	return " The same goes for " + explain.List(others, "functions") + "."
}
