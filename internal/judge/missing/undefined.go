package missing

import (
	"context"
	"regexp"
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/judge"
	"reviewbot/internal/judge/refinement"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/report"
)

// meantToBeUndefined matches the name or comment of a test whose subject is undefined behaviour.
var meantToBeUndefined = regexp.MustCompile(`(?i)undef|poison|null|zero|unreachable|(\b|_)ub(\b|_)|oob|out.of.bounds|by.?0|overflow|false`)

// checkDefined finds a new test that is undefined on every input, so that any output is right.
func (r *review) checkDefined(ctx context.Context, t *judge.Test, f refinement.CheckedFunction) {
	input := f.Run.Module.Function(f.Name)
	if !t.Rules.IsOn(report.RuleUndefinedTest) || input == nil || len(input.Blocks) == 0 || meantToBeUndefined.MatchString(labelOf(t, f.Function)) {
		return
	}
	culprit := r.culpritIn(ctx, input, refine.Options{Legacy: f.Run.Legacy})
	if culprit == nil {
		return
	}
	r.remark(t, undefinedTest, finding.Finding{
		Rule: report.RuleUndefinedTest, Severity: finding.Nit, Line: culprit.Pos.Line, Scope: f.Name, Subject: culprit.String(),
		Message: finding.Textf("%s is undefined on every input, at %s, so any output is right and the test shows nothing. Give it defined operands, such as parameters.",
			"@"+f.Name, culprit),
	})
}

// culpritIn returns an instruction that is undefined whatever the input, and that every return must pass.
// The search only samples, so a function whose few defined inputs it misses must not be taken for one.
func (r *review) culpritIn(ctx context.Context, f *ir.Function, options refine.Options) *ir.Instruction {
	dom := ir.NewDomTree(f)
	all := instructions(f)
	n := slices.IndexFunc(all, func(inst *ir.Instruction) bool {
		return hasFatalOperand(inst) && dom.Reachable(inst.Block) && !slices.ContainsFunc(all, func(ret *ir.Instruction) bool {
			return ret.Op == ir.OpRet && !dom.Dominates(inst.Block, ret.Block)
		})
	})
	if n < 0 || r.check(ctx, f, f, options).Limit.Kind != limit.AlwaysUndefined {
		return nil
	}
	return all[n]
}

// hasFatalOperand reports whether an operand that must be defined, or not zero, fails that by construction.
func hasFatalOperand(inst *ir.Instruction) bool {
	switch inst.Op {
	case ir.OpLoad, ir.OpAtomicRMW, ir.OpCmpXchg:
		return isNothing(inst.Operands[0], true)
	case ir.OpStore, ir.OpUDiv, ir.OpSDiv, ir.OpURem, ir.OpSRem:
		return isNothing(inst.Operands[1], true)
	case ir.OpBr, ir.OpSwitch:
		return isNothing(inst.Operands[0], false)
	case ir.OpCall:
		return isNothing(inst.Call.Callee, true) || operationOf(inst) == "llvm.assume" && isNothing(inst.Operands[0], true)
	}
	return false
}

// isNothing reports whether a value is made from undef, poison or, if that counts, zero.
func isNothing(v ir.Value, zeroCounts bool) bool {
	switch v := v.(type) {
	case *ir.Undef, *ir.Poison:
		return true
	case *ir.Instruction:
		return slices.ContainsFunc(instructionsBelow(v), func(inst *ir.Instruction) bool {
			return inst.Op != ir.OpPhi && inst.Op != ir.OpSelect && slices.ContainsFunc(inst.Operands, func(operand ir.Value) bool {
				_, isConstant := operand.(ir.Constant)
				return isConstant && isNothing(operand, zeroCounts && absorbsZero(inst, operand))
			})
		})
	}
	return zeroCounts && ir.IsZero(v)
}

// absorbsZero reports whether a zero operand makes the result zero, or a pointer to nothing.
func absorbsZero(inst *ir.Instruction, operand ir.Value) bool {
	return inst.Op == ir.OpAnd || inst.Op == ir.OpMul || inst.Op.IsCast() || inst.Op == ir.OpGetElementPtr && operand == inst.Operands[0]
}
