package mutate

import (
	"math/bits"
	"slices"

	"reviewbot/internal/llvm/ir"
)

const reduction Kind = "reduction"

// reductions are mutations that can make a function smaller, with the deepest cuts first.
var reductions = []mutation{
	{kind: reduction, offer: onInstructions(returnEarly)},
	{kind: reduction, offer: onInstructions(decideBranch)},
	{kind: reduction, offer: onFunction(dropEffects)},
	{kind: reduction, offer: onFunction(dropAllUnused)},
	{kind: reduction, offer: onInstructions(dropInstruction)},
	{kind: reduction, offer: onInstructions(mergeBlock)},
	{kind: reduction, offer: onFunction(dropAllPromises)},
	{kind: reduction, offer: onFunction(simplifyTypes)},
	{kind: reduction, offer: onInstructions(dropFlag)},
	{kind: reduction, offer: dropAttribute},
	{kind: reduction, offer: onInstructions(dropMetadata)},
	{kind: reduction, offer: onInstructions(simplifyOperands)},
}

// Cuts lists the edits that may make f smaller, the deepest first. They have no words, and one that
// does not make it smaller gives nil. So taking any of them, over and over, comes to an end.
func Cuts(f *ir.Function) []Edit {
	if !isEditable(f) {
		return nil
	}
	var cuts []Edit
	s := New(Options{}).newSubject(f)
	for n := range reductions {
		for place, at := range slices.Backward(s.places) {
			for offer := range s.offers(&reductions[n], place) {
				cuts = append(cuts, s.edit(f, at, &reductions[n], place, offer))
			}
		}
	}
	return cuts
}

// sizeOf counts what a reader must take in, with the weightiest first.
func sizeOf(f *ir.Function) []int {
	instrs, operands, promises, lanes, width, digits := 0, 0, len(f.Attrs)+len(f.RetAttrs), 0, 0, 0
	count := func(t *ir.Type) { lanes, width = lanes+t.Len, width+max(t.Scalar().Bits, ir.I8.Bits) }
	for _, p := range f.Params {
		promises += len(p.Attrs)
		count(p.Typ)
	}
	for inst := range f.Instructions {
		instrs, operands = instrs+1, operands+len(inst.Operands)
		promises += bits.OnesCount32(uint32(inst.Flags)) + len(inst.Metadata)
		if inst.Call != nil {
			promises += len(inst.Call.Attrs) + len(inst.Call.RetAttrs) + len(slices.Concat(inst.Call.ArgAttrs...))
		}
		count(inst.Typ)
		for _, operand := range inst.Operands {
			if c, ok := scalarOf(operand).(*ir.ConstInt); ok {
				digits += c.Signed.BitLen()
			}
		}
	}
	return []int{instrs, operands, len(f.Params), promises, lanes, width, digits}
}

// cut offers a reduction, which has no use for odds or words.
func (s *subject) cut(apply func()) {
	s.offer(usual, phrase{}, func() {
		dead := unused(s.f)
		apply()
		sweep(s.f, dead)
		dropUnusedParams(s.f)
	})
}

func dropUnusedParams(f *ir.Function) {
	used := map[ir.Value]bool{}
	for inst := range f.Instructions {
		for operand := range inst.Uses {
			used[*operand] = true
		}
	}
	if !used[f] && !f.Attrs.Has("allocsize") {
		f.Params = slices.DeleteFunc(f.Params, func(p *ir.Param) bool { return !used[p] })
		setSignature(f, f.Sig.Result)
	}
}

// returnEarly returns a value as soon as it is known, or at the end, or returns nothing.
func returnEarly(s *subject, inst *ir.Instruction) {
	if inst.Op == ir.OpRet && len(inst.Operands) > 0 {
		s.cut(func() {
			for _, ret := range s.returns() {
				ret.Operands = nil
			}
			setSignature(s.f, ir.Void)
		})
	}
	if !isObservable(inst.Typ) || inst.Op == ir.OpInvoke {
		return
	}
	s.cut(func() {
		head, _ := after(inst).split()
		ret := atEnd(head).op(ir.OpRet, ir.Void)
		mendEdges(s.f)
		s.setResult(func(b builder, _ ir.Value) ir.Value {
			if b.next == ret {
				return inst
			}
			return ir.Zero(inst.Typ)
		})
	})
	if len(s.f.Blocks) > 1 && s.canReturn(inst) {
		s.cut(func() { s.returnInstead(inst) })
	}
}

func decideBranch(s *subject, inst *ir.Instruction) {
	if inst.Op != ir.OpSwitch && !isConditionalBranch(inst) {
		return
	}
	for _, target := range inst.Successors() {
		s.cut(func() { setTerminator(inst, ir.OpBr, target) })
	}
	for n := 2; inst.Op == ir.OpSwitch && n < len(inst.Operands); n += 2 {
		s.cut(func() { setTerminator(inst, ir.OpSwitch, slices.Delete(inst.Operands, n, n+2)...) })
	}
}

// dropEffects removes all stores and calls without a result, then each half of them, and so on.
func dropEffects(s *subject) {
	effects := s.instructions(isEffect)
	for size := len(effects); size > 0; size /= 2 {
		for chunk := range slices.Chunk(effects, size) {
			s.cut(func() {
				for _, inst := range chunk {
					inst.Erase()
				}
			})
		}
	}
}

func dropAllUnused(s *subject) {
	s.cut(func() {
		mendEdges(s.f)
		sweep(s.f, nil)
	})
}

func dropInstruction(s *subject, inst *ir.Instruction) {
	if inst.Typ.IsVoid() || inst.Op.IsTerminator() || inst.Op == ir.OpLandingPad {
		return
	}
	if inst.Op == ir.OpAlloca && len(s.instructions(func(user *ir.Instruction) bool { return slices.Contains(user.Operands, ir.Value(inst)) })) > len(s.usesOf(inst)) {
		// A lifetime marker needs its alloca.
		return
	}
	s.cut(func() { replaceWith(inst, AddParam(s.f, inst.Typ)) })
	for _, u := range operands(inst) {
		if v := u.value(); v.Type().Equal(inst.Typ) && s.isKnownAt(v, inst) {
			s.cut(func() { replaceWith(inst, v) })
		}
	}
	if isNumeric(inst.Typ) {
		s.cut(func() { replaceWith(inst, ir.Zero(inst.Typ)) })
	}
}

// mergeBlock removes a jump: to a block that nothing else leads to, or from one that does nothing else.
func mergeBlock(s *subject, jump *ir.Instruction) {
	if jump.Op != ir.OpBr || len(jump.Operands) != 1 || jump.Operands[0] == jump.Block {
		return
	}
	block, next, preds := jump.Block, jump.Operands[0].(*ir.Block), s.f.Predecessors()
	if len(preds[next]) == 1 {
		s.cut(func() {
			for _, phi := range slices.Clone(next.Phis()) {
				replaceWith(phi, phi.Operands[0])
			}
			jump.Erase()
			for _, inst := range next.Instrs {
				inst.Block, block.Instrs = block, append(block.Instrs, inst)
			}
			renameEdges(next, block)
			mendEdges(s.f)
		})
	} else if from := preds[block]; len(block.Instrs) == 1 && len(from) == 1 && !slices.Contains(preds[next], from[0]) {
		s.cut(func() {
			s.f.ReplaceUses(block, next)
			renameEdges(block, from[0])
			mendEdges(s.f)
		})
	}
}

func dropAllPromises(s *subject) {
	s.cut(func() {
		s.f.Attrs, s.f.RetAttrs, s.f.Metadata = nil, nil, nil
		for _, p := range s.f.Params {
			p.Attrs = nil
		}
	})
	s.cut(func() {
		for inst := range s.f.Instructions {
			inst.Metadata = nil
		}
	})
	s.cut(func() {
		for inst := range s.f.Instructions {
			stripPromises(inst)
		}
	})
}

func simplifyTypes(s *subject) {
	for _, vector := range s.vectorTypes() {
		s.cut(func() { reshaping(vector, vector.Elem).apply(s.f) })
		s.cut(func() { reshaping(vector, ir.VectorType(2, vector.Elem)).apply(s.f) })
	}
	for _, from := range s.scalarTypes(func(t *ir.Type) bool { return t.IsInt() && t.Bits > ir.I8.Bits }) {
		s.cut(func() { retyping{change: exchange(from, ir.I8), from: from, to: ir.I8}.apply(s.f) })
	}
}

// simplifyOperands makes numbers small.
func simplifyOperands(s *subject, inst *ir.Instruction) {
	for _, u := range operands(inst) {
		t := u.value().Type()
		if c, ok := scalarOf(u.value()).(*ir.ConstInt); ok && c.Signed.BitLen() > 3 {
			s.cut(func() { u.set(number(t, 1)) })
			s.cut(func() { u.set(number(t, 2)) })
		}
	}
}

// Tidy returns a copy of f to show: without the declarations that it no longer uses, and with a
// name for each parameter and instruction, so that it can be edited as text.
func Tidy(f *ir.Function) *ir.Function {
	f = f.Extract()
	for _, p := range f.Params {
		if p.Name == "" {
			f.Rename(p, "arg")
		}
	}
	for _, block := range f.Blocks {
		if block.Name == "" && len(f.Blocks) > 1 {
			f.Rename(block, "bb")
		}
		for _, inst := range block.Instrs {
			if inst.Name == "" && !inst.Typ.IsVoid() {
				inst.Named(nameFor(inst))
			}
		}
	}
	return f
}
