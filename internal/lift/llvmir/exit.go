package llvmir

import (
	"cmp"
	"slices"
	"strings"

	"reviewbot/internal/lift/pattern"
	"reviewbot/internal/llvm/ir"
)

// restoreExits gives each unshown block that is named after an exit of the input's the instructions of that exit.
func (w *writer) restoreExits(f *ir.Function) {
	if !w.file.KeepsExits || len(f.Params) != len(w.input.Params) {
		return
	}
	for i, label := range w.unshown {
		variable := cmp.Or(pattern.Variable(label), variableFor(label))
		// Loop simplification puts a block before an exit that has other predecessors.
		name := cmp.Or(w.inputNames[variable], w.inputNames[strings.TrimSuffix(variable, "_LOOPEXIT")])
		exit := slices.IndexFunc(w.input.Blocks, func(b *ir.Block) bool { return b.Name == name })
		if name == "" || exit < 0 {
			continue
		}
		stub := f.Blocks[len(f.Blocks)-len(w.unshown)+i]
		if copies := copyExit(pathToReturn(w.input.Blocks[exit]), stub); copies != nil {
			pos := stub.Instrs[0].Pos
			stub.Instrs = nil
			for _, inst := range copies {
				inst.Pos = pos
				stub.Append(inst)
			}
		}
	}
}

// pathToReturn returns the instructions from a block to a return, without the jumps, or nil if the path forks.
func pathToReturn(from *ir.Block) []*ir.Instruction {
	var path []*ir.Instruction
	for range from.Func.Blocks {
		last := from.Terminator()
		if last.Op == ir.OpRet {
			return append(path, from.Instrs...)
		}
		if last.Op != ir.OpBr || len(from.Successors()) != 1 {
			break
		}
		path, from = append(path, from.Instrs[:len(from.Instrs)-1]...), from.Successors()[0]
	}
	return nil
}

// copyExit copies a path for a block of a function with the same parameters.
// It returns nil if the path needs a value from before it, other than one reduction's.
func copyExit(path []*ir.Instruction, into *ir.Block) []*ir.Instruction {
	if path == nil {
		return nil
	}
	values := map[ir.Value]ir.Value{}
	for i, param := range path[0].Block.Func.Params {
		values[param] = into.Func.Params[i]
	}
	if needed, result := liveIns(path), reductionBefore(into); len(needed) == 1 && result != nil && result.Typ.Equal(needed[0].Typ) {
		values[needed[0]] = result
	}
	var copies []*ir.Instruction
	for _, inst := range path {
		if inst.Op == ir.OpPhi {
			continue
		}
		copied := inst.Clone()
		for use := range copied.Uses {
			if _, isConstant := (*use).(ir.Constant); isConstant {
				continue
			}
			*use = values[*use]
			if *use == nil {
				return nil
			}
		}
		values[inst], copies = copied, append(copies, copied)
	}
	return copies
}

// liveIns returns a path's phis, and the instructions from before it that the rest uses.
func liveIns(path []*ir.Instruction) []*ir.Instruction {
	var needed []*ir.Instruction
	known := map[*ir.Instruction]bool{}
	for _, inst := range path {
		known[inst] = true
		if inst.Op == ir.OpPhi {
			needed = append(needed, inst)
			continue
		}
		for use := range inst.Uses {
			if earlier, ok := (*use).(*ir.Instruction); ok && !known[earlier] {
				known[earlier], needed = true, append(needed, earlier)
			}
		}
	}
	return needed
}

// reductionBefore returns the result of a vector reduction that only the unshown lines can use,
// if that is the one such value in a block's only predecessor. The exit must need it.
func reductionBefore(exit *ir.Block) *ir.Instruction {
	var users []*ir.Instruction
	used := map[ir.Value]bool{}
	for inst := range exit.Func.Instructions {
		for use := range inst.Uses {
			used[*use] = true
		}
		if inst == inst.Block.Terminator() && slices.Contains(inst.Block.Successors(), exit) {
			users = append(users, inst)
		}
	}
	if len(users) != 1 {
		return nil
	}
	var unused []*ir.Instruction
	reduced := map[ir.Value]bool{}
	for _, inst := range users[0].Block.Instrs {
		reduced[inst] = inst.Callee() != nil && strings.HasPrefix(inst.Callee().Name, "llvm.vector.reduce.") ||
			slices.ContainsFunc(inst.Operands, func(v ir.Value) bool { return reduced[v] })
		if !used[inst] && inst.Typ.Kind != ir.VoidKind {
			unused = append(unused, inst)
		}
	}
	if len(unused) != 1 || !reduced[unused[0]] {
		return nil
	}
	return unused[0]
}
