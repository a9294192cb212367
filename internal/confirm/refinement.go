package confirm

import (
	"context"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"reviewbot/internal/finding"
	"reviewbot/internal/lift/llvmir"
	"reviewbot/internal/llvm/lit"
	"reviewbot/internal/refine"
	"reviewbot/internal/report"
)

const (
	// stepsPerFile is enough for several hundred functions that each use up their own budget.
	stepsPerFile = 500 * refine.DefaultSteps
	// The budget is looked at between batches, so what it cuts off does not depend on timing.
	batchSize = 32
	// Reading is charged as the number of steps that take as long.
	stepsPerCheckLine = 500
)

// refinement is what judging one file's RUN lines by refinement has gathered.
type refinement struct {
	steps  int
	inputs inputs
	// judged holds each lifted function's outcome, for the RUN lines that expect the same.
	judged      map[outcomeKey]*outcome
	miscompiles []miscompile
}

func (r *refinement) isSpent() bool { return r.steps >= stepsPerFile }

const budgetSpent finding.Text = "the file's budget of steps is spent"

// byRefinement gives a verdict on each function that the change touches, or says why it gives none.
func (j *judge) byRefinement(ctx context.Context, run lit.Check) finding.Text {
	if !j.rules.IsOn(report.RuleMiscompile) || !slices.ContainsFunc(run.Chain, isOpt) {
		return ""
	}
	if j.refinement.isSpent() {
		j.skipOnce(budgetSpent)
		return budgetSpent
	}
	expected, reason := j.expectationOf(j.head, run)
	if reason != "" {
		return reason
	}
	settled := j.settledByReference(run)
	for batch := range slices.Chunk(j.touched(expected.Sections), batchSize) {
		if ctx.Err() != nil {
			break
		}
		for i, o := range j.judgeAll(ctx, expected, batch) {
			if o.verdict != report.NotModelled || o.unfinished || !settled[batch[i].Input.Name] {
				j.recordOutcome(run, batch[i], o)
			}
		}
	}
	if len(expected.Sections) == 0 {
		return "no `CHECK-LABEL` names a function of the input"
	}
	return "the change touches no function that the RUN line checks"
}

// settledByReference names the functions that have a verdict under a RUN line already.
func (j *judge) settledByReference(run lit.Check) map[string]bool {
	settled := map[string]bool{}
	for _, check := range slices.Backward(j.result.Checks) {
		if check.RunLine != run.Run.Line {
			break
		}
		if check.Method == report.Reference && check.Verdict != report.NotModelled {
			settled[check.Function] = true
		}
	}
	return settled
}

func (j *judge) touched(sections []*llvmir.Section) []*llvmir.Section {
	lines := j.diff.HeadTouched
	return slices.DeleteFunc(slices.Clone(sections), func(s *llvmir.Section) bool {
		return !lines.Overlaps(s.First, s.Last) && !lines.Overlaps(s.Input.Pos.Line, s.Input.EndLine)
	})
}

// judgeAll judges functions side by side, as far as the budget goes.
func (j *judge) judgeAll(ctx context.Context, expected *expectation, sections []*llvmir.Section) []*outcome {
	r := &j.refinement
	if r.isSpent() {
		return slices.Repeat([]*outcome{unfinished(budgetSpent)}, len(sections))
	}
	outcomes := iter.Map(sections, func(s **llvmir.Section) *outcome { return expected.judge(ctx, *s, r.judged) })
	if r.judged == nil {
		r.judged = map[outcomeKey]*outcome{}
	}
	for i, o := range outcomes {
		r.steps += (sections[i].Last - sections[i].First) * stepsPerCheckLine
		if o.key != (outcomeKey{}) && r.judged[o.key] == nil {
			r.judged[o.key] = o
			r.steps += o.steps
		}
	}
	return outcomes
}

func (j *judge) recordOutcome(run lit.Check, section *llvmir.Section, o *outcome) {
	j.record(run.Run, report.Check{Function: section.Input.Name, Method: report.Refinement, Verdict: o.verdict, Detail: o.detail})
	if o.unfinished {
		j.skipOnce(o.detail)
	}
	if o.verdict == report.Refuted {
		j.refinement.miscompiles = append(j.refinement.miscompiles, miscompile{o, section})
	}
}

func (j *judge) skipOnce(reason finding.Text) {
	if !slices.ContainsFunc(j.result.Skipped, func(s report.Skip) bool { return s.Reason == reason }) {
		j.skip(reason, report.RuleMiscompile)
	}
}

func isOpt(command lit.Command) bool { return command.Tool == "opt" }
