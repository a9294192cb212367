package mutate

import (
	"slices"

	"reviewbot/internal/llvm/ir"
)

// LLVM's verifier has rules that ir.Verify lacks. This file keeps edits clear of them.

// isEditable rules out what ties instructions to their places: tokens, guaranteed tail calls,
// Swift's error register and the like.
func isEditable(f *ir.Function) bool {
	if len(f.Blocks) == 0 || f.Attrs.Has("naked") {
		return false
	}
	for _, p := range f.Params {
		if p.Attrs.Has("swifterror") || p.Attrs.Has("inalloca") || p.Attrs.Has("preallocated") {
			return false
		}
	}
	for inst := range f.Instructions {
		if inst.Typ.Kind == ir.TokenKind || inst.Typ.Kind == ir.X86AMXKind || inst.Op == ir.OpCallBr || inst.Op == ir.OpIndirectBr ||
			inst.Flags&(ir.SwiftError|ir.InAlloca) != 0 || inst.Call != nil && isTiedCall(inst) {
			return false
		}
	}
	return true
}

func isTiedCall(call *ir.Instruction) bool {
	wrapsValue := func(operand ir.Value) bool {
		wrapper, ok := operand.(*ir.MetadataValue)
		if ok {
			_, ok = wrapper.MD.(*ir.MDValue)
		}
		return ok
	}
	name := intrinsicOf(call)
	return call.Call.Tail == "musttail" || name == "llvm.experimental.deoptimize" || name == "llvm.localescape" || slices.ContainsFunc(call.Operands, wrapsValue)
}

// isPinned reports whether operand n of an instruction cannot be just any value of its type.
func isPinned(inst *ir.Instruction, n int) bool {
	t := inst.Operands[n].Type()
	if !isNumeric(t) && !t.Scalar().IsPointer() && !t.IsAggregate() {
		return true
	}
	switch inst.Op {
	case ir.OpSwitch:
		return n > 0
	case ir.OpShuffleVector:
		return n == 2
	case ir.OpGetElementPtr:
		return n > 1 && ir.IndexedType(inst.ElemType, inst.Operands[1:n]).Kind == ir.StructKind
	case ir.OpLandingPad:
		return true
	case ir.OpCall, ir.OpInvoke:
		return isPinnedArgument(inst, n)
	}
	return false
}

func isPinnedArgument(call *ir.Instruction, n int) bool {
	if _, isAsm := call.Call.Callee.(*ir.InlineAsm); isAsm || call.IsImmediate(n) {
		return true
	}
	name := intrinsicOf(call)
	if name == "llvm.assume" {
		return len(call.Call.Bundles) > 0
	}
	return name != "" && call.Operands[n].Type().IsPointer() && !slices.Contains(takeAnyPointer, name)
}

// takeAnyPointer lists intrinsics that ask nothing of where a pointer comes from.
var takeAnyPointer = []operation{
	"llvm.memcpy", "llvm.memmove", "llvm.memset", "llvm.ptrmask", "llvm.masked.load", "llvm.masked.store", "llvm.objectsize",
}

func isValid(f *ir.Function) bool {
	for inst := range f.Instructions {
		if !keepsUnverifiedRules(inst) {
			return false
		}
	}
	return ir.VerifyFunction(f) == nil
}

func keepsUnverifiedRules(inst *ir.Instruction) bool {
	switch intrinsicOf(inst) {
	case "llvm.assume":
		return !slices.ContainsFunc(inst.Call.Bundles, func(bundle ir.Bundle) bool {
			return slices.ContainsFunc(bundle.Inputs, func(v ir.Value) bool { return v.Type().IsVector() })
		})
	case "llvm.bswap":
		return inst.Typ.Scalar().Bits%16 == 0
	case "llvm.scmp", "llvm.ucmp":
		return inst.Typ.Scalar().Bits > 1
	}
	return true
}

func isNumeric(t *ir.Type) bool { return t.Scalar().IsInt() || t.Scalar().IsFloat() }

// isMovable reports whether an instruction may stand anywhere that its operands are known, and more than once.
func isMovable(inst *ir.Instruction) bool {
	switch inst.Op {
	case ir.OpPhi, ir.OpLandingPad, ir.OpAlloca:
		return false
	case ir.OpCall:
		name := intrinsicOf(inst)
		return name == "" || name == "llvm.assume" || familyOf(name) != nil || slices.Contains(takeAnyPointer, name)
	}
	return !inst.Op.IsTerminator()
}

// isPure reports whether an instruction does nothing but give a value.
func isPure(inst *ir.Instruction) bool {
	switch inst.Op {
	case ir.OpCall:
		return !inst.Typ.IsVoid() && familyOf(intrinsicOf(inst)) != nil
	case ir.OpLoad:
		return inst.Flags == 0 && inst.Atomic == nil
	case ir.OpLandingPad, ir.OpInvoke, ir.OpAtomicRMW, ir.OpCmpXchg, ir.OpVAArg:
		return false
	}
	return !inst.Typ.IsVoid()
}

// isEffect reports whether an instruction gives no value, and so can be removed.
func isEffect(inst *ir.Instruction) bool { return inst.Typ.IsVoid() && !inst.Op.IsTerminator() }

// unused lists the pure instructions whose values nothing uses.
func unused(f *ir.Function) []*ir.Instruction {
	used := map[*ir.Instruction]bool{}
	for inst := range f.Instructions {
		for operand := range inst.Uses {
			if def, ok := (*operand).(*ir.Instruction); ok && def != inst {
				used[def] = true
			}
		}
	}
	var dead []*ir.Instruction
	for inst := range f.Instructions {
		if !used[inst] && isPure(inst) {
			dead = append(dead, inst)
		}
	}
	return dead
}

// sweep erases unused pure instructions, but for some.
func sweep(f *ir.Function, except []*ir.Instruction) {
	for again := true; again; {
		again = false
		for _, inst := range unused(f) {
			if !slices.Contains(except, inst) {
				inst.Erase()
				again = true
			}
		}
	}
}
