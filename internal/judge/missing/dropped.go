package missing

import (
	"context"
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine"
	"reviewbot/internal/report"
)

// checkFlagsKept finds a flag of the input that its instruction's heir could keep. It speaks once for each operation and flag.
func (r *review) checkFlagsKept(ctx context.Context, f *fold) {
	if !f.test.Rules.IsOn(report.RuleDroppedFlag) {
		return
	}
	for inst := range f.input.Instructions {
		heirs := f.heirs(inst)
		if f.survivors[inst] != nil || len(heirs) != 1 {
			continue
		}
		for _, flag := range singleFlags {
			subject := flag.String() + " " + operationOf(inst)
			// The other fast-math flags are permissions, which no run can show to be kept rightly.
			if !inst.Flags.Has(flag) || heirs[0].Flags.Has(flag) || flag&ir.Fast&^(ir.NNaN|ir.NInf) != 0 ||
				slices.ContainsFunc(r.remarks, func(old remark) bool { return old.Rule == report.RuleDroppedFlag && old.Subject == subject }) {
				continue
			}
			if certainty := r.canKeep(ctx, f, heirs[0], flag); certainty != "" {
				r.remark(f.test, droppedFlag, finding.Finding{
					Rule: report.RuleDroppedFlag, Severity: finding.Nit, Line: anchor(f.test, f.Function, heirs[0].Pos.Line), Scope: f.Name, Subject: subject,
					Message: finding.Textf("The output of %s drops the %s of %s, though with it the fold is right %s.", "@"+f.Name, flag, f.name(inst), certainty),
				})
			}
		}
	}
}

// canKeep says on which inputs the fold is right with a flag, if it is on all that are tried.
func (r *review) canKeep(ctx context.Context, f *fold, heir *ir.Instruction, flag ir.Flags) finding.Text {
	output := newDraft(f.output)
	output.inst(heir).Flags |= flag
	options := f.options
	options.Steps = refine.DefaultSteps
	switch r.check(ctx, f.input, output.Function, options).Verdict {
	case report.Confirmed:
		return "on every input"
	case report.NoCounterexample:
		// In a loop, a flag may fail only after more iterations than a sample runs.
		if len(f.input.Blocks) == 1 {
			return "on every input that was tried"
		}
	}
	return ""
}
