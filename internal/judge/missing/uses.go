package missing

import (
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/mutate"
	"reviewbot/internal/refine/explain"
)

// extraUse finds the inner values with whose other uses a fold would add instructions: one if that
// is enough, and else all the operands of the root.
func (f *fold) extraUse(root *ir.Instruction) (candidate, bool) {
	removed := f.removedBelow(root)
	created := slices.DeleteFunc(instructionsBelow(f.replacements[root]), func(inst *ir.Instruction) bool { return !slices.Contains(f.created, inst) })
	saved := len(removed) - len(created)
	if saved < 0 || len(removed) < 2 || root.Typ.IsVoid() {
		return candidate{}, false
	}
	inner := removed[1:]
	tree := instructionsBelow(root)
	usedAlready := slices.DeleteFunc(slices.Clone(tree[1:]), func(inst *ir.Instruction) bool {
		return len(usesAmong(instructions(f.input), inst)) == len(usesAmong(tree, inst))
	})
	direct := slices.DeleteFunc(slices.Clone(inner), func(inst *ir.Instruction) bool { return !slices.Contains(root.Operands, ir.Value(inst)) })
	for _, used := range append(slices.Collect(slices.Chunk(inner, 1)), direct) {
		added := len(f.removedBelow(used...)) - saved
		if added <= 0 {
			continue
		}
		var names []finding.Text
		for _, inst := range used {
			names = append(names, f.name(inst))
		}
		claim := finding.Textf("With another use of %s, the fold in %s would add %s", explain.List(names, "values"), "@"+f.Name, finding.Count(added, "instruction"))
		edit := func(d draft) {
			for _, inst := range used {
				own := d.inst(inst)
				mutate.UseBefore(own.Block.Instrs[own.Index()+1], own)
			}
		}
		return candidate{
			kind: singleUse, at: root, breaches: []breach{{edit: edit, claim: claim, suffix: "multi_use"}}, lack: "has one",
			isBrokenBy: func(m *match) bool {
				used := slices.DeleteFunc(slices.Clone(inner), func(inst *ir.Instruction) bool { return !m.hasExtraUse(inst) })
				// A use with which the fold still goes ahead, and adds nothing, does not test its limit.
				return len(used) > 0 && !slices.ContainsFunc(usedAlready, func(inst *ir.Instruction) bool { return !m.hasExtraUse(inst) }) &&
					(len(f.removedBelow(used...)) > saved || m.isHeldBack())
			},
		}, true
	}
	return candidate{}, false
}

// removedBelow lists some instructions, and those that the fold removes along with them.
func (f *fold) removedBelow(tops ...*ir.Instruction) []*ir.Instruction {
	var removed []*ir.Instruction
	for _, top := range tops {
		for _, inst := range instructionsBelow(top) {
			if f.survivors[inst] == nil && !inst.Op.IsTerminator() && !slices.Contains(removed, inst) {
				removed = append(removed, inst)
			}
		}
	}
	return removed
}
