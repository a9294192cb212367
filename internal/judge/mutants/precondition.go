package mutants

import (
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/testfile"
)

// preconditions are what some passes take for granted, as LLVM's own pipelines run another pass before them.
var preconditions = []struct {
	passes, ensuredBy []string
	isBrokenBy        func(*ir.Function) bool
	what              finding.Text
}{
	{[]string{"structurizecfg"}, []string{"fix-irreducible"}, isIrreducible, "irreducible control flow"},
	{[]string{"structurizecfg", "fix-irreducible", "unify-loop-exits"}, []string{"lower-switch", "lowerswitch"}, hasSwitch, "a `switch`"},
}

// whyUnfit says, if so, that the passes do not undertake to handle a function.
func whyUnfit(opt testfile.Opt, f *ir.Function) finding.Text {
	for _, p := range preconditions {
		if opt.Runs(p.passes...) && !opt.Runs(p.ensuredBy...) && p.isBrokenBy(f) {
			return finding.Textf("has %s, which the passes do not undertake to handle", p.what)
		}
	}
	return ""
}

func hasSwitch(f *ir.Function) bool {
	return has(f, func(inst *ir.Instruction) bool { return inst.Op == ir.OpSwitch })
}

// isIrreducible tells whether a cycle can be entered at more than one block.
func isIrreducible(f *ir.Function) bool {
	order, dom := f.ReversePostOrder(), ir.NewDomTree(f)
	for n, block := range order {
		for _, next := range block.Successors() {
			if slices.Contains(order[:n], next) && !dom.Dominates(next, block) {
				return true
			}
		}
	}
	return false
}
