package refinement

import (
	"cmp"
	"context"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
	"reviewbot/internal/refine/explain"
	"reviewbot/internal/refine/witness"
	"reviewbot/internal/report"
)

// judged is a function's outcome under one RUN line.
type judged struct {
	*Outcome
	function *Function
	language *Language
	run      *Run
}

// likeness is what the miscompiles that one finding covers have in common.
type likeness struct {
	// excuse says why they go to the summary, if they do.
	excuse finding.Text
	fault  witness.Likeness
}

// reportMiscompiles raises check-miscompile once for each group of like refutations.
func (r *refiner) reportMiscompiles(ctx context.Context, past *history) {
	var order []likeness
	groups, seen := map[likeness][]judged{}, map[*Outcome]bool{}
	for _, m := range r.miscompiles {
		if seen[m.Outcome] {
			continue
		}
		seen[m.Outcome] = true
		like := likeness{fault: m.Counterexample.Likeness()}
		switch {
		case m.Tolerated != "":
			like = likeness{excuse: m.Tolerated}
		case isAdmitted(r.Head.Lines(), m.function.Input):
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
		r.Report(r.miscompileFinding(groups[like], like.excuse))
	}
}

func (r *refiner) miscompileFinding(group []judged, excuse finding.Text) finding.Finding {
	m := group[0]
	line := r.anchor(m)
	f := finding.Finding{
		Rule: report.RuleMiscompile, Severity: finding.Error, Inline: excuse == "",
		Line: line, EndLine: line, Scope: m.function.Name, Subject: r.Head.Lines()[m.partingLine()-1],
		Counterexample: explain.JSON(m.Counterexample),
	}
	if excuse != "" {
		f.Severity = finding.Warning
	}
	f.Means = means(m.run, m.needsSolver)
	elsewhere := 0
	if line != m.partingLine() {
		elsewhere = m.partingLine()
	}
	f.Message = finding.Textf("In %s, %s.%s %s", "@"+f.Scope, m.Pair.describe(m.Counterexample, elsewhere), alsoIn(group),
		cmp.Or(excuse, "These CHECK lines record a miscompile: fix the transform, or mark the test `FIXME` if the bug is known."))
	if m.Pair.Evidence != nil {
		f.Evidence = m.Pair.Evidence()
	}
	return f
}

// partingLine is the CHECK line at which the output first behaves otherwise.
func (m judged) partingLine() int {
	if at := m.Counterexample.At; at != nil && at.Pos.Line > 0 {
		return at.Pos.Line
	}
	return m.function.Checks.First
}

// anchor is the parting line, or the function's changed line nearest to it, or else the changed RUN line.
func (r *refiner) anchor(m judged) int {
	want := m.partingLine()
	for _, changed := range []change.Lines{r.Diff.Added, r.Diff.HeadTouched} {
		for _, within := range []change.Range{m.function.Checks, m.function.Input} {
			if line, ok := nearest(changed, within, want); ok {
				return line
			}
		}
	}
	if line := editedDefinitions(r.Test, m.run.Check).lineUsedBy(r.Head, m.function); line > 0 {
		return line
	}
	if line, ok := nearest(r.Diff.HeadTouched, change.Range{First: m.run.Run.Line, Last: m.run.Run.EndLine}, 0); ok {
		return line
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

func alsoIn(group []judged) finding.Text {
	var others []finding.Text
	seen := map[string]bool{group[0].function.Name: true}
	for _, m := range group {
		if name := m.function.Name; !seen[name] {
			seen[name] = true
			others = append(others, finding.Code("@"+name))
		}
	}
	if len(others) == 0 {
		return ""
	}
	return " The same goes for " + explain.List(others, "functions") + "."
}
