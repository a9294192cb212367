package exec

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/intrinsic"
	"reviewbot/internal/refine/exec/libc"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
)

// survey notes what compiling any instruction needs to know about all the others. It returns the parameters in use.
func (env *Environment) survey() map[*ir.Param]bool {
	ops.NoteRewrites(env.Source.Evaluator, env.Target.Evaluator)
	// Only every value of a freeze shows that two of them differ from one.
	freezes := count(env.Source.Func, ir.OpFreeze)
	env.SourceSide.Thorough = len(env.Source.Func.Blocks) == 1 && freezes > 0 && count(env.Target.Func, ir.OpFreeze) > freezes
	used := map[*ir.Param]bool{}
	for _, m := range []*Machine{env.Source, env.Target} {
		for in := range m.Func.Instructions {
			env.noteMemoryUse(in)
			if in.Op == ir.OpCall || in.Op == ir.OpInvoke {
				env.noteCall(in, m == env.Source)
			}
			for use := range in.Uses {
				if param, ok := (*use).(*ir.Param); ok {
					used[param] = true
				}
			}
		}
	}
	for in := range env.Source.Func.Instructions {
		env.noteSourceAccess(in)
	}
	return used
}

func count(f *ir.Function, op ir.Opcode) (n int) {
	for in := range f.Instructions {
		if in.Op == op {
			n++
		}
	}
	return n
}

func (env *Environment) noteSourceAccess(in *ir.Instruction) {
	if tags := memory.TagsOf(in); tags != (memory.AliasTags{}) {
		env.Shared.Tagged = true
		env.HidesFromCalls = env.HidesFromCalls || tags.Invariant || in.Call != nil && (in.Callee() == nil || intrinsic.Name(in.Callee()) == "")
	}
	if f := in.Callee(); f != nil && intrinsic.Name(f) == "invariant.start" {
		env.Shared.Tagged, env.HidesFromCalls = true, true
	}
	if (in.Op == ir.OpLoad || in.Op == ir.OpAtomicRMW) && in.Typ.IsPointer() {
		env.Shared.LoadedPointer = in.Typ
	}
}

func (env *Environment) noteMemoryUse(in *ir.Instruction) {
	switch f := in.Callee(); {
	case in.Op == ir.OpLoad:
		env.noteAccess(env.laneWidth(in.Typ))
	case in.Op == ir.OpStore:
		env.noteAccess(env.laneWidth(in.Operands[0].Type()))
	case in.Op == ir.OpAtomicRMW, in.Op == ir.OpCmpXchg:
		env.usesMemory = true
	case in.Op == ir.OpAlloca, f != nil && (libc.TouchesMemory(f.Name) || intrinsic.TouchesMemory(f)):
		env.noteAccess(mixedWidths)
	case f != nil && intrinsic.Name(f) == "lifetime.start" && len(in.Operands) > 0:
		env.scoped[allocaOf(in.Operands[len(in.Operands)-1])] = true
	}
}

const mixedWidths = -1

func (env *Environment) noteAccess(width int) {
	if known := env.Shared.AccessWidth; known != 0 && known != width {
		width = mixedWidths
	}
	env.usesMemory, env.Shared.AccessWidth = true, width
}

// laneWidth is mixedWidths for a type whose lanes are not plain numbers or pointers that fill their bytes.
func (env *Environment) laneWidth(t *ir.Type) int {
	if t := t.Scalar(); t.IsPointer() || t.IsFloat() || t.IsInt() && t.Bits%8 == 0 || t.IsByte() && t.Bits == 8 {
		return int(env.Source.Layout.SizeInBits(t))
	}
	return mixedWidths
}

// allocaOf returns the alloca that a lifetime marker names, or nil.
func allocaOf(v ir.Value) *ir.Instruction {
	// Unreachable code may hold a cycle of casts.
	for range 8 {
		in, ok := v.(*ir.Instruction)
		switch {
		case ok && in.Op == ir.OpAlloca:
			return in
		case !ok || in.Op != ir.OpBitCast && in.Op != ir.OpGetElementPtr:
			return nil
		}
		v = in.Operands[0]
	}
	return nil
}
